package search

import (
	"context"
	"errors"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/content/terms"
	"github.com/wenji-forum/wenji/ports"
)

const indexBatch = 300

// OnPostPublished indexes a post.
func (s *Service) OnPostPublished(ctx context.Context, e content.PostPublished) error {
	return s.OnPostChanged(ctx, content.PostChanged(e))
}

// OnPostChanged makes the index agree with a post as it is now.
func (s *Service) OnPostChanged(ctx context.Context, e content.PostChanged) error {
	post, err := s.db.Posts.Get(ctx, e.PostID)
	if err != nil {
		return err
	}
	return s.index.Put(ctx, post.Document(s.renderer))
}

// Heal fills the index if it is new, half built, made by another analyser or
// from another database, or has missed an import. Posting and searching go on meanwhile.
func (s *Service) Heal(ctx context.Context, progress ports.Progress) error {
	filled, edition, err := s.editions(ctx)
	if err != nil || filled >= edition {
		return err
	}
	return s.fill(ctx, 0, edition, progress)
}

// TakeImport indexes the posts with ids above after, for an import that is about to finish.
func (s *Service) TakeImport(ctx context.Context, after domain.ID, progress ports.Progress) error {
	filled, edition, err := s.editions(ctx)
	if err != nil {
		return err
	}
	if filled < edition {
		after = 0
	}
	return s.fill(ctx, after, edition+1, progress)
}

// editions returns the index's and the database's. Imported posts come without
// events, so each import makes a new edition.
func (s *Service) editions(ctx context.Context) (filled, current int64, err error) {
	keys, keysErr := s.db.Census.Keys(ctx)
	imports, err := s.db.Imports.Finished(ctx)
	if err := errors.Join(keysErr, err); err != nil {
		return 0, 0, err
	}
	filled, err = s.index.Claim(ctx, keys.Key+"/"+terms.Version)
	return filled, 1 + imports, err
}

func (s *Service) fill(ctx context.Context, after domain.ID, edition int64, progress ports.Progress) error {
	for done := 0; ; {
		posts, err := s.db.Census.Posts(ctx, after, indexBatch)
		if err != nil {
			return err
		}
		if len(posts) == 0 {
			return s.index.MarkFilled(ctx, edition)
		}
		docs := make([]content.Document, len(posts))
		for i, post := range posts {
			docs[i] = post.Document(s.renderer)
		}
		if err := s.index.Put(ctx, docs...); err != nil {
			return err
		}
		after, done = posts[len(posts)-1].ID, done+len(posts)
		progress("indexing posts", done, 0)
	}
}
