package posts

import (
	"context"
	"errors"
	"fmt"

	"github.com/wenji-forum/wenji/application/content/contenttx"
	"github.com/wenji-forum/wenji/application/content/textprep"
	"github.com/wenji-forum/wenji/application/throttling/limits"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

// EditConflictError is a [content.ErrEditConflict] with what the editor needs to resolve the conflict.
type EditConflictError struct {
	// Latest is the post's latest revision.
	Latest content.Revision
	// Proposed is the text that [Service.ResolveEditConflict] would replace Latest with.
	Proposed content.Draft
}

// Error returns the text of [content.ErrEditConflict].
func (e *EditConflictError) Error() string {
	return content.ErrEditConflict.Error()
}

// Unwrap returns [content.ErrEditConflict].
func (e *EditConflictError) Unwrap() error {
	return content.ErrEditConflict
}

// Edit saves a draft that was made from revision base. [content.Post.AuthorizeEdit] says who may. The edited post may
// be held for review.
//
// If others have edited the post since base, their changes are merged with the draft. If both sides have changed the
// title, the tags or the same paragraph, Edit returns a [*EditConflictError]. It also returns the errors of
// [content.Draft.ValidateAndRender] and of [content.ReviewHold.AuthorizeEditOfOthersPost],
// [content.ErrCannotCreateTag], and [content.ErrNotPublished] for an answer under a hidden question.
func (s *Service) Edit(
	ctx context.Context, actor domain.Actor, id domain.ID, base int, draft content.Draft, note string,
) error {
	seen := base // The editor has not been shown any later revision.
	return s.ResolveEditConflict(ctx, actor, id, base, seen, draft, note)
}

// ResolveEditConflict is like [Service.Edit], for an editor who has been shown the conflicts with revision seen, and
// has chosen their own version. If seen is no longer the latest revision, a conflict is still an error.
func (s *Service) ResolveEditConflict(
	ctx context.Context, actor domain.Actor, id domain.ID, base, seen int, draft content.Draft, note string,
) error {
	if err := s.limits.AllowWrite(ctx, actor, limits.RulePost); err != nil {
		return err
	}

	return contenttx.RetryIfSuperseded(func() error {
		post, err := s.findEditable(ctx, actor, id)
		if err != nil {
			return err
		}
		input := textprep.PostInput{
			Kind:         post.Kind,
			Draft:        draft,
			PreviousBody: post.Body,
			EditNote:     note,
			Origin:       post.ImportOrigin,
			Mentions:     content.ErasedMentionGuard{PreviousHTML: post.BodyHTML},
		}
		prepared, err := s.texts.PreparePost(ctx, actor, input)
		if err != nil {
			return err
		}
		if base == post.Revision {
			return s.saveEdit(ctx, actor, post, prepared)
		}

		merged, hasConflict, err := s.mergeWithLatest(ctx, actor, post, base, prepared.Text)
		if err != nil {
			return err
		}
		if hasConflict && seen != post.Revision {
			return &EditConflictError{Latest: post.CurrentRevision(), Proposed: merged}
		}
		input.Draft = merged
		prepared, err = s.texts.PreparePost(ctx, actor, input)
		if err != nil {
			return err
		}
		return s.saveEdit(ctx, actor, post, prepared)
	})
}

// findEditable loads a post, and checks that the actor may edit it. This avoids rendering an edit that is not allowed.
// The transaction checks again.
func (s *Service) findEditable(ctx context.Context, actor domain.Actor, id domain.ID) (content.Post, error) {
	policy := s.settings.AccessPolicy()
	audience, err := policy.Audience(actor)
	if err != nil {
		return content.Post{}, err
	}
	post, err := content.FindVisiblePost(ctx, s.read.Posts, audience, id)
	if err != nil {
		return content.Post{}, err
	}

	users, err := s.read.Users.GetSummaries(ctx, []domain.ID{actor.ID})
	if err != nil {
		return content.Post{}, fmt.Errorf("load reputation: %w", err)
	}
	editor := policy.GrantPrivileges(actor, users[actor.ID].Reputation)
	if err := post.AuthorizeEdit(content.ActorInSpace(editor, post.SpaceID, policy.Spaces)); err != nil {
		return content.Post{}, err
	}
	return post.Post, nil
}

// mergeWithLatest applies the changes between revision base and the edited text to the post's latest text.
func (s *Service) mergeWithLatest(
	ctx context.Context, actor domain.Actor, post content.Post, base int, edited content.PostText,
) (merged content.Draft, hasConflict bool, err error) {
	original, err := s.findRevision(ctx, actor, post, base)
	if errors.Is(err, domain.ErrNotFound) {
		// Without the base, it is unknown who made a change, so every difference is a conflict.
		return edited.ToDraft(), !post.SameText(edited), nil
	}
	if err != nil {
		return content.Draft{}, false, err
	}
	merged, hasConflict = textprep.NewEditMerger().Merge(original.ToDraft(), post.ToDraft(), edited.ToDraft())
	return merged, hasConflict, nil
}

// saveEdit replaces the text of a post that was loaded outside the transaction. It returns
// [contenttx.ErrRevisionSuperseded] if the post has been edited since then.
func (s *Service) saveEdit(
	ctx context.Context, actor domain.Actor, loaded content.Post, prepared textprep.PreparedPost,
) error {
	if err := s.limits.WaitForBacklog(ctx); err != nil {
		return err
	}
	return s.transactions.UpdatePost(ctx, actor, loaded.ID, func(tx contenttx.Tx, post content.PostWithTopic) error {
		if post.IsUnderHiddenQuestion() {
			return content.ErrNotPublished
		}
		if post.Revision != loaded.Revision {
			return contenttx.ErrRevisionSuperseded
		}
		return s.applyEdit(ctx, tx, post, prepared)
	})
}

// applyEdit gives a locked post a new revision, unless the text is unchanged.
func (s *Service) applyEdit(
	ctx context.Context, tx contenttx.Tx, post content.PostWithTopic, prepared textprep.PreparedPost,
) error {
	if err := prepared.Hold.AuthorizeEditOfOthersPost(tx.Actor, post.Status, prepared.Words); err != nil {
		return err
	}
	tags, err := tx.ResolveCurrentTagNames(ctx, prepared.Text.Tags, post.Tags)
	if err != nil {
		return err
	}
	prepared.Text.Tags = tags

	edited, err := post.Edit(tx.Actor, post.Revision, prepared.Text, prepared.EditNote, s.now())
	if err != nil {
		return err
	}
	isUnchanged := edited.Revision == post.Revision
	if isUnchanged {
		return nil
	}

	edited.Status, err = tx.FlagEditIfNeeded(ctx, post.Ref(), edited.Status, prepared.Hold)
	if err != nil {
		return err
	}
	if err := tx.SavePost(ctx, post, edited); err != nil {
		return err
	}
	if tx.Actor.Is(post.AuthorID) {
		return nil
	}
	return tx.RecordContentAudit(ctx, content.AuditEdit, post.Ref(), post.AuthorID)
}
