package apptest

import (
	"fmt"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// Member adds an account with an API token, and returns the actor that this token authenticates.
func (a *App) Member(name string, role domain.Role) domain.Actor {
	added := Must(a.Accounts.CreateAccountsWithAPITokensAsSystem(a.Ctx, []string{name}, role, domain.ScopeAdmin))
	const noIPAddress = ""
	return Must(a.Auth.Authenticate(a.Ctx, identity.PurposeAPI, added[0].Token, noIPAddress)).Actor
}

// VerifyEmail marks a member's e-mail address as verified.
func (a *App) VerifyEmail(member domain.Actor) {
	a.T.Helper()
	err := a.Stores.IdentityStore().Update(a.Ctx, func(repos identityapp.Repos) error {
		user, err := repos.Users.Lock(a.Ctx, member.ID)
		if err != nil {
			return fmt.Errorf("lock account: %w", err)
		}
		user.EmailVerified = true
		return repos.Users.Save(a.Ctx, user)
	})
	a.NoError(err)
}

// Buyers adds n members, who are named buyer0, buyer1 and so on. Each has a different IP address.
func (a *App) Buyers(n int) []domain.Actor {
	a.T.Helper()
	buyers := make([]domain.Actor, n)
	err := a.Stores.IdentityStore().Update(a.Ctx, func(repos identityapp.Repos) error {
		for i := range buyers {
			user := Must(identity.NewUser(buyerName(i), domain.RoleMember, a.Now()))
			if err := repos.Users.Add(a.Ctx, &user); err != nil {
				return fmt.Errorf("add account: %w", err)
			}
			buyers[i] = domain.Actor{ID: user.ID, Role: domain.RoleMember, Address: buyerAddress(i)}
		}
		return nil
	})
	a.NoError(err)
	return buyers
}

func buyerName(index int) string {
	return fmt.Sprint("buyer", index)
}

func buyerAddress(index int) string {
	const hostsPerNetwork = 250
	return fmt.Sprintf("10.0.%d.%d", index/hostsPerNetwork, index%hostsPerNetwork)
}
