package auth

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/application/identity/members"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// nameSuffixLength is the number of random characters that are added to a new member's name if it cannot be used.
const nameSuffixLength = 6

// providerLogIn is a log-in that a provider has approved.
type providerLogIn struct {
	person providerPerson
	client ClientInfo
	ttl    time.Duration
	// linkSecret is the secret of the visitor's invitation or account link, if they have one.
	linkSecret string
	// isConfirming is set for a member who confirms their session on a new network, and must not get a second account.
	isConfirming bool
	// mayRevokeTokens is set if the log-in can end the member's other sessions, which may be cached.
	mayRevokeTokens bool
}

func (l providerLogIn) sessionTerms() sessionTerms {
	if l.person.InOrganization {
		return sessionTerms{ttl: l.ttl, origin: identity.OriginOrganization}
	}
	return sessionTerms{ttl: l.ttl}
}

// logInOrSignUp logs a person in to their account, which it first links or creates if need be.
func (p *ProviderAccounts) logInOrSignUp(ctx context.Context, attempt providerLogIn) (LogInResult, error) {
	if p.store.CompanySignIn().Required && !attempt.person.InOrganization {
		return LogInResult{}, identity.ErrNotInOrganization
	}

	link, err := p.store.FindToken(ctx, identity.PurposeLinkAccount, attempt.linkSecret)
	if err == nil {
		attempt.mayRevokeTokens = true
		return p.logIn(ctx, attempt, func(repos identityapp.Repos) (identity.User, error) {
			return p.useAccountLink(ctx, repos, link, attempt.person)
		})
	}
	if !errors.Is(err, identity.ErrLinkInvalidOrExpired) {
		return LogInResult{}, err
	}

	session, err := p.logIn(ctx, attempt, func(repos identityapp.Repos) (identity.User, error) {
		user, err := lockLinkedUser(ctx, repos, attempt.person.provider, attempt.person.Subject)
		if errors.Is(err, errNoAccount) {
			return p.linkByEmail(ctx, repos, attempt.person)
		}
		return user, err
	})
	if !errors.Is(err, errNoAccount) {
		return session, err
	}
	if attempt.isConfirming {
		return LogInResult{}, identity.ErrProviderAccountNotLinked
	}
	return p.signUp(ctx, attempt)
}

// logIn runs the transaction of a log-in. The function lockMember returns the member to whom the person is then linked.
func (p *ProviderAccounts) logIn(
	ctx context.Context, attempt providerLogIn, lockMember func(identityapp.Repos) (identity.User, error),
) (LogInResult, error) {
	var session LogInResult
	err := p.store.UpdateAndInvalidateMembers(ctx, func(repos identityapp.Repos) ([]domain.ID, error) {
		user, err := lockMember(repos)
		if err != nil {
			return nil, err
		}
		user, changed, err := p.copyFromProvider(ctx, repos, user, attempt.person)
		if err != nil {
			return nil, err
		}
		if attempt.mayRevokeTokens {
			changed = []domain.ID{user.ID}
		}
		session, err = p.sessions.openOrAskForCode(ctx, repos, user, attempt.client, attempt.sessionTerms())
		return changed, err
	})
	if err != nil {
		return LogInResult{}, err
	}
	return session, nil
}

// useAccountLink uses up an admin's link to link a person to its member, and returns the member locked. If the person
// is already linked to them, it turns off two-factor authentication instead: while company sign-in is required, no
// password link can do that for a member who has lost the key.
func (p *ProviderAccounts) useAccountLink(
	ctx context.Context, repos identityapp.Repos, link identity.Token, person providerPerson,
) (identity.User, error) {
	if !person.InOrganization {
		return identity.User{}, identity.ErrNotInOrganization
	}
	user, err := members.LockUser(ctx, repos, link.UserID)
	if err != nil {
		return identity.User{}, err
	}
	if err := members.ConsumeToken(ctx, repos, link); err != nil {
		return identity.User{}, err
	}
	linkedMember, err := members.ZeroIfNotFound(repos.LinkedAccounts.FindMemberID(ctx, person.provider, person.Subject))
	if err != nil {
		return identity.User{}, fmt.Errorf("find linked account: %w", err)
	}

	if linkedMember != user.ID {
		if err := replaceLinkedAccount(ctx, repos, person.linkedAccount(user.ID, p.now())); err != nil {
			return identity.User{}, err
		}
		return user, nil
	}
	user.SecondFactor = identity.SecondFactor{}
	if err := repos.Users.Save(ctx, user); err != nil {
		return identity.User{}, fmt.Errorf("turn off two-factor authentication: %w", err)
	}
	return user, nil
}

// replaceLinkedAccount stores a locked member's linked account in place of any other at the same provider. The member's
// sessions and API tokens go with the former account, because the new person's log-ins would keep them working.
func replaceLinkedAccount(ctx context.Context, repos identityapp.Repos, account identity.LinkedAccount) error {
	existing, err := repos.LinkedAccounts.List(ctx, account.UserID)
	if err != nil {
		return fmt.Errorf("list linked accounts: %w", err)
	}
	isAtSameProvider := func(other identity.LinkedAccount) bool { return other.Provider == account.Provider }
	if slices.ContainsFunc(existing, isAtSameProvider) {
		if err := repos.LinkedAccounts.Remove(ctx, account.UserID, account.Provider); err != nil {
			return fmt.Errorf("remove the former linked account: %w", err)
		}
		if err := repos.Tokens.RevokeAll(ctx, account.UserID, identity.PurposesThatGiveAccess()...); err != nil {
			return fmt.Errorf("revoke tokens: %w", err)
		}
	}
	if err := repos.LinkedAccounts.Add(ctx, account); err != nil {
		return fmt.Errorf("add linked account: %w", err)
	}
	return nil
}

// linkByEmail links a person to the member who has verified the same address, and returns that member locked. It
// returns errNoAccount if no member has the address.
func (p *ProviderAccounts) linkByEmail(
	ctx context.Context, repos identityapp.Repos, person providerPerson,
) (identity.User, error) {
	email := person.ToSignUpApplicant().VerifiedEmail
	if email == "" {
		return identity.User{}, errNoAccount
	}
	owner, err := repos.Users.Find(ctx, identity.LoginIdentifier{Email: email})
	if errors.Is(err, domain.ErrNotFound) {
		return identity.User{}, errNoAccount
	}
	if err != nil {
		return identity.User{}, fmt.Errorf("find member by address: %w", err)
	}
	user, err := members.LockUser(ctx, repos, owner.ID)
	if err != nil {
		return identity.User{}, err
	}
	if !user.CanLinkProviderByEmail(person.ExternalIdentity) {
		return identity.User{}, p.addressTakenError()
	}

	err = addLinkedAccount(ctx, repos, person.linkedAccount(user.ID, p.now()))
	if errors.Is(err, identity.ErrAlreadyLinked) {
		return identity.User{}, p.addressTakenError()
	}
	if err != nil {
		return identity.User{}, err
	}
	return user, nil
}

// addressTakenError tells a person how to get linked to the member who has their address.
func (p *ProviderAccounts) addressTakenError() error {
	if p.store.CompanySignIn().Required {
		return identity.ErrAccountLinkRequired
	}
	return identity.ErrMustSignInToLinkProvider
}

// signUp creates a member under their name at the provider. If that name is taken or forbidden, it makes up another.
func (p *ProviderAccounts) signUp(ctx context.Context, attempt providerLogIn) (LogInResult, error) {
	invitation, err := p.store.FindInvitation(ctx, attempt.linkSecret)
	if err != nil {
		return LogInResult{}, err
	}
	applicant := attempt.person.ToSignUpApplicant()
	applicant.Invitation = invitation
	if err := p.store.PrecheckSignUp(applicant); err != nil {
		return LogInResult{}, err
	}

	name := attempt.person.username()
	suffix := strings.ToLower(rand.Text()[:nameSuffixLength])
	isNameForbidden := p.settings.CheckNameAgainstWordList("name", name) != nil
	if isNameForbidden {
		return p.signUpAs(ctx, identity.SanitizeName(identity.FallbackName, suffix), applicant, attempt)
	}
	session, err := p.signUpAs(ctx, name, applicant, attempt)
	if errors.Is(err, identity.ErrNameTaken) {
		return p.signUpAs(ctx, identity.SanitizeName(name, suffix), applicant, attempt)
	}
	return session, err
}

// signUpAs creates a member with this name, links the person and opens their session, all in one transaction.
func (p *ProviderAccounts) signUpAs(
	ctx context.Context, name string, applicant identity.SignUpApplicant, attempt providerLogIn,
) (LogInResult, error) {
	person := attempt.person
	newUser := p.withDisplayName(identity.User{
		Name:  name,
		Role:  domain.RoleMember,
		Email: applicant.VerifiedEmail,
		// A provider that is not trusted with an address must not make the account one that others are linked to.
		EmailVerified: applicant.VerifiedEmail != "" && person.CanLinkByEmail,
		Language:      attempt.client.Language,
		CreatedAt:     p.now(),
	}, person)
	if person.InOrganization {
		newUser = newUser.WithConfirmation(person.provider, p.now())
	}

	return p.logIn(ctx, attempt, func(repos identityapp.Repos) (identity.User, error) {
		user, err := withoutTakenDisplayName(ctx, repos, newUser)
		if err != nil {
			return identity.User{}, err
		}
		user, err = p.store.CheckSignUpAndAddUser(ctx, repos, applicant, user)
		if err != nil {
			return identity.User{}, err
		}
		if err := repos.LinkedAccounts.Add(ctx, person.linkedAccount(user.ID, p.now())); err != nil {
			return identity.User{}, fmt.Errorf("add linked account: %w", err)
		}
		return user, nil
	})
}

// withoutTakenDisplayName returns a new account without a display name that its member has chosen at a public provider,
// and could not have chosen here.
func withoutTakenDisplayName(ctx context.Context, repos identityapp.Repos, user identity.User) (identity.User, error) {
	if user.DisplayNameProvider != "" {
		return user, nil
	}
	err := members.CheckDisplayNameIsFree(ctx, repos, user)
	if errors.Is(err, identity.ErrDisplayNameTaken) {
		user.DisplayName = ""
		return user, nil
	}
	if err != nil {
		return identity.User{}, err
	}
	return user, nil
}
