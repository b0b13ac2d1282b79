package importing

import (
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
)

// claim finds the source from an earlier run, or else records it, and reserves its ids.
func (r *run) claim(ctx context.Context) error {
	var oldest []ports.ArchivedPost
	for question, err := range r.archive.Posts(ctx, content.Question) {
		if err != nil {
			return err
		}
		if oldest = append(oldest, question); len(oldest) == batchSize {
			break
		}
	}
	return r.store.Update(ctx, func(tx ports.Tx) error {
		sources, err := tx.Imports.Sources(ctx)
		if err != nil {
			return err
		}
		for _, known := range sources {
			shared, err := shares(ctx, tx, known.ID, oldest)
			if err != nil {
				return err
			}
			if shared || known.Same(r.Source) {
				return r.resume(ctx, tx, known)
			}
		}
		return tx.Imports.Reserve(ctx, &r.Source)
	})
}

// shares reports whether a source has given us any of these questions. That
// recognises a newer archive of a site whose first question has been deleted.
func shares(ctx context.Context, tx ports.Tx, source domain.ID, questions []ports.ArchivedPost) (bool, error) {
	keys := make([]int64, len(questions))
	for i, q := range questions {
		keys[i] = q.Key
	}
	ids, idsErr := tx.Imports.Locate(ctx, source, ports.Questions, keys)
	posts, err := tx.Lists.Heads(ctx, slices.Collect(maps.Values(ids)))
	return slices.ContainsFunc(questions, func(q ports.ArchivedPost) bool {
		ours := posts[ids[q.Key]]
		return ours.CreatedAt.Equal(q.CreatedAt) && ours.Title == line(q.Title)
	}), errors.Join(idsErr, err)
}

func (r *run) resume(ctx context.Context, tx ports.Tx, known ports.Source) error {
	if known.URL == "" || !r.Source.Guessed {
		known.URL = r.Source.URL
	}
	if err := tx.Imports.Extend(ctx, &known, r.Source.LastKey); err != nil {
		return err
	}
	r.Source = known
	return tx.Imports.SetURL(ctx, known.ID, known.URL)
}
