// Package following has the use cases of following members, topics and tags,
// and of reading the feed that comes of it.
package following

import (
	"context"
	"errors"

	"github.com/wenji-forum/wenji/application/guarding"
	"github.com/wenji-forum/wenji/application/reading"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/domain/ranking"
	"github.com/wenji-forum/wenji/domain/social"
	"github.com/wenji-forum/wenji/ports"
)

// Service holds the use cases.
type Service struct {
	guard   *guarding.Service
	store   ports.Store
	db      ports.Tx
	boards  ranking.Boards
	reading *reading.Service
	push    Push
	now     domain.Clock
}

// New returns the service.
func New(store ports.Store, guard *guarding.Service, boards ranking.Boards, reading *reading.Service, push Push, now domain.Clock) *Service {
	return &Service{guard: guard, store: store, db: store.Read(), boards: boards, reading: reading, push: push, now: now}
}

// FollowMember sets whether the caller follows a member.
func (s *Service) FollowMember(ctx context.Context, by domain.Actor, name string, on bool) error {
	return s.set(ctx, by, social.Member, on, func() (domain.ID, error) {
		user, err := s.db.Users.Find(ctx, identity.ByName(name))
		return user.ID, err
	})
}

// FollowTopic sets whether the caller follows the question or article that a post is in.
func (s *Service) FollowTopic(ctx context.Context, by domain.Actor, id domain.ID, on bool) error {
	return s.set(ctx, by, social.Topic, on, func() (domain.ID, error) {
		post, err := content.Find(ctx, s.db.Posts, by, id)
		if !on && errors.Is(err, domain.ErrNotFound) {
			return id, nil // what has been deleted can still be unfollowed
		}
		return post.Topic.ID, err
	})
}

// FollowTag sets whether the caller follows a tag.
func (s *Service) FollowTag(ctx context.Context, by domain.Actor, name string, on bool) error {
	return s.set(ctx, by, social.Tag, on, func() (domain.ID, error) {
		tag, err := s.db.Tags.Get(ctx, content.TagName(name))
		return tag.ID, err
	})
}

func (s *Service) set(ctx context.Context, by domain.Actor, subject social.Subject, on bool, find func() (domain.ID, error)) error {
	if err := s.guard.Admit(ctx, by, guarding.Follow); err != nil {
		return err
	}
	target, err := find()
	if err != nil {
		return err
	}
	return s.put(ctx, by.ID, subject, target, on)
}

// Sever ends all follows by and of a member. Its caller has decided that they may go.
func (s *Service) Sever(ctx context.Context, member domain.ID) error {
	lists := []func() (ports.List[social.Follow], error){
		func() (ports.List[social.Follow], error) {
			return s.db.Feeds.Followers(ctx, member, ports.First(ports.MaxLimit))
		},
	}
	for _, subject := range []social.Subject{social.Member, social.Topic, social.Tag} {
		lists = append(lists, func() (ports.List[social.Follow], error) {
			return s.db.Feeds.Following(ctx, member, subject, ports.First(ports.MaxLimit))
		})
	}
	for len(lists) > 0 {
		list, err := lists[0]()
		for _, f := range list.Items {
			err = errors.Join(err, s.put(ctx, f.UserID, f.Subject, f.TargetID, false))
		}
		if err != nil {
			return err
		} else if list.Next == nil {
			lists = lists[1:]
		}
	}
	return nil
}

func (s *Service) put(ctx context.Context, member domain.ID, subject social.Subject, target domain.ID, on bool) error {
	sides := []domain.ID{member}
	if subject == social.Member {
		sides = append(sides, target)
	}
	return s.store.Update(ctx, func(tx ports.Tx) error {
		if err := tx.Users.LockAll(ctx, sides...); err != nil {
			return err
		}
		follow, err := tx.Follows.Find(ctx, member, subject, target)
		switch absent := errors.Is(err, domain.ErrNotFound); {
		case absent && on:
			err = add(ctx, tx, social.Follow{UserID: member, Subject: subject, TargetID: target, CreatedAt: s.now()})
		case absent:
			return nil
		case err != nil || on:
			return err
		default:
			err = tx.Follows.Remove(ctx, follow)
		}
		if err != nil || subject != social.Member {
			return err
		}
		return tx.Outbox.Add(ctx, social.MemberFollowed{FollowerID: member, MemberID: target})
	})
}

func add(ctx context.Context, tx ports.Tx, follow social.Follow) error {
	circle, err := tx.Follows.Circle(ctx, follow.UserID)
	if err := errors.Join(err, circle.Admit(follow)); err != nil {
		return err
	}
	return tx.Follows.Add(ctx, &follow)
}
