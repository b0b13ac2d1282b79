package auth_test

import (
	"context"
	"testing"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/application/identity/auth"
	"github.com/wenji-forum/wenji/application/sales/drops"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/domain/sales"
	. "github.com/wenji-forum/wenji/test/apptest"
)

// providerUserID is the ID that a [fakeProvider] gives to everybody.
const providerUserID = "7"

// fakeProvider identifies everybody as the same person, who is named "guest". Its log-in URL is just the state.
type fakeProvider struct {
	name        string
	server      string
	displayName string
	// onExchange, if set, runs while the provider is being asked.
	onExchange func()
}

func (p fakeProvider) Name() string   { return p.name }
func (p fakeProvider) Label() string  { return p.name }
func (p fakeProvider) Server() string { return p.server }

func (fakeProvider) AuthURL(_ context.Context, state identity.OAuthState) (string, error) {
	return state.State, nil
}

func (p fakeProvider) Exchange(context.Context, identity.OAuthState, string) (identity.ExternalIdentity, error) {
	if p.onExchange != nil {
		p.onExchange()
	}
	subject := identity.ServerScopedSubject(p.server, providerUserID)
	return identity.ExternalIdentity{Subject: subject, Name: "guest", DisplayName: p.displayName}, nil
}

func newServiceWithProviders(a *App, providers ...identity.Provider) *auth.Service {
	deps := defaultDependencies(a)
	deps.providers = providers
	return newService(a, deps)
}

func newCallback(provider string, redirect auth.OAuthRedirect) auth.OAuthCallback {
	return auth.OAuthCallback{Provider: provider, Secret: redirect.Secret, State: redirect.URL, Code: "code"}
}

func logInThrough(a *App, service *auth.Service, provider string) auth.CurrentMember {
	redirect := Must(service.StartOAuth(a.Ctx, provider, anyClient))
	return Must(service.FinishOAuth(a.Ctx, domain.Actor{}, newCallback(provider, redirect), anyClient)).Viewer
}

func storeGitHubAccount(a *App, member domain.Actor, subject string) {
	account := identity.LinkedAccount{
		UserID:   member.ID,
		Provider: identity.GitHubProviderName,
		Subject:  subject,
		Name:     "stored",
	}
	a.NoError(a.Stores.IdentityStore().Update(a.Ctx, func(repos identityapp.Repos) error {
		return repos.LinkedAccounts.Add(a.Ctx, account)
	}))
}

func TestANewMemberWhoseNameIsTakenGetsASuffix(t *testing.T) {
	a := New(t)
	a.Member("guest", domain.RoleMember)
	service := newServiceWithProviders(a, fakeProvider{name: "oidc", server: "sso"})

	signedUp := logInThrough(a, service, "oidc")
	a.Regexp("^guest-[a-z2-7]{6}$", signedUp.Name)
	a.Equal(signedUp.ID, logInThrough(a, service, "oidc").ID)
}

func TestADisplayNameFromAPublicProviderFollowsTheRulesOfATypedOne(t *testing.T) {
	tests := map[string]struct{ atProvider, want string }{
		"an ordinary name":            {atProvider: "Bob Li", want: "Bob Li"},
		"the member's own username":   {atProvider: "Guest", want: "Guest"},
		"another member's username":   {atProvider: "ANN", want: "guest"},
		"a word that mixes alphabets": {atProvider: "\u0430nn", want: "guest"},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			a := New(t)
			a.Member("ann", domain.RoleMember)
			provider := fakeProvider{name: "oidc", server: "sso", displayName: test.atProvider}
			service := newServiceWithProviders(a, provider)

			a.Equal(test.want, logInThrough(a, service, "oidc").ShownName)
		})
	}
}

func TestAPasswordResetStopsALinkingThatIsInProgress(t *testing.T) {
	a := New(t)
	thief := registerAnn(a).Viewer.Actor
	github := fakeProvider{
		name:       identity.GitHubProviderName,
		server:     "github.com",
		onExchange: func() { resetAnnsPassword(a) },
	}
	service := newServiceWithProviders(a, github)
	redirect := Must(service.StartLinkingAccount(a.Ctx, thief, github.name, annsPassword, anyClient))

	_, err := service.FinishOAuth(a.Ctx, thief, newCallback(identity.GitHubProviderName, redirect), anyClient)
	a.ErrorIs(err, domain.ErrSignInRequired)
	a.Empty(Must(a.Stores.IdentityStore().Read.LinkedAccounts.List(a.Ctx, thief.ID)))
}

func TestAnAccountOnAFormerServerIsNotAWayToLogIn(t *testing.T) {
	a := New(t)
	github := fakeProvider{name: identity.GitHubProviderName, server: "new.example"}
	service := newServiceWithProviders(a, github, fakeProvider{name: "oidc", server: "sso"})
	member := logInThrough(a, service, "oidc").Actor
	storeGitHubAccount(a, member, identity.ServerScopedSubject("old.example", providerUserID))

	a.Empty(Must(service.ListProviders(a.Ctx, member))[0].Linked)
	a.ErrorIs(service.UnlinkProvider(a.Ctx, member, "oidc"), identity.ErrLastSignInMethod)
}

// A drop that requires a linked account sells one unit to each such account, even if it moves to another member.
// This must also hold for an order that was placed before the account was assigned a server.
func TestAnOrderFromBeforeTheUpgradeBlocksItsGitHubIDOnlyOnTheAssignedServer(t *testing.T) {
	EachDeployment(t, func(a *App) {
		buyers := a.Buyers(3)
		drop := a.Drop(drops.Draft{Stock: 9, Requires: sales.ProofLinkedAccount})
		storeGitHubAccount(a, buyers[0], providerUserID) // Release 1 stored the ID without a server.
		a.WinOrder(buyers[0], drop)

		service := newServiceWithProviders(a, fakeProvider{name: identity.GitHubProviderName, server: "github.com"})
		a.NoError(service.AssignServerToGitHubLinksAsSystem(a.Ctx))
		a.NoError(a.Stores.IdentityStore().Update(a.Ctx, func(repos identityapp.Repos) error {
			return repos.LinkedAccounts.Remove(a.Ctx, buyers[0].ID, identity.GitHubProviderName)
		}))

		storeGitHubAccount(a, buyers[1], identity.ServerScopedSubject("github.com", providerUserID))
		a.ErrorIs(Err(a.AttemptPurchase(buyers[1], drop)), sales.ErrIdentityProofUsed)
		storeGitHubAccount(a, buyers[2], identity.ServerScopedSubject("git.example.com", providerUserID))
		a.NotZero(a.WinOrder(buyers[2], drop))
	})
}
