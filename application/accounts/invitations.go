package accounts

import (
	"cmp"
	"context"
	"errors"
	"time"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/ports"
)

// Invitation lets one person sign up.
type Invitation struct {
	ID        domain.ID `json:"id,omitempty"`
	Email     string    `json:"email,omitempty" doc:"Where it is mailed to."`
	Note      string    `json:"note,omitempty" doc:"Whom a link is for."`
	URL       string    `json:"url,omitempty" doc:"Shown only when it is made, and not if it is mailed."`
	ExpiresAt time.Time `json:"expires_at"`
}

// Invite has an invitation mailed to an address or, given none, returns a link to hand over, which is listed with the note.
func (s *Service) Invite(ctx context.Context, by domain.Actor, email, note string) (Invitation, error) {
	note, err := identity.NoteField.Line(note)
	if err := cmp.Or(by.RequireAdmin(), err); err != nil {
		return Invitation{}, err
	}
	ticket, secret := identity.Issue(identity.Invitation, 0, s.now(), identity.InvitationLife)
	made := Invitation{Email: email, ExpiresAt: ticket.ExpiresAt}
	if email != "" {
		if err := s.request(ctx, by, identity.LinkWanted{Purpose: identity.Invitation, Email: email}); err != nil {
			return Invitation{}, err
		}
	}
	err = s.store.Update(ctx, func(tx ports.Tx) (err error) {
		if email == "" {
			ticket.Label, made.Note = note, note
			err = tx.Tickets.Add(ctx, &ticket)
			made.ID, made.URL = ticket.ID, s.site.URL("/register?token="+secret)
		}
		return errors.Join(err, s.record(ctx, tx, by, ports.Invited, 0, ""))
	})
	return made, err
}

// Invitations lists those that can still be used, newest first.
func (s *Service) Invitations(ctx context.Context, by domain.Actor) ([]Invitation, error) {
	if err := by.RequireAdmin(); err != nil {
		return nil, err
	}
	tickets, err := s.store.Read().Tickets.Of(ctx, 0, identity.Invitation)
	live := []Invitation{}
	for _, t := range tickets {
		if t.Good(identity.Invitation, s.now()) {
			live = append(live, Invitation{ID: t.ID, Email: t.Email, Note: t.Note(), ExpiresAt: t.ExpiresAt})
		}
	}
	return live, err
}

// Uninvite ends one.
func (s *Service) Uninvite(ctx context.Context, by domain.Actor, id domain.ID) error {
	if err := by.RequireAdmin(); err != nil {
		return err
	}
	return s.store.Update(ctx, func(tx ports.Tx) error { return tx.Tickets.Revoke(ctx, 0, id) })
}
