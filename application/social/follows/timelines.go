package follows

import (
	"context"
	"errors"
	"fmt"
	"time"

	socialapp "github.com/wenji-forum/wenji/application/social"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/ranking"
	"github.com/wenji-forum/wenji/domain/social"
)

// TimelinePushPolicy says whose posts and follows are pushed to their followers' cached timelines. Everything else is
// pulled from the database when a feed is read. The policy changes what a feed costs, and never what is in it.
type TimelinePushPolicy struct {
	// MaxFollowers is the most followers that a member may ever have had for their posts and follows to be pushed.
	MaxFollowers int
	// Timeline has the size and lifetime of a timeline. Only a member who has read their feed within that lifetime
	// has a timeline.
	Timeline ranking.BoardCacheSpec
}

const (
	defaultMaxFollowers = 1000
	defaultTimelineSize = 200
	defaultTimelineTTL  = 3 * 24 * time.Hour
)

// DefaultTimelinePushPolicy returns a policy that suits a site of any size.
func DefaultTimelinePushPolicy() TimelinePushPolicy {
	return TimelinePushPolicy{
		MaxFollowers: defaultMaxFollowers,
		Timeline:     ranking.BoardCacheSpec{Size: defaultTimelineSize, TTL: defaultTimelineTTL},
	}
}

// timelineName returns the name of a timeline's board. A timeline is never repaired. A change that would make it
// wrong also changes its version, so the next read builds a new board.
func timelineName(key socialapp.TimelineCacheKey) string {
	return fmt.Sprintf("timeline:%d:%d", key.MemberID, key.Version)
}

// OnPostPublishedAsSystem pushes a post to the timelines of its author's followers.
func (s *FeedService) OnPostPublishedAsSystem(ctx context.Context, event content.PostPublished) error {
	post, err := s.read.Posts.Get(ctx, event.PostID)
	if err != nil {
		return fmt.Errorf("load post: %w", err)
	}
	return s.pushToFollowers(ctx, post.AuthorID, socialapp.NewPostFeedEntry(post))
}

// OnMemberFollowedAsSystem pushes a member's new follow to the timelines of that member's own followers. It does
// nothing if the follow no longer exists.
func (s *FeedService) OnMemberFollowedAsSystem(ctx context.Context, event social.MemberFollowChanged) error {
	follow, err := s.read.Follows.Find(ctx, event.FollowerID, social.FollowMember, event.MemberID)
	if errors.Is(err, domain.ErrNotFound) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("find follow: %w", err)
	}
	return s.pushToFollowers(ctx, follow.UserID, socialapp.NewFollowFeedEntry(follow))
}

// pushToFollowers adds an entry to the timelines of an actor's followers, unless the actor is popular.
func (s *FeedService) pushToFollowers(ctx context.Context, actor domain.ID, entry socialapp.FeedEntry) error {
	keys, err := s.read.Feeds.ListFollowerTimelineCacheKeys(ctx, actor, s.policy.MaxFollowers)
	if err != nil {
		return fmt.Errorf("list followers' timelines: %w", err)
	}

	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = timelineName(key)
	}
	s.boards.Put(ctx, ranking.BoardEntry(entry), s.policy.Timeline, names...)
	return nil
}

// readTimeline returns up to limit entries of [socialapp.FeedFromOrdinaryMembers] that come after a position. It reads
// the member's cached timeline, or the database if the page goes past the end of the cache.
func (s *FeedService) readTimeline(
	ctx context.Context, reader socialapp.FeedReader, after socialapp.FeedEntry, limit int,
) ([]socialapp.FeedEntry, error) {
	key, err := s.read.Feeds.GetTimelineCacheKey(ctx, reader.MemberID)
	if err != nil {
		return nil, fmt.Errorf("load timeline key: %w", err)
	}
	build := func() ([]ranking.BoardEntry, error) { return s.buildTimeline(ctx, reader) }
	cached, err := s.boards.Read(ctx, timelineName(key), s.policy.Timeline, build)
	if err != nil {
		return nil, fmt.Errorf("read timeline: %w", err)
	}

	entries := make([]socialapp.FeedEntry, 0, limit)
	for _, rank := range cached {
		entry := socialapp.FeedEntry(rank)
		if entry.Compare(after) > 0 {
			entries = append(entries, entry)
		}
		if len(entries) == limit {
			return entries, nil
		}
	}

	// A timeline that is not full has dropped no older entry.
	if len(cached) < s.policy.Timeline.Size {
		return entries, nil
	}
	return s.pull(ctx, reader, socialapp.FeedFromOrdinaryMembers, after, limit)
}

// buildTimeline reads the contents of a member's timeline from the database.
func (s *FeedService) buildTimeline(ctx context.Context, reader socialapp.FeedReader) ([]ranking.BoardEntry, error) {
	entries, err := s.pull(ctx, reader, socialapp.FeedFromOrdinaryMembers, feedStart, s.policy.Timeline.Size)
	if err != nil {
		return nil, err
	}

	ranks := make([]ranking.BoardEntry, len(entries))
	for i, entry := range entries {
		ranks[i] = ranking.BoardEntry(entry)
	}
	return ranks, nil
}
