package socialsql

import (
	"context"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/social"
)

// FollowAndBlockReader tells the content module who follows and blocks whom.
type FollowAndBlockReader struct {
	DB *sqlstore.Session
}

var _ contentapp.FollowAndBlockReader = FollowAndBlockReader{}

// CountFollows implements [contentapp.FollowAndBlockReader].
func (r FollowAndBlockReader) CountFollows(
	ctx context.Context, member domain.ID,
) (followers, following int, err error) {
	counts, err := FollowRepository(r).GetCounts(ctx, member)
	if err != nil {
		return 0, 0, err
	}
	return counts.Followers, counts.Following, nil
}

// FollowsMember implements [contentapp.FollowAndBlockReader].
func (r FollowAndBlockReader) FollowsMember(ctx context.Context, follower, member domain.ID) (bool, error) {
	return r.follows(ctx, follower, social.FollowMember, member)
}

// FollowsTag implements [contentapp.FollowAndBlockReader].
func (r FollowAndBlockReader) FollowsTag(ctx context.Context, follower, tag domain.ID) (bool, error) {
	return r.follows(ctx, follower, social.FollowTag, tag)
}

// FollowsSpace implements [contentapp.FollowAndBlockReader].
func (r FollowAndBlockReader) FollowsSpace(ctx context.Context, follower, space domain.ID) (bool, error) {
	return r.follows(ctx, follower, social.FollowSpace, space)
}

// ListMutedSpaces implements [contentapp.FollowAndBlockReader].
func (r FollowAndBlockReader) ListMutedSpaces(ctx context.Context, member domain.ID) (domain.IDSet, error) {
	spaces, err := sqlstore.Select[domain.ID](ctx, r.DB, "SELECT space_id FROM muted_spaces WHERE user_id = ?", member)
	if err != nil {
		return domain.IDSet{}, err
	}
	return domain.NewIDSet(spaces...), nil
}

func (r FollowAndBlockReader) follows(
	ctx context.Context, follower domain.ID, kind social.FollowKind, target domain.ID,
) (bool, error) {
	const query = "SELECT 1 FROM follows WHERE user_id = ? AND kind = ? AND target_id = ?"
	return sqlstore.Exists(ctx, r.DB, query, follower, kind, target)
}

// HasBlocked implements [contentapp.FollowAndBlockReader].
func (r FollowAndBlockReader) HasBlocked(ctx context.Context, member, peer domain.ID) (bool, error) {
	return social.HasBlocked(ctx, NewMemberBlockRepository(r.DB), member, peer)
}
