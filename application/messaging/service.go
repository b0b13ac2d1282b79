// Package messaging has the use cases of private messages and blocking. Nobody
// but the two members can read a conversation, not even an admin.
package messaging

import (
	"context"
	"errors"

	"github.com/wenji-forum/wenji/application/guarding"
	"github.com/wenji-forum/wenji/application/reading"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/domain/social"
	"github.com/wenji-forum/wenji/ports"
)

// Service holds the use cases.
type Service struct {
	guard    *guarding.Service
	store    ports.Store
	renderer content.Renderer
	bell     social.Bell
	reading  *reading.Service
	site     ports.Site
	now      domain.Clock
}

// New returns the service.
func New(store ports.Store, guard *guarding.Service, renderer content.Renderer, bell social.Bell, reading *reading.Service, site ports.Site, now domain.Clock) *Service {
	return &Service{guard: guard, store: store, renderer: renderer, bell: bell, reading: reading, site: site, now: now}
}

// peer finds the other member.
func (s *Service) peer(ctx context.Context, by domain.Actor, name string) (domain.ID, error) {
	if err := by.RequireMember(); err != nil {
		return 0, err
	}
	user, err := s.store.Read().Users.Find(ctx, identity.ByName(name))
	if err == nil && by.Is(user.ID) {
		err = social.ErrOneself
	}
	return user.ID, err
}

func standing(ctx context.Context, db ports.Tx, member, peer domain.ID) (social.Standing, error) {
	mine, mineErr := db.Blocks.Of(ctx, member, []domain.ID{peer})
	theirs, err := db.Blocks.Of(ctx, peer, []domain.ID{member})
	return social.Standing{Blocking: mine[peer], Blocked: theirs[member]}, errors.Join(mineErr, err)
}

// Send sends a message. Sending the same words with the same formKey again returns the first.
func (s *Service) Send(ctx context.Context, by domain.Actor, to, body, formKey string) (domain.ID, error) {
	if err := s.guard.Admit(ctx, by, guarding.Message); err != nil {
		return 0, err
	}
	peer, err := s.peer(ctx, by, to)
	if err != nil {
		return 0, err
	}
	m := social.Message{SenderID: by.ID, RecipientID: peer, CreatedAt: s.now(), SubmitKey: content.SubmitKey(formKey, peer, body)}
	if m.Body, err = social.MessageField.Block(body); err != nil {
		return 0, err
	}
	words := s.site.Screening(s.renderer)
	if m.Body, m.BodyHTML, err = words.Markdown("body", m.Body, s.renderer.Comment); err != nil {
		return 0, err
	} else if err := words.Strict(); err != nil { // since no moderator may read a message
		return 0, err
	}
	defer s.bell.Ring(ctx, peer)
	err = s.store.Update(ctx, func(tx ports.Tx) error {
		if err := tx.Users.LockAll(ctx, by.ID, peer); err != nil {
			return err
		}
		between, err := standing(ctx, tx, by.ID, peer)
		if err := errors.Join(err, between.MaySend()); err != nil {
			return err
		}
		if stored, err := tx.Messages.Add(ctx, &m); err != nil || !stored {
			return err
		}
		if theirs, err := tx.Messages.Conversation(ctx, peer, by.ID); err != nil || theirs.Unread > 1 {
			return err
		}
		return tx.Outbox.Add(ctx, social.ConversationStirred{MessageID: m.ID})
	})
	return m.ID, err
}

// MarkRead marks all that a member has sent to the caller. With nothing unread, it writes nothing.
func (s *Service) MarkRead(ctx context.Context, by domain.Actor, name string) error {
	peer, err := s.peer(ctx, by, name)
	if err != nil {
		return err
	}
	if mine, err := s.store.Read().Messages.Conversation(ctx, by.ID, peer); err != nil || mine.Unread == 0 {
		return err
	}
	defer s.bell.Ring(ctx, by.ID)
	return s.store.Update(ctx, func(tx ports.Tx) error { return tx.Messages.MarkRead(ctx, by.ID, peer) })
}

// Block sets whether the caller refuses a member's messages, and notifications of their acts.
func (s *Service) Block(ctx context.Context, by domain.Actor, name string, on bool) error {
	peer, err := s.peer(ctx, by, name)
	if err != nil {
		return err
	}
	return s.store.Update(ctx, func(tx ports.Tx) error {
		if err := tx.Users.LockAll(ctx, by.ID); err != nil { // so that no message slips in after
			return err
		}
		_, err := tx.Blocks.Set(ctx, by.ID, peer, on, s.now())
		return err
	})
}
