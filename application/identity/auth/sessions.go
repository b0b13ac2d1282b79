package auth

import (
	"cmp"
	"context"
	"fmt"
	"slices"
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
	usage    tokenUsage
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

// sessionTerms are what a log-in has decided about its session.
type sessionTerms struct {
	// ttl is [identity.RememberedSessionTTL] if the member has chosen to stay logged in. Only then does the browser
	// keep the session after it closes.
	ttl    time.Duration
	origin identity.TokenOrigin
}

// OpenSessionAsSystem stores a session for a member who has just signed up with a password. It is a step of that use
// case. It returns the errors of [identity.CompanySignIn.CheckLogIn].
func (s *Sessions) OpenSessionAsSystem(
	ctx context.Context, repos identityapp.Repos, user identity.User, client ClientInfo,
) (LogInResult, error) {
	return s.open(ctx, repos, user, client, sessionTerms{ttl: identity.SessionTTL})
}

// open stores a session for a member who has been authenticated, and records the client's address as known.
func (s *Sessions) open(
	ctx context.Context, repos identityapp.Repos, user identity.User, client ClientInfo, terms sessionTerms,
) (LogInResult, error) {
	if err := s.store.CompanySignIn().CheckLogIn(user, terms.origin); err != nil {
		return LogInResult{}, err
	}
	token, secret := identity.NewSession(user.ID, client.Address, client.UserAgent, s.now(), terms.ttl)
	token.Origin = terms.origin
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
	if terms.ttl == identity.RememberedSessionTTL {
		session.MaxAge = terms.ttl
	}
	return session, nil
}

// openOrAskForCode continues a log-in after the member has passed its first step, such as the password. It opens a
// session, or returns only a two-factor token if the member must still give a one-time code.
func (s *Sessions) openOrAskForCode(
	ctx context.Context, repos identityapp.Repos, user identity.User, client ClientInfo, terms sessionTerms,
) (LogInResult, error) {
	if !user.HasTwoFactor() {
		return s.open(ctx, repos, user, client, terms)
	}
	if err := s.store.CompanySignIn().CheckLogIn(user, terms.origin); err != nil {
		return LogInResult{}, err
	}
	token, secret := identity.NewPendingTwoFactorToken(user.ID, s.now(), terms.ttl)
	token.Origin = terms.origin
	if err := repos.Tokens.Add(ctx, &token); err != nil {
		return LogInResult{}, fmt.Errorf("store two-factor token: %w", err)
	}
	return LogInResult{TwoFactorToken: secret}, nil
}

// Authenticate returns the member whose session or API token has this secret, or [identity.ErrInvalidToken].
// It returns [identity.ErrSessionFromUnknownNetwork] if the site's session binding does not allow the IP address, and
// [identity.ErrFreshSignInRequired] if required company sign-in does not admit the token.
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

	if s.checkAllowed(principal, address) != nil {
		// Since the principal was cached, the member may have logged in from this network, or been confirmed again.
		principal, err = load()
		if err != nil {
			return CurrentMember{}, err
		}
		if err := s.checkAllowed(principal, address); err != nil {
			return CurrentMember{}, err
		}
		s.cache.Invalidate(ctx, principal.UserID)
	}

	if purpose == identity.PurposeAPI {
		s.usage.add(principal.TokenID, s.now())
	}
	return s.newViewer(principal), nil
}

// checkAllowed returns an error unless the site's settings let a valid token be used now, from an IP address.
func (s *Sessions) checkAllowed(principal identity.Principal, address string) error {
	settings := s.settings.IdentitySettings()
	if !settings.CompanySignIn.Admits(principal, s.now()) {
		return identity.ErrFreshSignInRequired
	}
	if !principal.IsAllowedFromIP(address, settings.SessionBinding) {
		return identity.ErrSessionFromUnknownNetwork
	}
	return nil
}

func (s *Sessions) loadPrincipal(
	ctx context.Context, purpose identity.TokenPurpose, secret string,
) (identity.Principal, error) {
	token, err := s.store.FindToken(ctx, purpose, secret)
	if err != nil {
		return identity.Principal{}, err
	}
	user, err := s.store.Read.Users.Get(ctx, token.UserID)
	if err != nil {
		return identity.Principal{}, fmt.Errorf("load member: %w", err)
	}
	groups, err := s.store.Read.Groups.GroupsOf(ctx, token.UserID)
	if err != nil {
		return identity.Principal{}, fmt.Errorf("load groups: %w", err)
	}

	principal := token.Principal(user, groups)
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
		Actor:      principal.Actor(now),
		Name:       principal.Name,
		ShownName:  cmp.Or(principal.DisplayName, principal.Name),
		Avatar:     s.urls.UploadPath(principal.Avatar),
		Suspension: principal.ActiveSuspension(now),
	}
}

// TokenInfo is a session or an API token, as its member sees it.
type TokenInfo struct {
	ID         domain.ID    `json:"id"`
	Label      string       `json:"label" doc:"A token's name, or a session's browser."`
	Address    string       `json:"address,omitempty"`
	Current    bool         `json:"current" doc:"Whether this request was authenticated with this session or token."`
	CreatedAt  time.Time    `json:"created_at"`
	ExpiresAt  time.Time    `json:"expires_at,omitzero"`
	Scope      domain.Scope `json:"scope,omitempty" enum:"read,write,admin"`
	LastUsedAt time.Time    `json:"last_used_at,omitzero" doc:"When an API token was last used, to within five minutes."`
	Token      string       `json:"token,omitempty" doc:"The secret. It is shown only when the token is created."`
}

func newTokenInfo(token identity.Token) TokenInfo {
	return TokenInfo{
		ID:         token.ID,
		Label:      token.DisplayName(),
		Address:    token.Address,
		CreatedAt:  token.CreatedAt,
		ExpiresAt:  token.ExpiresAt,
		Scope:      token.Scope,
		LastUsedAt: token.LastUsedAt,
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
	if purpose == identity.PurposeSession {
		policy := s.store.CompanySignIn()
		hasEnded := func(session identity.Token) bool { return !policy.AllowsSession(session.Origin, actor.Role) }
		tokens = slices.DeleteFunc(tokens, hasEnded)
	}

	infos := make([]TokenInfo, len(tokens))
	for i, token := range tokens {
		infos[i] = newTokenInfo(token)
		infos[i].Current = token.ID == actor.TokenID
	}
	return infos, nil
}
