package contentsql

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

const (
	// flagColumns lists the columns of a flag, whose table must have the alias f.
	flagColumns = "f.id, f.post_id, f.comment_id, f.reporter_id, f.established, f.reason, f.note, f.created_at"
	selectFlags = "SELECT " + flagColumns + " FROM flags f "

	// fromSiblingFlags selects all the flags on the same post or comment as the flag f.
	fromSiblingFlags = "FROM flags WHERE post_id = f.post_id AND COALESCE(comment_id, 0) = COALESCE(f.comment_id, 0)"
)

type flagRow struct {
	ID            domain.ID          `bun:"id"`
	PostID        domain.ID          `bun:"post_id"`
	CommentID     domain.ID          `bun:"comment_id"`
	ReporterID    domain.ID          `bun:"reporter_id"`
	IsEstablished bool               `bun:"established"`
	Reason        content.FlagReason `bun:"reason"`
	Note          string             `bun:"note"`
	CreatedAt     time.Time          `bun:"created_at"`
}

func (r flagRow) toFlag() content.Flag {
	return content.Flag{
		ID:            r.ID,
		Ref:           content.Ref{PostID: r.PostID, CommentID: r.CommentID},
		ReporterID:    r.ReporterID,
		IsEstablished: r.IsEstablished,
		Reason:        r.Reason,
		Note:          r.Note,
		CreatedAt:     r.CreatedAt,
	}
}

// flagsOn returns the condition for the flags on a post or comment, with its arguments.
func flagsOn(subject content.Ref) (string, sqlstore.NamedArgs) {
	condition := "post_id = @post_id AND " + sqlstore.NullableIDCondition("comment_id", subject.CommentID)
	return condition, sqlstore.NamedArgs{"post_id": subject.PostID, "comment_id": subject.CommentID}
}

// FlagRepository stores the flags that wait for the staff.
type FlagRepository struct {
	DB *sqlstore.Session
}

var _ content.FlagRepository = FlagRepository{}

// Add implements [content.FlagRepository].
func (r FlagRepository) Add(ctx context.Context, flag content.Flag) error {
	condition, args := flagsOn(flag.Ref)
	condition += " AND " + sqlstore.NullableIDCondition("reporter_id", flag.ReporterID)
	args["reporter_id"] = flag.ReporterID
	if err := r.DB.Exec(ctx, "DELETE FROM flags WHERE "+condition, args); err != nil {
		return fmt.Errorf("delete the reporter's earlier flag: %w", err)
	}

	return r.DB.Insert(ctx, "flags", sqlstore.ColumnValues{
		"post_id":     flag.PostID,
		"comment_id":  sqlstore.NullIfZero(flag.CommentID),
		"reporter_id": sqlstore.NullIfZero(flag.ReporterID),
		"established": flag.IsEstablished,
		"reason":      flag.Reason,
		"note":        flag.Note,
		"created_at":  flag.CreatedAt,
	})
}

// CountEstablishedReports implements [content.FlagRepository].
func (r FlagRepository) CountEstablishedReports(ctx context.Context, subject content.Ref, now time.Time) (int, error) {
	condition, args := flagsOn(subject)
	args["now"] = now
	query := "SELECT COUNT(*) FROM flags WHERE established AND " + condition +
		" AND NOT EXISTS (SELECT 1 FROM users WHERE id = flags.reporter_id AND suspended_until > @now)"
	return sqlstore.Get[int](ctx, r.DB, query, args)
}

// InvalidateOpenReviews implements [content.FlagRepository].
func (r FlagRepository) InvalidateOpenReviews(ctx context.Context, subject content.Ref) error {
	condition, args := flagsOn(subject)
	query := selectFlags + "WHERE " + condition + " ORDER BY id DESC LIMIT 1"
	latest, err := sqlstore.GetAs(ctx, r.DB, flagRow.toFlag, query, args)
	if errors.Is(err, domain.ErrNotFound) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("load the latest flag: %w", err)
	}
	// Add deletes the reporter's flag and inserts it again, which gives it a new ID.
	return r.Add(ctx, latest)
}

// GetIfLatest implements [content.FlagReader].
func (r FlagRepository) GetIfLatest(ctx context.Context, id domain.ID) (content.Flag, error) {
	const query = selectFlags + "WHERE id = ? AND id = (SELECT MAX(id) " + fromSiblingFlags + ")"
	flag, err := sqlstore.GetAs(ctx, r.DB, flagRow.toFlag, query, id)
	if errors.Is(err, domain.ErrNotFound) {
		return content.Flag{}, content.ErrStaleFlag
	}
	if err != nil {
		return content.Flag{}, err
	}
	return flag, nil
}

// Resolve implements [content.FlagRepository].
func (r FlagRepository) Resolve(ctx context.Context, subject content.Ref) (bool, error) {
	if err := UploadRefRepository(r).Clear(ctx, subject.UploadReferrerForReports()); err != nil {
		return false, fmt.Errorf("clear upload references: %w", err)
	}
	condition, args := flagsOn(subject)
	return r.DB.ExecAndReportChange(ctx, "DELETE FROM flags WHERE "+condition, args)
}

// ResolveHold implements [content.FlagRepository].
func (r FlagRepository) ResolveHold(ctx context.Context, subject content.Ref) (bool, error) {
	condition, args := flagsOn(subject)
	// The flag of a hold comes from the site itself, so it has no reporter.
	return r.DB.ExecAndReportChange(ctx, "DELETE FROM flags WHERE "+condition+" AND reporter_id IS NULL", args)
}
