package contentsql

import (
	"context"
	"fmt"
	"time"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/application/platform/cache"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

// PostRepository stores posts. It keeps the tags' lists and all stored counts in step with them.
type PostRepository struct {
	DB *sqlstore.Session
}

var _ content.PostRepository = PostRepository{}

// Add implements [content.PostRepository].
func (r PostRepository) Add(ctx context.Context, post *content.Post) error {
	id, isNew, err := r.DB.InsertIdempotent(ctx, "posts", newPostValues(*post), "author_id")
	if err != nil {
		return fmt.Errorf("insert post: %w", err)
	}
	post.ID = id
	if !isNew {
		return content.ErrDuplicateSubmission
	}
	r.DB.InvalidatePagesOnCommit(cache.InvalidationScope(post.TopicID()))

	var noEarlierState content.Post
	if err := r.updateTagLists(ctx, noEarlierState, *post); err != nil {
		return err
	}
	if !post.IsPublished() {
		return nil
	}
	return r.addToTotals(ctx, *post, signAdd)
}

// Save implements [content.PostRepository].
func (r PostRepository) Save(ctx context.Context, before, after content.Post) error {
	isEdited := after.Revision != before.Revision
	isMoved := after.SpaceID != before.SpaceID
	r.DB.InvalidatePagesOnCommit(cache.InvalidationScope(after.TopicID()))
	if isEdited || isMoved || after.State != before.State {
		r.DB.InvalidatePagesOnCommit(cache.ScopeAllPages) // The pages of other topics may show this post's title.
	}

	if isEdited {
		if err := RevisionRepository(r).add(ctx, before); err != nil {
			return err
		}
	}
	if err := r.DB.UpdateByID(ctx, "posts", after.ID, changedPostValues(before, after)); err != nil {
		return fmt.Errorf("update post: %w", err)
	}
	if err := r.updateTagLists(ctx, before, after); err != nil {
		return err
	}
	if isMoved {
		return r.moveThread(ctx, before, after)
	}
	return r.updateTotals(ctx, before, after)
}

// moveThread puts a topic's answers and comments in the topic's new space, and moves their counts there.
func (r PostRepository) moveThread(ctx context.Context, before, after content.Post) error {
	args := sqlstore.NamedArgs{"topic": after.ID, "space": after.SpaceID}
	if err := r.DB.Exec(ctx, "UPDATE posts SET space_id = @space WHERE parent_id = @topic", args); err != nil {
		return fmt.Errorf("move answers: %w", err)
	}
	const moveComments = `UPDATE comments SET space_id = @space
		WHERE post_id IN (SELECT id FROM posts WHERE id = @topic OR parent_id = @topic)`
	if err := r.DB.Exec(ctx, moveComments, args); err != nil {
		return fmt.Errorf("move comments: %w", err)
	}

	if before.IsPublished() {
		if err := r.addToTotals(ctx, before, signSubtract); err != nil {
			return err
		}
	}
	if !after.IsPublished() {
		return nil
	}
	return r.addToTotals(ctx, after, signAdd)
}

// SetScore stores the score of a locked post.
func (r PostRepository) SetScore(ctx context.Context, post content.Post, score int) error {
	return r.Save(ctx, post, post.WithScore(score))
}

// AddViews adds to a topic's views and locks it. It never waits: if the topic is locked already, it returns false.
func (r PostRepository) AddViews(ctx context.Context, topic domain.ID, views int) (bool, error) {
	const update = `UPDATE posts SET views = views + ?
		WHERE id = (SELECT id FROM posts WHERE id = ? FOR NO KEY UPDATE SKIP LOCKED)`
	return r.DB.ExecAndReportChange(ctx, update, views, topic)
}

// Get implements [content.PostReader].
func (r PostRepository) Get(ctx context.Context, id domain.ID) (content.Post, error) {
	return sqlstore.GetAs(ctx, r.DB, postRow.toPost, selectPosts+"WHERE id = ?", id)
}

// Lock implements [content.PostLocker].
func (r PostRepository) Lock(ctx context.Context, id domain.ID) (content.Post, error) {
	return sqlstore.GetAs(ctx, r.DB, postRow.toPost, selectPosts+"WHERE id = ? FOR NO KEY UPDATE", id)
}

// GetMany implements [content.PostReader].
func (r PostRepository) GetMany(ctx context.Context, ids []domain.ID) (map[domain.ID]content.Post, error) {
	return sqlstore.SelectMap(ctx, r.DB, postByID, selectPosts+"WHERE id IN (?)", sqlstore.IntListArg(ids))
}

// GetSpaceIDs returns the space of each post, by the post's ID.
func (r PostRepository) GetSpaceIDs(ctx context.Context, ids []domain.ID) (map[domain.ID]domain.ID, error) {
	if len(ids) == 0 {
		return map[domain.ID]domain.ID{}, nil
	}
	const query = "SELECT id, space_id FROM posts WHERE id IN (?)"
	byID := func(row postRow) (domain.ID, domain.ID) { return row.ID, row.SpaceID }
	return sqlstore.SelectMap(ctx, r.DB, byID, query, sqlstore.IntListArg(ids))
}

// TopicID implements [content.PostReader].
func (r PostRepository) TopicID(ctx context.Context, id domain.ID) (domain.ID, error) {
	return sqlstore.Get[domain.ID](ctx, r.DB, "SELECT COALESCE(parent_id, id) FROM posts WHERE id = ?", id)
}

// HasUsefulAnswer implements [content.PostReader].
func (r PostRepository) HasUsefulAnswer(ctx context.Context, question content.Post) (bool, error) {
	if question.AnswerCount == 0 {
		return false, nil
	}
	// An answer's rank is below zero if it is accepted or has a positive score. Unlike those two columns, answer_rank
	// has an index.
	const query = `SELECT 1 FROM posts
		WHERE parent_id = ? AND state = 'published' AND answer_rank < 0 AND COALESCE(author_id, 0) <> ?`
	return sqlstore.Exists(ctx, r.DB, query, question.ID, question.AuthorID)
}

// LastAnswerTime implements [content.PostReader].
func (r PostRepository) LastAnswerTime(ctx context.Context, question domain.ID) (time.Time, error) {
	const query = `SELECT active_at FROM posts WHERE parent_id = ? AND state = 'published'
		ORDER BY active_at DESC LIMIT 1`
	activeAt := func(row postRow) time.Time { return row.ActiveAt }
	return sqlstore.ZeroIfNotFound(sqlstore.GetAs(ctx, r.DB, activeAt, query, question))
}
