package accounts

import (
	"cmp"
	"context"
	"errors"

	"github.com/wenji-forum/wenji/application/guarding"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/ports"
)

// Registration is what a newcomer fills in.
type Registration struct {
	Name       string `json:"name"`
	Email      string `json:"email"`
	Phone      string `json:"phone,omitempty" doc:"For logging in only. A number without a country code is taken as Chinese."`
	Password   string `json:"password"`
	Invitation string `json:"invitation,omitempty" doc:"The token of an invitation, or of the link that a newcomer was mailed."`
	guarding.Solution
}

// Register makes a member's account and logs them in.
func (s *Service) Register(ctx context.Context, r Registration, from Client) (Session, error) {
	invitation, err := s.Welcome(ctx, r.Invitation)
	if err != nil {
		return Session{}, err
	}
	return s.register(ctx, r, domain.Member, from, invitation)
}

// Welcome says whether somebody may sign up with a password, and returns their invitation if they have one.
func (s *Service) Welcome(ctx context.Context, invitation string) (identity.Ticket, error) {
	return s.welcome(ctx, invitation, false, "")
}

func (s *Service) welcome(ctx context.Context, invitation string, vouched bool, verified string) (identity.Ticket, error) {
	regime := s.site.Regime()
	if err := regime.Writable(domain.Actor{}); err != nil || invitation == "" {
		return identity.Ticket{}, cmp.Or(err, regime.Admit(vouched, verified))
	}
	link, err := s.ticket(ctx, identity.Invitation, invitation, identity.ErrDeadLink)
	return link, cmp.Or(err, regime.Honour(link))
}

// register spends any link, which is proof enough that a person is there.
func (s *Service) register(ctx context.Context, r Registration, role domain.Role, from Client, link identity.Ticket) (session Session, err error) {
	user, nameErr := identity.NewUser(r.Name, role, s.now())
	user, contactErr := user.WithContact(cmp.Or(link.Email, r.Email), r.Phone)
	user.Language, user.EmailVerified = from.Language, link.Email != ""
	err = errors.Join(nameErr, s.site.Regime().Filter.Name("name", user.Name), contactErr, identity.CheckPassword(r.Password))
	if err == nil && link.ID == 0 {
		err = s.guard.SignUp(ctx, from.Address, r.Solution)
	}
	if err != nil {
		return Session{}, err
	}
	if user.PasswordHash, err = s.hasher.Hash(ctx, r.Password); err != nil {
		return Session{}, err
	}
	err = s.store.Update(ctx, func(tx ports.Tx) (err error) {
		session, err = s.enrol(ctx, tx, user, from, link)
		return err
	})
	return session, err
}

func (s *Service) enrol(ctx context.Context, tx ports.Tx, user identity.User, from Client, link identity.Ticket) (Session, error) {
	var err error
	if link.ID != 0 {
		err = spend(ctx, tx, link)
	}
	if err == nil {
		err = tx.Users.Add(ctx, &user)
	}
	if err == nil && s.site.Mails && user.Email != "" && !user.EmailVerified {
		err = wantAddress(ctx, tx, user, user.Email)
	}
	if err != nil {
		return Session{}, err
	}
	return s.open(ctx, tx, user, from, false)
}

// RequestSignUp mails a newcomer the link that signs them up, on a site that admits by mail domain.
func (s *Service) RequestSignUp(ctx context.Context, email string, solution guarding.Solution, from Client) error {
	email, err := identity.ParseEmail(email)
	if err == nil {
		_, err = s.welcome(ctx, "", false, email)
	}
	if err == nil && s.site.Regime().Door != identity.ByDomain {
		err = domain.ErrNotFound
	}
	if err == nil {
		err = s.guard.SignUp(ctx, from.Address, solution)
	}
	if err != nil {
		return err
	}
	return s.request(ctx, domain.Actor{Address: from.Address}, identity.LinkWanted{Purpose: identity.Invitation, Email: email, Language: from.Language, Label: identity.SelfServed})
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
	return s.register(ctx, r, domain.Admin, from, link)
}

// spend uses up a link. Of two who race for it, one is refused.
func spend(ctx context.Context, tx ports.Tx, link identity.Ticket) error {
	err := tx.Tickets.Revoke(ctx, link.UserID, link.ID)
	if errors.Is(err, domain.ErrNotFound) {
		return identity.ErrDeadLink
	}
	return err
}
