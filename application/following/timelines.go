package following

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/ranking"
	"github.com/wenji-forum/wenji/domain/social"
	"github.com/wenji-forum/wenji/ports"
)

// Push says how far members' acts are pushed to their followers' timelines.
// It changes what a feed costs, and never what is in it.
type Push struct {
	// Crowd is the most followers that a member may have had for their acts to be pushed.
	Crowd int
	// Timeline's life is how recently a member must have read their feed to have one.
	Timeline ranking.Shape
}

// DefaultPush suits a site of any size.
func DefaultPush() Push {
	return Push{Crowd: 1000, Timeline: ranking.Shape{Size: 200, Life: 3 * 24 * time.Hour}}
}

// A timeline is never mended. When it would be wrong, its name has changed, and another is built.
func timelineName(t ports.Timeline) string {
	return fmt.Sprintf("timeline:%d:%d", t.MemberID, t.Edition)
}

// OnPostPublished pushes a post.
func (s *Service) OnPostPublished(ctx context.Context, e content.PostPublished) error {
	post, err := s.db.Posts.Get(ctx, e.PostID)
	if err != nil {
		return err
	}
	return s.spread(ctx, post.AuthorID, ranking.Rank{Score: post.CreatedAt.UnixMicro(), ID: post.ID})
}

// OnMemberFollowed pushes a follow, if it stands.
func (s *Service) OnMemberFollowed(ctx context.Context, e social.MemberFollowed) error {
	follow, err := s.db.Follows.Find(ctx, e.FollowerID, social.Member, e.MemberID)
	if errors.Is(err, domain.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	return s.spread(ctx, follow.UserID, ranking.Rank{Score: follow.CreatedAt.UnixMicro(), ID: -follow.ID})
}

func (s *Service) spread(ctx context.Context, actor domain.ID, item ranking.Rank) error {
	audience, err := s.db.Feeds.Audience(ctx, actor, s.push.Crowd)
	names := make([]string, len(audience))
	for i, timeline := range audience {
		names[i] = timelineName(timeline)
	}
	s.boards.Put(ctx, item, s.push.Timeline, names...)
	return err
}

// pushed returns a page of the acts of quiet members: from the reader's
// timeline or, where that does not reach, from SQL.
func (s *Service) pushed(ctx context.Context, reader domain.ID, after ranking.Rank, limit int) ([]ranking.Rank, error) {
	pull := func(after ranking.Rank, limit int) ([]ranking.Rank, error) {
		return s.db.Feeds.Pull(ctx, reader, ports.QuietMembers, s.push.Crowd, after, limit)
	}
	timeline, err := s.db.Feeds.Timeline(ctx, reader)
	if err != nil {
		return nil, err
	}
	size := s.push.Timeline.Size
	held, err := s.boards.Read(ctx, timelineName(timeline), s.push.Timeline, func() ([]ranking.Rank, error) { return pull(top, size) })
	whole := len(held) < size
	held = slices.DeleteFunc(held, func(item ranking.Rank) bool { return item.Compare(after) <= 0 })
	if err != nil || whole || len(held) >= limit {
		return held[:min(len(held), limit)], err
	}
	return pull(after, limit)
}
