package content

import (
	"context"

	"github.com/wenji-forum/wenji/domain"
)

// QueryField is what a reader searches for.
var QueryField = domain.Field{Name: "q", Max: 300}

// Document is a post as the search engine sees it. One with no text takes the
// post out of the results.
type Document struct {
	ID      domain.ID
	TopicID domain.ID
	Version int64
	Title   string
	Body    string
}

// Document returns what searches should find of p.
func (p Post) Document(r Renderer) Document {
	doc := Document{ID: p.ID, TopicID: p.TopicID(), Version: p.Version}
	if p.Public() {
		doc.Title, doc.Body = p.Title, r.Plain(p.BodyHTML)
		for _, tag := range p.Tags {
			doc.Title += " " + tag
		}
	}
	return doc
}

// Index finds posts by their words. It holds only what SQL can rebuild, and it
// returns only ids, so a stale index cannot show removed text.
type Index interface {
	// Put stores documents. One older than the stored version is ignored, so
	// that late and repeated events are harmless.
	Put(ctx context.Context, docs ...Document) error
	// Search returns the ids of up to limit matching posts, best first. Any
	// text is a valid query.
	Search(ctx context.Context, query string, limit int) ([]Hit, error)
	// Claim makes the index belong to owner, emptying it if it was another's,
	// and returns the edition that it has since been filled to, or zero.
	Claim(ctx context.Context, owner string) (filled int64, err error)
	// MarkFilled records that every post of an edition has been put.
	MarkFilled(ctx context.Context, edition int64) error
}

// Hit is a post that matches a query.
type Hit struct {
	ID      domain.ID
	TopicID domain.ID
}
