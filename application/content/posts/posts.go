package posts

import (
	"context"
	"fmt"
	"slices"

	"github.com/wenji-forum/wenji/application/content/contenttx"
	"github.com/wenji-forum/wenji/application/content/textprep"
	"github.com/wenji-forum/wenji/application/throttling/limits"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

// CreateTopic creates a question or an article, which may be held for review. Sending the same draft with the same
// formKey again returns the first post: see [content.DeriveIdempotencyKey]. It returns the errors of
// [Service.CheckKindEnabled], [content.Draft.ValidateAndRender] and [domain.SpacePolicy.CheckCanPost], or
// [content.ErrCannotCreateTag].
func (s *Service) CreateTopic(
	ctx context.Context, actor domain.Actor, kind content.PostKind, draft content.Draft, formKey string,
) (domain.ID, error) {
	if err := s.limits.AllowWrite(ctx, actor, limits.RulePost); err != nil {
		return 0, err
	}
	if err := s.CheckKindEnabled(kind); err != nil {
		return 0, err
	}
	space, err := s.findSpaceID(actor, draft.Space)
	if err != nil {
		return 0, err
	}
	prepared, err := s.texts.PreparePost(ctx, actor, textprep.PostInput{Kind: kind, Draft: draft})
	if err != nil {
		return 0, err
	}
	if err := s.limits.WaitForBacklog(ctx); err != nil {
		return 0, err
	}

	text := prepared.Text
	post := content.NewPost(kind, actor.ID, text, s.now())
	post.SpaceID = space
	submitted := slices.Concat([]string{string(kind), text.Title, text.Body}, text.Tags)
	post.IdempotencyKey = content.DeriveIdempotencyKey(formKey, post.ParentID, submitted...)

	err = s.transactions.RunAsMember(ctx, actor, func(tx contenttx.Tx) error {
		if err := tx.CheckCanPostIn(space); err != nil {
			return err
		}
		if err := tx.TagLocks.LockTagNamesShared(ctx); err != nil {
			return fmt.Errorf("lock tag names: %w", err)
		}
		var noExistingTags content.Tags
		tags, err := tx.ResolveCurrentTagNames(ctx, text.Tags, noExistingTags)
		if err != nil {
			return err
		}
		post.Tags = tags
		return tx.AddPost(ctx, &post, prepared.Hold)
	})
	return submissionResult(post.ID, err)
}

// findSpaceID returns the space that a new topic is for, which is [domain.NoSpace] for an empty slug.
func (s *Service) findSpaceID(actor domain.Actor, slug string) (domain.ID, error) {
	audience, err := s.settings.AccessPolicy().Audience(actor)
	if err != nil {
		return 0, err
	}
	return s.settings.Spaces().FindID(audience, slug)
}

// CheckKindEnabled returns [domain.ErrNotFound] for articles while admins have switched them off.
func (s *Service) CheckKindEnabled(kind content.PostKind) error {
	if kind == content.Article && s.settings.AccessPolicy().ArticlesDisabled {
		return domain.ErrNotFound
	}
	return nil
}

// CreateAnswer creates an answer to a question, which may be held for review. formKey works as in
// [Service.CreateTopic]. It returns the errors of [content.Draft.ValidateAndRender], of
// [domain.SpacePolicy.CheckCanPost] and of [content.Post.CheckAcceptsAnswers].
func (s *Service) CreateAnswer(
	ctx context.Context, actor domain.Actor, questionID domain.ID, body, formKey string,
) (domain.ID, error) {
	if err := s.limits.AllowWrite(ctx, actor, limits.RulePost); err != nil {
		return 0, err
	}
	input := textprep.PostInput{Kind: content.Answer, Draft: content.Draft{Body: body}}
	prepared, err := s.texts.PreparePost(ctx, actor, input)
	if err != nil {
		return 0, err
	}
	if err := s.limits.WaitForBacklog(ctx); err != nil {
		return 0, err
	}

	var answer content.Post
	err = s.transactions.RunAsMember(ctx, actor, func(tx contenttx.Tx) error {
		question, err := tx.LockPost(ctx, tx.Actor, questionID)
		if err != nil {
			return err
		}
		if err := tx.CheckCanPostIn(question.SpaceID); err != nil {
			return err
		}
		answer, err = question.NewAnswer(tx.Actor.ID, prepared.Text, s.now())
		if err != nil {
			return err
		}
		answer.IdempotencyKey = content.DeriveIdempotencyKey(formKey, questionID, answer.Body)

		if err := tx.AddPost(ctx, &answer, prepared.Hold); err != nil {
			return err
		}
		var noEarlierState content.Post
		answered := question.WithUpdatedAnswerStats(noEarlierState, answer)
		if err := tx.Posts.Save(ctx, question.Post, answered); err != nil {
			return fmt.Errorf("save question: %w", err)
		}
		return nil
	})
	return submissionResult(answer.ID, err)
}
