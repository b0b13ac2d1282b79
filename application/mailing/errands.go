package mailing

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/ports"
)

// OnLinkWanted makes a link and mails it. Whoever asks to sign up with a member's address is sent that member's reset link.
func (s *Service) OnLinkWanted(ctx context.Context, e identity.LinkWanted) error {
	owner, err := s.store.Read().Users.Find(ctx, identity.Login{Email: e.Email})
	if err != nil && !errors.Is(err, domain.ErrNotFound) {
		return err
	}
	var ticket identity.Ticket
	var secret, page string
	switch {
	case e.Purpose == identity.AddressLink && (owner.ID == 0 || owner.ID == e.UserID):
		ticket, secret = identity.Issue(e.Purpose, e.UserID, s.now(), identity.LinkLife)
		page = "/settings/address"
	case e.Purpose == identity.Invitation && owner.ID == 0:
		ticket, secret = identity.Issue(e.Purpose, 0, s.now(), identity.InvitationLife)
		page, ticket.Label = "/register", e.Label
	case e.Purpose != identity.AddressLink && owner.ID != 0:
		ticket, secret = identity.Issue(identity.ResetLink, owner.ID, s.now(), identity.ResetLife)
		page = "/password"
	default:
		return nil
	}
	ticket.Email = e.Email
	if err := s.store.Update(ctx, func(tx ports.Tx) error { return tx.Tickets.Add(ctx, &ticket) }); err != nil {
		return err
	}
	err = s.run(ctx, string(ticket.Purpose), fmt.Sprint("link.", ticket.ID), e.Email, cmp.Or(owner.Language, e.Language), page+"?token="+secret)
	if err != nil { // the next try makes another
		ctx = context.WithoutCancel(ctx)
		return errors.Join(err, s.store.Update(ctx, func(tx ports.Tx) error { return tx.Tickets.Revoke(ctx, ticket.UserID, ticket.ID) }))
	}
	return nil
}

// OnAddressReplaced lets a member whose account has been taken over find out.
func (s *Service) OnAddressReplaced(ctx context.Context, e identity.AddressReplaced) error {
	user, err := s.store.Read().Users.Get(ctx, e.UserID)
	if err != nil {
		return err
	}
	return s.run(ctx, "replaced", "replaced."+identity.HashSecret(e.Email + " " + user.Email)[:16], e.Email, user.Language, "/")
}

func (s *Service) run(ctx context.Context, errand, id, to, language, path string) error {
	keys, err := s.store.Read().Census.Keys(ctx)
	if err != nil {
		return err
	}
	site := s.site.Current()
	letter, mail := Letter{Errand: errand, Language: cmp.Or(language, site.Language)}, ports.Mail{ID: id + "." + keys.Key, To: to}
	letter.Title, letter.URL = site.Name, site.URL(path)
	mail.Subject, mail.Text = s.compose(letter)
	if err := s.mailer.Send(ctx, mail); !errors.Is(err, ports.ErrUndeliverable) {
		return err
	}
	return nil
}
