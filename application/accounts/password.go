package accounts

import (
	"context"
	"time"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/ports"
)

// ChangePassword replaces the caller's password, and ends their other sessions
// and tokens.
func (s *Service) ChangePassword(ctx context.Context, by domain.Actor, current, password string) error {
	user, err := s.confirmed(ctx, by, current)
	if err != nil {
		return err
	}
	hash, err := s.hash(ctx, password)
	if err != nil {
		return err
	}
	return s.change(ctx, by.ID, func(tx ports.Tx, latest identity.User) (identity.User, error) {
		if latest.PasswordHash != user.PasswordHash {
			return latest, identity.ErrWrongPassword
		}
		return rekey(ctx, tx, latest, hash, by.Via)
	})
}

// confirmed returns the caller's account if password is theirs.
func (s *Service) confirmed(ctx context.Context, by domain.Actor, password string) (identity.User, error) {
	user, err := s.own(ctx, by)
	if err != nil {
		return identity.User{}, err
	}
	return user, s.guard.Confirm(ctx, by, func() error { return s.confirm(ctx, user, password, identity.ErrWrongPassword) })
}

func (s *Service) hash(ctx context.Context, password string) (string, error) {
	if err := identity.CheckPassword(password); err != nil {
		return "", err
	}
	return s.hasher.Hash(ctx, password)
}

// rekey sets a password, and ends all that somebody who knew the old one could
// have opened. A first password has no such past, so the tokens that the
// account was made with go on working.
func rekey(ctx context.Context, tx ports.Tx, user identity.User, hash string, keep domain.ID) (identity.User, error) {
	ended := []identity.Purpose{identity.Session, identity.PasswordLink}
	if user.PasswordHash != "" {
		ended = append(ended, identity.APIToken)
	}
	user.PasswordHash = hash
	return user, tx.Tickets.RevokeAll(ctx, user.ID, keep, ended...)
}

// Link lets whoever holds it set one member's password, once.
type Link struct {
	Name      string    `json:"name"`
	URL       string    `json:"url"`
	ExpiresAt time.Time `json:"expires_at"`
}

// IssuePasswordLink makes a link for an admin to hand to a member, and ends
// any earlier one. It is the only way into an account that has no password.
func (s *Service) IssuePasswordLink(ctx context.Context, by domain.Actor, name string) (Link, error) {
	user, err := s.managed(ctx, by, name)
	if err != nil {
		return Link{}, err
	}
	ticket, secret := identity.Issue(identity.PasswordLink, user.ID, s.now(), identity.LinkLife)
	err = s.store.Update(ctx, func(tx ports.Tx) error {
		if err := tx.Tickets.RevokeAll(ctx, user.ID, 0, identity.PasswordLink); err != nil {
			return err
		}
		return tx.Tickets.Add(ctx, &ticket)
	})
	return Link{Name: user.Name, URL: s.site.URL("/password?token=" + secret), ExpiresAt: ticket.ExpiresAt}, err
}

// CheckPasswordLink returns the name of the member whose live link this is.
func (s *Service) CheckPasswordLink(ctx context.Context, secret string) (string, error) {
	link, err := s.ticket(ctx, identity.PasswordLink, secret, identity.ErrDeadLink)
	if err != nil {
		return "", err
	}
	user, err := s.store.Read().Users.Get(ctx, link.UserID)
	return user.Name, err
}

// SetPassword spends a link, and logs its member in.
func (s *Service) SetPassword(ctx context.Context, secret, password string, from Client) (session Session, err error) {
	link, err := s.ticket(ctx, identity.PasswordLink, secret, identity.ErrDeadLink)
	if err != nil {
		return Session{}, err
	}
	hash, err := s.hash(ctx, password)
	if err != nil {
		return Session{}, err
	}
	err = s.change(ctx, link.UserID, func(tx ports.Tx, user identity.User) (identity.User, error) {
		if err := spend(ctx, tx, link); err != nil {
			return user, err
		}
		user.Language = from.Language
		user, err := rekey(ctx, tx, user, hash, 0)
		if err == nil {
			session, err = s.open(ctx, tx, user, from, false)
		}
		return user, err
	})
	return session, err
}
