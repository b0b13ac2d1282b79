package auth_test

import (
	"strings"
	"sync"

	"github.com/wenji-forum/wenji/adapters/argon"
	"github.com/wenji-forum/wenji/adapters/memory"
	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/application/identity/accounts"
	"github.com/wenji-forum/wenji/application/identity/auth"
	"github.com/wenji-forum/wenji/application/identity/guard"
	"github.com/wenji-forum/wenji/application/identity/members"
	"github.com/wenji-forum/wenji/domain/identity"
	. "github.com/wenji-forum/wenji/test/apptest"
)

const (
	annsPassword   = "first password"
	secondPassword = "second password"
)

var (
	anyClient   = auth.ClientInfo{}
	scriptToken = identity.APITokenOptions{Label: "script"}
)

func registerAnn(a *App) auth.LogInResult {
	form := accounts.Registration{Name: "Ann", Email: "ann@example.com", Password: annsPassword}
	return Must(a.Accounts.Register(a.Ctx, form, anyClient))
}

func logIn(a *App, login, password string) (auth.LogInResult, error) {
	return a.Auth.LogIn(a.Ctx, auth.Credentials{Login: login, Password: password}, anyClient)
}

// isAccepted reports whether a secret authenticates a member, as a session or as an API token.
func isAccepted(a *App, purpose identity.TokenPurpose, secret string) bool {
	_, err := a.Auth.Authenticate(a.Ctx, purpose, secret, anyClient.Address)
	return err == nil
}

// issuePasswordLink returns the secret of a new password link.
func issuePasswordLink(a *App, name string) string {
	link := Must(a.Auth.IssuePasswordLinkAsSystem(a.Ctx, name))
	_, secret, _ := strings.Cut(link.URL, "?token=")
	return secret
}

func resetAnnsPassword(a *App) {
	Must(a.Auth.SetPasswordWithLink(a.Ctx, issuePasswordLink(a, "ann"), secondPassword, anyClient))
}

// dependencies are what a test may replace before it builds the use cases.
type dependencies struct {
	store     identityapp.Store
	cache     identity.SessionCache
	hasher    identity.PasswordHasher
	providers identity.Providers
}

func defaultDependencies(a *App) dependencies {
	return dependencies{store: a.Stores.IdentityStore(), cache: memory.NewSessionCache(), hasher: argon.New()}
}

func newService(a *App, deps dependencies) *auth.Service {
	store := members.NewStore(deps.store, deps.cache, a.Site, a.Now)
	attempts := guard.New(a.Limits, a.Captcha, a.Site)
	sessions := auth.NewSessions(store, deps.cache, a.Site, a.Site, a.Now)
	providerAccounts := auth.NewProviderAccounts(store, deps.providers, sessions, a.Site, a.Now)
	passwords := auth.NewPasswords(store, attempts, deps.hasher, sessions, providerAccounts, a.Now)
	return &auth.Service{
		Sessions:       sessions,
		Passwords:      passwords,
		OneTimeLinks:   auth.NewOneTimeLinks(store, attempts, deps.hasher, sessions, a.Site, a.Now),
		APITokenIssuer: auth.NewAPITokenIssuer(store, passwords, a.Now),
		TwoFactor:      auth.NewTwoFactor(store, attempts, passwords, sessions, a.Site, a.Now),
		LinkedAccounts: auth.NewLinkedAccounts(store, deps.providers, a.Site),
		OAuthStarter:   auth.NewOAuthStarter(store, attempts, deps.providers, passwords, a.Site, a.Now),
		OAuthFinisher:  auth.NewOAuthFinisher(store, providerAccounts, a.Site),
	}
}

// newInterruptedService returns use cases that call interrupt just before their first transaction: after a use case
// has read, and before it writes.
func newInterruptedService(a *App, interrupt func()) *auth.Service {
	deps := defaultDependencies(a)
	deps.store.UnitOfWork = BeforeUpdate(deps.store.UnitOfWork, sync.OnceFunc(interrupt))
	return newService(a, deps)
}
