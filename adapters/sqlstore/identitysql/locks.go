package identitysql

import (
	"context"
	"math"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// MemberLocker locks a member's writes, with one advisory lock for each member.
type MemberLocker struct {
	DB *sqlstore.Session
}

var _ identity.MemberWriteLocker = MemberLocker{}

// LockShared implements [identity.MemberWriteLocker].
func (l MemberLocker) LockShared(ctx context.Context, member domain.ID) error {
	return l.DB.AdvisoryLockShared(ctx, sqlstore.LockClassMember, memberLockKey(member))
}

// LockExclusive implements [identity.MemberWriteLocker].
func (l MemberLocker) LockExclusive(ctx context.Context, member domain.ID) error {
	return l.DB.AdvisoryLockExclusive(ctx, sqlstore.LockClassMember, memberLockKey(member))
}

// memberLockKey reduces an ID to the 32 bits of an advisory lock's key. Two members may get the same key, which can
// cause a needless wait, but no other harm.
func memberLockKey(member domain.ID) int64 {
	return int64(member) % math.MaxInt32
}

// groupsLockKey is the key of the only lock in [sqlstore.LockClassGroups].
const groupsLockKey = 0

// GroupLocker locks all groups, with one advisory lock.
type GroupLocker struct {
	DB *sqlstore.Session
}

var _ identity.GroupLocker = GroupLocker{}

// LockShared implements [identity.GroupLocker].
func (l GroupLocker) LockShared(ctx context.Context) error {
	return l.DB.AdvisoryLockShared(ctx, sqlstore.LockClassGroups, groupsLockKey)
}

// LockExclusive implements [identity.GroupLocker].
func (l GroupLocker) LockExclusive(ctx context.Context) error {
	return l.DB.AdvisoryLockExclusive(ctx, sqlstore.LockClassGroups, groupsLockKey)
}
