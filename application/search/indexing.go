package search

import (
	"context"
	"math"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/content/terms"
	"github.com/wenji-forum/wenji/ports"
)

const indexBatch = 300

// Sync makes the index agree with a post as it is now.
func (s *Service) Sync(ctx context.Context, id domain.ID) error {
	post, err := s.db.Posts.Get(ctx, id)
	if err != nil {
		return err
	}
	return s.index.Put(ctx, post.Document(s.renderer))
}

// Heal rebuilds the index if it is new, half built, made by another analyser
// or made from another database. Posting and searching go on meanwhile.
func (s *Service) Heal(ctx context.Context, progress ports.Progress) error {
	return s.CatchUp(ctx, math.MaxInt64, progress)
}

// CatchUp heals the index, and indexes the posts with ids above after, which
// came without events.
func (s *Service) CatchUp(ctx context.Context, after domain.ID, progress ports.Progress) error {
	key, err := s.db.Census.Key(ctx)
	if err != nil {
		return err
	}
	filled, err := s.index.Claim(ctx, key+"/"+terms.Version)
	if err != nil {
		return err
	}
	if !filled {
		after = 0
	}
	for done := 0; ; {
		posts, err := s.db.Census.Posts(ctx, after, indexBatch)
		if err != nil {
			return err
		}
		if len(posts) == 0 {
			return s.index.MarkFilled(ctx)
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
