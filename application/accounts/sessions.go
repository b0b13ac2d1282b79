package accounts

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/wenji-forum/wenji/application/guarding"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/ports"
)

// Client is where a log-in comes from.
type Client struct {
	Address  string
	Browser  string
	Language string
}

// Session is a log-in that has just been made.
type Session struct {
	Secret string
	// Keep is how long the browser should keep the secret. Zero means until it closes.
	Keep   time.Duration
	Viewer Viewer
}

// Viewer is the member behind a request. The zero Viewer is a stranger.
type Viewer struct {
	domain.Actor
	Name   string
	Avatar string
}

// Credentials are what a member logs in with.
type Credentials struct {
	Login    string `json:"login" doc:"A name, an e-mail address or a phone number."`
	Password string `json:"password"`
	Remember bool   `json:"remember,omitempty" doc:"Stay logged in for 30 days instead of one."`
	guarding.Solution
}

// LogIn opens a session.
func (s *Service) LogIn(ctx context.Context, c Credentials, from Client) (Session, error) {
	var user identity.User
	login := identity.ParseLogin(c.Login)
	err := s.guard.LogIn(ctx, login, from.Address, c.Solution, func() (err error) {
		if user, err = s.store.Read().Users.Find(ctx, login); err != nil && !errors.Is(err, domain.ErrNotFound) {
			return err
		}
		return s.confirm(ctx, user, c.Password, identity.ErrBadLogin)
	})
	if err != nil {
		return Session{}, err
	}
	var session Session
	err = s.store.Update(ctx, func(tx ports.Tx) error {
		latest, err := tx.Users.Lock(ctx, user.ID)
		if err != nil {
			return err
		}
		// A change of password during the slow check must shut the old one out.
		if latest.PasswordHash != user.PasswordHash {
			return identity.ErrBadLogin
		}
		session, err = s.open(ctx, tx, latest, from, c.Remember)
		return err
	})
	return session, err
}

// confirm returns refusal unless password is the user's.
func (s *Service) confirm(ctx context.Context, user identity.User, password string, refusal error) error {
	matches, err := s.hasher.Matches(ctx, user.PasswordHash, password)
	if err == nil && !matches {
		return refusal
	}
	return err
}

func (s *Service) open(ctx context.Context, tx ports.Tx, user identity.User, from Client, remember bool) (Session, error) {
	life, keep := identity.SessionLife, time.Duration(0)
	if remember {
		life, keep = identity.RememberedLife, identity.RememberedLife
	}
	ticket, secret := identity.Issue(identity.Session, user.ID, s.now(), life)
	ticket.Address, ticket.Label = from.Address, domain.Clip(strings.ToValidUTF8(from.Browser, ""), 200)
	err := tx.Tickets.Add(ctx, &ticket)
	return Session{Secret: secret, Keep: keep, Viewer: s.viewer(ticket.HeldBy(user))}, err
}

// Recognise returns the member whose session or API token this is, or
// [identity.ErrBadToken].
func (s *Service) Recognise(ctx context.Context, purpose identity.Purpose, secret string) (Viewer, error) {
	b, err := s.bearers.Recall(ctx, identity.HashSecret(secret), func() (identity.Bearer, error) {
		ticket, err := s.ticket(ctx, purpose, secret, identity.ErrBadToken)
		if err != nil {
			return identity.Bearer{}, err
		}
		users, err := s.store.Read().Users.Bylines(ctx, []domain.ID{ticket.UserID})
		return ticket.HeldBy(users[ticket.UserID]), err
	})
	if err == nil && !b.Good(purpose, s.now()) {
		return Viewer{}, identity.ErrBadToken
	}
	return s.viewer(b), err
}

func (s *Service) viewer(b identity.Bearer) Viewer {
	return Viewer{Actor: domain.Actor{ID: b.UserID, Role: b.Role, Via: b.TicketID}, Name: b.Name, Avatar: s.site.UploadPath(b.Avatar)}
}

// LogOut ends the session or token that the call came with, if it has not ended yet.
func (s *Service) LogOut(ctx context.Context, by domain.Actor) error {
	if !by.SignedIn() {
		return nil
	}
	if err := s.Revoke(ctx, by, by.Via); !errors.Is(err, domain.ErrNotFound) {
		return err
	}
	return nil
}
