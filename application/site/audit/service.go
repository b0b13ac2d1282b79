// Package audit shows the audit log to the staff. Each module writes its own entries, in the transaction of the action.
package audit

import (
	"context"
	"fmt"
	"time"

	"github.com/wenji-forum/wenji/application/content/queries"
	siteapp "github.com/wenji-forum/wenji/application/site"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/ports"
)

// Service reads the audit log.
type Service struct {
	store   siteapp.Store
	queries ContentQueries
}

// New returns the service.
func New(store siteapp.Store, queries ContentQueries) *Service {
	return &Service{store: store, queries: queries}
}

// LogEntry is the view of one entry of the audit log.
type LogEntry struct {
	ID        domain.ID          `json:"id"`
	Actor     *queries.Author    `json:"actor,omitempty" doc:"The member who acted. It is left out for an action from the command line."`
	Action    domain.AuditAction `json:"act"`
	Member    *queries.Author    `json:"member,omitempty" doc:"The member whose account or content was affected."`
	PostID    domain.ID          `json:"post_id,omitempty"`
	CommentID domain.ID          `json:"comment_id,omitempty"`
	Title     string             `json:"title,omitempty" doc:"The title of the question or article that the post or comment belongs to."`
	Detail    string             `json:"detail"`
	At        time.Time          `json:"at"`
}

// ListEntries lists what the staff have done, newest first. Only the staff may call it: it returns the errors of
// [domain.Actor.RequireStaff].
func (s *Service) ListEntries(
	ctx context.Context, viewer domain.Actor, page ports.Page,
) (ports.List[LogEntry], error) {
	if err := viewer.RequireStaff(); err != nil {
		return ports.List[LogEntry]{}, err
	}
	audience, err := s.queries.AudienceOf(viewer)
	if err != nil {
		return ports.List[LogEntry]{}, err
	}
	entries, err := s.store.Read.AuditLog.ListEntries(ctx, audience, page)
	if err != nil {
		return ports.List[LogEntry]{}, fmt.Errorf("list audit entries: %w", err)
	}

	var memberIDs, postIDs []domain.ID
	for _, entry := range entries.Items {
		memberIDs = append(memberIDs, entry.ActorID, entry.MemberID)
		if entry.PostID != 0 {
			postIDs = append(postIDs, entry.PostID)
		}
	}
	references, err := s.queries.LoadMembersAndPosts(ctx, viewer, memberIDs, nil)
	if err != nil {
		return ports.List[LogEntry]{}, fmt.Errorf("load members: %w", err)
	}
	posts, err := s.queries.LoadPostsInAnyState(ctx, viewer, postIDs)
	if err != nil {
		return ports.List[LogEntry]{}, fmt.Errorf("load posts: %w", err)
	}

	return ports.MapList(entries, func(entry domain.AuditEntry) LogEntry {
		return LogEntry{
			ID:        entry.ID,
			Actor:     findMember(references, entry.ActorID),
			Action:    entry.Action,
			Member:    findMember(references, entry.MemberID),
			PostID:    entry.PostID,
			CommentID: entry.CommentID,
			Title:     posts[entry.PostID].Title,
			Detail:    entry.Detail,
			At:        entry.CreatedAt,
		}
	}), nil
}

// findMember returns nil if there is no member with the id.
func findMember(references queries.MembersAndPostsByID, id domain.ID) *queries.Author {
	member, ok := references.Members[id]
	if !ok {
		return nil
	}
	return &member
}
