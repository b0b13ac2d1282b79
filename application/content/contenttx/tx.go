package contenttx

import (
	"context"
	"fmt"

	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/application/content/uploadrefs"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

// Tx is one member's transaction. The posts and comments that are passed to its methods must be locked.
type Tx struct {
	contentapp.Repos
	// Actor is the member who makes the change, with the role and privileges that they have in this transaction.
	Actor domain.Actor

	now domain.Clock
}

// ActorIn returns the actor as they act in a space: see [content.ActorInSpace].
func (tx Tx) ActorIn(space domain.ID) domain.Actor {
	return content.ActorInSpace(tx.Actor, space, tx.Settings.AccessPolicy().Spaces)
}

// CheckCanPostIn returns the errors of [domain.SpacePolicy.CheckCanPost] for the actor.
func (tx Tx) CheckCanPostIn(space domain.ID) error {
	return tx.Settings.AccessPolicy().Spaces.CheckCanPost(tx.Actor, space)
}

// RecordAudit adds an entry to the audit log. It sets the entry's actor and time.
func (tx Tx) RecordAudit(ctx context.Context, entry domain.AuditEntry) error {
	entry.ActorID = tx.Actor.ID
	entry.CreatedAt = tx.now()
	if err := tx.AuditLog.Record(ctx, entry); err != nil {
		return fmt.Errorf("write audit log: %w", err)
	}
	return nil
}

// RecordContentAudit records in the audit log an action on an author's post or comment.
func (tx Tx) RecordContentAudit(
	ctx context.Context, action domain.AuditAction, subject content.Ref, author domain.ID,
) error {
	return tx.RecordAudit(ctx, domain.AuditEntry{
		Action:    action,
		PostID:    subject.PostID,
		CommentID: subject.CommentID,
		MemberID:  author,
	})
}

// FlagEditIfNeeded updates the review queue for an edit of a post or comment, and returns the status that the edited
// content must have. An edit by the staff is never held.
func (tx Tx) FlagEditIfNeeded(
	ctx context.Context, subject content.Ref, status content.Status, hold content.ReviewHold,
) (content.Status, error) {
	if status.IsModeratedBy(tx.Actor) {
		return status, nil
	}
	if !hold.IsRequired() {
		// A new flag ID keeps a moderator from approving the edited text without having read it.
		if err := tx.Flags.InvalidateOpenReviews(ctx, subject); err != nil {
			return content.Status{}, fmt.Errorf("renew flag: %w", err)
		}
		return status, nil
	}
	if err := tx.flagHeld(ctx, subject, hold); err != nil {
		return content.Status{}, err
	}
	return status.WithHoldForReview(), nil
}

// flagHeld puts held content in the review queue.
func (tx Tx) flagHeld(ctx context.Context, subject content.Ref, hold content.ReviewHold) error {
	if err := tx.Flags.Add(ctx, hold.NewFlag(subject, tx.now())); err != nil {
		return fmt.Errorf("add flag: %w", err)
	}
	return nil
}

// RecordReviewOutcome records the event that tells an author of the actor's decision about their held content. It does
// nothing if the actor is the author.
func (tx Tx) RecordReviewOutcome(
	ctx context.Context, subject content.Ref, author domain.ID, outcome content.ReviewOutcome,
) error {
	if author == 0 || tx.Actor.Is(author) {
		return nil
	}
	return tx.RecordEvent(ctx, content.HoldReviewed{
		AuthorID:  author,
		PostID:    subject.PostID,
		CommentID: subject.CommentID,
		Outcome:   outcome,
		At:        tx.now(),
	})
}

// UploadRefRecorder returns the recorder of this transaction's references to uploads.
func (tx Tx) UploadRefRecorder() uploadrefs.Recorder {
	return uploadrefs.Recorder{Repos: tx.Repos}
}

// RecordEvent adds an event to the outbox.
func (tx Tx) RecordEvent(ctx context.Context, event domain.Event) error {
	if err := tx.Events.Add(ctx, event); err != nil {
		return fmt.Errorf("record event %s: %w", event.EventName(), err)
	}
	return nil
}

// recordMentionChanges records an event if an edit of a post or comment has added or dropped mentions.
func (tx Tx) recordMentionChanges(ctx context.Context, subject content.Ref, oldHTML, newHTML string) error {
	names := content.ChangedMentions(oldHTML, newHTML)
	groups := content.AddedGroupMentions(oldHTML, newHTML)
	if len(names) == 0 && len(groups) == 0 {
		return nil
	}
	return tx.RecordEvent(ctx, content.MentionsEdited{
		EditorID:  tx.Actor.ID,
		PostID:    subject.PostID,
		CommentID: subject.CommentID,
		Names:     names,
		GroupIDs:  groups,
	})
}
