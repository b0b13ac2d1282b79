package sqlstore

import (
	"context"
	"fmt"
	"strings"

	"github.com/wenji-forum/wenji/domain"
)

// count is a stored number, and how to get it from the rows that it sums.
type count struct {
	promise, of   string
	table, column string
	// keys tell the table's rows apart. The first is an id to report.
	keys []string
	// rows has those keys and a number n. Any base is added to that.
	rows, base string
}

var byIDs, byUser = []string{"id"}, []string{"user_id"}

func total(column, from string) count {
	return count{"the site's count of " + column + " is right", "site", "site", column, byIDs, "SELECT 1 AS id, COUNT(*) AS n FROM " + from, "0"}
}

// counts has each after those that it is worked out from.
var counts = []count{
	{"a score is the sum of its votes", "posts", "posts", "score", byIDs, "SELECT post_id AS id, SUM(value) AS n FROM votes GROUP BY 1", "t.base_score"},
	{"an answer is ranked by its score", "posts", "posts", "answer_rank", byIDs, "SELECT id, CASE WHEN accepted THEN -1099511627776 ELSE -score END AS n FROM posts", "0"},
	{"a question counts its answers", "posts", "posts", "answer_count", byIDs, "SELECT parent_id AS id, COUNT(*) AS n FROM posts WHERE state = 'published' GROUP BY 1", "0"},
	{"a post counts its comments", "posts", "posts", "comment_count", byIDs, "SELECT post_id AS id, COUNT(*) AS n FROM comments WHERE state = 'published' GROUP BY 1", "0"},
	{"a comment counts its likes", "comments", "comments", "likes", byIDs, "SELECT comment_id AS id, COUNT(*) AS n FROM likes GROUP BY 1", "t.base_likes"},
	{"a tag's list has its posts' scores", "posts", "listings", "score", []string{"post_id"}, "SELECT id AS post_id, score AS n FROM posts", "0"},
	{"a tag's list has its posts' answers", "posts", "listings", "answer_count", []string{"post_id"}, "SELECT id AS post_id, answer_count AS n FROM posts", "0"},
	{"related questions know their discussion", "posts", "kinship", "discussed", []string{"post_id"}, "SELECT id AS post_id, answer_count + comment_count AS n FROM posts", "0"},
	{"a tag counts its posts", "tags", "tags", "post_count", byIDs, "SELECT id, COUNT(*) AS n FROM listings JOIN tags ON name = tag GROUP BY 1", "0"},
	{"a member's reputation is the sum of their ledger", "members", "users", "reputation", byIDs, "SELECT user_id AS id, SUM(reputation) AS n FROM ledger GROUP BY 1", "t.base_reputation"},
	{"a member's points are the sum of their ledger", "members", "users", "points", byIDs, "SELECT user_id AS id, SUM(points) AS n FROM ledger GROUP BY 1", "0"},
	{"a member counts their followers", "members", "circles", "followers", byUser, "SELECT target_id AS user_id, COUNT(*) AS n FROM follows WHERE subject = 'member' GROUP BY 1", "0"},
	{"a member counts whom they follow", "members", "circles", "following", byUser, "SELECT user_id, COUNT(*) AS n FROM follows WHERE subject = 'member' GROUP BY 1", "0"},
	{"a member counts all that they follow", "members", "circles", "follows", byUser, "SELECT user_id, COUNT(*) AS n FROM follows GROUP BY 1", "0"},
	{"a conversation counts what is unread", "members", "conversations", "unread", []string{"user_id", "peer_id"},
		"SELECT user_id, peer_id, COUNT(*) AS n FROM conversations JOIN messages ON sender_id = peer_id AND recipient_id = user_id AND id > read_id GROUP BY 1, 2", "0"},
	{"a line of likes counts its members", "notifications", "notifications", "actors", byIDs,
		"SELECT notification_id AS id, COUNT(*) AS n FROM admirers WHERE standing GROUP BY 1", "CASE WHEN t.kind = 'like' THEN 0 ELSE t.actors END"},
	{"a drop counts what is sold", "drops", "drops", "sold", byIDs, "SELECT drop_id AS id, COUNT(*) AS n FROM orders WHERE stage IN ('paid', 'delivered') GROUP BY 1", "0"},
	{"a drop counts what is held", "drops", "drops", "held", byIDs, "SELECT drop_id AS id, COUNT(*) AS n FROM orders WHERE stage = 'held' GROUP BY 1", "0"},
	{"a drop counts its orders", "drops", "drops", "ordered", byIDs, "SELECT drop_id AS id, COUNT(*) AS n FROM orders GROUP BY 1", "0"},
	{"a drop counts its codes", "drops", "drops", "codes", byIDs, "SELECT drop_id AS id, COUNT(*) AS n FROM codes GROUP BY 1", "0"},
	total("questions", "posts WHERE kind = 'question' AND state = 'published'"),
	total("articles", "posts WHERE kind = 'article' AND state = 'published'"),
	total("answers", "posts p WHERE kind = 'answer' AND "+onShow),
	total("comments", "comments c JOIN posts p ON p.id = c.post_id WHERE c.state = 'published' AND "+onShow),
	total("users", "users WHERE NOT erased"),
	total("tags", "tags WHERE successor IS NULL"),
}

// join matches two tables by the count's keys.
func (c count) join(left, right string) (on string) {
	for _, key := range c.keys {
		on += fmt.Sprintf(" AND %s.%s = %s.%[2]s", left, key, right)
	}
	return on[len(" AND "):]
}

// wrong is a query for the keys of the rows that are wrong, and their truth.
func (c count) wrong() string {
	truth := c.base + " + COALESCE(g.n, 0)"
	return fmt.Sprintf("SELECT DISTINCT t.%s, %s AS truth FROM %s t LEFT JOIN (%s) g ON %s WHERE t.%s <> %[2]s",
		strings.Join(c.keys, ", t."), truth, c.table, c.rows, c.join("g", "t"), c.column)
}

func (r audit) miscounted(ctx context.Context, c count) ([]domain.ID, error) {
	return get[[]domain.ID](ctx, r.session, "SELECT "+c.keys[0]+" FROM ("+c.wrong()+") w ORDER BY 1 LIMIT 20")
}

func (r audit) Recount(ctx context.Context, promise string) error {
	for _, c := range counts {
		if c.promise != promise {
			continue
		}
		set := c.column + " = w.truth"
		if c.table == "drops" || c.table == "posts" {
			set += ", version = version + 1" // for the gate, and the next reindexing
		}
		if err := r.dialect.freeze(ctx, r.db, c.table); err != nil {
			return err
		}
		return r.exec(ctx, "UPDATE "+c.table+" SET "+set+" FROM ("+c.wrong()+") w WHERE "+c.join("w", c.table))
	}
	return nil
}
