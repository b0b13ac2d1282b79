package auth

import (
	"context"
	"errors"
	"fmt"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/application/identity/members"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// maxDirectoryFailures is how many look-ups may fail before a run gives up on a directory.
const maxDirectoryFailures = 10

// DirectoryChecker asks the providers that can be asked whether members are still in the organisation.
type DirectoryChecker struct {
	store    *members.Store
	accounts *ProviderAccounts
	now      domain.Clock
}

// NewDirectoryChecker returns the use case.
func NewDirectoryChecker(store *members.Store, accounts *ProviderAccounts, now domain.Clock) *DirectoryChecker {
	return &DirectoryChecker{store: store, accounts: accounts, now: now}
}

// CheckDirectoriesAsSystem asks each [identity.Directory] about the members who are due. A member whom it confirms gets
// their current groups and display name. One who has left loses the groups that came from it and, while company sign-in
// is required, their access. A failed look-up changes nothing, so the member's last confirmation runs out in time.
// Several nodes may call it at once.
// System operation: no permission check; for a periodic task.
func (d *DirectoryChecker) CheckDirectoriesAsSystem(ctx context.Context) error {
	var failures []error
	for _, provider := range d.accounts.providers {
		directory, ok := provider.(identity.Directory)
		if !ok {
			continue
		}
		if err := d.checkDueAccounts(ctx, directory); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", provider.Name(), err))
		}
	}
	return errors.Join(failures...)
}

func (d *DirectoryChecker) checkDueAccounts(ctx context.Context, directory identity.Directory) error {
	checkedBy := d.now().Add(-d.store.CompanySignIn().DirectoryCheckInterval())
	var failures []error
	for len(failures) < maxDirectoryFailures {
		var account identity.LinkedAccount
		err := d.store.Update(ctx, func(repos identityapp.Repos) (err error) {
			account, err = repos.DirectoryQueue.ClaimNext(ctx, directory.Name(), checkedBy, d.now())
			return err
		})
		if errors.Is(err, domain.ErrNotFound) {
			break
		}
		if err != nil {
			return fmt.Errorf("claim a linked account: %w", err)
		}
		if err := d.checkAccount(ctx, directory, account); err != nil {
			failures = append(failures, fmt.Errorf("member %d: %w", account.UserID, err))
		}
	}
	return errors.Join(failures...)
}

func (d *DirectoryChecker) checkAccount(
	ctx context.Context, directory identity.Directory, account identity.LinkedAccount,
) error {
	if !account.IsAtProvider(directory) {
		return nil // The directory knows nothing of the server that the site has used before.
	}
	external, err := directory.LookUp(ctx, account.Subject)
	if errors.Is(err, identity.ErrNotInOrganization) {
		return d.updateMember(ctx, account, func(repos identityapp.Repos, user identity.User) ([]domain.ID, error) {
			return []domain.ID{user.ID}, d.recordDeparture(ctx, repos, user, account)
		})
	}
	if err != nil {
		return fmt.Errorf("look up: %w", err)
	}

	person := providerPerson{ExternalIdentity: external, provider: account.Provider, login: account.Login}
	return d.updateMember(ctx, account, func(repos identityapp.Repos, user identity.User) ([]domain.ID, error) {
		_, changed, err := d.accounts.copyFromProvider(ctx, repos, user, person)
		return changed, err
	})
}

// updateMember calls update with the locked member of a linked account, unless the account has been unlinked or the
// member has left while the directory was being asked.
func (d *DirectoryChecker) updateMember(
	ctx context.Context, account identity.LinkedAccount,
	update func(identityapp.Repos, identity.User) (changed []domain.ID, err error),
) error {
	return d.store.UpdateAndInvalidateMembers(ctx, func(repos identityapp.Repos) ([]domain.ID, error) {
		user, err := lockLinkedUser(ctx, repos, account.Provider, account.Subject)
		if errors.Is(err, errNoAccount) {
			return nil, nil
		}
		if err != nil {
			return nil, err
		}
		if user.ID != account.UserID || user.HasLeft() {
			return nil, nil
		}
		return update(repos, user)
	})
}

// recordDeparture applies a directory's report that a locked member is no longer in the organisation.
func (d *DirectoryChecker) recordDeparture(
	ctx context.Context, repos identityapp.Repos, user identity.User, account identity.LinkedAccount,
) error {
	user = user.WithoutDisplayNameProvider(account.Provider)
	losesAccess := d.store.CompanySignIn().Required
	if losesAccess {
		user.Departure = identity.DepartureReportedBy(account.Provider)
	}
	if err := repos.Users.Save(ctx, user); err != nil {
		return fmt.Errorf("save account: %w", err)
	}
	if !losesAccess {
		return members.WithdrawConfirmation(ctx, repos, account)
	}

	if err := members.EndAccessOfLeaver(ctx, repos, user.ID); err != nil {
		return err
	}
	entry := domain.AuditEntry{Action: identity.AuditRemoveLeaver, MemberID: user.ID, Detail: account.Provider}
	return d.store.RecordAudit(ctx, repos, entry)
}
