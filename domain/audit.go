package domain

import "time"

// AuditAction is a kind of action that the audit log records. Each module declares its own. The values are stored,
// so they never change.
type AuditAction string

// AuditEntry is one line of the audit log.
type AuditEntry struct {
	ID ID
	// ActorID is zero for an action that came from the command line.
	ActorID ID
	Action  AuditAction
	// PostID and CommentID say which content the action was about, if any.
	PostID    ID
	CommentID ID
	// MemberID is the member whom the action was done to, or whose content it was about.
	MemberID ID
	// SpaceID and TagID say which space or tag the Detail names, if any. Only those who may see it see the entry.
	SpaceID   ID
	TagID     ID
	Detail    string
	CreatedAt time.Time
}
