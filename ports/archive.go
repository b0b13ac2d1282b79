package ports

import (
	"context"
	"iter"
	"time"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

// Source is a site that content was imported from.
type Source struct {
	ID domain.ID
	// Birth and FirstTitle describe the site's first question. They recognise
	// an archive of the same site however it was packed or named.
	Birth      string
	FirstTitle string
	// URL is the site's address without a closing slash, or empty if unknown.
	URL string
	// Guessed says that URL was inferred, not given. It is not stored.
	Guessed bool
	// The posts with keys up to LastKey have the ids Shift + key.
	Shift   int64
	LastKey int64
}

// Same reports whether two archives are of one site. Either the title or the
// address may have been corrected in between.
func (s Source) Same(other Source) bool {
	return s.Birth == other.Birth && (s.FirstTitle == other.FirstTitle || s.URL != "" && s.URL == other.URL)
}

// PostID returns the id reserved for the post with this key, or zero if none was.
func (s Source) PostID(key int64) domain.ID {
	if key < 1 || key > s.LastKey {
		return 0
	}
	return domain.ID(s.Shift + key)
}

// Thing is a sort of record in an archive.
type Thing string

// The things that an archive holds.
const (
	Members    Thing = "members"
	Tags       Thing = "tags"
	Questions  Thing = "questions"
	Answers    Thing = "answers"
	Comments   Thing = "comments"
	Duplicates Thing = "duplicate links"
)

// Imports remembers what came from where.
type Imports interface {
	Sources(ctx context.Context) ([]Source, error)
	// Reserve stores a new source and sets its ID and Shift, so that no other
	// post will take its ids. On a site with no posts, Shift is zero.
	Reserve(ctx context.Context, s *Source) error
	// Extend raises a source's LastKey, unless another post or source has an id beyond its own.
	Extend(ctx context.Context, s *Source, lastKey int64) error
	// Finish counts an import as finished, and Finished returns that count.
	Finish(ctx context.Context) error
	Finished(ctx context.Context) (int64, error)
	SetURL(ctx context.Context, source domain.ID, url string) error
	// Locate returns the ids of those members, posts or comments of a source
	// that have been imported, by their keys. Questions and Answers both find any post.
	Locate(ctx context.Context, source domain.ID, thing Thing, keys []int64) (map[int64]domain.ID, error)
}

// Archive is another site's content, checked and in order. All its text is
// Markdown, and [domain.Storable]. Keys are ids on that site.
type Archive interface {
	// Source has no ID and no Shift.
	Source() Source
	// Size is how many records of a thing there are to read.
	Size(thing Thing) int
	// LeftOut counts the records that the archive has but will not yield, by reason.
	LeftOut() map[string]int
	Members(ctx context.Context) iter.Seq2[ArchivedMember, error]
	Tags(ctx context.Context) iter.Seq2[ArchivedTag, error]
	Posts(ctx context.Context, kind content.Kind) iter.Seq2[ArchivedPost, error]
	Comments(ctx context.Context) iter.Seq2[ArchivedComment, error]
	Duplicates(ctx context.Context) iter.Seq2[ArchivedDuplicate, error]
}

// ArchivedMember is a member of another site.
type ArchivedMember struct {
	Key        int64
	Name       string
	About      string
	Reputation int
	CreatedAt  time.Time
}

// ArchivedTag is a tag of another site.
type ArchivedTag struct {
	Name        string
	Description string
}

// ArchivedPost is a question or an answer from another site.
type ArchivedPost struct {
	Key, ParentKey int64
	AuthorKey      int64
	AuthorLabel    string
	Title, Body    string
	Tags           []string
	Score, Views   int
	Accepted       bool
	Licence        string
	CloseReason    content.CloseReason

	CreatedAt, ActiveAt, ClosedAt time.Time
}

// ArchivedComment is a comment from another site.
type ArchivedComment struct {
	Key, PostKey int64
	AuthorKey    int64
	AuthorLabel  string
	Body         string
	Score        int
	CreatedAt    time.Time
}

// ArchivedDuplicate says that one question repeats another.
type ArchivedDuplicate struct {
	Key, OriginalKey int64
}

// Progress hears how far a long job has come. A total of zero means unknown.
type Progress func(stage string, done, total int)
