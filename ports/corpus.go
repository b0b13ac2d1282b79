package ports

import (
	"context"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

// Stamp is a topic's version.
type Stamp struct {
	ID      domain.ID
	Version int64
}

// Corpus is what the search index is made from.
type Corpus interface {
	// Stamps lists up to limit topics in any state, from after on in id order. It
	// leaves out those that have no post with an id above since.
	Stamps(ctx context.Context, since, after domain.ID, limit int) ([]Stamp, error)
	// Answers returns the topics' published answers, oldest first.
	Answers(ctx context.Context, topics []domain.ID) ([]content.Post, error)
	// Adopt records which engine the events go to. A change counts as an import, since that engine has missed some.
	Adopt(ctx context.Context, engine string) error
	// Synonyms returns the list as an admin wrote it.
	Synonyms(ctx context.Context) (string, error)
	SetSynonyms(ctx context.Context, text string) error
}
