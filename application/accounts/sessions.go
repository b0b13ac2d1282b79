package accounts

import (
	"cmp"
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
	// Session is the secret of any session that the browser has.
	Session string
}

// Session is a log-in that has just been made.
type Session struct {
	Secret string
	// Keep is how long the browser should keep the secret. Zero means until it closes.
	Keep   time.Duration
	Viewer Viewer
	// Halfway is set instead of all that if the member must still give a one-time code to [Service.Finish].
	Halfway string
}

// Viewer is the member behind a request. The zero Viewer is a stranger.
type Viewer struct {
	domain.Actor
	Name   string
	Avatar string
	identity.Suspension
}

// Credentials are what a member logs in with.
type Credentials struct {
	Login    string `json:"login" required:"false" doc:"A name, an e-mail address or a phone number. Leave it out to confirm the cookie's session on a new network."`
	Password string `json:"password"`
	Remember bool   `json:"remember,omitempty" doc:"Stay logged in for 30 days instead of one."`
	guarding.Solution
}

// LogIn opens a session.
func (s *Service) LogIn(ctx context.Context, c Credentials, from Client) (Session, error) {
	var user identity.User
	c, err := s.completed(ctx, c, from)
	if err != nil {
		return Session{}, err
	}
	login := identity.ParseLogin(c.Login)
	err = s.guard.LogIn(ctx, login, from.Address, c.Solution, func() (err error) {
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
		session, err = s.admit(ctx, tx, latest, from, c.Remember)
		return err
	})
	return session, err
}

// completed takes what a member on a new network has not typed from the session that they came with.
func (s *Service) completed(ctx context.Context, c Credentials, from Client) (Credentials, error) {
	if c.Login != "" || from.Session == "" {
		return c, nil
	}
	old, err := s.ticket(ctx, identity.Session, from.Session, identity.ErrBadLogin)
	if err != nil {
		return c, err
	}
	user, err := s.store.Read().Users.Get(ctx, old.UserID)
	c.Login, c.Remember = user.Name, old.ExpiresAt.Sub(old.CreatedAt) > identity.SessionLife
	return c, err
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
	err := errors.Join(tx.Tickets.Add(ctx, &ticket), tx.Haunts.Add(ctx, user.ID, from.Address, s.now()))
	return Session{Secret: secret, Keep: keep, Viewer: s.viewer(ticket.HeldBy(user))}, err
}

// Recognise returns the member whose session or API token this is, or [identity.ErrBadToken].
// A session from an address far from all that its member has signed in from is [identity.ErrNewNetwork].
func (s *Service) Recognise(ctx context.Context, purpose identity.Purpose, secret, address string) (Viewer, error) {
	b, err := s.bearers.Recall(ctx, identity.HashSecret(secret), func() (identity.Bearer, error) { return s.bearer(ctx, purpose, secret) })
	binding := s.site.Regime().Binding
	switch {
	case err != nil:
		return Viewer{}, err
	case !b.Good(purpose, s.now()):
		return Viewer{}, identity.ErrBadToken
	case purpose != identity.Session || binding.Honours(address, b.Haunts):
		return s.viewer(b), nil
	}
	// They may have signed in from there since this session was remembered.
	if b, err = s.bearer(ctx, purpose, secret); err != nil || !binding.Honours(address, b.Haunts) {
		return Viewer{}, cmp.Or(err, error(identity.ErrNewNetwork))
	}
	s.bearers.Forget(ctx, b.UserID)
	return s.viewer(b), nil
}

func (s *Service) bearer(ctx context.Context, purpose identity.Purpose, secret string) (identity.Bearer, error) {
	ticket, err := s.ticket(ctx, purpose, secret, identity.ErrBadToken)
	if err != nil {
		return identity.Bearer{}, err
	}
	users, err := s.store.Read().Users.Bylines(ctx, []domain.ID{ticket.UserID})
	b := ticket.HeldBy(users[ticket.UserID])
	if err == nil && purpose == identity.Session {
		b.Haunts, err = s.store.Read().Haunts.Of(ctx, ticket.UserID)
	}
	return b, err
}

func (s *Service) viewer(b identity.Bearer) Viewer {
	v := Viewer{Actor: domain.Actor{ID: b.UserID, Role: b.Role, Via: b.TicketID}, Name: b.Name, Avatar: s.site.UploadPath(b.Avatar), Suspension: b.At(s.now())}
	v.Suspended = !v.SuspendedUntil.IsZero()
	return v
}

// Abandon ends the session that a browser is about to forget, if it has one.
func (s *Service) Abandon(ctx context.Context, from Client) error {
	old, err := s.ticket(ctx, identity.Session, from.Session, nil)
	if err != nil {
		return err
	}
	return s.LogOut(ctx, domain.Actor{ID: old.UserID, Via: old.ID})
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
