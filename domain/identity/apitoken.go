package identity

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// ErrTooManyAPITokens means that a member already has [MaxAPITokens] API tokens.
var ErrTooManyAPITokens = domain.NewError(domain.Conflict, "too_many_tokens").WithArgs(MaxAPITokens)

// MaxAPITokens is how many API tokens one member may have.
const MaxAPITokens = 50

const (
	// apiTokenPrefix lets secret scanners recognise an API token.
	apiTokenPrefix  = "wenji_"
	maxAPITokenDays = 3650
)

// TokenLabelField is the name that a member gives to an API token.
var TokenLabelField = domain.TextField{Name: "label", Min: 1, Max: 60}

// APITokenOptions are what a member chooses for a new API token.
type APITokenOptions struct {
	Label string
	// Scope defaults to the widest that the token's creator has.
	Scope domain.Scope
	// Days is how long the token lasts. Zero means until it is revoked.
	Days int
}

// NewAPIToken returns an API token for an actor, and its secret. It returns an error for each invalid option, and
// [domain.ErrInsufficientScope] if the actor has come with a token of a narrower scope.
func NewAPIToken(creator domain.Actor, options APITokenOptions, now time.Time) (token Token, secret string, err error) {
	scope := cmp.Or(options.Scope, creator.Scope, domain.ScopeAdmin)
	label, labelErr := TokenLabelField.ParseLine(options.Label)
	scopeErr := domain.CheckOneOf("scope", scope, domain.Scopes())
	daysErr := domain.CheckRange("expires_in_days", options.Days, 0, maxAPITokenDays)
	if err := errors.Join(labelErr, scopeErr, daysErr); err != nil {
		return Token{}, "", err
	}
	if !creator.Scope.Includes(scope) {
		return Token{}, "", domain.ErrInsufficientScope
	}

	secret = apiTokenPrefix + rand.Text()
	token = Token{
		UserID:    creator.ID,
		Purpose:   PurposeAPI,
		Hash:      HashSecret(secret),
		Label:     label,
		Scope:     scope,
		CreatedAt: now,
	}
	if options.Days > 0 {
		token.ExpiresAt = now.AddDate(0, 0, options.Days)
	}
	return token, secret, nil
}

// LimitedBy returns a new API token that lasts no longer than the API token that creates it. A session sets no limit.
func (t Token) LimitedBy(creator Token) Token {
	hasLimit := creator.Purpose == PurposeAPI && !creator.ExpiresAt.IsZero()
	if hasLimit && t.IsValid(PurposeAPI, creator.ExpiresAt) {
		t.ExpiresAt = creator.ExpiresAt
	}
	return t
}

// CheckCanAddAPIToken returns [domain.ErrSuspended] or [ErrTooManyAPITokens] if a member who has count API tokens may
// not create another.
func (u User) CheckCanAddAPIToken(count int, now time.Time) error {
	if u.IsSuspendedAt(now) {
		return domain.ErrSuspended
	}
	if count >= MaxAPITokens {
		return ErrTooManyAPITokens
	}
	return nil
}

// TokenUseRecorder records when API tokens were last used.
type TokenUseRecorder interface {
	// RecordUse sets the LastUsedAt of these tokens. It skips those that are locked or gone, so the caller needs no
	// lock. It fails only if the database does.
	RecordUse(ctx context.Context, ids []domain.ID, now time.Time) error
}
