package social

import (
	"context"
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// MarkReader reads one kind of mark. A mark is a yes or no that a member sets on a target: a like of a comment, a
// bookmark of a post, a block of another member, or a muted space. It checks no permission.
type MarkReader interface {
	// FindMarked returns the set of the targets that the member has marked. It ignores targets that do not exist. It
	// fails only if the database does.
	FindMarked(ctx context.Context, member domain.ID, targets []domain.ID) (map[domain.ID]bool, error)
}

// MarkRepository stores one kind of mark. For a like, the caller holds the comment's lock, and for a block, both
// members' locks. Its methods fail only if the database does.
type MarkRepository interface {
	MarkReader
	// Add marks a target, and reports whether the member had not marked it yet. The caller has checked that the
	// target exists.
	Add(ctx context.Context, member, target domain.ID, now time.Time) (added bool, err error)
	// Remove deletes a member's mark on a target, and reports whether there was one.
	Remove(ctx context.Context, member, target domain.ID) (removed bool, err error)
}
