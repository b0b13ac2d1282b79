package porttest

import (
	"time"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/ports"
)

func uniqueUsers(s site) {
	ann := identity.User{Name: "Ann", Email: "ann@example.com", Phone: "+8613800138000", PasswordHash: "secret", Role: domain.Admin, CreatedAt: epoch}
	s.False(must(s.db.Census.HasAdmin(s.ctx)))
	s.update(func(tx ports.Tx) error { return tx.Users.Add(s.ctx, &ann) })
	s.True(must(s.db.Census.HasAdmin(s.ctx)))
	for _, login := range []identity.Login{identity.ByName("ＡＮＮ"), {Email: ann.Email}, {Phone: ann.Phone}} {
		s.Equal(ann, must(s.db.Users.Find(s.ctx, login)))
	}
	s.Empty(must(s.db.Users.Bylines(s.ctx, []domain.ID{ann.ID}))[ann.ID].PasswordHash)

	// Two accounts with no address and no number do not clash.
	bob, _ := s.user("bob"), s.user("cy")
	_, err := s.db.Users.Find(s.ctx, identity.Login{})
	s.ErrorIs(err, domain.ErrNotFound)
	for want, clash := range map[error]identity.User{
		identity.ErrNameTaken:  {Name: "ａnn"},
		identity.ErrEmailTaken: {Name: "dee", Email: ann.Email},
		identity.ErrPhoneTaken: {Name: "dee", Phone: ann.Phone},
	} {
		clash.CreatedAt = epoch
		s.ErrorIs(s.store.Update(s.ctx, func(tx ports.Tx) error { return tx.Users.Add(s.ctx, &clash) }), want)
		clash.ID = bob.ID
		s.ErrorIs(s.store.Update(s.ctx, func(tx ports.Tx) error { return tx.Users.Save(s.ctx, clash) }), want)
	}
	s.Equal(3, must(s.db.Census.Totals(s.ctx)).Users)
}

func tickets(s site) {
	ann, bob := s.user("ann").ID, s.user("bob").ID
	issue := func(user domain.ID, purpose identity.Purpose, now time.Time) identity.Ticket {
		ticket, _ := identity.Issue(purpose, user, now, time.Hour)
		s.update(func(tx ports.Tx) error { return tx.Tickets.Add(s.ctx, &ticket) })
		return ticket
	}
	revoke := func(user, id domain.ID) error {
		return s.store.Update(s.ctx, func(tx ports.Tx) error { return tx.Tickets.Revoke(s.ctx, user, id) })
	}
	issue(ann, identity.Session, epoch.Add(-time.Hour))
	first, second := issue(ann, identity.Session, epoch), issue(ann, identity.Session, epoch)
	token, bobs := issue(ann, identity.APIToken, epoch), issue(bob, identity.Session, epoch)
	s.Equal([]identity.Ticket{second, first}, must(s.db.Tickets.Of(s.ctx, ann, identity.Session)), "the expired one is cleared")

	s.update(func(tx ports.Tx) error { return tx.Tickets.RevokeAll(s.ctx, ann, first.ID, identity.Session) })
	s.Equal([]identity.Ticket{first}, must(s.db.Tickets.Of(s.ctx, ann, identity.Session)))
	s.Equal(token, must(s.db.Tickets.Find(s.ctx, token.Hash)))

	s.ErrorIs(revoke(ann, bobs.ID), domain.ErrNotFound)
	s.NoError(revoke(bob, bobs.ID))
	s.ErrorIs(revoke(bob, bobs.ID), domain.ErrNotFound)
}
