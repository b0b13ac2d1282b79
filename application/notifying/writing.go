package notifying

import (
	"context"
	"errors"
	"time"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/social"
)

// OnPostPublished tells the asker of an answer, those who are mentioned, and the question's followers.
func (s *Service) OnPostPublished(ctx context.Context, e content.PostPublished) error {
	post, err := content.Find(ctx, s.db.Posts, domain.Operator(), e.PostID)
	if err != nil {
		return err
	}
	audience := social.Audience{}.Add(social.Answered, post.Topic.AuthorID)
	if err := errors.Join(s.addMentioned(ctx, audience, post.BodyHTML), s.addFollowers(ctx, audience, post.ParentID, post.CreatedAt)); err != nil {
		return err
	}
	return s.tell(ctx, social.Notification{ActorID: post.AuthorID, PostID: post.ID, At: post.CreatedAt}, audience)
}

// OnPostChanged tells those whom an edit has mentioned.
func (s *Service) OnPostChanged(ctx context.Context, e content.PostChanged) error {
	post, err := s.db.Posts.Get(ctx, e.PostID)
	if err != nil || !post.Public() || post.Revision == 1 {
		return err
	}
	audience := social.Audience{}
	if err := s.addMentioned(ctx, audience, post.BodyHTML); err != nil {
		return err
	}
	delete(audience, post.AuthorID)
	return s.tell(ctx, social.Notification{ActorID: post.EditorID, PostID: post.ID, At: post.EditedAt}, audience)
}

// OnCommentPublished tells whoever is answered, the post's author, those who are mentioned, and the topic's followers.
func (s *Service) OnCommentPublished(ctx context.Context, e content.CommentPublished) error {
	comment, err := s.db.Comments.Get(ctx, e.CommentID)
	if err != nil {
		return err
	}
	post, err := s.db.Posts.Get(ctx, comment.PostID)
	if err != nil {
		return err
	}
	audience := social.Audience{}.Add(social.Replied, comment.AddresseeID).Add(social.Commented, post.AuthorID)
	if err := errors.Join(s.addMentioned(ctx, audience, comment.BodyHTML), s.addFollowers(ctx, audience, post.TopicID(), comment.CreatedAt)); err != nil {
		return err
	}
	return s.tell(ctx, about(comment, comment.CreatedAt), audience)
}

// OnCommentChanged tells those whom an edit has mentioned.
func (s *Service) OnCommentChanged(ctx context.Context, e content.CommentChanged) error {
	comment, err := s.db.Comments.Get(ctx, e.CommentID)
	if err != nil || !comment.Public() || comment.EditedAt.IsZero() {
		return err
	}
	audience := social.Audience{}
	if err := s.addMentioned(ctx, audience, comment.BodyHTML); err != nil {
		return err
	}
	return s.tell(ctx, about(comment, comment.EditedAt), audience)
}

func about(c content.Comment, at time.Time) social.Notification {
	return social.Notification{ActorID: c.AuthorID, PostID: c.PostID, CommentID: c.ID, At: at}
}

func (s *Service) addMentioned(ctx context.Context, audience social.Audience, html string) error {
	members, err := s.db.Users.Named(ctx, content.Mentioned(html))
	for _, member := range members {
		audience.Add(social.Mentioned, member.ID)
	}
	return err
}

func (s *Service) addFollowers(ctx context.Context, audience social.Audience, topic domain.ID, at time.Time) error {
	followers, err := s.db.Follows.Followers(ctx, social.Topic, topic, at)
	audience.Add(social.Activity, followers...)
	return err
}
