package porttest

import (
	"strconv"
	"time"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// addAdmin adds an account that has a name, an e-mail address and a phone number.
func (s *storeSuite) addAdmin() identity.User {
	admin := identity.User{
		Name:         "Ann",
		Email:        "ann@example.com",
		Phone:        "+8613800138000",
		PasswordHash: "secret",
		Role:         domain.RoleAdmin,
		CreatedAt:    epoch,
	}
	commit(s, s.stores.Identity, func(repos identityapp.Repos) error { return repos.Users.Add(s.ctx, &admin) })
	return admin
}

func (s *storeSuite) testFindUser() {
	users := s.stores.Identity.Read.Users
	admins := s.stores.Identity.Read.Admins
	s.False(must(admins.HasAdmin(s.ctx)))
	ann := s.addAdmin()
	s.True(must(admins.HasAdmin(s.ctx)))

	byWideName := identity.LoginIdentifierFromName("ＡＮＮ")
	for _, login := range []identity.LoginIdentifier{byWideName, {Email: ann.Email}, {Phone: ann.Phone}} {
		s.Equal(ann, must(users.Find(s.ctx, login)))
	}
	summary := must(users.GetSummaries(s.ctx, []domain.ID{ann.ID}))[ann.ID]
	s.Equal(ann.Name, summary.Name)
	s.Empty(summary.PasswordHash)

	s.addMember("bob")
	_, err := users.Find(s.ctx, identity.LoginIdentifier{})
	s.ErrorIs(err, domain.ErrNotFound, "an empty login must not find an account that has no address")
}

func (s *storeSuite) testUniqueLogins() {
	ann := s.addAdmin()
	bob := s.addMember("bob")
	s.addMember("cy") // Two accounts with no address and no number do not conflict.

	conflicts := map[error]identity.User{
		identity.ErrNameTaken:  {Name: "ａnn", CreatedAt: epoch},
		identity.ErrEmailTaken: {Name: "dee", Email: ann.Email, CreatedAt: epoch},
		identity.ErrPhoneTaken: {Name: "dee", Phone: ann.Phone, CreatedAt: epoch},
	}
	for want, user := range conflicts {
		add := func(repos identityapp.Repos) error { return repos.Users.Add(s.ctx, &user) }
		s.ErrorIs(s.stores.Identity.Update(s.ctx, add), want)

		user.ID = bob.ID
		save := func(repos identityapp.Repos) error { return repos.Users.Save(s.ctx, user) }
		s.ErrorIs(s.stores.Identity.Update(s.ctx, save), want)
	}
	s.Equal(3, s.totals().Users)
}

// addToken adds a token that lasts for an hour.
func (s *storeSuite) addToken(user domain.ID, purpose identity.TokenPurpose, now time.Time) identity.Token {
	token, _ := identity.NewToken(purpose, user, now, time.Hour) // The secret is not stored.
	commit(s, s.stores.Identity, func(repos identityapp.Repos) error { return repos.Tokens.Add(s.ctx, &token) })
	return token
}

func (s *storeSuite) sessionsOf(user domain.ID) []identity.Token {
	return must(s.stores.Identity.Read.Tokens.List(s.ctx, user, identity.PurposeSession))
}

func (s *storeSuite) testExpiredTokens() {
	ann := s.addMember("ann").ID
	s.addToken(ann, identity.PurposeSession, epoch.Add(-time.Hour)) // This token has expired at the epoch.
	first := s.addToken(ann, identity.PurposeSession, epoch)
	second := s.addToken(ann, identity.PurposeSession, epoch)
	s.Equal([]identity.Token{second, first}, s.sessionsOf(ann))
}

func (s *storeSuite) testRevokeAllTokens() {
	ann := s.addMember("ann").ID
	bob := s.addMember("bob").ID
	kept := s.addToken(ann, identity.PurposeSession, epoch)
	s.addToken(ann, identity.PurposeSession, epoch)
	apiToken := s.addToken(ann, identity.PurposeAPI, epoch)
	bobsSession := s.addToken(bob, identity.PurposeSession, epoch)

	commit(s, s.stores.Identity, func(repos identityapp.Repos) error {
		return repos.Tokens.RevokeAllExcept(s.ctx, ann, kept.ID, identity.PurposeSession)
	})

	s.Equal([]identity.Token{kept}, s.sessionsOf(ann))
	s.Equal([]identity.Token{bobsSession}, s.sessionsOf(bob))
	s.Equal(apiToken, must(s.stores.Identity.Read.Tokens.FindByHash(s.ctx, apiToken.Hash)))

	commit(s, s.stores.Identity, func(repos identityapp.Repos) error {
		return repos.Tokens.RevokeAll(s.ctx, ann, identity.PurposeSession)
	})

	s.Empty(s.sessionsOf(ann))
	s.Equal([]identity.Token{bobsSession}, s.sessionsOf(bob))
	s.Equal(apiToken, must(s.stores.Identity.Read.Tokens.FindByHash(s.ctx, apiToken.Hash)))
}

func (s *storeSuite) testRevokeToken() {
	ann := s.addMember("ann").ID
	bob := s.addMember("bob").ID
	token := s.addToken(bob, identity.PurposeSession, epoch)
	revokeAs := func(user domain.ID) error {
		return s.stores.Identity.Update(s.ctx, func(repos identityapp.Repos) error {
			return repos.Tokens.Revoke(s.ctx, user, token.ID)
		})
	}
	s.ErrorIs(revokeAs(ann), domain.ErrNotFound)
	s.NoError(revokeAs(bob))
	s.ErrorIs(revokeAs(bob), domain.ErrNotFound)
}

func (s *storeSuite) addLinkedAccount(member domain.ID, provider, subject string) identity.LinkedAccount {
	account := identity.LinkedAccount{UserID: member, Provider: provider, Subject: subject}
	commit(s, s.stores.Identity, func(repos identityapp.Repos) error {
		return repos.LinkedAccounts.Add(s.ctx, account)
	})
	return account
}

func (s *storeSuite) testRemoveLinkedAccounts() {
	accounts := s.stores.Identity.Read.LinkedAccounts
	ann := s.addMember("ann").ID
	bob := s.addMember("bob").ID
	s.addLinkedAccount(ann, "first", "ann")
	annsSecond := s.addLinkedAccount(ann, "second", "ann")
	bobsFirst := s.addLinkedAccount(bob, "first", "bob")

	commit(s, s.stores.Identity, func(repos identityapp.Repos) error {
		return repos.LinkedAccounts.Remove(s.ctx, ann, "first")
	})
	s.Equal([]identity.LinkedAccount{annsSecond}, must(accounts.List(s.ctx, ann)))

	commit(s, s.stores.Identity, func(repos identityapp.Repos) error {
		return repos.LinkedAccounts.Remove(s.ctx, ann, annsSecond.Provider)
	})
	s.Empty(must(accounts.List(s.ctx, ann)))
	s.Equal([]identity.LinkedAccount{bobsFirst}, must(accounts.List(s.ctx, bob)))
}

func (s *storeSuite) addMemberShownAs(name, displayName string) identity.User {
	user := identity.User{Name: name, DisplayName: displayName, Role: domain.RoleMember, CreatedAt: epoch}
	commit(s, s.stores.Identity, func(repos identityapp.Repos) error { return repos.Users.Add(s.ctx, &user) })
	return user
}

func (s *storeSuite) testDisplayNames() {
	ken := s.addMemberShownAs("Ken-Graham", "Ken Graham")
	namesake := s.addMemberShownAs("ken-graham-7", "ken graham")
	emile := s.addMemberShownAs("emile", "Émile Zola")
	ann := s.addMember("Ann")
	erased := must(s.addMemberShownAs("Ken-Graham-9", "Ken Graham").Erase())
	commit(s, s.stores.Identity, func(repos identityapp.Repos) error { return repos.Users.Save(s.ctx, erased) })

	matches := map[string][]domain.ID{
		"Ken Graham":         {ken.ID, namesake.ID},
		" KEN \u3000graham ": {ken.ID, namesake.ID},
		"éMILE ZOLA":         {emile.ID},
		"ann":                {ann.ID},
		"Ken":                nil,
		"KenGraham":          nil,
		"Ken\x00":            nil,
		"":                   nil,
		erased.Name:          nil,
	}
	for name, want := range matches {
		s.Equal(want, must(s.stores.Content.Read.MemberLists.ListIDsByDisplayName(s.ctx, name)), name)
	}
}

func (s *storeSuite) testDisplayNameLimit() {
	var ids []domain.ID
	for i := range identity.MaxDisplayNameMatches + 1 {
		ids = append(ids, s.addMemberShownAs("John-"+strconv.Itoa(i), "John").ID)
	}

	found := must(s.stores.Content.Read.MemberLists.ListIDsByDisplayName(s.ctx, "john"))

	s.Equal(ids[:identity.MaxDisplayNameMatches], found)
}
