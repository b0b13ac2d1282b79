package socialapp

import (
	"context"
	"time"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/ranking"
	"github.com/wenji-forum/wenji/domain/social"
	"github.com/wenji-forum/wenji/ports"
)

// FeedSource is one of the ways in which entries reach a member's feed.
type FeedSource int

const (
	// FeedFromOrdinaryMembers is the posts and follows of the followed members who are not popular. Timelines cache it.
	FeedFromOrdinaryMembers FeedSource = iota
	// FeedFromPopularMembers is the posts and follows of the followed members who are popular. A member is popular if
	// they have ever had more followers than a limit.
	FeedFromPopularMembers
	// FeedFromFollowedTopics is the answers to the followed topics.
	FeedFromFollowedTopics
	// FeedFromFollowedTags is the topics that have a followed tag.
	FeedFromFollowedTags
	// FeedFromWatchedSpaces is the topics of the watched spaces.
	FeedFromWatchedSpaces
)

// FeedReader says whose feed is read.
type FeedReader struct {
	MemberID domain.ID
	// Audience limits the entries to the spaces that it sees.
	Audience domain.Audience
	// SkipsMutedSpaces leaves out the posts of the spaces that the member has muted.
	SkipsMutedSpaces bool
}

// FeedEntry refers to a post or a follow, and is also its position in a feed. It is a board entry, so that a board can
// cache it: the score is its time in microseconds. A post has its own ID, and a follow has the negative of its ID, so
// that the two never collide. Cursors and the SQL of [FeedQueries.ListEntries] use the same encoding.
type FeedEntry ranking.BoardEntry

// NewPostFeedEntry returns the entry for a post.
func NewPostFeedEntry(post content.Post) FeedEntry {
	return FeedEntry{Score: post.CreatedAt.UnixMicro(), ID: post.ID}
}

// NewFollowFeedEntry returns the entry for one member's follow of another.
func NewFollowFeedEntry(follow social.Follow) FeedEntry {
	return FeedEntry{Score: follow.CreatedAt.UnixMicro(), ID: -follow.ID}
}

// IsPost reports whether the entry refers to a post. Otherwise it refers to a follow.
func (e FeedEntry) IsPost() bool {
	return e.ID > 0
}

// PostID returns the ID of the post, for an entry that refers to a post.
func (e FeedEntry) PostID() domain.ID {
	return e.ID
}

// FollowID returns the ID of the follow, for an entry that refers to a follow.
func (e FeedEntry) FollowID() domain.ID {
	return -e.ID
}

// Compare orders entries as a feed does, with the newest first.
func (e FeedEntry) Compare(other FeedEntry) int {
	return ranking.BoardEntry(e).Compare(ranking.BoardEntry(other))
}

// TimelineCacheKey identifies one version of a member's timeline.
type TimelineCacheKey struct {
	MemberID domain.ID
	// Version changes when the member follows or unfollows another member, and when the site's generation changes.
	Version int64
}

// FeedQueries lists follows, and the feed entries that they lead to. It does not check who is reading. Its methods fail
// only if the database does.
type FeedQueries interface {
	// ListFollowsOfMember lists a member's follows of one kind, newest first.
	ListFollowsOfMember(
		ctx context.Context, member domain.ID, kind social.FollowKind, page ports.Page,
	) (ports.List[social.Follow], error)
	// ListFollowers lists the follows whose target is a member, newest first.
	ListFollowers(ctx context.Context, member domain.ID, page ports.Page) (ports.List[social.Follow], error)
	// ListFollowersUntil lists the follows of a topic or a space that were made at or before a time, newest first.
	ListFollowersUntil(
		ctx context.Context, kind social.FollowKind, target domain.ID, until time.Time, page ports.Page,
	) (ports.List[social.Follow], error)
	// ListEntries returns up to limit entries of one source that come after a position, in order and without
	// duplicates. A member who has ever had more than maxFollowers followers is popular. The entries may refer to held
	// or removed posts, so the caller checks what is visible. The cost does not grow with the number of older entries.
	ListEntries(
		ctx context.Context, reader FeedReader, source FeedSource, maxFollowers int, after FeedEntry, limit int,
	) ([]FeedEntry, error)
	// GetTimelineCacheKey returns the key of a member's current timeline.
	GetTimelineCacheKey(ctx context.Context, member domain.ID) (TimelineCacheKey, error)
	// ListFollowerTimelineCacheKeys returns the keys of the timelines of an author's followers. It returns none if the
	// author has ever had more than maxFollowers followers.
	ListFollowerTimelineCacheKeys(ctx context.Context, author domain.ID, maxFollowers int) ([]TimelineCacheKey, error)
}

// VisibleFollowQueries lists those of a member's follows whose targets an audience may see, newest first. Its methods
// fail only if the database does.
type VisibleFollowQueries interface {
	// ListFollowedTopics lists the follows of topics.
	ListFollowedTopics(
		ctx context.Context, audience domain.Audience, member domain.ID, page ports.Page,
	) (ports.List[social.Follow], error)
	// ListFollowedTags lists the follows of tags.
	ListFollowedTags(
		ctx context.Context, audience domain.Audience, member domain.ID, page ports.Page,
	) (ports.List[social.Follow], error)
}
