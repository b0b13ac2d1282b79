package accounts

import (
	"context"
	"errors"

	"github.com/wenji-forum/wenji/application/guarding"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/ports"
)

// Registration is what a newcomer fills in.
type Registration struct {
	Name     string `json:"name"`
	Email    string `json:"email"`
	Phone    string `json:"phone,omitempty" doc:"For logging in only. A number without a country code is taken as Chinese."`
	Password string `json:"password"`
	guarding.Solution
}

// Register makes a member's account and logs them in.
func (s *Service) Register(ctx context.Context, r Registration, from Client) (Session, error) {
	return s.register(ctx, r, domain.Member, from, func(ports.Tx) error { return nil })
}

// register runs admit first in the transaction that makes the account.
func (s *Service) register(ctx context.Context, r Registration, role domain.Role, from Client, admit func(ports.Tx) error) (Session, error) {
	user, nameErr := identity.NewUser(r.Name, role, s.now())
	user, contactErr := user.WithContact(r.Email, r.Phone)
	user.Language = from.Language
	err := errors.Join(nameErr, contactErr, identity.CheckPassword(r.Password))
	if err == nil && role != domain.Admin { // whose link is proof enough
		err = s.guard.SignUp(ctx, from.Address, r.Solution)
	}
	if err != nil {
		return Session{}, err
	}
	if user.PasswordHash, err = s.hasher.Hash(ctx, r.Password); err != nil {
		return Session{}, err
	}
	var session Session
	err = s.store.Update(ctx, func(tx ports.Tx) error {
		if err := admit(tx); err != nil {
			return err
		}
		if err := tx.Users.Add(ctx, &user); err != nil {
			return err
		}
		session, err = s.open(ctx, tx, user, from, false)
		return err
	})
	return session, err
}

// OfferSetup returns a link that makes the first admin, and ends any earlier
// one. For a site that has an admin it returns nothing. Only the person who
// starts the server sees the link, so nobody else can claim the site.
func (s *Service) OfferSetup(ctx context.Context) (link string, err error) {
	err = s.store.Update(ctx, func(tx ports.Tx) error {
		if err := tx.Tickets.RevokeAll(ctx, 0, 0, identity.SetupLink); err != nil {
			return err
		}
		if claimed, err := tx.Census.HasAdmin(ctx); claimed || err != nil {
			return err
		}
		ticket, secret := identity.Issue(identity.SetupLink, 0, s.now(), identity.LinkLife)
		link = s.site.URL("/setup?token=" + secret)
		return tx.Tickets.Add(ctx, &ticket)
	})
	return link, err
}

// CheckSetup says whether a set-up link still works.
func (s *Service) CheckSetup(ctx context.Context, secret string) error {
	_, err := s.setupTicket(ctx, secret)
	return err
}

func (s *Service) setupTicket(ctx context.Context, secret string) (identity.Ticket, error) {
	claimed, err := s.store.Read().Census.HasAdmin(ctx)
	if claimed {
		err = identity.ErrDeadLink
	}
	if err != nil {
		return identity.Ticket{}, err
	}
	return s.ticket(ctx, identity.SetupLink, secret, identity.ErrDeadLink)
}

// Setup spends a set-up link on the first admin's account, and logs them in.
func (s *Service) Setup(ctx context.Context, secret string, r Registration, from Client) (Session, error) {
	link, err := s.setupTicket(ctx, secret)
	if err != nil {
		return Session{}, err
	}
	return s.register(ctx, r, domain.Admin, from, func(tx ports.Tx) error { return spend(ctx, tx, link) })
}

// spend uses up a link. Of two who race for it, one is refused.
func spend(ctx context.Context, tx ports.Tx, link identity.Ticket) error {
	err := tx.Tickets.Revoke(ctx, link.UserID, link.ID)
	if errors.Is(err, domain.ErrNotFound) {
		return identity.ErrDeadLink
	}
	return err
}
