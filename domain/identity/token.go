package identity

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// Errors about tokens.
var (
	// ErrInvalidToken means that a session or an API token is unknown, revoked or expired.
	ErrInvalidToken = domain.NewError(domain.Unauthenticated, "bad_token")
	// ErrLinkInvalidOrExpired means that a one-time link or an invitation is unknown, used or expired.
	ErrLinkInvalidOrExpired = domain.NewError(domain.NotFound, "dead_link")
)

// How long tokens last. Recovery codes last until they are used, and API tokens as long as their member chooses.
const (
	SessionTTL           = 24 * time.Hour
	RememberedSessionTTL = 30 * 24 * time.Hour
	OneTimeLinkTTL       = 72 * time.Hour
	ResetLinkTTL         = time.Hour
	InvitationTTL        = 7 * 24 * time.Hour
	// SignInStepTTL is how long one step of a log-in may take. It is also how long after a log-in a member who has
	// no password may do what normally needs one.
	SignInStepTTL = 10 * time.Minute
)

// NoTokenOwner is the UserID of a token that belongs to no account, such as an invitation.
const NoTokenOwner domain.ID = 0

const (
	// maxUserAgentLength is how many characters of a browser's User-Agent header a session keeps.
	maxUserAgentLength = 200
	// rememberedLabel marks a two-factor token whose member has asked to stay logged in.
	rememberedLabel = "remembered"
)

// TokenOrigin says who has authorised a session, a link or an API token. It decides which of them work while company
// sign-in is required. The values are stored, so they must never change.
type TokenOrigin string

// The origins.
const (
	// OriginSite is that of a token that has no other origin, such as a session that a password has opened.
	OriginSite TokenOrigin = ""
	// OriginOrganization marks a session for which a provider has confirmed that its member is in the organisation.
	OriginOrganization TokenOrigin = "organization"
	// OriginOperator marks an API token or a password link from the command line, and the session from such a link.
	OriginOperator TokenOrigin = "operator"
)

// Token is the stored record of a random secret. The secret is shown once and only its hash is kept, so a copy of the
// database lets nobody log in.
type Token struct {
	ID domain.ID
	// UserID is the token's member, or [NoTokenOwner].
	UserID  domain.ID
	Purpose TokenPurpose
	Hash    string
	// Label is a stored text whose meaning depends on the purpose. Read it through [Token.DisplayName],
	// [Token.InvitationNote], [Token.IsSelfRequestedInvitation], [Token.ProviderName] or [Token.NextSessionTTL].
	Label string
	// Address is the IP address from which a session was opened.
	Address string
	// Email is the address to which a link was mailed.
	Email     string
	CreatedAt time.Time
	// ExpiresAt is zero for a token that never expires.
	ExpiresAt time.Time
	Origin    TokenOrigin
	// Scope and LastUsedAt are set only for an API token. LastUsedAt may be a few minutes behind.
	Scope      domain.Scope
	LastUsedAt time.Time
}

// NewToken returns a token that expires after ttl, and its secret.
func NewToken(purpose TokenPurpose, user domain.ID, now time.Time, ttl time.Duration) (token Token, secret string) {
	secret = rand.Text()
	token = Token{
		UserID:    user,
		Purpose:   purpose,
		Hash:      HashSecret(secret),
		CreatedAt: now,
		ExpiresAt: now.Add(ttl),
	}
	return token, secret
}

// NewSession returns a session for the browser at an IP address, and its secret.
func NewSession(
	user domain.ID, address, userAgent string, now time.Time, ttl time.Duration,
) (token Token, secret string) {
	token, secret = NewToken(PurposeSession, user, now, ttl)
	token.Address = address
	token.Label = domain.TruncateText(strings.ToValidUTF8(userAgent, ""), maxUserAgentLength)
	return token, secret
}

// NewPendingTwoFactorToken returns the token of a log-in that still needs its one-time code, and its secret.
// The token records whether the session that follows is to be remembered.
func NewPendingTwoFactorToken(user domain.ID, now time.Time, sessionTTL time.Duration) (token Token, secret string) {
	token, secret = NewToken(PurposePendingTwoFactor, user, now, SignInStepTTL)
	if sessionTTL == RememberedSessionTTL {
		token.Label = rememberedLabel
	}
	return token, secret
}

// NewOAuthStateToken returns the token of a visit to a provider, and its secret. The user is the member who wants to
// link the provider, or [NoTokenOwner] for a log-in.
func NewOAuthStateToken(provider string, user domain.ID, now time.Time) (token Token, secret string) {
	token, secret = NewToken(PurposeOAuthState, user, now, SignInStepTTL)
	token.Label = provider
	return token, secret
}

// HashSecret returns the hash under which a secret's token is stored. A fast hash is enough for 128 random bits.
func HashSecret(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

// IsValid reports whether the token has this purpose and has not expired.
func (t Token) IsValid(purpose TokenPurpose, now time.Time) bool {
	hasExpired := !t.ExpiresAt.IsZero() && !now.Before(t.ExpiresAt)
	return t.Purpose == purpose && !hasExpired
}

// IsWithinSignInStepTTL reports whether the token was made less than [SignInStepTTL] ago.
func (t Token) IsWithinSignInStepTTL(now time.Time) bool {
	return now.Sub(t.CreatedAt) < SignInStepTTL
}

// DisplayName returns the text by which a member recognises a token: an API token's name, or a session's user agent.
func (t Token) DisplayName() string {
	return t.Label
}

// ProviderName returns the provider that a token of [PurposeOAuthState] was made for.
func (t Token) ProviderName() string {
	return t.Label
}

// NextSessionTTL returns the lifetime of the session that follows a two-factor token, or that replaces a session.
// It keeps the member's earlier choice of whether to stay logged in.
func (t Token) NextSessionTTL() time.Duration {
	isRememberedStep := t.Purpose == PurposePendingTwoFactor && t.Label == rememberedLabel
	isRememberedSession := t.Purpose == PurposeSession && t.ExpiresAt.Sub(t.CreatedAt) > SessionTTL
	if isRememberedStep || isRememberedSession {
		return RememberedSessionTTL
	}
	return SessionTTL
}

// TokenReader reads tokens. It also returns expired ones, so callers must check [Token.IsValid]. It checks no
// permission. Apart from the errors that they name, its methods fail only if the database does.
type TokenReader interface {
	// FindByHash returns the token with this hash, or [domain.ErrNotFound].
	FindByHash(ctx context.Context, hash string) (Token, error)
	// Get returns the token with this id, or [domain.ErrNotFound].
	Get(ctx context.Context, id domain.ID) (Token, error)
	// List returns the tokens of a member, or of [NoTokenOwner], that have one purpose, newest first.
	List(ctx context.Context, user domain.ID, purpose TokenPurpose) ([]Token, error)
}

// TokenRepository stores tokens. Revoking a token deletes it. A caller that revokes a session or an API token must also
// invalidate the member's entries in the [SessionCache]. It checks no permission. Apart from the errors that they name,
// its methods fail only if the database does.
type TokenRepository interface {
	TokenReader
	// Add stores a token and sets its ID. It also deletes the same member's expired tokens.
	Add(ctx context.Context, token *Token) error
	// Revoke revokes one of a member's tokens, or returns [domain.ErrNotFound]. Only one of two concurrent calls
	// succeeds, which is what makes a link single-use.
	Revoke(ctx context.Context, user, id domain.ID) error
	// RevokeAll revokes the tokens of a member, or of [NoTokenOwner], that have these purposes. There may be none.
	RevokeAll(ctx context.Context, user domain.ID, purposes ...TokenPurpose) error
	// RevokeAllExcept is like RevokeAll, but keeps one token, so that the member who asks stays logged in.
	RevokeAllExcept(ctx context.Context, user, keptToken domain.ID, purposes ...TokenPurpose) error
	// RevokeSiteWide revokes everybody's tokens that have these purposes, and returns their number. It is for system
	// operations, such as a restore.
	RevokeSiteWide(ctx context.Context, purposes ...TokenPurpose) (int, error)
}
