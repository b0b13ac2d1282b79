package content

import (
	"context"
	"errors"
	"time"

	"github.com/wenji-forum/wenji/domain"
)

var (
	// ErrStaleFlag is returned for a decision about content that has changed, or has been dealt with, since the
	// moderator read it.
	ErrStaleFlag = domain.NewError(domain.Conflict, "stale_flag")
	// ErrNoEarlierRevision is returned for an attempt to reject an edit of a post whose earlier revisions are all
	// deleted.
	ErrNoEarlierRevision = domain.NewError(domain.Conflict, "no_earlier_text")
)

// ReportNoteField is the explanation that a member can add to a report.
var ReportNoteField = domain.TextField{Name: "note", Max: 500}

// FlagReason says why the staff should look at a post or comment.
type FlagReason string

// The reasons for which the site holds content. See [ReviewHoldPolicy].
const (
	FlagFilteredWord  FlagReason = "word"
	FlagTooManyLinks  FlagReason = "links"
	FlagNeedsApproval FlagReason = "approval"
	FlagRepeatedText  FlagReason = "repeated"
	FlagLargeGroup    FlagReason = "large_group"
	FlagManyReports   FlagReason = "reports"
)

// The reasons for which members report content.
const (
	FlagSpam    FlagReason = "spam"
	FlagAbuse   FlagReason = "abuse"
	FlagIllegal FlagReason = "illegal"
	FlagOther   FlagReason = "other"
)

// ReportReasons returns the reasons that a member can give for a report.
func ReportReasons() []FlagReason {
	return []FlagReason{FlagSpam, FlagAbuse, FlagIllegal, FlagOther}
}

// Ref identifies a post or a comment.
type Ref struct {
	// PostID is the post, or the post that the comment is under.
	PostID domain.ID
	// CommentID is zero for a post.
	CommentID domain.ID
}

// IsComment reports whether the reference identifies a comment.
func (r Ref) IsComment() bool {
	return r.CommentID != 0
}

// UploadReferrerForReports returns the referrer of the uploads that are named in reports about the post or comment.
func (r Ref) UploadReferrerForReports() UploadReferrer {
	return UploadReferrer{Kind: UploadInReport, ID: r.PostID, Part: int64(r.CommentID)}
}

// Flag asks the staff to look at a post or comment, which is the flag's subject.
type Flag struct {
	ID domain.ID
	Ref
	// ReporterID is zero if the site itself has held the subject.
	ReporterID domain.ID
	// IsEstablished means that the reporter was neither a newcomer nor the subject's author.
	IsEstablished bool
	Reason        FlagReason
	// Note is the reporter's explanation, or the filtered word.
	Note      string
	CreatedAt time.Time
}

// NewReport returns a member's flag. The caller must set its Ref. The actor needs the privilege
// [domain.PrivilegeReportContent]. It returns [domain.ErrInvalidChoice] for an unknown reason, and the errors of
// [ReportNoteField].
func NewReport(actor domain.Actor, reason FlagReason, note string, now time.Time) (Flag, error) {
	if err := actor.RequirePrivilege(domain.PrivilegeReportContent); err != nil {
		return Flag{}, err
	}
	note, err := ParseReportNote(reason, note)
	if err != nil {
		return Flag{}, err
	}
	return Flag{ReporterID: actor.ID, Reason: reason, Note: note, CreatedAt: now}, nil
}

// ParseReportNote checks the reason and the note of a report, and returns the note as it is to be stored. It returns
// [domain.ErrInvalidChoice] for an unknown reason, and the errors of [ReportNoteField].
func ParseReportNote(reason FlagReason, note string) (string, error) {
	reasonErr := domain.CheckOneOf("reason", reason, ReportReasons())
	note, noteErr := ReportNoteField.ParseLine(note)
	if err := errors.Join(reasonErr, noteErr); err != nil {
		return "", err
	}
	return note, nil
}

// AuthorizeReview checks that the actor may decide about flagged content. Only its moderators may. It returns
// [ErrStaleFlag] if the content has been removed.
func (s Status) AuthorizeReview(actor domain.Actor) error {
	if err := actor.RequireModeratorOf(s.SpaceID); err != nil {
		return err
	}
	if s.State == StateRemoved {
		return ErrStaleFlag
	}
	return nil
}

// FlagReader reads flags. Only the staff may see them.
type FlagReader interface {
	// GetIfLatest returns a flag if it exists and is the newest on its subject. Otherwise it returns [ErrStaleFlag].
	GetIfLatest(ctx context.Context, id domain.ID) (Flag, error)
}

// FlagRepository stores the flags that the staff have not dealt with. The caller has locked the subject's topic.
type FlagRepository interface {
	FlagReader
	// Add stores a flag. It replaces any flag from the same reporter on the same subject.
	Add(ctx context.Context, flag Flag) error
	// CountEstablishedReports counts the subject's flags that have IsEstablished set, and whose reporter is not
	// suspended.
	CountEstablishedReports(ctx context.Context, subject Ref, now time.Time) (int, error)
	// InvalidateOpenReviews gives the subject's newest flag, if it has any, a new ID. A decision that names the old ID
	// then fails with [ErrStaleFlag], so that no moderator approves a text that has changed since they read it.
	InvalidateOpenReviews(ctx context.Context, subject Ref) error
	// Resolve deletes all the subject's flags, and reports whether it had any.
	Resolve(ctx context.Context, subject Ref) (bool, error)
	// ResolveHold deletes the flag that the site added when it held the subject, and reports whether there was one.
	// Members' reports stay.
	ResolveHold(ctx context.Context, subject Ref) (bool, error)
}
