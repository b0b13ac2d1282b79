package following

import (
	"context"
	"slices"
	"time"

	"github.com/wenji-forum/wenji/application/reading"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/ranking"
	"github.com/wenji-forum/wenji/ports"
)

// rounds bounds the work on a page whose items have nearly all been deleted. Such a page comes short.
const rounds = 10

// top is before every item.
var top = ranking.Rank{Score: 1 << 56}

// Item is one thing in a feed.
type Item struct {
	Kind   string           `json:"kind" enum:"question,article,answer,follow"`
	Actor  reading.Author   `json:"actor"`
	At     time.Time        `json:"at"`
	PostID domain.ID        `json:"post_id,omitempty"`
	Post   *reading.Summary `json:"post,omitempty"`
	Member *reading.Author  `json:"member,omitempty" doc:"For a follow, whom the actor followed."`

	place ranking.Rank
}

// Feed lists what has come of the caller's follows, newest first, without their own posts.
func (s *Service) Feed(ctx context.Context, by domain.Actor, page ports.Page) (ports.List[Item], error) {
	if err := by.RequireMember(); err != nil {
		return ports.List[Item]{}, err
	}
	after, items := top, []Item{}
	if page.After != nil {
		after = ranking.Rank{Score: page.After.Key, ID: page.After.ID}
	}
	for range rounds {
		candidates, err := s.candidates(ctx, by.ID, after, page.Limit+1)
		if err != nil {
			return ports.List[Item]{}, err
		}
		confirmed, err := s.confirm(ctx, by.ID, candidates)
		if items = append(items, confirmed...); err != nil || len(items) > page.Limit || len(candidates) <= page.Limit {
			return ports.Cut(items, page.Limit, func(i Item) ports.Cursor { return ports.RankCursor(i.place) }), err
		}
		after = candidates[page.Limit]
	}
	return ports.List[Item]{Items: items, Next: new(ports.RankCursor(after).Token())}, nil
}

// candidates merges the next items of every channel.
func (s *Service) candidates(ctx context.Context, reader domain.ID, after ranking.Rank, limit int) ([]ranking.Rank, error) {
	merged, err := s.pushed(ctx, reader, after, limit)
	for _, channel := range []ports.Channel{ports.PopularMembers, ports.FollowedTopics, ports.FollowedTags} {
		if err != nil {
			return nil, err
		}
		var pulled []ranking.Rank
		pulled, err = s.db.Feeds.Pull(ctx, reader, channel, s.push.Crowd, after, limit)
		merged = append(merged, pulled...)
	}
	slices.SortFunc(merged, ranking.Rank.Compare)
	merged = slices.Compact(merged)
	return merged[:min(len(merged), limit)], err
}

// confirm keeps the candidates that SQL says are still there and public.
func (s *Service) confirm(ctx context.Context, reader domain.ID, candidates []ranking.Rank) ([]Item, error) {
	var postIDs, followIDs []domain.ID
	for _, c := range candidates {
		if c.ID > 0 {
			postIDs = append(postIDs, c.ID)
		} else {
			followIDs = append(followIDs, -c.ID)
		}
	}
	follows, err := s.db.Follows.Many(ctx, followIDs)
	if err != nil {
		return nil, err
	}
	members := []domain.ID{reader}
	for _, f := range follows {
		members = append(members, f.UserID, f.TargetID)
	}
	cast, err := s.reading.Cast(ctx, members, postIDs)
	var items []Item
	for _, c := range candidates {
		if post, ok := cast.Posts[c.ID]; ok && post.Author.Name != cast.Members[reader].Name {
			items = append(items, Item{Kind: post.Kind, Actor: post.Author, At: post.CreatedAt, PostID: post.ID, Post: &post, place: c})
		} else if f, ok := follows[-c.ID]; ok {
			items = append(items, Item{Kind: "follow", Actor: cast.Members[f.UserID], At: f.CreatedAt, Member: new(cast.Members[f.TargetID]), place: c})
		}
	}
	return items, err
}
