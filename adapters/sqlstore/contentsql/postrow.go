package contentsql

import (
	"database/sql/driver"
	"encoding/json"
	"fmt"
	"maps"
	"time"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

// The columns of the post with the alias p.
const (
	// postSummaryColumns leave out the body and its HTML, which a list does not show.
	postSummaryColumns = `p.id, p.kind, p.parent_id, p.author_id, p.author_label, p.state, p.removed_by, p.removed_at,
		p.needs_review, p.never_published, p.report_state, p.space_id,
		p.version, p.score, p.base_score, p.views, p.base_views,
		p.answer_count, p.comment_count, p.accepted_id, p.accepted, p.closed_at, p.close_reason, p.pinned_at, p.locked,
		p.created_at, p.active_at, p.submit_key, p.source_id, p.source_key, p.licence,
		p.revision, p.editor_id, p.edited_at, p.edit_note, p.title, p.tags, p.excerpt`
	postColumns = postSummaryColumns + ", p.body, p.body_html"

	selectPosts = "SELECT " + postColumns + " FROM posts p "
)

// storedTags is a post's tags in their column: a JSON array of names, which is never null.
type storedTags []string

// Value implements [driver.Valuer].
func (t storedTags) Value() (driver.Value, error) {
	if len(t) == 0 {
		return "[]", nil
	}
	encoded, err := json.Marshal([]string(t))
	if err != nil {
		return nil, fmt.Errorf("encode tags: %w", err)
	}
	return string(encoded), nil
}

// Scan implements [sql.Scanner].
func (t *storedTags) Scan(column any) error {
	switch text := column.(type) {
	case string:
		return json.Unmarshal([]byte(text), (*[]string)(t))
	case []byte:
		return json.Unmarshal(text, (*[]string)(t))
	default:
		return fmt.Errorf("tags are stored as %T, not as text", column)
	}
}

// statusRow has the columns that posts and comments share.
type statusRow struct {
	AuthorID       domain.ID           `bun:"author_id"`
	AuthorLabel    string              `bun:"author_label"`
	State          content.State       `bun:"state"`
	RemovedBy      domain.ID           `bun:"removed_by"`
	RemovedAt      time.Time           `bun:"removed_at"`
	NeedsReview    bool                `bun:"needs_review"`
	NeverPublished bool                `bun:"never_published"`
	ReportState    content.ReportState `bun:"report_state"`
	SpaceID        domain.ID           `bun:"space_id"`
}

func (r statusRow) toStatus() content.Status {
	return content.Status{
		AuthorID:       r.AuthorID,
		AuthorLabel:    r.AuthorLabel,
		State:          r.State,
		RemovedBy:      r.RemovedBy,
		RemovedAt:      r.RemovedAt,
		NeedsReview:    r.NeedsReview,
		NeverPublished: r.NeverPublished,
		ReportState:    r.ReportState,
		SpaceID:        r.SpaceID,
	}
}

// revisionInfoRow has the columns that posts and revisions share.
type revisionInfoRow struct {
	Revision int       `bun:"revision"`
	EditorID domain.ID `bun:"editor_id"`
	EditedAt time.Time `bun:"edited_at"`
	EditNote string    `bun:"edit_note"`
}

func (r revisionInfoRow) toRevisionInfo() content.RevisionInfo {
	return content.RevisionInfo{Revision: r.Revision, EditorID: r.EditorID, EditedAt: r.EditedAt, EditNote: r.EditNote}
}

type postRow struct {
	statusRow
	revisionInfoRow
	ID             domain.ID           `bun:"id"`
	Kind           content.PostKind    `bun:"kind"`
	ParentID       domain.ID           `bun:"parent_id"`
	Version        int64               `bun:"version"`
	Score          int                 `bun:"score"`
	BaseScore      int                 `bun:"base_score"`
	Views          int                 `bun:"views"`
	BaseViews      int                 `bun:"base_views"`
	AnswerCount    int                 `bun:"answer_count"`
	CommentCount   int                 `bun:"comment_count"`
	AcceptedID     domain.ID           `bun:"accepted_id"`
	Accepted       bool                `bun:"accepted"`
	ClosedAt       time.Time           `bun:"closed_at"`
	CloseReason    content.CloseReason `bun:"close_reason"`
	PinnedAt       time.Time           `bun:"pinned_at"`
	Locked         bool                `bun:"locked"`
	CreatedAt      time.Time           `bun:"created_at"`
	ActiveAt       time.Time           `bun:"active_at"`
	IdempotencyKey string              `bun:"submit_key"`
	SourceID       domain.ID           `bun:"source_id"`
	SourceKey      int64               `bun:"source_key"`
	Licence        string              `bun:"licence"`
	Title          string              `bun:"title"`
	Tags           storedTags          `bun:"tags"`
	Excerpt        string              `bun:"excerpt"`
	Body           string              `bun:"body"`
	BodyHTML       string              `bun:"body_html"`
}

func (r postRow) toPost() content.Post {
	return content.Post{
		ID:       r.ID,
		Kind:     r.Kind,
		ParentID: r.ParentID,
		Status:   r.toStatus(),
		PostText: content.PostText{
			Title:    r.Title,
			Tags:     content.Tags(r.Tags),
			Body:     r.Body,
			BodyHTML: r.BodyHTML,
			Excerpt:  r.Excerpt,
		},
		RevisionInfo:   r.toRevisionInfo(),
		Version:        r.Version,
		Score:          r.Score,
		BaseScore:      r.BaseScore,
		Views:          r.Views,
		BaseViews:      r.BaseViews,
		AnswerCount:    r.AnswerCount,
		CommentCount:   r.CommentCount,
		AcceptedID:     r.AcceptedID,
		Accepted:       r.Accepted,
		ClosedAt:       r.ClosedAt,
		CloseReason:    r.CloseReason,
		PinnedAt:       r.PinnedAt,
		Locked:         r.Locked,
		CreatedAt:      r.CreatedAt,
		ActiveAt:       r.ActiveAt,
		IdempotencyKey: r.IdempotencyKey,
		ImportOrigin:   domain.ImportOrigin{SourceID: r.SourceID, SourceKey: r.SourceKey},
		Licence:        r.Licence,
	}
}

func postByID(row postRow) (domain.ID, content.Post) {
	return row.ID, row.toPost()
}

// newPostValues returns all the columns of a post that is being added.
func newPostValues(post content.Post) sqlstore.ColumnValues {
	values := sqlstore.ColumnValues{
		"kind":         post.Kind,
		"parent_id":    sqlstore.NullIfZero(post.ParentID),
		"author_id":    sqlstore.NullIfZero(post.AuthorID),
		"author_label": post.AuthorLabel,
		"base_score":   post.BaseScore,
		"base_views":   post.BaseViews,
		"submit_key":   sqlstore.NullIfZero(post.IdempotencyKey),
		"source_id":    sqlstore.NullIfZero(post.SourceID),
		"source_key":   post.SourceKey,
		"licence":      post.Licence,

		"renderer_version": content.RendererVersion,
	}
	maps.Copy(values, postStateValues(post))
	maps.Copy(values, postTextValues(post))
	if post.ID != 0 { // An imported post has its id already.
		values["id"] = post.ID
	}
	return values
}

// changedPostValues returns only the columns that differ, because writing a column rewrites every index that has it.
func changedPostValues(before, after content.Post) sqlstore.ColumnValues {
	old := postStateValues(before)
	values := postStateValues(after)
	maps.DeleteFunc(values, func(column string, value any) bool { return value == old[column] })
	values["version"] = after.Version // An update needs at least one column.
	if after.Revision != before.Revision {
		maps.Copy(values, postTextValues(after))
	}
	return values
}

// postStateValues returns the columns that change without an edit.
func postStateValues(post content.Post) sqlstore.ColumnValues {
	return sqlstore.ColumnValues{
		"state":           post.State,
		"removed_by":      sqlstore.NullIfZero(post.RemovedBy),
		"removed_at":      sqlstore.NullIfZero(post.RemovedAt),
		"needs_review":    post.NeedsReview,
		"never_published": post.NeverPublished,
		"report_state":    post.ReportState,
		"space_id":        post.SpaceID,
		"version":         post.Version,
		"score":           post.Score,
		"views":           post.Views,
		"answer_count":    post.AnswerCount,
		"accepted_id":     sqlstore.NullIfZero(post.AcceptedID),
		"accepted":        post.Accepted,
		"answer_rank":     post.AnswerSortKey(),
		"pinned_at":       sqlstore.NullIfZero(post.PinnedAt),
		"locked":          post.Locked,
		"closed_at":       sqlstore.NullIfZero(post.ClosedAt),
		"close_reason":    post.CloseReason,
		"created_at":      post.CreatedAt,
		"active_at":       post.ActiveAt,
	}
}

// postTextValues returns the columns that an edit changes.
func postTextValues(post content.Post) sqlstore.ColumnValues {
	values := revisionValues(post)
	values["excerpt"] = post.Excerpt
	values["body_html"] = post.BodyHTML
	return values
}

// revisionValues returns the columns that a post's history keeps.
func revisionValues(post content.Post) sqlstore.ColumnValues {
	return sqlstore.ColumnValues{
		"revision":  post.Revision,
		"editor_id": sqlstore.NullIfZero(post.EditorID),
		"edited_at": post.EditedAt,
		"edit_note": post.EditNote,
		"title":     post.Title,
		"tags":      storedTags(post.Tags),
		"body":      post.Body,
	}
}
