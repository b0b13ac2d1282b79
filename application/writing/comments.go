package writing

import (
	"context"
	"errors"
	"fmt"

	"github.com/wenji-forum/wenji/application/guarding"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/ranking"
	"github.com/wenji-forum/wenji/ports"
)

// Comment comments on a post or, given a parent, replies to one of its comments.
func (s *Service) Comment(ctx context.Context, by domain.Actor, postID, parentID domain.ID, body, formKey string) (domain.ID, error) {
	remark, flag, err := s.remark(ctx, by, body)
	if err != nil {
		return 0, err
	}
	var comment content.Comment
	err = s.store.Update(ctx, func(tx ports.Tx) error {
		post, err := content.Hold(ctx, tx.Posts, by, postID)
		if err != nil {
			return err
		}
		if comment, err = post.Comment(by.ID, remark, s.now()); err != nil {
			return err
		}
		if parentID != 0 {
			parent, err := tx.Comments.Get(ctx, parentID)
			if errors.Is(err, domain.ErrNotFound) {
				return content.ErrWrongParent
			} else if err != nil {
				return err
			}
			if comment, err = comment.InReplyTo(parent); err != nil {
				return err
			}
		}
		comment.SubmitKey = content.SubmitKey(formKey, postID, fmt.Sprint(parentID), remark.Body)
		if flag.Ground != "" {
			comment.Status = comment.Withheld(true)
		}
		if err := tx.Comments.Add(ctx, &comment); err != nil {
			return err
		} else if !comment.Public() {
			return s.raise(ctx, tx, content.Subject{PostID: postID, CommentID: comment.ID}, flag)
		}
		if err := tx.Books(s.site, s.now()).Warm(ctx, ports.Work(post.Post), comment.CreatedAt, ranking.CommentHeat); err != nil {
			return err
		}
		return tx.Outbox.Add(ctx, content.CommentPublished{PostID: postID, CommentID: comment.ID})
	})
	return comment.ID, once(err)
}

func (s *Service) remark(ctx context.Context, by domain.Actor, body string) (remark content.Remark, flag content.Flag, err error) {
	if err := s.guard.Admit(ctx, by, guarding.Comment); err != nil {
		return remark, flag, err
	}
	words := s.site.Screening(s.renderer)
	if remark, err = content.ParseRemark(body, words); err == nil {
		remark.BodyHTML, err = s.linkMentions(ctx, remark.BodyHTML)
	}
	if err == nil {
		flag, err = s.doubt(ctx, by, words, remark.BodyHTML)
	}
	return remark, flag, err
}

// EditComment rewords the caller's own comment.
func (s *Service) EditComment(ctx context.Context, by domain.Actor, id domain.ID, body string) error {
	remark, flag, err := s.remark(ctx, by, body)
	if err != nil {
		return err
	}
	return s.changeComment(ctx, by, id, ports.Edited, func(tx ports.Tx, c content.Comment) (content.Comment, error) {
		after, err := c.Edit(by, remark, s.now())
		if err == nil && after.Body != c.Body {
			after.Status, err = s.reworded(ctx, tx, by, content.Subject{PostID: c.PostID, CommentID: id}, c.Status, flag)
		}
		return after, err
	})
}

// RemoveComment hides a comment.
func (s *Service) RemoveComment(ctx context.Context, by domain.Actor, id domain.ID) error {
	return s.changeComment(ctx, by, id, ports.Removed, func(_ ports.Tx, c content.Comment) (content.Comment, error) { return c.Remove(by, s.now()) })
}

// RestoreComment brings a removed comment back.
func (s *Service) RestoreComment(ctx context.Context, by domain.Actor, id domain.ID) error {
	return s.changeComment(ctx, by, id, ports.Restored, func(_ ports.Tx, c content.Comment) (content.Comment, error) { return c.Restore(by) })
}

func (s *Service) changeComment(ctx context.Context, by domain.Actor, id domain.ID, deed ports.Deed, rule func(ports.Tx, content.Comment) (content.Comment, error)) error {
	if err := s.guard.Writable(by); err != nil {
		return err
	}
	return s.store.Update(ctx, func(tx ports.Tx) error {
		before, post, err := content.HoldComment(ctx, tx.Posts, tx.Comments, by, id)
		if err == nil && !clearing(by, deed) {
			err = post.MayReact()
		}
		if err != nil {
			return err
		}
		after, err := rule(tx, before)
		if err != nil {
			return err
		}
		if err := tx.Comments.Save(ctx, before, after); err != nil {
			return err
		}
		if before.Public() != after.Public() {
			if err := tx.Books(s.site, s.now()).Warm(ctx, ports.Work(post.Post), after.CreatedAt, signed(ranking.CommentHeat, after.Status)); err != nil {
				return err
			}
		}
		if err := s.account(ctx, tx, by, deed, content.Subject{PostID: post.ID, CommentID: id}, before.Status); err != nil || after.Unseen {
			return err
		} else if before.Unseen {
			return tx.Outbox.Add(ctx, content.CommentPublished{PostID: post.ID, CommentID: id})
		}
		if err := remention(ctx, tx, content.MentionsEdited{EditorID: by.ID, PostID: post.ID, CommentID: id}, before.BodyHTML, after.BodyHTML); err != nil {
			return err
		}
		return tx.Outbox.Add(ctx, content.CommentChanged{PostID: post.ID, CommentID: id})
	})
}

// signed is the heat that a comment adds by appearing, or takes away by going.
func signed(heat int, now content.Status) int {
	if now.Public() {
		return heat
	}
	return -heat
}
