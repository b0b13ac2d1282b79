package content

import "github.com/wenji-forum/wenji/domain"

// PostPublished marks the one moment when a post first becomes public.
// Imported posts were published elsewhere and have no such moment.
type PostPublished struct {
	PostID domain.ID `json:"post_id"`
}

// EventName implements [domain.Event].
func (PostPublished) EventName() string { return "post.published" }

// PostChanged follows an edit, a removal or a restoration.
type PostChanged struct {
	PostID domain.ID `json:"post_id"`
}

// EventName implements [domain.Event].
func (PostChanged) EventName() string { return "post.changed" }
