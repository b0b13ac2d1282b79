// Package contenttx runs the transactions that change posts and comments. It saves each change together with
// everything that follows from it: upload references, flags, points, the audit log and events.
//
// It holds no use cases. The packages posts and moderation have those, and share this code.
package contenttx

import (
	"context"
	"errors"
	"fmt"

	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/application/throttling/limits"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

// maxAttempts is how many times [RetryIfSuperseded] tries.
const maxAttempts = 5

// ErrRevisionSuperseded means that a post got a new revision between being read and being locked. It wraps
// [content.ErrEditConflict].
var ErrRevisionSuperseded = fmt.Errorf("the post has a newer revision: %w", content.ErrEditConflict)

// Runner starts transactions.
type Runner struct {
	store  contentapp.Store
	limits *limits.Service
	now    domain.Clock

	findsDisabledArticles bool
}

// NewRunner returns a Runner.
func NewRunner(store contentapp.Store, limiter *limits.Service, now domain.Clock) *Runner {
	return &Runner{store: store, limits: limiter, now: now}
}

// RunAsMember runs a member's write in a transaction, after locking their account. It returns the errors of
// [limits.Service.AuthorizeWrite], of [contentapp.MemberLocker.LockActor] and of write.
func (r *Runner) RunAsMember(ctx context.Context, actor domain.Actor, write func(Tx) error) error {
	if err := r.limits.AuthorizeWrite(actor); err != nil {
		return err
	}
	return r.store.Update(ctx, func(repos contentapp.Repos) error {
		current, err := repos.Members.LockActor(ctx, actor)
		if err != nil {
			return fmt.Errorf("lock account: %w", err)
		}
		if r.findsDisabledArticles {
			repos.Members = withArticles{MemberLocker: repos.Members}
		}
		return write(Tx{Repos: repos, Actor: current, now: r.now})
	})
}

// UpdatePost is like [Runner.RunAsMember], for a change to the text or state of a post. It takes the shared lock on
// tag names, and then locks the post. It also returns the errors of [content.LockPost].
func (r *Runner) UpdatePost(
	ctx context.Context, actor domain.Actor, id domain.ID, write func(Tx, content.PostWithTopic) error,
) error {
	return r.RunAsMember(ctx, actor, func(tx Tx) error {
		if err := tx.TagLocks.LockTagNamesShared(ctx); err != nil {
			return fmt.Errorf("lock tag names: %w", err)
		}
		post, err := tx.LockPost(ctx, tx.Actor, id)
		if err != nil {
			return err
		}
		tx.Actor = tx.ActorIn(post.SpaceID)
		return write(tx, post)
	})
}

// CommentUpdateFunc changes a locked comment. It also gets the post that the comment is under.
type CommentUpdateFunc func(Tx, content.Comment, content.PostWithTopic) error

// UpdateComment is like [Runner.RunAsMember], but locks a comment. It also returns the errors of
// [content.LockComment].
func (r *Runner) UpdateComment(ctx context.Context, actor domain.Actor, id domain.ID, write CommentUpdateFunc) error {
	return r.RunAsMember(ctx, actor, func(tx Tx) error {
		comment, post, err := tx.LockComment(ctx, tx.Actor, id)
		if err != nil {
			return err
		}
		return write(tx, comment, post)
	})
}

// RunWithoutActorCheck runs write in a transaction, without locking or checking the actor's account. It is for
// erasure, which must also work for a suspended member and on a read-only site, and for the steps of a merge.
func (r *Runner) RunWithoutActorCheck(ctx context.Context, actor domain.Actor, write func(Tx) error) error {
	return r.store.Update(ctx, func(repos contentapp.Repos) error {
		return write(Tx{Repos: repos, Actor: actor, now: r.now})
	})
}

// RetryIfSuperseded calls attempt again, a few times at most, while it returns [ErrRevisionSuperseded]. An edit is
// rendered before its transaction starts, so another edit can be saved in between.
func RetryIfSuperseded(attempt func() error) error {
	for range maxAttempts {
		if err := attempt(); !errors.Is(err, ErrRevisionSuperseded) {
			return err
		}
	}
	return ErrRevisionSuperseded
}
