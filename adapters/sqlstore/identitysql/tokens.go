package identitysql

import (
	"context"
	"fmt"
	"time"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

//nolint:gosec // It is a query, not a credential.
const selectTokens = `SELECT id, user_id, purpose, hash, label, address, email, created_at, expires_at, origin, scope,
	last_used_at FROM tokens `

type tokenRow struct {
	ID         domain.ID             `bun:"id"`
	UserID     domain.ID             `bun:"user_id"`
	Purpose    identity.TokenPurpose `bun:"purpose"`
	Hash       string                `bun:"hash"`
	Label      string                `bun:"label"`
	Address    string                `bun:"address"`
	Email      string                `bun:"email"`
	CreatedAt  time.Time             `bun:"created_at"`
	ExpiresAt  time.Time             `bun:"expires_at"`
	Origin     identity.TokenOrigin  `bun:"origin"`
	Scope      domain.Scope          `bun:"scope"`
	LastUsedAt time.Time             `bun:"last_used_at"`
}

func (r tokenRow) toToken() identity.Token {
	return identity.Token{
		ID:         r.ID,
		UserID:     r.UserID,
		Purpose:    r.Purpose,
		Hash:       r.Hash,
		Label:      r.Label,
		Address:    r.Address,
		Email:      r.Email,
		CreatedAt:  r.CreatedAt,
		ExpiresAt:  r.ExpiresAt,
		Origin:     r.Origin,
		Scope:      r.Scope,
		LastUsedAt: r.LastUsedAt,
	}
}

// TokenRepository stores sessions, API tokens, invitations and one-time links.
type TokenRepository struct {
	DB *sqlstore.Session
}

var (
	_ identity.TokenRepository        = TokenRepository{}
	_ identity.TokenUseRecorder       = TokenRepository{}
	_ identityapp.ExpiredTokenFinder  = TokenRepository{}
	_ identityapp.ExpiredTokenDeleter = TokenRepository{}
)

// belongsTo returns the SQL condition for one member's tokens. The caller passes the same ID as the argument @user_id.
// The tokens of [identity.NoTokenOwner] are stored with a NULL user_id.
func belongsTo(user domain.ID) string {
	return sqlstore.NullableIDCondition("user_id", user)
}

// Add implements [identity.TokenRepository].
func (r TokenRepository) Add(ctx context.Context, token *identity.Token) error {
	if err := r.recordSignIn(ctx, *token); err != nil {
		return fmt.Errorf("record sign-in: %w", err)
	}
	deleteExpired := "DELETE FROM tokens WHERE " + belongsTo(token.UserID) + " AND expires_at <= @now"
	args := sqlstore.NamedArgs{"user_id": token.UserID, "now": token.CreatedAt}
	if err := r.DB.Exec(ctx, deleteExpired, args); err != nil {
		return fmt.Errorf("delete expired tokens: %w", err)
	}

	id, err := r.DB.InsertReturningID(ctx, "tokens", sqlstore.ColumnValues{
		"user_id":    sqlstore.NullIfZero(token.UserID),
		"purpose":    token.Purpose,
		"hash":       token.Hash,
		"label":      token.Label,
		"address":    token.Address,
		"email":      token.Email,
		"created_at": token.CreatedAt,
		"expires_at": sqlstore.NullIfZero(token.ExpiresAt),
		"origin":     token.Origin,
		"scope":      token.Scope,
	})
	if err != nil {
		return fmt.Errorf("insert token: %w", err)
	}
	token.ID = id
	return nil
}

// recordSignIn records that the owner of a session or an API token has signed in.
func (r TokenRepository) recordSignIn(ctx context.Context, token identity.Token) error {
	if token.Purpose != identity.PurposeSession && token.Purpose != identity.PurposeAPI {
		return nil
	}
	return r.DB.Exec(ctx, "UPDATE users SET has_signed_in = TRUE WHERE id = ? AND NOT has_signed_in", token.UserID)
}

// FindByHash implements [identity.TokenReader].
func (r TokenRepository) FindByHash(ctx context.Context, hash string) (identity.Token, error) {
	return sqlstore.GetAs(ctx, r.DB, tokenRow.toToken, selectTokens+"WHERE hash = ?", hash)
}

// Get implements [identity.TokenReader].
func (r TokenRepository) Get(ctx context.Context, id domain.ID) (identity.Token, error) {
	return sqlstore.GetAs(ctx, r.DB, tokenRow.toToken, selectTokens+"WHERE id = ?", id)
}

// List implements [identity.TokenReader].
func (r TokenRepository) List(
	ctx context.Context, user domain.ID, purpose identity.TokenPurpose,
) ([]identity.Token, error) {
	query := selectTokens + "WHERE " + belongsTo(user) + " AND purpose = @purpose ORDER BY id DESC"
	args := sqlstore.NamedArgs{"user_id": user, "purpose": purpose}
	return sqlstore.SelectAs(ctx, r.DB, tokenRow.toToken, query, args)
}

// Revoke implements [identity.TokenRepository].
func (r TokenRepository) Revoke(ctx context.Context, user, id domain.ID) error {
	statement := "DELETE FROM tokens WHERE id = @id AND " + belongsTo(user)
	deleted, err := r.DB.ExecAndReportChange(ctx, statement, sqlstore.NamedArgs{"id": id, "user_id": user})
	if err != nil {
		return fmt.Errorf("delete token: %w", err)
	}
	if !deleted {
		return domain.ErrNotFound
	}
	return nil
}

// RevokeAll implements [identity.TokenRepository].
func (r TokenRepository) RevokeAll(ctx context.Context, user domain.ID, purposes ...identity.TokenPurpose) error {
	statement := "DELETE FROM tokens WHERE " + belongsTo(user) + " AND purpose IN (@purposes)"
	return r.DB.Exec(ctx, statement, sqlstore.NamedArgs{"user_id": user, "purposes": sqlstore.TextListArg(purposes)})
}

// RevokeAllExcept implements [identity.TokenRepository].
func (r TokenRepository) RevokeAllExcept(
	ctx context.Context, user, keptToken domain.ID, purposes ...identity.TokenPurpose,
) error {
	statement := "DELETE FROM tokens WHERE " + belongsTo(user) + " AND purpose IN (@purposes) AND id <> @kept"
	return r.DB.Exec(ctx, statement, sqlstore.NamedArgs{
		"user_id":  user,
		"purposes": sqlstore.TextListArg(purposes),
		"kept":     keptToken,
	})
}

// RevokeSiteWide implements [identity.TokenRepository].
func (r TokenRepository) RevokeSiteWide(ctx context.Context, purposes ...identity.TokenPurpose) (int, error) {
	const statement = "DELETE FROM tokens WHERE purpose IN (?) RETURNING id"
	ids, err := sqlstore.Select[domain.ID](ctx, r.DB, statement, sqlstore.TextListArg(purposes))
	if err != nil {
		return 0, fmt.Errorf("delete tokens: %w", err)
	}
	return len(ids), nil
}

// RecordUse implements [identity.TokenUseRecorder].
func (r TokenRepository) RecordUse(ctx context.Context, ids []domain.ID, now time.Time) error {
	const statement = `UPDATE tokens SET last_used_at = ? WHERE id IN (
		SELECT id FROM tokens WHERE id IN (?) FOR UPDATE SKIP LOCKED)`
	return r.DB.Exec(ctx, statement, now, sqlstore.IntListArg(ids))
}

// ListExpiredTokens implements [identityapp.ExpiredTokenFinder].
func (r TokenRepository) ListExpiredTokens(
	ctx context.Context, now time.Time, after domain.ID, limit int,
) ([]domain.ID, error) {
	query := "SELECT id FROM tokens WHERE id > ? AND expires_at < ? ORDER BY id" + sqlstore.LimitClause(limit)
	return sqlstore.Select[domain.ID](ctx, r.DB, query, after, now)
}

// DeleteExpiredTokens implements [identityapp.ExpiredTokenDeleter].
func (r TokenRepository) DeleteExpiredTokens(ctx context.Context, now time.Time, ids []domain.ID) error {
	const statement = `DELETE FROM tokens WHERE id IN (
		SELECT id FROM tokens WHERE id IN (?) AND expires_at < ? FOR UPDATE SKIP LOCKED)`
	return r.DB.Exec(ctx, statement, sqlstore.IntListArg(ids), now)
}
