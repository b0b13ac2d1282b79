package auth

import (
	"context"
	"fmt"
	"time"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/application/identity/members"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// Sessions opens, authenticates, lists and revokes sessions. It also authenticates, lists and revokes API tokens,
// but does not create them.
type Sessions struct {
	store    *members.Store
	cache    identity.SessionCache
	settings identityapp.Settings
	urls     identityapp.URLs
	now      domain.Clock
}

// NewSessions returns the use cases. The cache must be the one that the store invalidates.
func NewSessions(
	store *members.Store,
	cache identity.SessionCache,
	settings identityapp.Settings,
	urls identityapp.URLs,
	now domain.Clock,
) *Sessions {
	return &Sessions{store: store, cache: cache, settings: settings, urls: urls, now: now}
}

// OpenSessionAsSystem stores a session, and records the client's address as known. It is a step of another use case,
// which must have authenticated the member. The browser keeps the session after it closes only if ttl is
// [identity.RememberedSessionTTL], which means that the member chose to stay logged in.
func (s *Sessions) OpenSessionAsSystem(
	ctx context.Context, repos identityapp.Repos, user identity.User, client ClientInfo, ttl time.Duration,
) (LogInResult, error) {
	token, secret := identity.NewSession(user.ID, client.Address, client.UserAgent, s.now(), ttl)
	if err := repos.Tokens.Add(ctx, &token); err != nil {
		return LogInResult{}, fmt.Errorf("store session: %w", err)
	}
	if err := repos.KnownAddresses.Add(ctx, user.ID, client.Address, s.now()); err != nil {
		return LogInResult{}, fmt.Errorf("record known address: %w", err)
	}

	groups, err := repos.Groups.GroupsOf(ctx, user.ID)
	if err != nil {
		return LogInResult{}, fmt.Errorf("load groups: %w", err)
	}

	session := LogInResult{Secret: secret, Viewer: s.newViewer(token.Principal(user, groups))}
	if ttl == identity.RememberedSessionTTL {
		session.MaxAge = ttl
	}
	return session, nil
}

// openOrAskForCode continues a log-in after the member has passed its first step, such as the password. It opens a
// session, or returns only a two-factor token if the member must still give a one-time code.
func (s *Sessions) openOrAskForCode(
	ctx context.Context, repos identityapp.Repos, user identity.User, client ClientInfo, ttl time.Duration,
) (LogInResult, error) {
	if !user.HasTwoFactor() {
		return s.OpenSessionAsSystem(ctx, repos, user, client, ttl)
	}
	token, secret := identity.NewPendingTwoFactorToken(user.ID, s.now(), ttl)
	if err := repos.Tokens.Add(ctx, &token); err != nil {
		return LogInResult{}, fmt.Errorf("store two-factor token: %w", err)
	}
	return LogInResult{TwoFactorToken: secret}, nil
}

// Authenticate returns the member whose session or API token has this secret, or [identity.ErrInvalidToken].
// It returns [identity.ErrSessionFromUnknownNetwork] if the site's session binding does not allow the IP address.
func (s *Sessions) Authenticate(
	ctx context.Context, purpose identity.TokenPurpose, secret, address string,
) (CurrentMember, error) {
	load := func() (identity.Principal, error) { return s.loadPrincipal(ctx, purpose, secret) }
	principal, err := s.cache.Get(ctx, identity.HashSecret(secret), load)
	if err != nil {
		return CurrentMember{}, err
	}
	if !principal.IsValid(purpose, s.now()) {
		return CurrentMember{}, identity.ErrInvalidToken
	}
	binding := s.settings.IdentitySettings().SessionBinding
	if principal.IsAllowedFromIP(address, binding) {
		return s.newViewer(principal), nil
	}

	// The member may have logged in from this network since the principal was cached.
	principal, err = load()
	if err != nil {
		return CurrentMember{}, err
	}
	if !principal.IsAllowedFromIP(address, binding) {
		return CurrentMember{}, identity.ErrSessionFromUnknownNetwork
	}
	s.cache.Invalidate(ctx, principal.UserID) // The cached principal has an outdated list of known addresses.
	return s.newViewer(principal), nil
}

func (s *Sessions) loadPrincipal(
	ctx context.Context, purpose identity.TokenPurpose, secret string,
) (identity.Principal, error) {
	token, err := s.store.FindToken(ctx, purpose, secret)
	if err != nil {
		return identity.Principal{}, err
	}
	users, err := s.store.Read.Users.GetSummaries(ctx, []domain.ID{token.UserID})
	if err != nil {
		return identity.Principal{}, fmt.Errorf("load member: %w", err)
	}
	groups, err := s.store.Read.Groups.GroupsOf(ctx, token.UserID)
	if err != nil {
		return identity.Principal{}, fmt.Errorf("load groups: %w", err)
	}

	principal := token.Principal(users[token.UserID], groups)
	if purpose == identity.PurposeSession {
		principal.KnownAddresses, err = s.store.Read.KnownAddresses.List(ctx, token.UserID)
		if err != nil {
			return identity.Principal{}, fmt.Errorf("load known addresses: %w", err)
		}
	}
	return principal, nil
}

func (s *Sessions) newViewer(principal identity.Principal) CurrentMember {
	now := s.now()
	return CurrentMember{
		Actor: domain.Actor{
			ID:        principal.UserID,
			Role:      principal.Role,
			TokenID:   principal.TokenID,
			Suspended: principal.IsSuspendedAt(now),
			Groups:    principal.Groups,
		},
		Name:       principal.Name,
		Avatar:     s.urls.UploadPath(principal.Avatar),
		Suspension: principal.ActiveSuspension(now),
	}
}

// TokenInfo is a session or an API token, as its member sees it.
type TokenInfo struct {
	ID        domain.ID `json:"id"`
	Label     string    `json:"label" doc:"A token's name, or a session's browser."`
	Address   string    `json:"address,omitempty"`
	Current   bool      `json:"current" doc:"Whether this request was authenticated with this session or token."`
	CreatedAt time.Time `json:"created_at"`
	ExpiresAt time.Time `json:"expires_at,omitzero"`
	Token     string    `json:"token,omitempty" doc:"The secret. It is shown only when the token is created."`
}

func newTokenInfo(token identity.Token) TokenInfo {
	return TokenInfo{
		ID:        token.ID,
		Label:     token.DisplayName(),
		Address:   token.Address,
		CreatedAt: token.CreatedAt,
		ExpiresAt: token.ExpiresAt,
	}
}

// ListTokens returns the actor's valid sessions or API tokens, newest first. The actor must be signed in.
func (s *Sessions) ListTokens(
	ctx context.Context, actor domain.Actor, purpose identity.TokenPurpose,
) ([]TokenInfo, error) {
	if err := actor.RequireSignedIn(); err != nil {
		return nil, err
	}
	tokens, err := s.store.ListValidTokens(ctx, actor.ID, purpose)
	if err != nil {
		return nil, err
	}

	infos := make([]TokenInfo, len(tokens))
	for i, token := range tokens {
		infos[i] = newTokenInfo(token)
		infos[i].Current = token.ID == actor.TokenID
	}
	return infos, nil
}
