package content

import (
	"slices"
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// ErrEditConflict refuses an edit of a text that somebody else has changed since.
var ErrEditConflict = domain.NewError(domain.Conflict, "edit_conflict")

// NoteField is an editor's summary of an edit.
var NoteField = domain.Field{Name: "note", Max: 200}

// Edition says who wrote one revision of a post, and when.
type Edition struct {
	Revision int // counts from 1
	EditorID domain.ID
	EditedAt time.Time
	EditNote string
}

// Revision is a post's text at one time.
type Revision struct {
	Edition
	Title string
	Tags  Tags
	Body  string
}

// Current returns p's latest revision.
func (p Post) Current() Revision {
	return Revision{Edition: p.Edition, Title: p.Title, Tags: p.Tags, Body: p.Body}
}

// MayEdit says whether by may change p's text, which some have earned for all public posts.
func (p Post) MayEdit(by domain.Actor) error {
	if p.Public() && by.May(domain.EditPosts) {
		return nil
	}
	return p.MayChange(by)
}

// Retagged returns p with one tag in place of another. That is an edit, but no activity.
func (p Post) Retagged(by domain.Actor, from, to string, now time.Time) Post {
	if !slices.Contains(p.Tags, from) {
		return p
	}
	p.Tags = p.Tags.Replaced(map[string]string{from: to})
	p.Edition = Edition{Revision: p.Revision + 1, EditorID: by.ID, EditedAt: now, EditNote: from + " → " + to}
	p.Version++
	return p
}

// Blanked returns a topic without its words.
func (p Post) Blanked(now time.Time) Post {
	p.Text, p.Edition = Text{Title: "…", Tags: p.Tags}, Edition{Revision: p.Revision + 1, EditorID: p.AuthorID, EditedAt: now}
	p.Version++
	return p
}

// Edit replaces p's text. The editor started from revision base; if that is no
// longer the latest, saving would silently undo somebody's work. An edit that
// changes nothing, such as the second of a double click, makes no revision.
func (p Post) Edit(by domain.Actor, base int, text Text, note string, now time.Time) (Post, error) {
	if err := p.MayEdit(by); err != nil {
		return Post{}, err
	}
	note, err := NoteField.Line(note)
	if err != nil {
		return Post{}, err
	}
	if text.Title == p.Title && text.Body == p.Body && slices.Equal(text.Tags, p.Tags) {
		return p, nil
	}
	if base != p.Revision {
		return Post{}, ErrEditConflict
	}
	p.Text, p.ActiveAt = text, now
	p.Edition = Edition{Revision: p.Revision + 1, EditorID: by.ID, EditedAt: now, EditNote: note}
	p.Version++
	return p, nil
}
