// Package socialsql stores the social module's data: votes, likes, bookmarks, follows, blocks, messages and
// notifications.
package socialsql

import (
	"github.com/wenji-forum/wenji/adapters/sqlstore"
)

// ModuleSpec declares this package's tables, and what exports, erasures and consistency checks do with them.
func ModuleSpec() sqlstore.ModuleSpec {
	return sqlstore.ModuleSpec{
		Tables: []string{
			"votes", "likes", "bookmarks", "blocks", "follows", "follow_counts",
			"notifications", "notification_actors", "mail_preferences", "messages", "conversations",
			"message_reports", "muted_spaces",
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
		Position: 80,
		Name:     "notifications",
		Query: `SELECT kind, post_id, comment_id, review_outcome AS outcome
			FROM notifications WHERE user_id = @member ORDER BY id`,
	},
	{
		Position: 110,
		Name:     "votes",
		Query:    "SELECT post_id, value, cast_at FROM votes WHERE user_id = @member",
	},
	{
		Position: 120,
		Name:     "likes",
		Query:    "SELECT comment_id, created_at FROM likes WHERE user_id = @member",
	},
	{
		Position: 130,
		Name:     "bookmarks",
		Query:    "SELECT post_id, created_at FROM bookmarks WHERE user_id = @member",
	},
	{
		Position: 140,
		Name:     "follows",
		Query:    "SELECT kind AS subject, target_id, created_at FROM follows WHERE user_id = @member",
	},
	{
		Position: 145,
		Name:     "muted_spaces",
		Query:    "SELECT space_id, created_at FROM muted_spaces WHERE user_id = @member",
	},
	{
		Position: 150,
		Name:     "blocks",
		Query: `SELECT u.name, b.created_at
			FROM blocks b JOIN users u ON u.id = b.peer_id WHERE b.user_id = @member`,
	},
	{
		Position: 160,
		Name:     "messages",
		// No index finds messages by their recipient alone, so the query starts from the member's conversations.
		Query: `SELECT sender.name AS sender, recipient.name AS recipient, m.body, m.created_at
			FROM conversations c
			JOIN messages m ON (m.sender_id = c.user_id AND m.recipient_id = c.peer_id)
				OR (m.sender_id = c.peer_id AND m.recipient_id = c.user_id)
			JOIN users sender ON sender.id = m.sender_id
			JOIN users recipient ON recipient.id = m.recipient_id
			WHERE c.user_id = @member
			ORDER BY m.id`,
	},
	{
		Position: 165,
		Name:     "message_reports",
		Query: `SELECT sender.name AS sender, m.created_at AS sent_at, r.reason, r.note, r.created_at
			FROM message_reports r
			JOIN messages m ON m.id = r.message_id
			JOIN users sender ON sender.id = m.sender_id
			WHERE m.recipient_id = @member
			ORDER BY m.id`,
	},
	{
		Position:    170,
		Name:        "mail_choices",
		Query:       "SELECT kind, wanted FROM mail_preferences WHERE user_id = @member",
		BoolColumns: []string{"wanted"},
	},
}

var erasureSteps = []sqlstore.ErasureStatement{
	{
		Position: 20,
		Statement: `DELETE FROM notification_actors
			WHERE notification_id IN (SELECT id FROM notifications WHERE user_id = @member)`,
	},
	{Position: 40, Statement: "DELETE FROM notifications WHERE user_id = @member"},
	{Position: 80, Statement: "DELETE FROM bookmarks WHERE user_id = @member"},
	{Position: 85, Statement: "DELETE FROM muted_spaces WHERE user_id = @member"},
	{Position: 90, Statement: "DELETE FROM blocks WHERE user_id = @member"},
	{Position: 100, Statement: "DELETE FROM mail_preferences WHERE user_id = @member"},
}

var checks = []sqlstore.ConsistencyCheck{
	{
		Description: "every member who follows or is followed has follow counts",
		Entity:      "members",
		Query: `SELECT id FROM users u
			WHERE NOT EXISTS (SELECT 1 FROM follow_counts WHERE user_id = u.id)
				AND (EXISTS (SELECT 1 FROM follows WHERE user_id = u.id)
					OR EXISTS (SELECT 1 FROM follows WHERE kind = 'member' AND target_id = u.id))`,
	},
}

var (
	followCountsTable  = sqlstore.TableWithCounts{Name: "follow_counts", Entity: "members", IDColumn: "user_id"}
	notificationsTable = sqlstore.TableWithCounts{Name: "notifications", Entity: "notifications", IDColumn: "id"}
	conversationsTable = sqlstore.TableWithCounts{
		Name:       "conversations",
		Entity:     "members",
		IDColumn:   "user_id",
		PartColumn: "peer_id",
	}
)

var counts = []sqlstore.StoredCountSpec{
	{
		Description: "a member's count of followers is right",
		Table:       followCountsTable,
		Column:      "followers",
		Expected:    sqlstore.CountSubquery("follows WHERE kind = 'member' AND target_id = t.user_id"),
	},
	{
		Description: "a member's count of followed members is right",
		Table:       followCountsTable,
		Column:      "following",
		Expected:    sqlstore.CountSubquery("follows f WHERE f.user_id = t.user_id AND f.kind = 'member'"),
	},
	{
		Description: "a member's total count of follows is right",
		Table:       followCountsTable,
		Column:      "total",
		Expected:    sqlstore.CountSubquery("follows f WHERE f.user_id = t.user_id"),
	},
	{
		Description: "a conversation's count of unread messages is right",
		Table:       conversationsTable,
		Column:      "unread",
		Expected: sqlstore.CountSubquery(
			"messages WHERE sender_id = t.peer_id AND recipient_id = t.user_id AND id > t.read_id"),
	},
	{
		Description: "a notification's count of likes is right",
		Table:       notificationsTable,
		Column:      "actor_count",
		Expected: "CASE WHEN t.kind = 'like'" +
			" THEN " + sqlstore.CountSubquery("notification_actors WHERE notification_id = t.id AND active") +
			" ELSE t.actor_count END",
	},
}
