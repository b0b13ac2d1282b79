package socialsql

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	socialapp "github.com/wenji-forum/wenji/application/social"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/social"
	"github.com/wenji-forum/wenji/ports"
)

var newestFollows = sqlstore.Pager[followRow, social.Follow]{
	Columns: followColumns,
	Order:   sqlstore.NewestFirst("created_at", "id"),
	Cursor:  func(row followRow) ports.Cursor { return sqlstore.TimeCursor(row.CreatedAt, row.ID) },
	Convert: followRow.toFollow,
}

// FeedQueries lists follows, and what is new in the things that a member follows.
type FeedQueries struct {
	DB *sqlstore.Session
}

var _ socialapp.FeedQueries = FeedQueries{}

// ListFollowsOfMember implements [socialapp.FeedQueries].
func (q FeedQueries) ListFollowsOfMember(
	ctx context.Context, member domain.ID, kind social.FollowKind, page ports.Page,
) (ports.List[social.Follow], error) {
	query := sqlstore.From("follows").Where("user_id = ? AND kind = ?", member, kind)
	return newestFollows.ReadPage(ctx, q.DB, query, page)
}

// ListFollowers implements [socialapp.FeedQueries].
func (q FeedQueries) ListFollowers(
	ctx context.Context, member domain.ID, page ports.Page,
) (ports.List[social.Follow], error) {
	query := sqlstore.From("follows").Where("kind = 'member' AND target_id = ?", member)
	return newestFollows.ReadPage(ctx, q.DB, query, page)
}

// ListFollowedTopics implements [socialapp.VisibleFollowQueries].
func (q FeedQueries) ListFollowedTopics(
	ctx context.Context, audience domain.Audience, member domain.ID, page ports.Page,
) (ports.List[social.Follow], error) {
	query := sqlstore.From("follows f").
		Where("f.user_id = ? AND f.kind = 'topic'", member).
		Where("(SELECT " + sqlstore.VisiblePostCondition(audience) + " FROM posts p WHERE p.id = f.target_id)")
	return newestFollows.ReadPage(ctx, q.DB, query, page)
}

// ListFollowedTags implements [socialapp.VisibleFollowQueries].
func (q FeedQueries) ListFollowedTags(
	ctx context.Context, audience domain.Audience, member domain.ID, page ports.Page,
) (ports.List[social.Follow], error) {
	const isFollower = true
	query := sqlstore.From("follows f").
		Where("f.user_id = ? AND f.kind = 'tag'", member).
		Where("(SELECT " + sqlstore.VisibleTagCondition(audience, isFollower) +
			" FROM tags t WHERE t.id = f.target_id)")
	return newestFollows.ReadPage(ctx, q.DB, query, page)
}

// ListFollowersUntil implements [socialapp.FeedQueries].
func (q FeedQueries) ListFollowersUntil(
	ctx context.Context, kind social.FollowKind, target domain.ID, until time.Time, page ports.Page,
) (ports.List[social.Follow], error) {
	query := sqlstore.From("follows").Where("kind = ? AND target_id = ?", kind, target)
	// Only the first page needs this bound, because a cursor is never later than until. Given both bounds, SQLite would
	// use only one of them to search the index.
	if page.After == nil {
		query = query.Where("created_at <= ?", until)
	}
	return newestFollows.ReadPage(ctx, q.DB, query, page)
}

// feedStream has the SQL fragments that select one kind of feed entry for one kind of follow.
type feedStream struct {
	// followed is a query for the members, topics or tags that @member follows. Its only column is named target, and it
	// gets the alias f.
	followed string
	// table is the table that has the entries, and gets the alias x. It must have an index on the columns of join,
	// followed by created_at.
	table string
	// entryID is the expression for an entry's ID. It is negative for a follow, so that it differs from every post's.
	entryID string
	// join is the condition that an entry x belongs to a followed target f.
	join string
	// hasNoSpace is true for entries that are not posts.
	hasNoSpace bool
}

// visibleTo returns the stream without the entries of the spaces that the reader may not see or has muted.
func (s feedStream) visibleTo(reader socialapp.FeedReader) feedStream {
	if s.hasNoSpace {
		return s
	}
	s.join += " AND " + sqlstore.VisibleSpaceCondition(reader.Audience, "x.space_id + 0")
	if reader.SkipsMutedSpaces {
		s.join += " AND x.space_id NOT IN (SELECT space_id FROM muted_spaces WHERE user_id = @member)"
	}
	return s
}

const followedMembers = `SELECT target_id AS target FROM follows
	JOIN follow_counts ON follow_counts.user_id = target_id
	WHERE follows.user_id = @member AND kind = 'member'`

// memberStreams returns the streams of what some followed members do: their posts, and their follows of members.
func memberStreams(followed string) []feedStream {
	return []feedStream{
		{followed: followed, table: "posts", entryID: "x.id", join: "x.author_id = f.target"},
		{
			followed:   followed,
			table:      "follows",
			entryID:    "-x.id",
			join:       "x.user_id = f.target AND x.kind = 'member'",
			hasNoSpace: true,
		},
	}
}

var feedStreams = map[socialapp.FeedSource][]feedStream{
	socialapp.FeedFromOrdinaryMembers: memberStreams(followedMembers + " AND peak_followers <= @max_followers"),
	socialapp.FeedFromPopularMembers:  memberStreams(followedMembers + " AND peak_followers > @max_followers"),
	socialapp.FeedFromFollowedTopics: {{
		followed: "SELECT target_id AS target FROM follows WHERE user_id = @member AND kind = 'topic'",
		table:    "posts",
		entryID:  "x.id",
		join:     "x.parent_id = f.target",
	}},
	socialapp.FeedFromFollowedTags: {{
		followed: `SELECT name AS target FROM follows JOIN tags ON tags.id = target_id
			WHERE user_id = @member AND kind = 'tag'`,
		table:   "tagged_topics",
		entryID: "x.post_id",
		join:    "x.tag = f.target",
	}},
	socialapp.FeedFromWatchedSpaces: {{
		followed: "SELECT target_id AS target FROM follows WHERE user_id = @member AND kind = 'space'",
		table:    "posts",
		entryID:  "x.id",
		// All but the first condition repeat those of the index.
		join: "x.space_id = f.target AND x.space_id <> 0 AND x.state = 'published' AND x.parent_id IS NULL",
	}},
}

// query returns the SQL for the newest entries before the position (@before_time, @before_id).
//
// One followed target can put at most limit entries on the page. A subquery finds the time of the oldest of those, so
// that no older entry is read. CROSS JOIN makes SQLite start from the followed targets.
func (s feedStream) query(limit int) string {
	candidates := s.join + " AND x.created_at <= @before_time" +
		" AND (x.created_at < @before_time OR " + s.entryID + " < @before_id)"
	oldestNeeded := "SELECT x.created_at FROM " + s.table + " AS x WHERE " + candidates +
		" ORDER BY x.created_at DESC LIMIT 1 OFFSET " + strconv.Itoa(limit-1)
	return "SELECT DISTINCT x.created_at AS at, " + s.entryID + " AS id" +
		" FROM (" + s.followed + ") AS f CROSS JOIN " + s.table + " AS x" +
		" WHERE " + candidates + " AND x.created_at >= COALESCE((" + oldestNeeded + "), @earliest_time)" +
		" ORDER BY 1 DESC, 2 DESC" + sqlstore.LimitClause(limit)
}

type feedEntryRow struct {
	At time.Time `bun:"at"`
	ID domain.ID `bun:"id"`
}

func (r feedEntryRow) toFeedEntry() socialapp.FeedEntry {
	return socialapp.FeedEntry{Score: r.At.UnixMicro(), ID: r.ID}
}

// ListEntries implements [socialapp.FeedQueries].
func (q FeedQueries) ListEntries(
	ctx context.Context, reader socialapp.FeedReader, source socialapp.FeedSource, maxFollowers int,
	after socialapp.FeedEntry, limit int,
) ([]socialapp.FeedEntry, error) {
	args := sqlstore.NamedArgs{
		"member":        reader.MemberID,
		"max_followers": maxFollowers,
		// Entries are listed newest first, so the entries after the cursor are those before its time.
		"before_time":   time.UnixMicro(after.Score),
		"before_id":     after.ID,
		"earliest_time": time.Unix(0, 0),
	}
	var entries []socialapp.FeedEntry
	for _, stream := range feedStreams[source] {
		query := stream.visibleTo(reader).query(limit)
		streamEntries, err := sqlstore.SelectAs(ctx, q.DB, feedEntryRow.toFeedEntry, query, args)
		if err != nil {
			return nil, fmt.Errorf("list feed entries in %s: %w", stream.table, err)
		}
		entries = append(entries, streamEntries...)
	}
	slices.SortFunc(entries, socialapp.FeedEntry.Compare)
	return entries[:min(len(entries), limit)], nil
}

// timelineKeyRow is the key of a timeline. Its version is the site's generation plus the member's timeline_version.
// Both only grow, so the sum never repeats.
type timelineKeyRow struct {
	MemberID domain.ID `bun:"member_id"`
	Version  int64     `bun:"version"`
}

func (r timelineKeyRow) toTimelineCacheKey() socialapp.TimelineCacheKey {
	return socialapp.TimelineCacheKey{MemberID: r.MemberID, Version: r.Version}
}

// GetTimelineCacheKey implements [socialapp.FeedQueries].
func (q FeedQueries) GetTimelineCacheKey(ctx context.Context, member domain.ID) (socialapp.TimelineCacheKey, error) {
	const query = `SELECT
			CAST(@member AS BIGINT) AS member_id,
			generation + COALESCE((SELECT timeline_version FROM follow_counts WHERE user_id = @member), 0) AS version
		FROM site`
	return sqlstore.GetAs(ctx, q.DB, timelineKeyRow.toTimelineCacheKey, query, sqlstore.NamedArgs{"member": member})
}

// ListFollowerTimelineCacheKeys implements [socialapp.FeedQueries].
func (q FeedQueries) ListFollowerTimelineCacheKeys(
	ctx context.Context, author domain.ID, maxFollowers int,
) ([]socialapp.TimelineCacheKey, error) {
	const query = `SELECT f.user_id AS member_id, (SELECT generation FROM site) + follower.timeline_version AS version
		FROM follow_counts author
		JOIN follows f ON f.kind = 'member' AND f.target_id = author.user_id
		JOIN follow_counts follower ON follower.user_id = f.user_id
		WHERE author.user_id = ? AND author.peak_followers <= ?`
	return sqlstore.SelectAs(ctx, q.DB, timelineKeyRow.toTimelineCacheKey, query, author, maxFollowers)
}
