package trending

import (
	"context"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/ranking"
	"github.com/wenji-forum/wenji/domain/social"
)

// OnPostPublished rescores an answer's question.
func (s *Service) OnPostPublished(ctx context.Context, e content.PostPublished) error {
	return s.rescore(ctx, e.PostID)
}

// OnPostChanged rescores the post's topic.
func (s *Service) OnPostChanged(ctx context.Context, e content.PostChanged) error {
	return s.rescore(ctx, e.PostID)
}

// OnVoted rescores the post's topic.
func (s *Service) OnVoted(ctx context.Context, e social.Voted) error { return s.rescore(ctx, e.PostID) }

// OnCommentPublished rescores the comment's topic.
func (s *Service) OnCommentPublished(ctx context.Context, e content.CommentPublished) error {
	return s.OnCommentChanged(ctx, content.CommentChanged(e))
}

// OnCommentChanged rescores the comment's topic.
func (s *Service) OnCommentChanged(ctx context.Context, e content.CommentChanged) error {
	comment, err := s.store.Read().Comments.Get(ctx, e.CommentID)
	if err != nil {
		return err
	}
	return s.rescore(ctx, comment.PostID)
}

// rescore brings the hot lists up to date with the topic that a post is in.
func (s *Service) rescore(ctx context.Context, post domain.ID) error {
	db := s.store.Read()
	heads, err := db.Lists.Heads(ctx, []domain.ID{post})
	if err != nil {
		return err
	}
	generation, err := db.Census.Generation(ctx)
	if err != nil {
		return err
	}
	topic := heads[post].TopicID()
	for _, period := range ranking.HotPeriods() {
		name, span := s.board(period, generation)
		heat, err := db.Heat.Of(ctx, topic, span)
		if err != nil {
			return err
		}
		s.boards.Put(ctx, ranking.Rank{Score: int64(heat), ID: topic}, hotList, name)
	}
	return nil
}
