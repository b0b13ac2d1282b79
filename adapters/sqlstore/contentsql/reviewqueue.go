package contentsql

import (
	"context"
	"fmt"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
)

// flaggedPostIsWaiting is the condition that the post p is not removed and, if it is an answer, that its question is
// published.
const flaggedPostIsWaiting = `p.state <> 'removed'
	AND (p.parent_id IS NULL OR (SELECT state FROM posts WHERE id = p.parent_id) = 'published')`

// flaggedCommentIsWaiting is the condition that the flag f's comment is not removed, and that its post p and its topic
// are published.
const flaggedCommentIsWaiting = `(SELECT state FROM comments WHERE id = f.comment_id) <> 'removed'
	AND ` + sqlstore.PublishedPostCondition

// waitingSubjects selects the first flag f on each post or comment in the review queue, with its post p. A flagged
// subject is in the queue unless it is removed, or is under a post that is not published.
var waitingSubjects = sqlstore.From("flags f JOIN posts p ON p.id = f.post_id").
	Where("f.id = (SELECT MIN(id) " + fromSiblingFlags + ")").
	Where("CASE WHEN f.comment_id IS NULL THEN " + flaggedPostIsWaiting + " ELSE " + flaggedCommentIsWaiting + " END")

// visibleWaitingSubjects narrows waitingSubjects, whose conditions say only what is waiting, to the posts and comments
// that the audience may see and moderate.
func visibleWaitingSubjects(audience domain.Audience) sqlstore.QueryBuilder {
	isCommentVisible := sqlstore.VisibleStateByIDCondition(audience, "comments", "f.comment_id")
	return waitingSubjects.
		Where(sqlstore.ModeratedSpaceCondition(audience, "p.space_id")).
		Where(sqlstore.VisiblePostCondition(audience)).
		Where("f.comment_id IS NULL OR " + isCommentVisible)
}

// subjectBytes is an expression for the size of the flag f's post and comment, and of the notes of all their flags.
var subjectBytes = sqlstore.TextSizeExpr("p") +
	" + " + sqlstore.ReferencedTextSizeExpr("comments", "f.comment_id") +
	" + (SELECT SUM(octet_length(note)) " + fromSiblingFlags + ")"

var oldestFlags = sqlstore.Pager[flagRow, content.Flag]{
	Columns: flagColumns,
	Order:   sqlstore.KeysetOrder{ID: "f.id", IsAscending: true},
	Cursor:  func(row flagRow) ports.Cursor { return ports.Cursor{ID: row.ID} },
	Convert: flagRow.toFlag,
}

// ReviewQueue reads the content that has flags.
type ReviewQueue struct {
	DB *sqlstore.Session
}

var _ contentapp.ReviewQueue = ReviewQueue{}

// Count implements [contentapp.ReviewQueue].
func (q ReviewQueue) Count(ctx context.Context, audience domain.Audience, limit int) (int, error) {
	waiting := visibleWaitingSubjects(audience).Select("f.id", " ORDER BY f.id"+sqlstore.LimitClause(limit))
	return sqlstore.Get[int](ctx, q.DB, "SELECT COUNT(*) FROM ("+waiting.Text+") AS waiting")
}

// List implements [contentapp.ReviewQueue].
func (q ReviewQueue) List(
	ctx context.Context, audience domain.Audience, page ports.Page,
) (ports.List[[]content.Flag], error) {
	firstFlags, err := oldestFlags.ReadPageWithinBytes(ctx, q.DB, visibleWaitingSubjects(audience), subjectBytes, page)
	if err != nil {
		return ports.List[[]content.Flag]{}, fmt.Errorf("list subjects: %w", err)
	}
	bySubject, err := q.latestFlags(ctx, firstFlags.Items)
	if err != nil {
		return ports.List[[]content.Flag]{}, fmt.Errorf("load flags: %w", err)
	}

	return ports.MapList(firstFlags, func(first content.Flag) []content.Flag {
		flags := bySubject[first.Ref]
		if len(flags) == 0 { // The subject was resolved between the two queries.
			return []content.Flag{first}
		}
		return flags
	}), nil
}

// latestFlags returns the latest [contentapp.MaxFlagsShown] flags on the subject of each given flag, oldest first.
func (q ReviewQueue) latestFlags(ctx context.Context, flags []content.Flag) (map[content.Ref][]content.Flag, error) {
	const query = selectFlags + `WHERE id IN (
			SELECT id FROM (
				SELECT sibling.id, ROW_NUMBER() OVER (PARTITION BY given.id ORDER BY sibling.id DESC) AS recency
				FROM flags given
				JOIN flags sibling ON sibling.post_id = given.post_id
					AND COALESCE(sibling.comment_id, 0) = COALESCE(given.comment_id, 0)
				WHERE given.id IN (?)
			) AS numbered
			WHERE recency <= ?)
		ORDER BY id`
	ids := sqlstore.MapSlice(flags, func(flag content.Flag) domain.ID { return flag.ID })
	latest, err := sqlstore.SelectAs(ctx, q.DB, flagRow.toFlag, query,
		sqlstore.IntListArg(ids), contentapp.MaxFlagsShown)
	if err != nil {
		return nil, err
	}

	bySubject := map[content.Ref][]content.Flag{}
	for _, flag := range latest {
		bySubject[flag.Ref] = append(bySubject[flag.Ref], flag)
	}
	return bySubject, nil
}
