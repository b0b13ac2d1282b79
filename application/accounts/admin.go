package accounts

import (
	"context"
	"fmt"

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
			if err == nil {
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
	return s.change(ctx, user.ID, func(_ ports.Tx, user identity.User) (identity.User, error) {
		return user.WithRole(by, role)
	})
}

// managed finds a member on behalf of an admin.
func (s *Service) managed(ctx context.Context, by domain.Actor, name string) (identity.User, error) {
	if err := by.RequireAdmin(); err != nil {
		return identity.User{}, err
	}
	return s.store.Read().Users.Find(ctx, identity.ByName(name))
}
