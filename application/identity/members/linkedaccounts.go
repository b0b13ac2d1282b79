package members

import (
	"context"
	"fmt"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// SyncProviderGroups records the groups that a provider reports for a locked member, and reports whether their
// memberships have changed. The caller must then invalidate the member's principals.
func SyncProviderGroups(
	ctx context.Context, repos identityapp.Repos, member domain.ID, provider string, externalIDs []string,
) (changed bool, err error) {
	if err := repos.GroupLocks.LockShared(ctx); err != nil {
		return false, fmt.Errorf("lock groups: %w", err)
	}
	changed, err = repos.GroupMappings.Sync(ctx, member, provider, externalIDs)
	if err != nil {
		return false, fmt.Errorf("synchronise groups: %w", err)
	}
	return changed, nil
}

// Unlink removes a locked member's account at a provider, with the memberships that came from it. It returns the member
// as they are to be saved. The caller must invalidate their principals.
func Unlink(ctx context.Context, repos identityapp.Repos, user identity.User, provider string) (identity.User, error) {
	if err := repos.LinkedAccounts.Remove(ctx, user.ID, provider); err != nil {
		return identity.User{}, fmt.Errorf("remove linked account: %w", err)
	}
	if _, err := SyncProviderGroups(ctx, repos, user.ID, provider, nil); err != nil {
		return identity.User{}, err
	}
	return user.WithoutDisplayNameProvider(provider), nil
}

// WithdrawConfirmation records that a locked member's linked account no longer shows that they are in the organisation,
// and removes the memberships that came from it. The caller must invalidate the member's principals.
func WithdrawConfirmation(ctx context.Context, repos identityapp.Repos, account identity.LinkedAccount) error {
	account.InOrganization = false
	if err := repos.LinkedAccounts.Save(ctx, account); err != nil {
		return fmt.Errorf("save linked account: %w", err)
	}
	_, err := SyncProviderGroups(ctx, repos, account.UserID, account.Provider, nil)
	return err
}

// EndAccessOfLeaver revokes a locked member's sessions, API tokens and links, and withdraws the confirmation of each of
// their linked accounts. The caller must save the member's [identity.Departure], and invalidate their principals.
func EndAccessOfLeaver(ctx context.Context, repos identityapp.Repos, member domain.ID) error {
	if err := repos.Tokens.RevokeAll(ctx, member, identity.PurposesThatGiveAccess()...); err != nil {
		return fmt.Errorf("revoke tokens: %w", err)
	}
	accounts, err := repos.LinkedAccounts.List(ctx, member)
	if err != nil {
		return fmt.Errorf("list linked accounts: %w", err)
	}
	for _, account := range accounts {
		if err := WithdrawConfirmation(ctx, repos, account); err != nil {
			return err
		}
	}
	return nil
}
