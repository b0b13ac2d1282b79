// Package rankingsql stores the ranking module's data: the ledger, topics' heat and members' activity.
package rankingsql

import (
	"github.com/wenji-forum/wenji/adapters/sqlstore"
)

// ModuleSpec declares this package's tables, and what exports and erasures do with them.
func ModuleSpec() sqlstore.ModuleSpec {
	return sqlstore.ModuleSpec{
		Tables:  []string{"ledger", "heat", "last_visits", "active_member_counts"},
		Export:  exportParts,
		Erasure: erasureSteps,
		Merge:   mergeSteps,
	}
}

var exportParts = []sqlstore.UserDataExportQuery{
	{
		Position: 90,
		Name:     "last_visit",
		Query:    "SELECT day FROM last_visits WHERE user_id = @member",
	},
	{
		Position: 190,
		Name:     "ledger",
		Query: `SELECT kind AS cause, reputation, points, post_id, reason, created_at
			FROM ledger WHERE user_id = @member ORDER BY id`,
	},
}

var erasureSteps = []sqlstore.ErasureStatement{
	{Position: 110, Statement: "DELETE FROM last_visits WHERE user_id = @member"},
}
