// Package contentsql stores the content module's data: posts, comments, tags, spaces, flags, uploads and imports.
package contentsql

import (
	"fmt"
	"slices"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/domain/content"
)

// ModuleSpec declares this package's tables, and what exports, erasures and consistency checks do with them.
func ModuleSpec() sqlstore.ModuleSpec {
	return sqlstore.ModuleSpec{
		Tables: []string{
			"posts", "revisions", "duplicates", "comments", "tags", "tagged_topics", "related_posts",
			"flags", "uploads", "upload_refs", "synonyms", "import_sources",
			"spaces", "space_groups", "space_moderators", "space_tags",
		},
		Export:  exportParts,
		Erasure: erasureSteps,
		Counts:  slices.Concat(counts, spaceCounts),
		Checks:  checks,
	}
}

var erasureSteps = []sqlstore.ErasureStatement{
	{
		Position:  10,
		Statement: "DELETE FROM upload_refs WHERE kind IN ('profile', 'avatar', 'note') AND referrer_id = @member",
	},
	{Position: 15, Statement: "DELETE FROM space_moderators WHERE user_id = @member"},
}

var checks = []sqlstore.ConsistencyCheck{
	{
		Description: "a tag that is used in a space has a count there",
		Entity:      "posts",
		Query: `SELECT DISTINCT post_id FROM tagged_topics l WHERE l.space_id <> 0
			AND NOT EXISTS (SELECT 1 FROM space_tags WHERE tag = l.tag AND space_id = l.space_id)`,
	},
	{
		Description:           "a tag's former name leads to its present one",
		Entity:                "tags",
		Query:                 "SELECT t.id " + fromChainedRenames,
		IsRepairedByRetagging: true,
	},
	{
		Description:           "no post carries a former name of a tag",
		Entity:                "tags",
		Query:                 selectFormerNamesInUse("id"),
		IsRepairedByRetagging: true,
	},
}

var (
	postsTable    = sqlstore.TableWithCounts{Name: "posts", Entity: "posts", IDColumn: "id", IsVersioned: true}
	commentsTable = sqlstore.TableWithCounts{Name: "comments", Entity: "comments", IDColumn: "id"}
	tagsTable     = sqlstore.TableWithCounts{Name: "tags", Entity: "tags", IDColumn: "id"}

	taggedTopicsTable = sqlstore.TableWithCounts{
		Name:       "tagged_topics",
		Entity:     "posts",
		IDColumn:   "post_id",
		PartColumn: "tag",
	}
	relatedPostsTable = sqlstore.TableWithCounts{
		Name:       "related_posts",
		Entity:     "posts",
		IDColumn:   "post_id",
		PartColumn: "tags",
	}
)

var counts = []sqlstore.StoredCountSpec{
	{
		Description: "an answer is in its question's space",
		Table:       postsTable,
		Column:      "space_id",
		Expected:    "COALESCE((SELECT space_id FROM posts WHERE id = t.parent_id), t.space_id)",
	},
	{
		Description: "a comment is in its post's space",
		Table:       commentsTable,
		Column:      "space_id",
		Expected:    "(SELECT space_id FROM posts WHERE id = t.post_id)",
	},
	{
		Description: "a tag's list has its posts' spaces",
		Table:       taggedTopicsTable,
		Column:      "space_id",
		Expected:    "(SELECT space_id FROM posts WHERE id = t.post_id)",
	},
	{
		Description: "related questions know their spaces",
		Table:       relatedPostsTable,
		Column:      "space_id",
		Expected:    "(SELECT space_id FROM posts WHERE id = t.post_id)",
	},
	{
		Description: "a score is the sum of its votes",
		Table:       postsTable,
		Column:      "score",
		Expected:    "t.base_score + " + sqlstore.SumSubquery("value", "votes WHERE post_id = t.id"),
	},
	{
		Description: "an answer is ranked by its score",
		Table:       postsTable,
		Column:      "answer_rank",
		Expected:    fmt.Sprintf("CASE WHEN t.accepted THEN %d ELSE -t.score END", content.AcceptedAnswerSortKey),
	},
	{
		Description: "a question counts its answers",
		Table:       postsTable,
		Column:      "answer_count",
		Expected:    sqlstore.CountSubquery("posts WHERE parent_id = t.id AND state = 'published'"),
	},
	{
		Description: "a post counts its comments",
		Table:       postsTable,
		Column:      "comment_count",
		Expected:    sqlstore.CountSubquery("comments WHERE post_id = t.id AND state = 'published'"),
	},
	{
		Description: "a comment counts its likes",
		Table:       commentsTable,
		Column:      "likes",
		Expected:    "t.base_likes + " + sqlstore.CountSubquery("likes WHERE comment_id = t.id"),
	},
	{
		Description: "a tag's list has its posts' scores",
		Table:       taggedTopicsTable,
		Column:      "score",
		Expected:    "(SELECT p.score FROM posts p WHERE p.id = t.post_id)",
	},
	{
		Description: "a tag's list has its posts' answers",
		Table:       taggedTopicsTable,
		Column:      "answer_count",
		Expected:    "(SELECT p.answer_count FROM posts p WHERE p.id = t.post_id)",
	},
	{
		Description: "related questions know their discussion",
		Table:       relatedPostsTable,
		Column:      "discussion_count",
		Expected:    "(SELECT p.answer_count + p.comment_count FROM posts p WHERE p.id = t.post_id)",
	},
	{
		Description: "a tag counts its posts",
		Table:       tagsTable,
		Column:      "post_count",
		Expected:    sqlstore.CountSubquery("tagged_topics WHERE tag = t.name AND space_id = 0"),
	},
}

// topicsInSpace are the published topics p of the space t. The conditions repeat those of an index.
const topicsInSpace = `posts p
	WHERE p.space_id = t.id AND p.space_id <> 0 AND p.state = 'published' AND p.parent_id IS NULL`

var spaceCounts = []sqlstore.StoredCountSpec{
	spaceTotal("questions", "CASE WHEN p.kind = 'question' THEN 1 ELSE 0 END"),
	spaceTotal("articles", "CASE WHEN p.kind = 'article' THEN 1 ELSE 0 END"),
	spaceTotal("answers", "p.answer_count"),
	spaceTotal("comments", "p.comment_count + "+
		sqlstore.SumSubquery("comment_count", "posts WHERE parent_id = p.id AND state = 'published'")),
	{
		Description: "a tag counts its posts in each space",
		Table: sqlstore.TableWithCounts{
			Name:       "space_tags",
			Entity:     "spaces",
			IDColumn:   "space_id",
			PartColumn: "tag",
		},
		Column: "post_count",
		Expected: sqlstore.CountSubquery(
			"tagged_topics WHERE space_id = t.space_id AND space_id <> 0 AND tag = t.tag"),
	},
}

// spaceTotal declares that a column of spaces is the sum of an expression over the space's published topics p.
func spaceTotal(column, perTopic string) sqlstore.StoredCountSpec {
	return sqlstore.StoredCountSpec{
		Description: "a space counts its " + column,
		Table:       sqlstore.TableWithCounts{Name: "spaces", Entity: "spaces", IDColumn: "id"},
		Column:      column,
		Expected:    sqlstore.SumSubquery(perTopic, topicsInSpace),
	}
}
