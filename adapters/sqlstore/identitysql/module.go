// Package identitysql stores the identity module's data: accounts, tokens, linked accounts, addresses and groups.
package identitysql

import (
	"github.com/wenji-forum/wenji/adapters/sqlstore"
)

// ModuleSpec declares this package's tables, and what exports, erasures and consistency checks do with them.
func ModuleSpec() sqlstore.ModuleSpec {
	return sqlstore.ModuleSpec{
		Tables: []string{
			"users", "tokens", "linked_accounts", "login_addresses", "former_names", "member_search_keys",
			"member_groups", "group_members", "group_mappings", "provider_groups", "account_merges",
		},
		Export:  exportParts,
		Erasure: erasureSteps,
		Merge:   mergeSteps,
		Counts:  counts,
		Checks:  checks,
	}
}

var exportParts = []sqlstore.UserDataExportQuery{
	{
		Position: 10,
		Name:     "account",
		Query: `SELECT name, email, email_verified, phone, role, language, about, avatar, reputation, points,
				suspended_until, suspended_for, created_at, display_name, confirmed_at, departure
			FROM users WHERE id = @member`,
		BoolColumns: []string{"email_verified"},
	},
	{
		Position: 15,
		Name:     "former_names",
		Query:    "SELECT name FROM former_names WHERE user_id = @member",
	},
	{
		Position: 20,
		Name:     "providers",
		Query: `SELECT provider, subject, name, login, in_organization
			FROM linked_accounts WHERE user_id = @member`,
		BoolColumns: []string{"in_organization"},
	},
	{
		Position: 30,
		Name:     "addresses",
		Query:    "SELECT address, seen_at FROM login_addresses WHERE user_id = @member",
	},
	{
		Position: 40,
		Name:     "sessions_and_tokens",
		Query: `SELECT purpose, label, address, created_at, scope, expires_at, last_used_at
			FROM tokens WHERE user_id = @member AND purpose IN ('session', 'token')`,
	},
	{
		Position: 42,
		Name:     "groups",
		Query: `SELECT g.name, m.manual FROM group_members m JOIN member_groups g ON g.id = m.group_id
			WHERE m.user_id = @member ORDER BY g.id`,
		BoolColumns: []string{"manual"},
	},
	{
		Position: 44,
		Name:     "provider_groups",
		Query:    "SELECT provider, external_id FROM provider_groups WHERE user_id = @member",
	},
}

var erasureSteps = []sqlstore.ErasureStatement{
	{Position: 50, Statement: "DELETE FROM tokens WHERE user_id = @member"},
	{Position: 60, Statement: "DELETE FROM linked_accounts WHERE user_id = @member"},
	{Position: 70, Statement: "DELETE FROM login_addresses WHERE user_id = @member"},
	{Position: 72, Statement: "DELETE FROM group_members WHERE user_id = @member"},
	{Position: 74, Statement: "DELETE FROM provider_groups WHERE user_id = @member"},
	{Position: 76, Statement: "DELETE FROM former_names WHERE user_id = @member"},
}

var checks = []sqlstore.ConsistencyCheck{
	{
		Description: "each member of a group was added by an admin, or is in a mapped group at a provider",
		Entity:      "members",
		Query:       "SELECT user_id FROM group_members WHERE " + isOrphaned,
	},
	{
		Description: "no member's username is a former name of another member",
		Entity:      "members",
		Query:       "SELECT u.id FROM former_names f JOIN users u ON u.name_key = f.name_key",
	},
}

var usersTable = sqlstore.TableWithCounts{Name: "users", Entity: "members", IDColumn: "id"}

var counts = []sqlstore.StoredCountSpec{
	{
		Description: "a member's reputation matches their ledger entries",
		Table:       usersTable,
		Column:      "reputation",
		Expected:    "t.base_reputation + " + sqlstore.SumSubquery("l.reputation", "ledger l WHERE user_id = t.id"),
	},
	{
		Description: "a member's points match their ledger entries",
		Table:       usersTable,
		Column:      "points",
		Expected:    sqlstore.SumSubquery("l.points", "ledger l WHERE user_id = t.id"),
	},
}
