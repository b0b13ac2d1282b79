package content

import "github.com/wenji-forum/wenji/domain"

// PostPublished is recorded once for a post, when it is first published. It is not recorded for imported posts,
// which were first published on another site.
type PostPublished struct {
	PostID domain.ID `json:"post_id"`
}

// EventName implements [domain.Event].
func (PostPublished) EventName() string { return "post.published" }

// PostChanged is recorded when a post is edited, removed, restored or moved.
type PostChanged struct {
	PostID domain.ID `json:"post_id"`
}

// EventName implements [domain.Event].
func (PostChanged) EventName() string { return "post.changed" }

// ThreadChanged is recorded when a post that has answers or comments is hidden or shown again, when a question is
// closed or reopened, and when a merge of accounts changes the thread's authors.
type ThreadChanged struct {
	TopicID domain.ID `json:"topic_id"`
}

// EventName implements [domain.Event].
func (ThreadChanged) EventName() string { return "thread.changed" }

// AnswerAcceptanceChanged is recorded when an answer is accepted, and when its acceptance is withdrawn.
type AnswerAcceptanceChanged struct {
	AnswerID domain.ID `json:"answer_id"`
}

// EventName implements [domain.Event].
func (AnswerAcceptanceChanged) EventName() string { return "acceptance.changed" }

// CommentPublished is recorded once for a comment, when it is first published.
type CommentPublished struct {
	PostID    domain.ID `json:"post_id"`
	CommentID domain.ID `json:"comment_id"`
}

// EventName implements [domain.Event].
func (CommentPublished) EventName() string { return "comment.published" }

// CommentChanged is recorded when a comment that has been published is edited, removed or restored.
type CommentChanged struct {
	PostID    domain.ID `json:"post_id"`
	CommentID domain.ID `json:"comment_id"`
}

// EventName implements [domain.Event].
func (CommentChanged) EventName() string { return "comment.changed" }

// MentionsEdited is recorded when an edit adds or drops mentions. CommentID is zero if the post itself was edited.
// Names lists both the added and the dropped names of members. GroupIDs lists only the added groups.
type MentionsEdited struct {
	EditorID  domain.ID   `json:"editor_id"`
	PostID    domain.ID   `json:"post_id"`
	CommentID domain.ID   `json:"comment_id"`
	Names     []string    `json:"names"`
	GroupIDs  []domain.ID `json:"group_ids,omitempty"`
}

// EventName implements [domain.Event].
func (MentionsEdited) EventName() string { return "mentions.edited" }

// TagRenamed is recorded when a tag is renamed or merged. The tag's posts may still have the old name.
type TagRenamed struct {
	EditorID domain.ID `json:"editor_id"`
	OldName  string    `json:"old_name"`
	// AfterPostID is the last post that has been given the new name. The renaming continues after it.
	AfterPostID domain.ID `json:"after_post_id,omitempty"`
}

// EventName implements [domain.Event].
func (TagRenamed) EventName() string { return "tag.renamed" }

// PostTagRenamed is recorded when a post gets the new name of a tag. Nothing else about the post has changed.
type PostTagRenamed struct {
	PostID domain.ID `json:"post_id"`
}

// EventName implements [domain.Event].
func (PostTagRenamed) EventName() string { return "post.retagged" }
