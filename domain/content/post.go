// Package content holds the rules for what members write: questions, articles, answers, comments, tags, revisions
// and uploads.
//
// Its types are values. A method that changes one returns a changed copy, and the use case passes both the old and
// the new value to the repository.
package content

import (
	"context"
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// PostKind says whether a post is a question, an article or an answer.
type PostKind string

// The kinds of post. All three take their IDs from one sequence.
const (
	Question PostKind = "question"
	Article  PostKind = "article"
	Answer   PostKind = "answer"
)

// Post is a question, an article or an answer.
type Post struct {
	ID   domain.ID
	Kind PostKind
	// ParentID is an answer's question. It is zero for a topic.
	ParentID domain.ID
	Status
	PostText
	RevisionInfo
	// Version grows whenever the text, the state or the score changes. A topic's version also grows with each change to
	// an answer or a comment in its thread. The search index uses it to tell which of two copies is newer.
	Version int64

	// Score includes BaseScore, which is the score that an imported post had on its source site.
	Score     int
	BaseScore int
	// Views includes BaseViews, which are the views that an imported post had on its source site.
	Views     int
	BaseViews int
	// AnswerCount counts a question's published answers.
	AnswerCount int
	// CommentCount counts the published comments. The comment repository maintains it.
	CommentCount int

	// AcceptedID is a question's accepted answer, or zero.
	AcceptedID domain.ID
	// Accepted is set on the accepted answer. It stays set while that answer is held or removed.
	Accepted    bool
	ClosedAt    time.Time
	CloseReason CloseReason
	PinnedAt    time.Time
	// Locked means that the staff have locked the topic's thread. It is not a database lock.
	Locked bool

	CreatedAt time.Time
	// ActiveAt is when the post, or one of its published answers, was last written or edited.
	ActiveAt time.Time
	// IdempotencyKey, if set, is unique among one author's posts. See the function [DeriveIdempotencyKey].
	IdempotencyKey string
	domain.ImportOrigin
	// Licence names the licence of an imported post.
	Licence string
}

// NewPost returns a published post with its first revision. For an answer, use [Post.NewAnswer].
func NewPost(kind PostKind, author domain.ID, text PostText, now time.Time) Post {
	return Post{
		Kind:         kind,
		Status:       Status{AuthorID: author, State: StatePublished},
		PostText:     text,
		RevisionInfo: RevisionInfo{Revision: 1, EditorID: author, EditedAt: now},
		Version:      1,
		CreatedAt:    now,
		ActiveAt:     now,
	}
}

// TopicID returns the question or article on whose page the post appears.
func (p Post) TopicID() domain.ID {
	if p.ParentID != 0 {
		return p.ParentID
	}
	return p.ID
}

// Ref returns the reference by which flags and the audit log identify the post.
func (p Post) Ref() Ref {
	return Ref{PostID: p.ID}
}

// WithScore returns the post with a new score.
func (p Post) WithScore(score int) Post {
	p.Score = score
	p.Version++
	return p
}

// PostReader reads posts in any state. Its callers check who may see them.
type PostReader interface {
	// Get returns a post, or [domain.ErrNotFound].
	Get(ctx context.Context, id domain.ID) (Post, error)
	// GetMany returns the posts by ID. It leaves out those that do not exist.
	GetMany(ctx context.Context, ids []domain.ID) (map[domain.ID]Post, error)
	// TopicID returns a post's [Post.TopicID], which never changes, or [domain.ErrNotFound].
	TopicID(ctx context.Context, id domain.ID) (domain.ID, error)
	// HasUsefulAnswer reports whether a question has a published answer, not by the asker, that is accepted or has
	// a score above zero.
	HasUsefulAnswer(ctx context.Context, question Post) (bool, error)
	// LastAnswerTime returns the latest ActiveAt of a question's published answers, or zero if it has none.
	LastAnswerTime(ctx context.Context, question domain.ID) (time.Time, error)
}

// PostLocker reads and locks posts.
type PostLocker interface {
	PostReader
	// Lock returns a post, or [domain.ErrNotFound], and keeps others from changing it until the transaction ends.
	// The caller must lock a question before its answers, as [LockPostUnchecked] does.
	Lock(ctx context.Context, id domain.ID) (Post, error)
}

// PostRepository stores posts.
type PostRepository interface {
	PostLocker
	// Add stores a post, and sets its ID unless it has one. If the author has used the post's IdempotencyKey before,
	// Add sets the earlier post's ID and returns [ErrDuplicateSubmission].
	Add(ctx context.Context, post *Post) error
	// Save replaces a post that the caller has locked. before is the post as it was loaded. If the revision number has
	// changed, it keeps the old text as a revision. It also updates the lists and counts of the tags, the spaces and
	// the site. If a topic's space has changed, it moves all the thread's answers and comments too.
	Save(ctx context.Context, before, after Post) error
}
