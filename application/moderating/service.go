// Package moderating has the use cases by which members report content, and the staff arrange topics and tags.
package moderating

import (
	"context"
	"errors"

	"github.com/wenji-forum/wenji/application/guarding"
	"github.com/wenji-forum/wenji/application/reading"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
)

// Service holds the use cases.
type Service struct {
	store   ports.Store
	guard   *guarding.Service
	reading *reading.Service
	site    ports.Site
	now     domain.Clock
}

// New returns the service.
func New(store ports.Store, guard *guarding.Service, reading *reading.Service, site ports.Site, now domain.Clock) *Service {
	return &Service{store: store, guard: guard, reading: reading, site: site, now: now}
}

// Close stops a question from taking answers. A duplicate names its original.
func (s *Service) Close(ctx context.Context, by domain.Actor, id domain.ID, reason content.CloseReason, originalID domain.ID) error {
	return s.arrange(ctx, by, id, ports.Act{Deed: ports.Closed, Detail: string(reason)}, func(tx ports.Tx, by domain.Actor, p content.Post) (content.Post, error) {
		original, err := tx.Posts.Get(ctx, originalID)
		if err != nil && !errors.Is(err, domain.ErrNotFound) {
			return p, err
		}
		if p, err = p.Close(by, reason, original, s.now()); err == nil {
			err = tx.Posts.Unmark(ctx, id)
		}
		if err == nil && reason == content.Duplicate {
			_, err = tx.Posts.MarkDuplicate(ctx, id, originalID)
		}
		return p, err
	})
}

// Reopen undoes Close.
func (s *Service) Reopen(ctx context.Context, by domain.Actor, id domain.ID) error {
	return s.arrange(ctx, by, id, ports.Act{Deed: ports.Reopened}, func(tx ports.Tx, by domain.Actor, p content.Post) (content.Post, error) {
		p, err := p.Reopen(by)
		return p, errors.Join(err, tx.Posts.Unmark(ctx, id))
	})
}

// Pin sets whether a topic stands above its list.
func (s *Service) Pin(ctx context.Context, by domain.Actor, id domain.ID, on bool) error {
	return s.arrange(ctx, by, id, either(on, ports.Pinned, ports.Unpinned), func(_ ports.Tx, by domain.Actor, p content.Post) (content.Post, error) {
		return p.Pin(by, on, s.now())
	})
}

// Lock sets whether only the staff can change anything on a topic's page.
func (s *Service) Lock(ctx context.Context, by domain.Actor, id domain.ID, on bool) error {
	return s.arrange(ctx, by, id, either(on, ports.Locked, ports.Unlocked), func(_ ports.Tx, by domain.Actor, p content.Post) (content.Post, error) {
		return p.Lock(by, on)
	})
}

func either(on bool, set, unset ports.Deed) ports.Act {
	if on {
		return ports.Act{Deed: set}
	}
	return ports.Act{Deed: unset}
}

func (s *Service) arrange(ctx context.Context, by domain.Actor, id domain.ID, act ports.Act, rule func(ports.Tx, domain.Actor, content.Post) (content.Post, error)) error {
	if err := s.guard.Admit(ctx, by, guarding.Vote); err != nil {
		return err
	}
	by, err := s.store.Read().Empower(ctx, s.site, by)
	if err != nil {
		return err
	}
	return s.store.Update(ctx, func(tx ports.Tx) error {
		before, err := content.Hold(ctx, tx.Posts, by, id)
		if err != nil {
			return err
		}
		after, err := rule(tx, by, before.Post)
		if err != nil {
			return err
		}
		if err := tx.Posts.Save(ctx, before.Post, after); err != nil {
			return err
		}
		act.ActorID, act.PostID, act.MemberID, act.CreatedAt = by.ID, id, after.AuthorID, s.now()
		return tx.Docket.Record(ctx, act)
	})
}
