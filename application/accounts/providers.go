package accounts

import (
	"context"
	"crypto/rand"
	"errors"
	"strings"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/ports"
)

// Provider is a site that members can sign in through.
type Provider struct {
	Name   string `json:"name"`
	Label  string `json:"label"`
	URL    string `json:"url" doc:"Where a browser goes to sign in."`
	Linked string `json:"linked_as,omitempty" doc:"The caller's name there, if they have linked it."`
}

// Providers lists the site's.
func (s *Service) Providers(ctx context.Context, by domain.Actor) (all []Provider, err error) {
	var links []identity.Link
	if all = []Provider{}; by.SignedIn() {
		links, err = s.store.Read().Links.Of(ctx, by.ID)
	}
	for _, p := range s.providers {
		view := Provider{Name: p.Name(), Label: p.Label(), URL: s.site.Path("/auth/" + p.Name())}
		for _, link := range links {
			if link.Provider == p.Name() {
				view.Linked = link.Name
			}
		}
		all = append(all, view)
	}
	return all, err
}

// Departure is where to send a browser, which must bring the secret back to [Service.Arrive].
type Departure struct{ URL, Secret string }

// Depart starts a log-in through a provider.
func (s *Service) Depart(ctx context.Context, provider string, from Client) (Departure, error) {
	return s.depart(ctx, provider, 0, from.Address)
}

// DepartToLink starts to link a provider to the caller's account. That is a new way in, so it takes their password.
func (s *Service) DepartToLink(ctx context.Context, by domain.Actor, provider, password string) (Departure, error) {
	if _, err := s.Confirm(ctx, by, password); err != nil {
		return Departure{}, err
	}
	return s.depart(ctx, provider, by.ID, by.Address)
}

func (s *Service) trip(provider, secret string) identity.Trip {
	return identity.NewTrip(secret, s.site.URL("/auth/"+provider+"/callback"))
}

func (s *Service) depart(ctx context.Context, name string, member domain.ID, address string) (d Departure, err error) {
	provider, err := s.providers.Named(name)
	if err == nil {
		err = s.guard.Depart(ctx, address)
	}
	if err != nil {
		return Departure{}, err
	}
	ticket, secret := identity.Issue(identity.Away, member, s.now(), identity.StepLife)
	ticket.Label, d.Secret = name, secret
	if d.URL, err = provider.Depart(ctx, s.trip(name, secret)); err != nil {
		return Departure{}, err
	}
	return d, s.store.Update(ctx, func(tx ports.Tx) error { return tx.Tickets.Add(ctx, &ticket) })
}

// Arrival is what a browser comes back with. It has no Code if the provider has refused.
type Arrival struct {
	Provider, Secret, State, Code, Invitation string
	// Confirming is set for a member on a new network, who must not be given a second account.
	Confirming bool
}

// Arrive ends a trip, once. One that was to link returns the zero Session.
func (s *Service) Arrive(ctx context.Context, by domain.Actor, a Arrival, from Client) (Session, error) {
	provider, err := s.providers.Named(a.Provider)
	if err != nil {
		return Session{}, err
	}
	trip := s.trip(a.Provider, a.Secret)
	ticket, err := s.ticket(ctx, identity.Away, a.Secret, identity.ErrStaleTrip)
	switch {
	case err != nil:
		return Session{}, err
	case a.State != trip.State || ticket.Label != a.Provider || ticket.UserID != 0 && !by.Is(ticket.UserID):
		return Session{}, identity.ErrStaleTrip
	case a.Code == "":
		return Session{}, identity.ErrProviderRefused
	}
	if err := s.store.Update(ctx, func(tx ports.Tx) error { return spend(ctx, tx, ticket) }); err != nil {
		return Session{}, err
	}
	outsider, err := provider.Arrive(ctx, trip, a.Code)
	if err != nil {
		return Session{}, err
	}
	link := identity.Link{UserID: ticket.UserID, Provider: a.Provider, Subject: outsider.Subject, Name: identity.NameFrom(outsider.Name, "")}
	if link.UserID != 0 {
		return Session{}, s.store.Update(ctx, func(tx ports.Tx) error { return tx.Links.Add(ctx, link) })
	}
	email, _ := identity.ParseEmail(outsider.Email) // one that we cannot use is none
	session, err := s.returning(ctx, link, email, from)
	if errors.Is(err, domain.ErrNotFound) && a.Confirming {
		return Session{}, identity.ErrNotLinked
	} else if errors.Is(err, domain.ErrNotFound) {
		return s.newcomer(ctx, link, email, a.Invitation, from)
	}
	return session, err
}

// returning logs in the outsider's account, or links and logs in the one with the same address if both sides have verified it.
func (s *Service) returning(ctx context.Context, link identity.Link, email string, from Client) (session Session, err error) {
	err = s.store.Update(ctx, func(tx ports.Tx) (err error) {
		link.UserID, err = tx.Links.Find(ctx, link.Provider, link.Subject)
		if errors.Is(err, domain.ErrNotFound) && email != "" {
			var owner identity.User
			if owner, err = tx.Users.Find(ctx, identity.Login{Email: email}); err != nil {
				return err
			}
			if link.UserID = owner.ID; !owner.EmailVerified || owner.Unlinked {
				return identity.ErrLinkFirst
			} else if err = tx.Links.Add(ctx, link); errors.Is(err, identity.ErrLinkTaken) {
				return identity.ErrLinkFirst
			}
		}
		if err != nil {
			return err
		}
		user, err := tx.Users.Lock(ctx, link.UserID)
		if err == nil {
			session, err = s.admit(ctx, tx, user, from, false)
		}
		return err
	})
	return session, err
}

func (s *Service) newcomer(ctx context.Context, link identity.Link, email, invitation string, from Client) (session Session, err error) {
	ticket, err := s.welcome(ctx, invitation, true, email)
	if err != nil {
		return Session{}, err
	}
	user := identity.User{Name: link.Name, Role: domain.Member, Email: email, EmailVerified: email != "", Language: from.Language, CreatedAt: s.now()}
	suffix := strings.ToLower(rand.Text()[:6])
	if s.site.Regime().Filter.Name("name", user.Name) != nil {
		user.Name = identity.NameFrom("user", suffix)
	} else if _, err := s.store.Read().Users.Find(ctx, identity.ByName(user.Name)); err == nil {
		user.Name = identity.NameFrom(user.Name, suffix)
	}
	err = s.store.Update(ctx, func(tx ports.Tx) (err error) {
		if session, err = s.enrol(ctx, tx, user, from, ticket); err != nil {
			return err
		}
		link.UserID = session.Viewer.ID
		return tx.Links.Add(ctx, link)
	})
	return session, err
}

// Unlink takes a provider off the caller's account, unless it is their last way in.
func (s *Service) Unlink(ctx context.Context, by domain.Actor, provider string) error {
	if err := by.RequireAccount(); err != nil {
		return err
	} else if _, err := s.providers.Named(provider); err != nil {
		return err
	}
	return s.change(ctx, by.ID, func(tx ports.Tx, user identity.User) (identity.User, error) {
		links, err := tx.Links.Of(ctx, by.ID)
		if err := errors.Join(err, user.MayUnlink(provider, links, s.providers)); err != nil {
			return user, err
		}
		user.Unlinked = true
		return user, tx.Links.Remove(ctx, by.ID, provider)
	})
}
