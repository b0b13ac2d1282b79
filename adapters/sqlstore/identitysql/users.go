package identitysql

import (
	"context"
	"errors"
	"fmt"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/application/platform/cache"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

const (
	selectUsers     = "SELECT " + userColumns + " FROM users "
	selectSummaries = "SELECT " + summaryColumns + " FROM users "
)

// UserRepository stores accounts.
type UserRepository struct {
	DB *sqlstore.Session
}

var (
	_ identity.UserRepository        = UserRepository{}
	_ identity.AdminExistenceChecker = UserRepository{}
)

// Add implements [identity.UserWriter].
func (r UserRepository) Add(ctx context.Context, user *identity.User) error {
	r.DB.InvalidatePagesOnCommit(cache.ScopeListPages)
	values := userValues(*user)
	values["reputation"] = user.Reputation
	id, err := r.DB.InsertReturningID(ctx, "users", values)
	if err != nil {
		return r.translateWriteError(err)
	}
	user.ID = id
	r.DB.AddToSiteTotals(sqlstore.SiteTotalsDelta{Users: 1})
	return r.addSearchKeys(ctx, id, user.SearchKeys())
}

// Save implements [identity.UserWriter].
func (r UserRepository) Save(ctx context.Context, user identity.User) error {
	r.DB.InvalidatePagesOnCommit(cache.ScopeAllPages)
	if err := r.DB.UpdateByID(ctx, "users", user.ID, userValues(user)); err != nil {
		return r.translateWriteError(err)
	}
	return r.replaceSearchKeys(ctx, user)
}

// SaveConfirmation implements [identity.UserWriter].
func (r UserRepository) SaveConfirmation(ctx context.Context, user identity.User) error {
	values := sqlstore.ColumnValues{"confirmed_at": sqlstore.NullIfZero(user.ConfirmedAt)}
	return r.DB.UpdateByID(ctx, "users", user.ID, values)
}

// translateWriteError returns the domain's error for a name, e-mail address or phone number that another account has.
// It wraps any other error.
func (r UserRepository) translateWriteError(err error) error {
	switch {
	case r.DB.IsUniqueViolation(err, "users", "name_key"):
		return identity.ErrNameTaken
	case r.DB.IsUniqueViolation(err, "users", "email"):
		return identity.ErrEmailTaken
	case r.DB.IsUniqueViolation(err, "users", "phone"):
		return identity.ErrPhoneTaken
	default:
		return fmt.Errorf("write user: %w", err)
	}
}

// Get implements [identity.UserReader].
func (r UserRepository) Get(ctx context.Context, id domain.ID) (identity.User, error) {
	return sqlstore.GetAs(ctx, r.DB, userRow.toUser, selectUsers+"WHERE id = ?", id)
}

// Lock implements [identity.UserWriter].
func (r UserRepository) Lock(ctx context.Context, id domain.ID) (identity.User, error) {
	return sqlstore.GetAs(ctx, r.DB, userRow.toUser, selectUsers+"WHERE id = ? FOR NO KEY UPDATE", id)
}

// LockAll implements [identity.UserWriter].
//
// It locks the rows in the order of their ids, so two callers cannot deadlock.
func (r UserRepository) LockAll(ctx context.Context, ids ...domain.ID) error {
	const lock = "SELECT id FROM users WHERE id IN (?) ORDER BY id FOR NO KEY UPDATE"
	return r.DB.ExecLockStatement(ctx, lock, sqlstore.IntListArg(ids))
}

// Find implements [identity.UserReader].
func (r UserRepository) Find(ctx context.Context, login identity.LoginIdentifier) (identity.User, error) {
	switch {
	case login.Email != "":
		return r.findBy(ctx, "email", login.Email)
	case login.Phone != "":
		return r.findBy(ctx, "phone", login.Phone)
	default:
		return r.findByName(ctx, login.NameKey)
	}
}

func (r UserRepository) findByName(ctx context.Context, key string) (identity.User, error) {
	user, err := r.findBy(ctx, "name_key", key)
	if !errors.Is(err, domain.ErrNotFound) {
		return user, err
	}
	const query = selectUsers + "WHERE id = (SELECT f.user_id FROM former_names f WHERE f.name_key = ?) AND NOT erased"
	return sqlstore.GetAs(ctx, r.DB, userRow.toUser, query, key)
}

func (r UserRepository) findBy(ctx context.Context, column, value string) (identity.User, error) {
	return sqlstore.GetAs(ctx, r.DB, userRow.toUser, selectUsers+"WHERE "+column+" = ? AND NOT erased", value)
}

// GetSummaries implements [identity.UserReader].
func (r UserRepository) GetSummaries(ctx context.Context, ids []domain.ID) (map[domain.ID]identity.User, error) {
	byID := func(row userRow) (domain.ID, identity.User) { return row.ID, row.toUser() }
	return sqlstore.SelectMap(ctx, r.DB, byID, selectSummaries+"WHERE id IN (?)", sqlstore.IntListArg(ids))
}

// FindByNames implements [identity.UserReader].
func (r UserRepository) FindByNames(ctx context.Context, names []string) (map[string]identity.User, error) {
	type namedUserRow struct {
		userRow
		Key string `bun:"found_key"`
	}
	const query = "SELECT found_key, " + summaryColumns + ` FROM (
			SELECT name_key AS found_key, id AS user_id FROM users WHERE name_key IN (@keys)
			UNION ALL SELECT name_key, user_id FROM former_names WHERE name_key IN (@keys)
		) AS matches JOIN users ON id = user_id`
	return findByNames(names, func(keys []string) (map[string]identity.User, error) {
		byKey := func(row namedUserRow) (string, identity.User) { return row.Key, row.toUser() }
		return sqlstore.SelectMap(ctx, r.DB, byKey, query, sqlstore.NamedArgs{"keys": sqlstore.TextListArg(keys)})
	})
}

// HasAdmin implements [identity.AdminExistenceChecker].
func (r UserRepository) HasAdmin(ctx context.Context) (bool, error) {
	return sqlstore.Exists(ctx, r.DB, "SELECT 1 FROM users WHERE role = 'admin'")
}

// AddToBalances changes the reputation and the points of locked members, by the same amounts for each. Only the
// ledger calls it, because each change needs a ledger entry.
func (r UserRepository) AddToBalances(ctx context.Context, members []domain.ID, reputation, points int) error {
	const update = "UPDATE users SET reputation = reputation + ?, points = points + ? WHERE id IN (?)"
	return r.DB.Exec(ctx, update, reputation, points, sqlstore.IntListArg(members))
}
