package moderation

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/wenji-forum/wenji/application/content/contenttx"
	"github.com/wenji-forum/wenji/application/throttling/limits"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

// CloseQuestion closes a question to new answers. Only [content.CloseDuplicate] uses originalID. It returns the errors
// of [content.Post.Close], which says who may, and [content.ErrTopicLocked].
func (s *Service) CloseQuestion(
	ctx context.Context, actor domain.Actor, id domain.ID, reason content.CloseReason, originalID domain.ID,
) error {
	if err := s.limits.AllowWrite(ctx, actor, limits.RuleVote); err != nil {
		return err
	}

	return s.transactions.RunAsMember(ctx, actor, func(tx contenttx.Tx) error {
		// Locking both questions keeps them from being closed as duplicates of each other.
		if err := lockTopics(ctx, tx, id, originalID); err != nil {
			return err
		}
		original, err := findOriginal(ctx, tx, originalID)
		if err != nil {
			return err
		}

		entry := domain.AuditEntry{Action: content.AuditClose, Detail: string(reason)}
		err = changeTopic(ctx, tx, id, entry, func(question content.Post) (content.Post, error) {
			return question.Close(tx.ActorIn(question.SpaceID), reason, original, s.now())
		})
		if err != nil {
			return err
		}

		if err := clearOriginals(ctx, tx, id); err != nil {
			return err
		}
		if reason != content.CloseDuplicate {
			return nil
		}
		if _, err := tx.Duplicates.Add(ctx, id, originalID); err != nil {
			return fmt.Errorf("record original: %w", err)
		}
		return nil
	})
}

// findOriginal loads the question that a duplicate repeats. It returns the zero Post if that does not exist, or if the
// actor may not see it. [content.Post.Close] decides whether that matters.
func findOriginal(ctx context.Context, tx contenttx.Tx, id domain.ID) (content.Post, error) {
	audience, err := tx.Members.Audience(tx.Actor)
	if err != nil {
		return content.Post{}, err
	}
	original, err := content.FindVisiblePost(ctx, tx.Posts, audience, id)
	if errors.Is(err, domain.ErrNotFound) {
		return content.Post{}, nil
	}
	if err != nil {
		return content.Post{}, fmt.Errorf("load original: %w", err)
	}
	return original.Post, nil
}

// ReopenQuestion undoes [Service.CloseQuestion]. It returns the errors of [content.Post.Reopen], which says who may,
// and [content.ErrTopicLocked].
func (s *Service) ReopenQuestion(ctx context.Context, actor domain.Actor, id domain.ID) error {
	if err := s.limits.AllowWrite(ctx, actor, limits.RuleVote); err != nil {
		return err
	}

	return s.transactions.RunAsMember(ctx, actor, func(tx contenttx.Tx) error {
		entry := domain.AuditEntry{Action: content.AuditReopen}
		err := changeTopic(ctx, tx, id, entry, func(question content.Post) (content.Post, error) {
			return question.Reopen(tx.ActorIn(question.SpaceID))
		})
		if err != nil {
			return err
		}
		return clearOriginals(ctx, tx, id)
	})
}

// clearOriginals forgets what a question that is being closed or reopened has been a duplicate of, and records the
// event.
func clearOriginals(ctx context.Context, tx contenttx.Tx, question domain.ID) error {
	if err := tx.Duplicates.Clear(ctx, question); err != nil {
		return fmt.Errorf("clear originals: %w", err)
	}
	return tx.RecordEvent(ctx, content.ThreadChanged{TopicID: question})
}

// PinTopic shows a topic at the top of its list. Only the staff may. It returns [content.ErrNotTopic] for an answer.
func (s *Service) PinTopic(ctx context.Context, actor domain.Actor, id domain.ID) error {
	pin := func(topic content.Post, moderator domain.Actor) (content.Post, error) {
		return topic.Pin(moderator, s.now())
	}
	return s.moderateTopic(ctx, actor, id, content.AuditPin, pin)
}

// UnpinTopic undoes [Service.PinTopic]. Only the staff may. It returns [content.ErrNotTopic] for an answer.
func (s *Service) UnpinTopic(ctx context.Context, actor domain.Actor, id domain.ID) error {
	return s.moderateTopic(ctx, actor, id, content.AuditUnpin, content.Post.Unpin)
}

// LockTopic lets only the staff change a topic's thread. Only the staff may. It returns [content.ErrNotTopic] for an
// answer.
func (s *Service) LockTopic(ctx context.Context, actor domain.Actor, id domain.ID) error {
	return s.moderateTopic(ctx, actor, id, content.AuditLock, content.Post.LockThread)
}

// UnlockTopic undoes [Service.LockTopic]. Only the staff may. It returns [content.ErrNotTopic] for an answer.
func (s *Service) UnlockTopic(ctx context.Context, actor domain.Actor, id domain.ID) error {
	return s.moderateTopic(ctx, actor, id, content.AuditUnlock, content.Post.UnlockThread)
}

// moderateTopic applies change to a topic in a transaction of its own, and records the action in the audit log.
func (s *Service) moderateTopic(
	ctx context.Context, actor domain.Actor, id domain.ID,
	action domain.AuditAction, change func(content.Post, domain.Actor) (content.Post, error),
) error {
	if err := s.limits.AllowWrite(ctx, actor, limits.RuleVote); err != nil {
		return err
	}

	return s.transactions.RunAsMember(ctx, actor, func(tx contenttx.Tx) error {
		entry := domain.AuditEntry{Action: action}
		return changeTopic(ctx, tx, id, entry, func(topic content.Post) (content.Post, error) {
			return change(topic, tx.Actor)
		})
	})
}

// changeTopic locks a topic, applies change to it and saves the result. It then adds the topic and its author to the
// entry, and writes that to the audit log.
func changeTopic(
	ctx context.Context, tx contenttx.Tx, id domain.ID,
	entry domain.AuditEntry, change func(content.Post) (content.Post, error),
) error {
	before, err := tx.LockPost(ctx, tx.Actor, id)
	if err != nil {
		return err
	}
	after, err := change(before.Post)
	if err != nil {
		return err
	}
	if err := tx.Posts.Save(ctx, before.Post, after); err != nil {
		return fmt.Errorf("save topic: %w", err)
	}

	entry.PostID = id
	entry.MemberID = after.AuthorID
	return tx.RecordAudit(ctx, entry)
}

// lockTopics locks the topics of the posts, in the order of their IDs to avoid a deadlock. It skips a post that does
// not exist.
func lockTopics(ctx context.Context, tx contenttx.Tx, postIDs ...domain.ID) error {
	var topicIDs []domain.ID
	for _, postID := range postIDs {
		topicID, err := tx.Posts.TopicID(ctx, postID)
		if errors.Is(err, domain.ErrNotFound) {
			continue
		}
		if err != nil {
			return fmt.Errorf("find topic: %w", err)
		}
		topicIDs = append(topicIDs, topicID)
	}

	slices.Sort(topicIDs)
	for _, topicID := range topicIDs {
		if _, err := tx.Posts.Lock(ctx, topicID); err != nil {
			return fmt.Errorf("lock topic: %w", err)
		}
	}
	return nil
}
