// Package parting has the use cases that take in all of one member's doings: export, erasure,
// and the purge of a spammer. The last two work in small steps, and can be asked for again if cut short.
package parting

import (
	"context"
	"errors"

	"github.com/wenji-forum/wenji/application/accounts"
	"github.com/wenji-forum/wenji/application/following"
	"github.com/wenji-forum/wenji/application/guarding"
	"github.com/wenji-forum/wenji/application/reactions"
	"github.com/wenji-forum/wenji/application/uploads"
	"github.com/wenji-forum/wenji/application/writing"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/ports"
)

// Service holds the use cases. It only directs other areas, so wire fills its fields.
type Service struct {
	Store     ports.Store
	Guard     *guarding.Service
	Accounts  *accounts.Service
	Writing   *writing.Service
	Reactions *reactions.Service
	Following *following.Service
	Uploads   *uploads.Service
}

// Export returns all that is stored about the caller, by part.
func (s *Service) Export(ctx context.Context, by domain.Actor) (map[string][]map[string]any, error) {
	if err := by.RequireAccount(); err != nil {
		return nil, err
	} else if err := s.Guard.Spend(ctx, by, guarding.Export); err != nil {
		return nil, err
	}
	return s.Store.Read().Dossiers.Export(ctx, by.ID)
}

// Erase gives up the caller's account. Their public posts and comments stay, under no name, unless they go too.
func (s *Service) Erase(ctx context.Context, by domain.Actor, password string, withPosts bool) error {
	if err := s.Guard.Writable(by); err != nil { // or erasure would shed a suspension
		return err
	}
	user, err := s.Accounts.Confirm(ctx, by, password)
	if err == nil {
		_, err = user.Erase()
	}
	if err != nil {
		return err
	}
	ctx = context.WithoutCancel(ctx)
	if withPosts {
		err = errors.Join(s.takeDown(ctx, unhindered(by.ID), by.ID, s.Writing.Disown), s.Uploads.Drop(ctx, by.ID, ""))
	} else if user.Avatar != "" {
		err = s.Uploads.Drop(ctx, by.ID, user.Avatar)
	}
	if err := errors.Join(err, s.isolate(ctx, by.ID)); err != nil {
		return err
	}
	if err := s.Store.Update(ctx, func(tx ports.Tx) error { return tx.Dossiers.DropTexts(ctx, by.ID, withPosts) }); err != nil {
		return err
	}
	return s.Accounts.Erase(ctx, by)
}

// Purge suspends a member for good, removes all that they wrote, and takes back their votes.
// The points go with the posts, which can be restored one by one; messages and uploads cannot.
func (s *Service) Purge(ctx context.Context, by domain.Actor, name, reason string) error {
	if err := s.Accounts.Suspend(ctx, by, name, 0, reason); err != nil {
		return err
	}
	ctx = context.WithoutCancel(ctx)
	spammer, err := s.Accounts.Inspect(ctx, by, name)
	if err != nil {
		return err
	}
	traces, err := s.Store.Read().Dossiers.Traces(ctx, spammer.ID)
	as := unhindered(spammer.ID)
	return errors.Join(err,
		each(traces.Votes, func(id domain.ID) error { return s.Reactions.Annul(ctx, by, spammer.ID, id) }),
		each(traces.Likes, func(id domain.ID) error { _, err := s.Reactions.Like(ctx, as, id, false); return err }),
		each(traces.Accepted, func(id domain.ID) error { return s.Writing.Accept(ctx, as, id, false) }),
		each(traces.Edited, func(id domain.ID) error { return s.Writing.Revert(ctx, by, id, spammer.ID) }),
		s.takeDown(ctx, by, spammer.ID, s.Writing.Remove), s.isolate(ctx, spammer.ID), s.Uploads.Drop(ctx, spammer.ID, ""), s.Accounts.Blank(ctx, by, spammer.ID))
}

// unhindered is a member as they undo their own doings, past any lock, limit or suspension.
func unhindered(member domain.ID) domain.Actor { return domain.Actor{ID: member, Role: domain.Admin} }

func (s *Service) takeDown(ctx context.Context, by domain.Actor, member domain.ID, remove func(context.Context, domain.Actor, domain.ID) error) error {
	traces, err := s.Store.Read().Dossiers.Traces(ctx, member)
	return errors.Join(err,
		each(traces.Comments, func(id domain.ID) error { return s.Writing.RemoveComment(ctx, by, id) }),
		each(traces.Posts, func(id domain.ID) error { return remove(ctx, by, id) }))
}

func (s *Service) isolate(ctx context.Context, member domain.ID) error {
	return errors.Join(s.Following.Sever(ctx, member), s.Store.Update(ctx, func(tx ports.Tx) error { return tx.Dossiers.DropSent(ctx, member) }))
}

func each(ids []domain.ID, do func(domain.ID) error) error {
	for _, id := range ids {
		if err := do(id); err != nil {
			return err
		}
	}
	return nil
}
