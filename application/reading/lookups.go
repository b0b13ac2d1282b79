package reading

import (
	"context"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

// Summaries returns those of the posts that are public, in the order given.
func (s *Service) Summaries(ctx context.Context, ids []domain.ID) ([]Summary, error) {
	if len(ids) == 0 {
		return []Summary{}, nil
	}
	heads, err := s.db.Lists.Heads(ctx, ids)
	if err != nil {
		return nil, err
	}
	posts := make([]content.Post, len(ids))
	for i, id := range ids {
		posts[i] = heads[id]
	}
	return s.Summarise(ctx, domain.Actor{}, posts)
}

// Cast is the members and public posts that a list of something else mentions, by id.
type Cast struct {
	Members map[domain.ID]Author
	Posts   map[domain.ID]Summary
}

// Cast looks members and posts up.
func (s *Service) Cast(ctx context.Context, members, posts []domain.ID) (Cast, error) {
	cast := Cast{Members: map[domain.ID]Author{}, Posts: map[domain.ID]Summary{}}
	users, err := s.db.Users.Bylines(ctx, members)
	if err != nil {
		return Cast{}, err
	}
	for id, user := range users {
		cast.Members[id] = byline(s.site, user)
	}
	summaries, err := s.Summaries(ctx, posts)
	for _, summary := range summaries {
		cast.Posts[summary.ID] = summary
	}
	return cast, err
}

// Excerpt shortens rendered HTML to what a list shows.
func (s *Service) Excerpt(html string) string { return content.Excerpt(s.renderer.Plain(html)) }
