package moderating

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
)

// ErrOneTag refuses a new name that is several, or is the old one.
var ErrOneTag = domain.NewError(domain.Invalid, "one_tag").In("tags")

// retagBatch is how many posts change in one transaction, so that other writers get their turn.
const retagBatch = 50

// RenameTag gives a tag another name and returns that. If a tag has it already, the two merge. The
// old name goes on leading to the new. Cut short, it can be asked for again.
func (s *Service) RenameTag(ctx context.Context, by domain.Actor, name, newName string) (string, error) {
	if err := by.RequireStaff(); err != nil {
		return "", err
	}
	from, err := s.store.Read().Tags.Get(ctx, content.TagName(name))
	if err != nil {
		return "", err
	}
	tags, err := content.ParseTags([]string{newName})
	if err := errors.Join(err, s.site.Regime().Filter.Name("tags", newName)); err != nil {
		return "", err
	}
	known, err := s.store.Read().Tags.Successors(ctx, tags)
	to := tags[0]
	if known[to] != from.Name { // or else it is going back to an old name
		to = tags.Replaced(known)[0]
	}
	if err != nil || len(tags) > 1 || to == from.Name {
		return "", cmp.Or(err, error(ErrOneTag))
	}
	if err := s.retag(ctx, by, from.Name, to); err != nil {
		return "", err
	}
	err = s.store.Update(ctx, func(tx ports.Tx) error {
		if err := tx.Tags.Merge(ctx, from, to); err != nil {
			return err
		}
		return tx.Docket.Record(ctx, ports.Act{ActorID: by.ID, Deed: ports.MergedTag, Detail: from.Name + " → " + to, CreatedAt: s.now()})
	})
	if err != nil {
		return "", err
	}
	return to, s.retag(ctx, by, from.Name, to) // those written meanwhile
}

func (s *Service) retag(ctx context.Context, by domain.Actor, from, to string) error {
	ids, err := s.store.Read().Tags.Carrying(ctx, from)
	for batch := range slices.Chunk(slices.Sorted(slices.Values(ids)), retagBatch) {
		err = errors.Join(err, s.store.Update(ctx, func(tx ports.Tx) error {
			for _, id := range batch {
				post, err := tx.Posts.Lock(ctx, id)
				if err == nil {
					err = tx.Posts.Save(ctx, post, post.Retagged(by, from, to, s.now()))
				}
				if err := errors.Join(err, tx.Outbox.Add(ctx, content.PostChanged{PostID: id})); err != nil {
					return err
				}
			}
			return nil
		}))
		if err != nil {
			break
		}
	}
	return err
}
