package auth

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/application/identity/members"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// errNoAccount means that an account at a provider is not linked, and that no member has its address.
var errNoAccount = errors.New("no account")

// errGroupsUnknown means that a provider has not said whether a member is still in the groups that came from it.
var errGroupsUnknown = fmt.Errorf("%w: its reply does not say which groups the member is in", identity.ErrProviderDown)

// ProviderAccounts has the steps that follow once a provider of any kind has identified a person: it finds, links or
// creates their account, and copies what the provider says of them. The use cases that call it return
// [identity.ErrMustSignInToLinkProvider], [identity.ErrAccountLinkRequired], [identity.ErrProviderAccountNotLinked],
// [identity.ErrAlreadyLinked], [identity.ErrNotInOrganization], [identity.ErrProviderDown], and the errors of
// [identity.CompanySignIn.CheckLogIn] and [identity.RegistrationPolicy.CheckSignUp].
type ProviderAccounts struct {
	store     *members.Store
	providers identity.Providers
	sessions  *Sessions
	settings  identityapp.Settings
	now       domain.Clock
}

// NewProviderAccounts returns the steps.
func NewProviderAccounts(
	store *members.Store,
	providers identity.Providers,
	sessions *Sessions,
	settings identityapp.Settings,
	now domain.Clock,
) *ProviderAccounts {
	return &ProviderAccounts{store: store, providers: providers, sessions: sessions, settings: settings, now: now}
}

// providerPerson is a person whom a provider has just identified.
type providerPerson struct {
	identity.ExternalIdentity
	// provider is the provider's name.
	provider string
	// login is the username that a [identity.PasswordProvider] knows them by.
	login string
}

// username returns the person's name at the provider, made into a valid username.
func (p providerPerson) username() string {
	const noSuffix = ""
	return identity.SanitizeName(p.Name, noSuffix)
}

// linkedAccount returns the person's account at the provider, as it is linked to a member.
func (p providerPerson) linkedAccount(member domain.ID, now time.Time) identity.LinkedAccount {
	return identity.LinkedAccount{
		UserID:         member,
		Provider:       p.provider,
		Subject:        p.Subject,
		Name:           p.username(),
		Login:          p.login,
		InOrganization: p.InOrganization,
		CheckedAt:      now,
	}
}

// linkToActor links a person to the actor, unless a password reset has logged the actor out while the provider was
// being asked.
func (p *ProviderAccounts) linkToActor(ctx context.Context, actor domain.Actor, person providerPerson) error {
	return p.store.UpdateAndInvalidatePrincipals(ctx, actor.ID, func(repos identityapp.Repos) error {
		user, err := members.LockUser(ctx, repos, actor.ID)
		if err != nil {
			return err
		}
		if err := requireUnrevokedToken(ctx, repos, actor); err != nil {
			return err
		}
		if err := addLinkedAccount(ctx, repos, person.linkedAccount(user.ID, p.now())); err != nil {
			return err
		}
		_, _, err = p.copyFromProvider(ctx, repos, user, person)
		return err
	})
}

// addLinkedAccount stores a locked member's linked account. It replaces their linked account on a server that the site
// no longer uses.
func addLinkedAccount(ctx context.Context, repos identityapp.Repos, account identity.LinkedAccount) error {
	existing, err := repos.LinkedAccounts.List(ctx, account.UserID)
	if err != nil {
		return fmt.Errorf("list linked accounts: %w", err)
	}
	if slices.ContainsFunc(existing, account.ReplacesAccountOnOldServer) {
		if err := repos.LinkedAccounts.Remove(ctx, account.UserID, account.Provider); err != nil {
			return fmt.Errorf("unlink the former server: %w", err)
		}
	}
	if err := repos.LinkedAccounts.Add(ctx, account); err != nil {
		return fmt.Errorf("add linked account: %w", err)
	}
	return nil
}

// copyFromProvider stores what a provider says of a locked member who is linked to it: whether they are in the
// organisation, their display name and their groups. It returns the member as they are saved, and lists them as changed
// if their principals must be invalidated.
func (p *ProviderAccounts) copyFromProvider(
	ctx context.Context, repos identityapp.Repos, user identity.User, person providerPerson,
) (saved identity.User, changed []domain.ID, err error) {
	if err := repos.LinkedAccounts.Save(ctx, person.linkedAccount(user.ID, p.now())); err != nil {
		return identity.User{}, nil, fmt.Errorf("save linked account: %w", err)
	}

	saved = p.withDisplayName(user, person)
	if person.InOrganization {
		saved = saved.WithConfirmation(person.provider, p.now())
	}
	if err := saveChanges(ctx, repos, user, saved); err != nil {
		return identity.User{}, nil, fmt.Errorf("save account: %w", err)
	}

	groupsChanged, err := members.SyncProviderGroups(ctx, repos, user.ID, person.provider, person.ExternalGroupIDs())
	if err != nil {
		return identity.User{}, nil, err
	}
	// Taking the groups away would be a guess, and keeping them could keep a space open that should have closed.
	if groupsChanged && person.AreGroupsUnknown {
		return identity.User{}, nil, errGroupsUnknown
	}
	// A first confirmation ends the exemption of a service account's tokens.
	hasNewPrincipal := saved.DisplayName != user.DisplayName || saved.IsServiceAccount() != user.IsServiceAccount()
	if groupsChanged || hasNewPrincipal {
		changed = []domain.ID{user.ID}
	}
	return saved, changed, nil
}

// withDisplayName returns the member with the provider's display name, unless the word list forbids that.
func (p *ProviderAccounts) withDisplayName(user identity.User, person providerPerson) identity.User {
	isForbidden := p.settings.CheckNameAgainstWordList(identity.DisplayNameField.Name, person.DisplayName) != nil
	if isForbidden {
		person.DisplayName = ""
	}
	return user.WithDisplayNameFrom(person.provider, person.ExternalIdentity)
}

// saveChanges saves an account. Usually only its confirmation has changed, which leaves the cached pages valid.
func saveChanges(ctx context.Context, repos identityapp.Repos, before, after identity.User) error {
	before.ConfirmedAt = after.ConfirmedAt
	if before == after {
		return repos.Users.SaveConfirmation(ctx, after)
	}
	return repos.Users.Save(ctx, after)
}

// lockLinkedUser locks and returns the member to whom an account at a provider is linked, or returns errNoAccount.
func lockLinkedUser(ctx context.Context, repos identityapp.Repos, provider, subject string) (identity.User, error) {
	member, err := repos.LinkedAccounts.FindMemberID(ctx, provider, subject)
	if errors.Is(err, domain.ErrNotFound) {
		return identity.User{}, errNoAccount
	}
	if err != nil {
		return identity.User{}, fmt.Errorf("find linked account: %w", err)
	}
	user, err := repos.Users.Lock(ctx, member)
	if err != nil {
		return identity.User{}, fmt.Errorf("lock account: %w", err)
	}

	// The transaction that held the lock may have removed the linked account.
	currentMember, err := members.ZeroIfNotFound(repos.LinkedAccounts.FindMemberID(ctx, provider, subject))
	if err != nil {
		return identity.User{}, fmt.Errorf("find linked account again: %w", err)
	}
	if currentMember != member {
		return identity.User{}, identity.ErrSignInExpired
	}
	return user, nil
}
