package contentsql

import (
	"context"
	"fmt"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/application/platform/cache"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// postsInThreads selects the ids of the topics @topics and of their answers.
const postsInThreads = `SELECT id FROM posts WHERE id IN (@topics)
	UNION ALL SELECT id FROM posts WHERE parent_id IN (@topics)`

// AuthorshipRepository moves one account's content to another, for a merge.
type AuthorshipRepository struct {
	DB *sqlstore.Session
}

var (
	_ contentapp.AuthorshipQueries = AuthorshipRepository{}
	_ contentapp.AuthorshipMover   = AuthorshipRepository{}
)

// ListTopicsInvolving implements [contentapp.AuthorshipQueries].
func (r AuthorshipRepository) ListTopicsInvolving(ctx context.Context, member domain.ID) ([]domain.ID, error) {
	const query = `SELECT DISTINCT COALESCE(parent_id, id) FROM posts WHERE id IN (
			SELECT id FROM posts WHERE author_id = @member OR editor_id = @member
			UNION SELECT post_id FROM revisions WHERE editor_id = @member
			UNION SELECT post_id FROM comments WHERE author_id = @member OR addressee_id = @member)
		ORDER BY 1`
	return sqlstore.Select[domain.ID](ctx, r.DB, query, sqlstore.NamedArgs{"member": member})
}

// LockThreads implements [contentapp.AuthorshipMover].
func (r AuthorshipRepository) LockThreads(ctx context.Context, topics []domain.ID) ([]domain.ID, error) {
	const (
		lockTopics  = "SELECT id FROM posts WHERE id IN (?) ORDER BY id FOR NO KEY UPDATE"
		lockAnswers = "SELECT id FROM posts WHERE parent_id IN (?) ORDER BY id FOR NO KEY UPDATE"
	)
	locked, err := sqlstore.Select[domain.ID](ctx, r.DB, lockTopics, sqlstore.IntListArg(topics))
	if err != nil {
		return nil, fmt.Errorf("lock topics: %w", err)
	}
	answers, err := sqlstore.Select[domain.ID](ctx, r.DB, lockAnswers, sqlstore.IntListArg(topics))
	if err != nil {
		return nil, fmt.Errorf("lock answers: %w", err)
	}
	return append(locked, answers...), nil
}

// ListAcceptedBetween implements [contentapp.AuthorshipMover].
func (r AuthorshipRepository) ListAcceptedBetween(
	ctx context.Context, merge identity.AccountMerge, topics []domain.ID,
) ([]domain.ID, error) {
	const query = `SELECT a.id FROM posts a JOIN posts q ON q.id = a.parent_id
		WHERE a.parent_id IN (@topics) AND a.accepted AND (
			(+a.author_id = @source AND +q.author_id = @target) OR (+a.author_id = @target AND +q.author_id = @source))`
	return sqlstore.Select[domain.ID](ctx, r.DB, query, threadMergeArgs(merge, topics))
}

// threadMergeStatements put the target in the source's place in some threads. The unary plus keeps the planner from the
// indexes on members, in which every batch would read all of the source's remaining rows. A submit_key is unique only
// among one author's rows, so it is dropped.
var threadMergeStatements = []string{
	"UPDATE posts SET author_id = @target, submit_key = NULL WHERE +author_id = @source AND id IN (%s)",
	"UPDATE posts SET editor_id = @target WHERE editor_id = @source AND id IN (%s)",
	"UPDATE posts SET removed_by = @target WHERE removed_by = @source AND id IN (%s)",
	"UPDATE revisions SET editor_id = @target WHERE +editor_id = @source AND post_id IN (%s)",
	"UPDATE comments SET author_id = @target, submit_key = NULL WHERE +author_id = @source AND post_id IN (%s)",
	"UPDATE comments SET addressee_id = @target WHERE addressee_id = @source AND post_id IN (%s)",
	"UPDATE comments SET removed_by = @target WHERE removed_by = @source AND post_id IN (%s)",
}

// MoveInThreads implements [contentapp.AuthorshipMover].
func (r AuthorshipRepository) MoveInThreads(
	ctx context.Context, merge identity.AccountMerge, topics []domain.ID,
) error {
	r.DB.InvalidatePagesOnCommit(cache.ScopeAllPages)
	args := threadMergeArgs(merge, topics)
	for _, statement := range threadMergeStatements {
		if err := r.DB.Exec(ctx, fmt.Sprintf(statement, postsInThreads), args); err != nil {
			return fmt.Errorf("replace member: %w", err)
		}
	}
	// The search index takes a thread again only if its version is not older.
	if err := r.DB.Exec(ctx, "UPDATE posts SET version = version + 1 WHERE id IN (@topics)", args); err != nil {
		return fmt.Errorf("raise the topics' versions: %w", err)
	}
	return nil
}

// MoveUploads implements [contentapp.AuthorshipMover].
func (r AuthorshipRepository) MoveUploads(ctx context.Context, merge identity.AccountMerge) error {
	return r.DB.Exec(ctx, "UPDATE uploads SET owner_id = ? WHERE owner_id = ?", merge.TargetID, merge.SourceID)
}

func threadMergeArgs(merge identity.AccountMerge, topics []domain.ID) sqlstore.NamedArgs {
	return sqlstore.NamedArgs{"source": merge.SourceID, "target": merge.TargetID, "topics": sqlstore.IntListArg(topics)}
}
