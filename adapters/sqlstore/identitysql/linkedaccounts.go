package identitysql

import (
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// WinnerAccountRehasher stores hashes of the linked accounts that have won drops. The sales module provides it.
type WinnerAccountRehasher interface {
	// RehashLinkedAccounts updates the stored hashes after a provider's subjects have changed. renames maps each old
	// subject to its new one. Without this, a linked account that has won a drop could win it again from another
	// member's account. The caller has locked those linked accounts. It fails only if the database does.
	RehashLinkedAccounts(ctx context.Context, provider string, renames map[string]string) error
}

const linkedAccountColumns = "user_id, provider, subject, name, login, in_organization, checked_at"

type linkedAccountRow struct {
	UserID         domain.ID `bun:"user_id"`
	Provider       string    `bun:"provider"`
	Subject        string    `bun:"subject"`
	Name           string    `bun:"name"`
	Login          string    `bun:"login"`
	InOrganization bool      `bun:"in_organization"`
	CheckedAt      time.Time `bun:"checked_at"`
}

func (r linkedAccountRow) toLinkedAccount() identity.LinkedAccount {
	return identity.LinkedAccount(r)
}

// LinkedAccountRepository stores members' accounts at providers.
type LinkedAccountRepository struct {
	DB     *sqlstore.Session
	Proofs WinnerAccountRehasher
}

var (
	_ identity.LinkedAccountRepository = LinkedAccountRepository{}
	_ identity.DirectoryCheckQueue     = LinkedAccountRepository{}
)

// Add implements [identity.LinkedAccountRepository].
func (r LinkedAccountRepository) Add(ctx context.Context, account identity.LinkedAccount) error {
	const insert = "INSERT INTO linked_accounts (" + linkedAccountColumns + `) VALUES (?, ?, ?, ?, ?, ?, ?)
		ON CONFLICT DO NOTHING`
	added, err := r.DB.ExecAndReportChange(ctx, insert, account.UserID, account.Provider, account.Subject, account.Name,
		account.Login, account.InOrganization, sqlstore.NullIfZero(account.CheckedAt))
	if err != nil {
		return fmt.Errorf("insert linked account: %w", err)
	}
	if !added {
		return identity.ErrAlreadyLinked
	}
	return nil
}

// Save implements [identity.LinkedAccountRepository].
func (r LinkedAccountRepository) Save(ctx context.Context, account identity.LinkedAccount) error {
	const update = `UPDATE linked_accounts SET login = ?, in_organization = ?, checked_at = ?
		WHERE provider = ? AND subject = ?`
	return r.DB.Exec(ctx, update, account.Login, account.InOrganization, sqlstore.NullIfZero(account.CheckedAt),
		account.Provider, account.Subject)
}

// ClaimNext implements [identity.DirectoryCheckQueue].
func (r LinkedAccountRepository) ClaimNext(
	ctx context.Context, provider string, checkedBy, now time.Time,
) (identity.LinkedAccount, error) {
	const claim = `UPDATE linked_accounts SET checked_at = @now WHERE provider = @provider AND subject = (
			SELECT subject FROM linked_accounts WHERE provider = @provider AND in_organization AND checked_at <= @due
			ORDER BY checked_at LIMIT 1 FOR UPDATE SKIP LOCKED)
		RETURNING ` + linkedAccountColumns
	args := sqlstore.NamedArgs{"provider": provider, "due": checkedBy, "now": now}
	return sqlstore.GetAs(ctx, r.DB, linkedAccountRow.toLinkedAccount, claim, args)
}

// FindMemberID implements [identity.LinkedAccountReader].
func (r LinkedAccountRepository) FindMemberID(ctx context.Context, provider, subject string) (domain.ID, error) {
	const query = "SELECT user_id FROM linked_accounts WHERE provider = ? AND subject = ?"
	return sqlstore.Get[domain.ID](ctx, r.DB, query, provider, subject)
}

// List implements [identity.LinkedAccountReader].
func (r LinkedAccountRepository) List(ctx context.Context, member domain.ID) ([]identity.LinkedAccount, error) {
	const query = "SELECT " + linkedAccountColumns + " FROM linked_accounts WHERE user_id = ?"
	return sqlstore.SelectAs(ctx, r.DB, linkedAccountRow.toLinkedAccount, query, member)
}

// Remove implements [identity.LinkedAccountRepository].
func (r LinkedAccountRepository) Remove(ctx context.Context, member domain.ID, provider string) error {
	return r.DB.Exec(ctx, "DELETE FROM linked_accounts WHERE user_id = ? AND provider = ?", member, provider)
}

// AssignServer implements [identity.LinkedAccountRepository].
func (r LinkedAccountRepository) AssignServer(ctx context.Context, provider, server string) error {
	// A subject that names its server has a space between the server and the id. The query selects the others.
	const query = "SELECT subject FROM linked_accounts WHERE provider = ? AND subject NOT LIKE '% %' FOR NO KEY UPDATE"
	withServer := func(id string) (string, string) { return id, identity.ServerScopedSubject(server, id) }
	renames, err := sqlstore.SelectMap(ctx, r.DB, withServer, query, provider)
	if err != nil {
		return fmt.Errorf("lock subjects without a server: %w", err)
	}
	return r.renameSubjects(ctx, provider, renames)
}

// MoveServer implements [identity.LinkedAccountRepository].
func (r LinkedAccountRepository) MoveServer(
	ctx context.Context, provider, from, to string,
) (moved, skipped int, err error) {
	const query = "SELECT subject FROM linked_accounts WHERE provider = ? FOR NO KEY UPDATE"
	subjects, err := sqlstore.SelectSet[string](ctx, r.DB, query, provider)
	if err != nil {
		return 0, 0, fmt.Errorf("lock subjects: %w", err)
	}

	const noID = ""
	oldPrefix := identity.ServerScopedSubject(from, noID) // Every subject of the old server starts with this text.
	renames := map[string]string{}
	for subject := range subjects {
		id, isOnOldServer := strings.CutPrefix(subject, oldPrefix)
		if !isOnOldServer {
			continue
		}
		renamed := identity.ServerScopedSubject(to, id)
		isAlreadyLinked := subjects[renamed]
		if isAlreadyLinked {
			skipped++
			continue
		}
		renames[subject] = renamed
	}
	if err := r.renameSubjects(ctx, provider, renames); err != nil {
		return 0, 0, err
	}
	return len(renames), skipped, nil
}

// renameSubjects changes the subjects of a provider's linked accounts, and the hashes that orders keep of them.
// renames maps each old subject to its new one.
func (r LinkedAccountRepository) renameSubjects(ctx context.Context, provider string, renames map[string]string) error {
	if len(renames) == 0 {
		return nil
	}
	const update = "UPDATE linked_accounts SET subject = ? WHERE provider = ? AND subject = ?"
	for old, renamed := range renames {
		if err := r.DB.Exec(ctx, update, renamed, provider, old); err != nil {
			return fmt.Errorf("rename subject: %w", err)
		}
	}
	if err := r.Proofs.RehashLinkedAccounts(ctx, provider, renames); err != nil {
		return fmt.Errorf("update order proofs: %w", err)
	}
	return nil
}
