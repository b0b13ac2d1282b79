// Package reactions has the use cases of voting, liking and bookmarking. Each
// sets a state rather than toggling one, so repeating a call changes nothing.
package reactions

import (
	"cmp"
	"context"

	"github.com/wenji-forum/wenji/application/guarding"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/social"
	"github.com/wenji-forum/wenji/ports"
)

// Service holds the use cases.
type Service struct {
	guard *guarding.Service
	store ports.Store
	site  ports.Site
	now   domain.Clock
}

// New returns the service.
func New(store ports.Store, guard *guarding.Service, site ports.Site, now domain.Clock) *Service {
	return &Service{guard: guard, store: store, site: site, now: now}
}

// Vote sets the caller's vote on a post, and returns the post's score.
func (s *Service) Vote(ctx context.Context, by domain.Actor, id domain.ID, vote social.Vote) (score int, err error) {
	if err := s.guard.Admit(ctx, by, guarding.Vote); err != nil {
		return 0, err
	}
	err = s.store.Update(ctx, func(tx ports.Tx) error {
		post, err := content.Hold(ctx, tx.Posts, by, id)
		if err != nil {
			return err
		}
		if err := cmp.Or(vote.Check(by, post.AuthorID), post.MayReact()); err != nil {
			return err
		}
		if vote == social.Down {
			if by, err = tx.Empower(ctx, s.site, by); err != nil || !by.May(domain.VoteDown) {
				return cmp.Or(err, error(domain.ErrUnearned))
			}
		}
		score, err = s.cast(ctx, tx, by.ID, post.Post, vote)
		return err
	})
	return score, err
}

func (s *Service) cast(ctx context.Context, tx ports.Tx, voter domain.ID, post content.Post, vote social.Vote) (score int, err error) {
	old, err := tx.Votes.Cast(ctx, voter, post.ID, vote, s.now())
	if score = post.Score + int(vote-old.Value); err != nil || old.Value == vote {
		return score, err
	}
	if err := tx.Posts.Save(ctx, post, post.WithScore(score)); err != nil {
		return 0, err
	}
	if err := tx.Books(s.site, s.now()).Vote(ctx, ports.Work(post), voter, int(old.Value), old.CastAt, int(vote)); err != nil {
		return 0, err
	}
	return score, tx.Outbox.Add(ctx, social.Voted{TopicID: post.TopicID(), PostID: post.ID, VoterID: voter})
}

// Annul takes back a member's vote on a post in any state, for the staff.
func (s *Service) Annul(ctx context.Context, by domain.Actor, voter, id domain.ID) error {
	if err := by.RequireStaff(); err != nil {
		return err
	}
	return s.store.Update(ctx, func(tx ports.Tx) error {
		post, err := content.Hold(ctx, tx.Posts, by, id)
		if err != nil {
			return err
		}
		if _, err := s.cast(ctx, tx, voter, post.Post, social.None); err != nil || post.Public() {
			return err
		}
		// What was taken from a hidden post is now too much.
		books, work := tx.Books(s.site, s.now()), ports.Work(post.Post)
		if err := books.Restore(ctx, work); err != nil {
			return err
		}
		return books.Remove(ctx, work)
	})
}

// Like sets whether the caller likes a comment, and returns how many do.
func (s *Service) Like(ctx context.Context, by domain.Actor, id domain.ID, on bool) (likes int, err error) {
	if err := s.guard.Admit(ctx, by, guarding.Vote); err != nil {
		return 0, err
	}
	err = s.store.Update(ctx, func(tx ports.Tx) error {
		comment, post, err := content.HoldComment(ctx, tx.Posts, tx.Comments, by, id)
		if err != nil {
			return err
		}
		if err := social.MayJudge(by, comment.AuthorID); err != nil {
			return err
		}
		if (!comment.Public() || post.MayReact() != nil) && (on || !by.Staff()) {
			return content.ErrRemoved
		}
		changed, err := tx.Likes.Set(ctx, by.ID, id, on, s.now())
		if likes = comment.Likes; err != nil || !changed {
			return err
		}
		liked := comment
		if on {
			liked.Likes++
		} else {
			liked.Likes--
		}
		likes = liked.Likes
		if err := tx.Comments.Save(ctx, comment, liked); err != nil {
			return err
		}
		return tx.Outbox.Add(ctx, social.CommentLiked{CommentID: id, LikerID: by.ID})
	})
	return likes, err
}

// Bookmark sets whether a post is among the caller's bookmarks.
func (s *Service) Bookmark(ctx context.Context, by domain.Actor, id domain.ID, on bool) error {
	if err := s.guard.Admit(ctx, by, guarding.Vote); err != nil {
		return err
	}
	return s.store.Update(ctx, func(tx ports.Tx) error {
		if _, err := content.Find(ctx, tx.Posts, by, id); err != nil {
			return err
		}
		_, err := tx.Bookmarks.Set(ctx, by.ID, id, on, s.now())
		return err
	})
}
