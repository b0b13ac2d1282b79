package posts

import (
	"context"
	"fmt"

	"github.com/wenji-forum/wenji/application/content/contenttx"
	"github.com/wenji-forum/wenji/application/identity/userdata"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

// eraseContent erases the member's comments and posts, each in a transaction of its own.
func (s *Service) eraseContent(ctx context.Context, erasure userdata.ErasureParams) error {
	written, err := s.read.MemberContent.ContentOf(ctx, erasure.Member.ID)
	if err != nil {
		return fmt.Errorf("list posts and comments: %w", err)
	}

	for _, id := range written.Comments {
		if err := s.EraseComment(ctx, erasure.Member, id, erasure.Scope); err != nil {
			return fmt.Errorf("erase comment %d: %w", id, err)
		}
	}
	for _, id := range written.Posts {
		if err := s.ErasePost(ctx, erasure.Member, id, erasure.Scope); err != nil {
			return fmt.Errorf("erase post %d: %w", id, err)
		}
	}
	return nil
}

// ErasePost erases a post's text, revisions and flags, if the scope includes the post. It is a step of an account's
// erasure. Only the author may, but it also works while they are suspended, and in a locked or hidden topic.
func (s *Service) ErasePost(ctx context.Context, actor domain.Actor, id domain.ID, scope domain.ErasureScope) error {
	return s.transactions.RunWithoutActorCheck(ctx, actor, func(tx contenttx.Tx) error {
		if err := tx.TagLocks.LockTagNamesShared(ctx); err != nil {
			return fmt.Errorf("lock tag names: %w", err)
		}
		post, err := content.LockPostUnchecked(ctx, tx.Posts, id)
		if err != nil {
			return err
		}
		erased, err := post.Erase(actor, s.now())
		if err != nil {
			return err
		}
		if !post.IsInErasureScope(scope) {
			return nil
		}

		if err := tx.SavePost(ctx, post, erased); err != nil {
			return err
		}
		if err := tx.Revisions.Delete(ctx, erased, revisionNumbersUpTo(post.Revision)); err != nil {
			return fmt.Errorf("delete revisions: %w", err)
		}
		if _, err := tx.Flags.Resolve(ctx, post.Ref()); err != nil {
			return fmt.Errorf("resolve flags: %w", err)
		}
		return nil
	})
}

func revisionNumbersUpTo(last int) []int {
	numbers := make([]int, last)
	for i := range numbers {
		numbers[i] = i + 1
	}
	return numbers
}

// EraseComment erases a comment's text and flags, if the scope includes the comment. Its permissions are those of
// [Service.ErasePost].
func (s *Service) EraseComment(
	ctx context.Context, actor domain.Actor, id domain.ID, scope domain.ErasureScope,
) error {
	return s.transactions.RunWithoutActorCheck(ctx, actor, func(tx contenttx.Tx) error {
		comment, post, err := content.LockCommentUnchecked(ctx, tx.Posts, tx.Comments, id)
		if err != nil {
			return err
		}
		erased, err := comment.Erase(actor, s.now())
		if err != nil {
			return err
		}
		if !comment.IsInErasureScope(scope) {
			return nil
		}

		if err := tx.SaveComment(ctx, post.Post, comment, erased); err != nil {
			return err
		}
		if _, err := tx.Flags.Resolve(ctx, comment.Ref()); err != nil {
			return fmt.Errorf("resolve flags: %w", err)
		}
		return nil
	})
}

// unlinkMentions keeps the mentions of an erased member from linking to whoever takes the name next.
func (s *Service) unlinkMentions(ctx context.Context, erasure userdata.ErasureParams) error {
	for _, name := range append([]string{erasure.Name}, erasure.FormerNames...) {
		if err := s.unlinkMentionsOf(ctx, erasure.Member, name); err != nil {
			return err
		}
	}
	return nil
}

// unlinkMentionsOf unlinks the mentions of one of the names that a member has had.
func (s *Service) unlinkMentionsOf(ctx context.Context, member domain.Actor, name string) error {
	refs, err := s.read.MemberContent.FindMentions(ctx, name)
	if err != nil {
		return fmt.Errorf("find mentions: %w", err)
	}

	for _, ref := range refs {
		err := s.transactions.RunWithoutActorCheck(ctx, member, func(tx contenttx.Tx) error {
			// UnlinkMentions needs the lock on the text's topic, which locking the post takes.
			if _, err := content.LockPostUnchecked(ctx, tx.Posts, ref.PostID); err != nil {
				return err
			}
			return tx.Cleanup.UnlinkMentions(ctx, ref, name)
		})
		if err != nil {
			return fmt.Errorf("unlink mentions: %w", err)
		}
	}
	return nil
}
