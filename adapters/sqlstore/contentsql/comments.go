package contentsql

import (
	"context"
	"fmt"
	"maps"
	"time"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/application/platform/cache"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

const (
	// commentColumns lists the columns of a comment, whose table must have the alias c.
	commentColumns = `c.id, c.post_id, c.root_id, c.addressee_id, c.author_id, c.author_label, c.state, c.removed_by,
		c.removed_at, c.needs_review, c.never_published, c.likes, c.base_likes, c.created_at, c.edited_at, c.submit_key,
		c.report_state, c.space_id, c.source_id, c.source_key, c.body, c.body_html`
	selectComments = "SELECT " + commentColumns + " FROM comments c "
)

type commentRow struct {
	statusRow
	ID             domain.ID `bun:"id"`
	PostID         domain.ID `bun:"post_id"`
	RootID         domain.ID `bun:"root_id"`
	AddresseeID    domain.ID `bun:"addressee_id"`
	Likes          int       `bun:"likes"`
	BaseLikes      int       `bun:"base_likes"`
	CreatedAt      time.Time `bun:"created_at"`
	EditedAt       time.Time `bun:"edited_at"`
	IdempotencyKey string    `bun:"submit_key"`
	SourceID       domain.ID `bun:"source_id"`
	SourceKey      int64     `bun:"source_key"`
	Body           string    `bun:"body"`
	BodyHTML       string    `bun:"body_html"`
}

func (r commentRow) toComment() content.Comment {
	return content.Comment{
		ID:             r.ID,
		PostID:         r.PostID,
		RootID:         r.RootID,
		AddresseeID:    r.AddresseeID,
		Status:         r.toStatus(),
		CommentText:    content.CommentText{Body: r.Body, BodyHTML: r.BodyHTML},
		Likes:          r.Likes,
		BaseLikes:      r.BaseLikes,
		CreatedAt:      r.CreatedAt,
		EditedAt:       r.EditedAt,
		IdempotencyKey: r.IdempotencyKey,
		ImportOrigin:   domain.ImportOrigin{SourceID: r.SourceID, SourceKey: r.SourceKey},
	}
}

// newCommentValues returns all the columns of a comment that is being added.
func newCommentValues(comment content.Comment) sqlstore.ColumnValues {
	values := sqlstore.ColumnValues{
		"post_id":      comment.PostID,
		"space_id":     comment.SpaceID,
		"root_id":      sqlstore.NullIfZero(comment.RootID),
		"addressee_id": sqlstore.NullIfZero(comment.AddresseeID),
		"author_id":    sqlstore.NullIfZero(comment.AuthorID),
		"author_label": comment.AuthorLabel,
		"base_likes":   comment.BaseLikes,
		"created_at":   comment.CreatedAt,
		"submit_key":   sqlstore.NullIfZero(comment.IdempotencyKey),
		"source_id":    sqlstore.NullIfZero(comment.SourceID),
		"source_key":   comment.SourceKey,

		"renderer_version": content.RendererVersion,
	}
	maps.Copy(values, mutableCommentValues(comment))
	return values
}

// mutableCommentValues returns the columns that can change.
func mutableCommentValues(comment content.Comment) sqlstore.ColumnValues {
	return sqlstore.ColumnValues{
		"state":           comment.State,
		"removed_by":      sqlstore.NullIfZero(comment.RemovedBy),
		"removed_at":      sqlstore.NullIfZero(comment.RemovedAt),
		"needs_review":    comment.NeedsReview,
		"never_published": comment.NeverPublished,
		"report_state":    comment.ReportState,
		"likes":           comment.Likes,
		"edited_at":       sqlstore.NullIfZero(comment.EditedAt),
		"body":            comment.Body,
		"body_html":       comment.BodyHTML,
	}
}

// CommentRepository stores comments, and keeps the stored counts of them correct.
type CommentRepository struct {
	DB *sqlstore.Session
}

var _ content.CommentRepository = CommentRepository{}

// Add implements [content.CommentRepository].
func (r CommentRepository) Add(ctx context.Context, comment *content.Comment) error {
	id, isNew, err := r.DB.InsertIdempotent(ctx, "comments", newCommentValues(*comment), "author_id")
	if err != nil {
		return fmt.Errorf("insert comment: %w", err)
	}
	comment.ID = id
	if !isNew {
		return content.ErrDuplicateSubmission
	}
	if err := r.invalidateTopicOf(ctx, comment.PostID); err != nil {
		return err
	}

	if !comment.IsPublished() {
		return nil
	}
	if err := r.raiseTopicVersion(ctx, comment.PostID); err != nil {
		return err
	}
	addToSiteAndSpace(r.DB, comment.SpaceID, sqlstore.SiteTotalsDelta{Comments: 1})
	return r.addToCommentCount(ctx, comment.PostID, 1)
}

// Save implements [content.CommentRepository].
func (r CommentRepository) Save(ctx context.Context, before, after content.Comment) error {
	if err := r.DB.UpdateByID(ctx, "comments", after.ID, mutableCommentValues(after)); err != nil {
		return fmt.Errorf("update comment: %w", err)
	}
	if err := r.invalidateTopicOf(ctx, after.PostID); err != nil {
		return err
	}

	if before.State != after.State || before.BodyHTML != after.BodyHTML {
		if err := r.raiseTopicVersion(ctx, after.PostID); err != nil {
			return err
		}
	}

	change := sqlstore.CountDelta(before.IsPublished(), after.IsPublished())
	if change == 0 {
		return nil
	}
	isCounted, err := isCountedInTotals(ctx, r.DB, after.PostID)
	if err != nil {
		return err
	}
	if isCounted {
		addToSiteAndSpace(r.DB, after.SpaceID, sqlstore.SiteTotalsDelta{Comments: change})
	}
	return r.addToCommentCount(ctx, after.PostID, change)
}

// SetLikeCount stores how many members like a locked comment.
func (r CommentRepository) SetLikeCount(ctx context.Context, comment content.Comment, likes int) error {
	changed := comment
	changed.Likes = likes
	return r.Save(ctx, comment, changed)
}

// invalidateTopicOf invalidates the cached pages of the post's topic, when the transaction commits.
func (r CommentRepository) invalidateTopicOf(ctx context.Context, post domain.ID) error {
	topic, err := PostRepository(r).TopicID(ctx, post)
	if err != nil {
		return fmt.Errorf("find topic: %w", err)
	}
	r.DB.InvalidatePagesOnCommit(cache.InvalidationScope(topic))
	return nil
}

// raiseTopicVersion raises the version of the post's topic, which the caller has locked.
func (r CommentRepository) raiseTopicVersion(ctx context.Context, post domain.ID) error {
	const update = `UPDATE posts SET version = version + 1
		WHERE id = (SELECT COALESCE(parent_id, id) FROM posts WHERE id = ?)`
	if err := r.DB.Exec(ctx, update, post); err != nil {
		return fmt.Errorf("raise the topic's version: %w", err)
	}
	return nil
}

// addToCommentCount changes a post's count of comments, and the copy of that count in related_posts.
func (r CommentRepository) addToCommentCount(ctx context.Context, post domain.ID, change int) error {
	if err := addToDiscussionCount(ctx, r.DB, post, change); err != nil {
		return err
	}
	const update = "UPDATE posts SET comment_count = comment_count + ? WHERE id = ?"
	if err := r.DB.Exec(ctx, update, change, post); err != nil {
		return fmt.Errorf("update comment count: %w", err)
	}
	return nil
}

// Get implements [content.CommentReader].
func (r CommentRepository) Get(ctx context.Context, id domain.ID) (content.Comment, error) {
	return sqlstore.GetAs(ctx, r.DB, commentRow.toComment, selectComments+"WHERE id = ?", id)
}

// Lock implements [content.CommentLocker].
func (r CommentRepository) Lock(ctx context.Context, id domain.ID) (content.Comment, error) {
	return sqlstore.GetAs(ctx, r.DB, commentRow.toComment, selectComments+"WHERE id = ? FOR NO KEY UPDATE", id)
}

// GetMany implements [content.CommentReader].
func (r CommentRepository) GetMany(ctx context.Context, ids []domain.ID) (map[domain.ID]content.Comment, error) {
	byID := func(row commentRow) (domain.ID, content.Comment) { return row.ID, row.toComment() }
	return sqlstore.SelectMap(ctx, r.DB, byID, selectComments+"WHERE id IN (?)", sqlstore.IntListArg(ids))
}
