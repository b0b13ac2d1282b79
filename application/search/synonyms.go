package search

import (
	"context"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
)

// thesaurus is the list of synonyms as it was last read.
type thesaurus struct {
	text   string
	parsed content.Synonyms
}

func (s *Service) synonyms(ctx context.Context) (content.Synonyms, error) {
	text, err := s.db.Corpus.Synonyms(ctx)
	if err != nil {
		return nil, err
	} else if known := s.thesaurus.Load(); known != nil && known.text == text {
		return known.parsed, nil
	}
	parsed, err := content.ParseSynonyms(text)
	s.thesaurus.Store(&thesaurus{text, parsed})
	return parsed, err
}

// Synonyms returns the list as it was written.
func (s *Service) Synonyms(ctx context.Context, by domain.Actor) (string, error) {
	if err := by.RequireAdmin(); err != nil {
		return "", err
	}
	return s.db.Corpus.Synonyms(ctx)
}

// SetSynonyms replaces the list. Only queries use it, so it holds at once, with no reindexing.
func (s *Service) SetSynonyms(ctx context.Context, by domain.Actor, text string) error {
	if err := by.RequireAdmin(); err != nil {
		return err
	} else if _, err := content.ParseSynonyms(text); err != nil {
		return err
	}
	return s.store.Update(ctx, func(tx ports.Tx) error { return tx.Corpus.SetSynonyms(ctx, text) })
}
