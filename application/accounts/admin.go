package accounts

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/ports"
)

// Added is an account that an admin has just made.
type Added struct {
	Name  string
	Token string
}

// Add makes accounts that have no password yet: all of them, or none.
func (s *Service) Add(ctx context.Context, by domain.Actor, names []string, role domain.Role, withTokens bool) ([]Added, error) {
	if err := by.RequireAdmin(); err != nil {
		return nil, err
	}
	added := make([]Added, len(names))
	err := s.store.Update(ctx, func(tx ports.Tx) error {
		for i, name := range names {
			user, err := identity.NewUser(name, role, s.now())
			if user.Trusted = true; err == nil {
				err = tx.Users.Add(ctx, &user)
			}
			var token Access
			if err == nil && withTokens {
				token, err = s.addToken(ctx, tx, user.ID, "wenji user add")
			}
			if err != nil {
				return fmt.Errorf("%q: %w", name, err)
			}
			added[i] = Added{Name: user.Name, Token: token.Token}
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	return added, nil
}

// SetRole gives a member another role.
func (s *Service) SetRole(ctx context.Context, by domain.Actor, name string, role domain.Role) error {
	user, err := s.managed(ctx, by, name)
	if err != nil {
		return err
	}
	return s.change(ctx, user.ID, func(tx ports.Tx, user identity.User) (identity.User, error) {
		user, err := user.WithRole(by, role)
		if err != nil {
			return user, err
		}
		return user, s.record(ctx, tx, by, ports.Appointed, user.ID, string(role))
	})
}

// managed finds a member on behalf of an admin.
func (s *Service) managed(ctx context.Context, by domain.Actor, name string) (identity.User, error) {
	if err := by.RequireAdmin(); err != nil {
		return identity.User{}, err
	}
	return s.store.Read().Users.Find(ctx, identity.ByName(name))
}

func (s *Service) record(ctx context.Context, tx ports.Tx, by domain.Actor, deed ports.Deed, member domain.ID, detail string) error {
	return tx.Docket.Record(ctx, ports.Act{ActorID: by.ID, Deed: deed, MemberID: member, Detail: detail, CreatedAt: s.now()})
}

// Inspect shows the staff a member's account. Only admins see how to reach them.
func (s *Service) Inspect(ctx context.Context, by domain.Actor, name string) (Account, error) {
	if err := by.RequireStaff(); err != nil {
		return Account{}, err
	}
	user, err := s.store.Read().Users.Find(ctx, identity.ByName(name))
	if by.Role != domain.Admin {
		user.Email, user.Phone = "", ""
	}
	return s.account(user), err
}

// Suspend keeps a member from taking part for some days or, with none, for good.
func (s *Service) Suspend(ctx context.Context, by domain.Actor, name string, days int, reason string) error {
	account, err := s.Inspect(ctx, by, name)
	if err != nil {
		return err
	}
	return s.change(ctx, account.ID, func(tx ports.Tx, user identity.User) (identity.User, error) {
		user, err := user.Suspend(by, days, reason, s.now())
		if err != nil {
			return user, err
		}
		detail := user.SuspendedFor
		if days > 0 {
			detail += " → " + user.SuspendedUntil.Format(time.DateOnly)
		}
		return user, s.record(ctx, tx, by, ports.Suspended, user.ID, detail)
	})
}

// Reinstate ends a suspension.
func (s *Service) Reinstate(ctx context.Context, by domain.Actor, name string) error {
	account, err := s.Inspect(ctx, by, name)
	if err != nil || account.SuspendedUntil.IsZero() {
		return err
	}
	return s.change(ctx, account.ID, func(tx ports.Tx, user identity.User) (identity.User, error) {
		user.Suspension = identity.Suspension{}
		return user, s.record(ctx, tx, by, ports.Reinstated, user.ID, "")
	})
}

// Blank takes the text and the picture off a spammer's profile, and records their purge.
func (s *Service) Blank(ctx context.Context, by domain.Actor, member domain.ID) error {
	return s.change(ctx, member, func(tx ports.Tx, user identity.User) (identity.User, error) {
		user.About, user.AboutHTML, user.Avatar = "", "", ""
		return user, cmp.Or(by.RequireStaff(), s.record(ctx, tx, by, ports.Purged, member, ""))
	})
}
