package identity

import (
	"context"

	"github.com/wenji-forum/wenji/domain"
)

// Refusals about signing in through another site.
var (
	ErrProviderDown    = domain.NewError(domain.Unavailable, "sign_in_down")
	ErrProviderRefused = domain.NewError(domain.Unauthenticated, "sign_in_refused")
	ErrStaleTrip       = domain.NewError(domain.Unauthenticated, "stale_trip")
	ErrLinkFirst       = domain.NewError(domain.Conflict, "link_first")
	ErrNotLinked       = domain.NewError(domain.Unauthenticated, "not_linked")
	ErrLinkTaken       = domain.NewError(domain.Conflict, "link_taken")
	ErrLastWayIn       = domain.NewError(domain.Conflict, "last_way_in")
)

// Outsider is a person as a provider knows them.
type Outsider struct {
	// Subject never changes, and is never given to another. Name may be.
	Subject, Name string
	// Email is set only if the provider has verified it, and mail reaches it.
	Email string
}

// Trip is one visit to a provider. All its parts come from a secret that only the browser holds.
type Trip struct {
	State, Verifier, Nonce string
	// Return is where the provider sends the browser afterwards.
	Return string
}

// NewTrip derives a trip from the secret of its ticket.
func NewTrip(secret, returnTo string) Trip {
	return Trip{State: HashSecret("state " + secret), Verifier: HashSecret("verifier " + secret), Nonce: HashSecret("nonce " + secret), Return: returnTo}
}

// Provider is another site that vouches for people. It fails with [ErrProviderDown] or [ErrProviderRefused].
type Provider interface {
	// Name is in addresses and is stored with links. Label is for readers.
	Name() string
	Label() string
	// Depart returns the address to send the browser to.
	Depart(ctx context.Context, t Trip) (string, error)
	// Arrive spends the code that the browser has come back with.
	Arrive(ctx context.Context, t Trip, code string) (Outsider, error)
}

// Providers are those that a site has.
type Providers []Provider

// Named returns one, or [domain.ErrNotFound].
func (all Providers) Named(name string) (Provider, error) {
	for _, p := range all {
		if p.Name() == name {
			return p, nil
		}
	}
	return nil, domain.ErrNotFound
}

// Link lets an outsider into an account.
type Link struct {
	UserID            domain.ID
	Provider, Subject string
	// Name is what the provider called them.
	Name string
}

// MayUnlink says whether u can still get in without one provider. One that the site no longer has is no way in.
func (u User) MayUnlink(provider string, links []Link, working Providers) error {
	for _, link := range links {
		if _, gone := working.Named(link.Provider); link.Provider != provider && gone == nil {
			return nil
		}
	}
	if u.PasswordHash == "" {
		return ErrLastWayIn
	}
	return nil
}

// Links stores at most one link for each outsider, and for each account and provider.
type Links interface {
	// Add fails with [ErrLinkTaken].
	Add(ctx context.Context, l Link) error
	// Find returns an outsider's account, or [domain.ErrNotFound].
	Find(ctx context.Context, provider, subject string) (domain.ID, error)
	Of(ctx context.Context, member domain.ID) ([]Link, error)
	// Remove takes away a member's link to one provider or, given none, to all.
	Remove(ctx context.Context, member domain.ID, provider string) error
}
