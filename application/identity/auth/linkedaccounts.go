package auth

import (
	"context"
	"fmt"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/application/identity/members"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// LinkedAccounts lists the providers, and manages the accounts that members have linked at them.
type LinkedAccounts struct {
	store     *members.Store
	providers identity.Providers
	urls      identityapp.URLs
}

// NewLinkedAccounts returns the use cases.
func NewLinkedAccounts(store *members.Store, providers identity.Providers, urls identityapp.URLs) *LinkedAccounts {
	return &LinkedAccounts{store: store, providers: providers, urls: urls}
}

// Provider is a site through which members can log in, as one viewer sees it.
type Provider struct {
	Name          string `json:"name"`
	Label         string `json:"label"`
	URL           string `json:"url" doc:"Where a browser goes to sign in."`
	Linked        string `json:"linked_as,omitempty" doc:"The caller's name at the provider, if they have linked an account."`
	TakesPassword bool   `json:"takes_password,omitempty" doc:"Whether the provider checks a username and a password, which POST /login takes."`
}

// ListProviders lists the site's providers, with the viewer's name at each that they have linked. Anybody may call it.
func (l *LinkedAccounts) ListProviders(ctx context.Context, viewer domain.Actor) ([]Provider, error) {
	var linked []identity.LinkedAccount
	if viewer.IsSignedIn() {
		var err error
		linked, err = l.store.Read.LinkedAccounts.List(ctx, viewer.ID)
		if err != nil {
			return nil, fmt.Errorf("list linked accounts: %w", err)
		}
	}

	views := make([]Provider, len(l.providers))
	for i, provider := range l.providers {
		views[i] = Provider{
			Name:  provider.Name(),
			Label: provider.Label(),
			URL:   l.urls.Path("/auth/" + provider.Name()),
		}
		if _, ok := provider.(identity.PasswordProvider); ok {
			views[i].TakesPassword = true
			views[i].URL = l.urls.Path("/login")
		}
		for _, account := range linked {
			if account.IsAtProvider(provider) {
				views[i].Linked = account.Name
			}
		}
	}
	return views, nil
}

// UnlinkProvider removes the actor's linked account at a provider, and takes them out of the groups that came from it.
// The actor must be signed in. It returns [domain.ErrNotFound] for an unknown provider,
// [identity.ErrCompanySignInRequired] and [identity.ErrLastSignInMethod].
func (l *LinkedAccounts) UnlinkProvider(ctx context.Context, actor domain.Actor, providerName string) error {
	if err := actor.RequireSignedIn(); err != nil {
		return err
	}
	if _, err := l.providers.Find(providerName); err != nil {
		return err
	}
	if err := l.store.CompanySignIn().CheckNotRequired(); err != nil {
		return err
	}

	return l.store.UpdateUser(ctx, actor.ID, func(repos identityapp.Repos, user identity.User) (identity.User, error) {
		linked, err := repos.LinkedAccounts.List(ctx, user.ID)
		if err != nil {
			return identity.User{}, fmt.Errorf("list linked accounts: %w", err)
		}
		if err := user.CheckCanUnlinkProvider(providerName, linked, l.providers); err != nil {
			return identity.User{}, err
		}
		user.HasUnlinkedProvider = true
		return members.Unlink(ctx, repos, user, providerName)
	})
}

// AssignServerToGitHubLinksAsSystem upgrades the GitHub accounts that release 1 linked, which name a user ID but no
// server. It assigns them to the server that the site is configured with. If GitHub is not configured, their server is
// unknown, and nobody can log in through them until [LinkedAccounts.MoveToCurrentServerAsSystem] moves them.
// System operation: no permission check; for each start of the server.
func (l *LinkedAccounts) AssignServerToGitHubLinksAsSystem(ctx context.Context) error {
	server := identity.UnknownProviderServer
	if provider, err := l.providers.Find(identity.GitHubProviderName); err == nil {
		server = provider.Server()
	}

	err := l.store.Update(ctx, func(repos identityapp.Repos) error {
		return repos.LinkedAccounts.AssignServer(ctx, identity.GitHubProviderName, server)
	})
	if err != nil {
		return fmt.Errorf("assign a server to GitHub accounts: %w", err)
	}
	return nil
}

// LinkedAccountMoveResult is what [LinkedAccounts.MoveToCurrentServerAsSystem] has done.
type LinkedAccountMoveResult struct {
	// Server is the server that the provider currently uses.
	Server string
	// Moved counts the linked accounts that were moved to Server.
	Moved int
	// Left counts the linked accounts that were not moved, because their id is already linked at Server.
	Left int
}

// MoveToCurrentServerAsSystem moves a provider's linked accounts from a former server to its current one. That is safe
// only if the two servers are the same installation under two addresses. It returns [domain.ErrNotFound] for a provider
// that is not configured.
// System operation: no permission check; for `wenji user relink`.
func (l *LinkedAccounts) MoveToCurrentServerAsSystem(
	ctx context.Context, providerName, formerServer string,
) (LinkedAccountMoveResult, error) {
	provider, err := l.providers.Find(providerName)
	if err != nil {
		return LinkedAccountMoveResult{}, err
	}
	result := LinkedAccountMoveResult{Server: provider.Server()}
	if formerServer == result.Server {
		return result, nil
	}

	err = l.store.Update(ctx, func(repos identityapp.Repos) (err error) {
		linked := repos.LinkedAccounts
		result.Moved, result.Left, err = linked.MoveServer(ctx, providerName, formerServer, result.Server)
		return err
	})
	if err != nil {
		return LinkedAccountMoveResult{}, fmt.Errorf("move linked accounts: %w", err)
	}
	return result, nil
}
