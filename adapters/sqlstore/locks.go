package sqlstore

import (
	"context"
)

// LockClass is a kind of advisory lock. A class and a 32-bit key name one lock.
type LockClass int

// The classes are listed together so that no two modules use the same number.
const (
	// lockClassServices has one lock for each set of shared services that a running server uses.
	lockClassServices LockClass = 1
	// LockClassMember has one lock for each member's writes.
	LockClassMember LockClass = 2
	// LockClassTagNames has one lock, for the names of all tags.
	LockClassTagNames LockClass = 3
	// LockClassTagCreation has one lock, for the creation of all tags.
	LockClassTagCreation LockClass = 4
	// LockClassGroups has one lock, for all groups of members and their mappings.
	LockClassGroups LockClass = 5
)

// AdvisoryLockShared takes an advisory lock for reading, until the transaction ends.
func (s *Session) AdvisoryLockShared(ctx context.Context, class LockClass, key int64) error {
	return s.ExecLockStatement(ctx, "SELECT pg_advisory_xact_lock_shared(?, ?)", class, key)
}

// AdvisoryLockExclusive takes an advisory lock for writing, until the transaction ends.
func (s *Session) AdvisoryLockExclusive(ctx context.Context, class LockClass, key int64) error {
	return s.ExecLockStatement(ctx, "SELECT pg_advisory_xact_lock(?, ?)", class, key)
}

// LockTable keeps others from changing a table until the transaction ends.
func (s *Session) LockTable(ctx context.Context, table string) error {
	return s.ExecLockStatement(ctx, "LOCK TABLE "+table+" IN EXCLUSIVE MODE")
}

// ExecLockStatement runs a statement that only takes locks. It does nothing on SQLite, which has one writer at a time.
func (s *Session) ExecLockStatement(ctx context.Context, statement string, args ...any) error {
	if !s.store.dialect.hasConcurrentWriters() {
		return nil
	}
	return s.Exec(ctx, statement, args...)
}
