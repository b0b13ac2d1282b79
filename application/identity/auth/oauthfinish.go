package auth

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"slices"
	"strings"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/application/identity/members"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// nameSuffixLength is the number of random characters that are added to a new member's name if it cannot be used.
const nameSuffixLength = 6

// errNoAccount means that an account at a provider is not linked, and that no member has its address.
var errNoAccount = errors.New("no account")

// OAuthFinisher receives the browsers that come back from a provider.
type OAuthFinisher struct {
	store     *members.Store
	providers identity.Providers
	sessions  *Sessions
	settings  identityapp.Settings
	urls      identityapp.URLs
	now       domain.Clock
}

// NewOAuthFinisher returns the use case.
func NewOAuthFinisher(
	store *members.Store,
	providers identity.Providers,
	sessions *Sessions,
	settings identityapp.Settings,
	urls identityapp.URLs,
	now domain.Clock,
) *OAuthFinisher {
	return &OAuthFinisher{
		store:     store,
		providers: providers,
		sessions:  sessions,
		settings:  settings,
		urls:      urls,
		now:       now,
	}
}

// OAuthCallback is what a browser brings back from a provider.
type OAuthCallback struct {
	// Provider is the provider's name.
	Provider string
	// Secret is the [OAuthRedirect.Secret] of the visit.
	Secret string
	State  string
	// Code is empty if the provider has declined the log-in.
	Code string
	// Invitation is the secret of the visitor's invitation, if they have one.
	Invitation string
	// Confirming is set for a member who confirms their session on a new network, and must not get a second account.
	Confirming bool
}

// FinishOAuth completes a visit to a provider, once. It logs the person in, or signs them up. If the visit was to link
// the provider to the actor's account, it does that and returns the zero LogInResult. Anybody may call it.
//
// It returns [identity.ErrSignInExpired], [identity.ErrMustSignInToLinkProvider],
// [identity.ErrProviderAccountNotLinked], [identity.ErrAlreadyLinked], and the errors of [identity.Provider] and
// [identity.RegistrationPolicy.CheckSignUp].
func (o *OAuthFinisher) FinishOAuth(
	ctx context.Context, actor domain.Actor, callback OAuthCallback, client ClientInfo,
) (LogInResult, error) {
	provider, err := o.providers.FindOAuth(callback.Provider)
	if err != nil {
		return LogInResult{}, err
	}
	state := newOAuthState(o.urls, callback.Provider, callback.Secret)
	token, err := o.consumeOAuthToken(ctx, actor, callback, state)
	if err != nil {
		return LogInResult{}, err
	}
	person, err := provider.Exchange(ctx, state, callback.Code)
	if err != nil {
		return LogInResult{}, fmt.Errorf("exchange code: %w", err)
	}

	const noSuffix = ""
	account := identity.LinkedAccount{
		UserID:   token.UserID,
		Provider: callback.Provider,
		Subject:  person.Subject,
		Name:     identity.SanitizeName(person.Name, noSuffix),
	}
	isLinking := token.UserID != identity.NoTokenOwner
	if isLinking {
		return LogInResult{}, o.linkToActor(ctx, actor, account)
	}

	applicant := person.ToSignUpApplicant()
	session, err := o.logIn(ctx, account, applicant.VerifiedEmail, client)
	if !errors.Is(err, errNoAccount) {
		return session, err
	}
	if callback.Confirming {
		return LogInResult{}, identity.ErrProviderAccountNotLinked
	}

	applicant.Invitation, err = o.store.FindInvitation(ctx, callback.Invitation)
	if err != nil {
		return LogInResult{}, err
	}
	return o.signUp(ctx, account, applicant, client)
}

// consumeOAuthToken checks that this browser and this actor started the visit, and uses up its token.
func (o *OAuthFinisher) consumeOAuthToken(
	ctx context.Context, actor domain.Actor, callback OAuthCallback, expected identity.OAuthState,
) (identity.Token, error) {
	token, err := o.store.FindToken(ctx, identity.PurposeOAuthState, callback.Secret)
	if err != nil {
		return identity.Token{}, err
	}
	isSameVisit := callback.State == expected.State && callback.Provider == token.ProviderName()
	isSameActor := token.UserID == identity.NoTokenOwner || actor.Is(token.UserID)
	if !isSameVisit || !isSameActor {
		return identity.Token{}, identity.ErrSignInExpired
	}
	if callback.Code == "" {
		return identity.Token{}, identity.ErrProviderRefused
	}

	err = o.store.Update(ctx, func(repos identityapp.Repos) error {
		return members.ConsumeToken(ctx, repos, token)
	})
	if err != nil {
		return identity.Token{}, err
	}
	return token, nil
}

// linkToActor links an account, unless a password reset has logged the actor out while the provider was being asked.
func (o *OAuthFinisher) linkToActor(ctx context.Context, actor domain.Actor, account identity.LinkedAccount) error {
	return o.store.Update(ctx, func(repos identityapp.Repos) error {
		if _, err := members.LockUser(ctx, repos, actor.ID); err != nil {
			return err
		}
		if err := requireUnrevokedToken(ctx, repos, actor); err != nil {
			return err
		}
		return addLinkedAccount(ctx, repos, account)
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

// logIn logs in the member to whom an account is linked, or to whom it can be linked by its verified address.
// It returns errNoAccount if there is no such member.
func (o *OAuthFinisher) logIn(
	ctx context.Context, account identity.LinkedAccount, email string, client ClientInfo,
) (LogInResult, error) {
	var session LogInResult
	err := o.store.Update(ctx, func(repos identityapp.Repos) error {
		user, err := lockLinkedUser(ctx, repos, account)
		if errors.Is(err, errNoAccount) && email != "" {
			user, err = linkByEmail(ctx, repos, account, email)
		}
		if err != nil {
			return err
		}
		session, err = o.sessions.openOrAskForCode(ctx, repos, user, client, identity.SessionTTL)
		return err
	})
	if err != nil {
		return LogInResult{}, err
	}
	return session, nil
}

// lockLinkedUser locks and returns the member to whom an account at a provider is linked, or returns errNoAccount.
func lockLinkedUser(
	ctx context.Context, repos identityapp.Repos, account identity.LinkedAccount,
) (identity.User, error) {
	member, err := repos.LinkedAccounts.FindMemberID(ctx, account.Provider, account.Subject)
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
	currentMember, err := members.ZeroIfNotFound(repos.LinkedAccounts.FindMemberID(ctx, account.Provider,
		account.Subject))
	if err != nil {
		return identity.User{}, fmt.Errorf("find linked account again: %w", err)
	}
	if currentMember != member {
		return identity.User{}, identity.ErrSignInExpired
	}
	return user, nil
}

// linkByEmail links an account to the member who has verified the same address, and returns that member locked.
func linkByEmail(
	ctx context.Context, repos identityapp.Repos, account identity.LinkedAccount, email string,
) (identity.User, error) {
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
	if !user.CanLinkProviderByEmail(email) {
		return identity.User{}, identity.ErrMustSignInToLinkProvider
	}

	account.UserID = user.ID
	err = addLinkedAccount(ctx, repos, account)
	if errors.Is(err, identity.ErrAlreadyLinked) {
		return identity.User{}, identity.ErrMustSignInToLinkProvider
	}
	if err != nil {
		return identity.User{}, err
	}
	return user, nil
}

// signUp creates a member under their name at the provider. If that name is taken or forbidden, it makes up another.
func (o *OAuthFinisher) signUp(
	ctx context.Context, account identity.LinkedAccount, applicant identity.SignUpApplicant, client ClientInfo,
) (LogInResult, error) {
	if err := o.store.PrecheckSignUp(applicant); err != nil {
		return LogInResult{}, err
	}

	suffix := strings.ToLower(rand.Text()[:nameSuffixLength])
	isNameForbidden := o.settings.CheckNameAgainstWordList("name", account.Name) != nil
	if isNameForbidden {
		return o.signUpAs(ctx, identity.SanitizeName(identity.FallbackName, suffix), account, applicant, client)
	}
	session, err := o.signUpAs(ctx, account.Name, account, applicant, client)
	if errors.Is(err, identity.ErrNameTaken) {
		return o.signUpAs(ctx, identity.SanitizeName(account.Name, suffix), account, applicant, client)
	}
	return session, err
}

// signUpAs creates a member with this name, opens their session and links the account, all in one transaction.
func (o *OAuthFinisher) signUpAs(
	ctx context.Context, name string, account identity.LinkedAccount,
	applicant identity.SignUpApplicant, client ClientInfo,
) (LogInResult, error) {
	newUser := identity.User{
		Name:          name,
		Role:          domain.RoleMember,
		Email:         applicant.VerifiedEmail,
		EmailVerified: applicant.VerifiedEmail != "",
		Language:      client.Language,
		CreatedAt:     o.now(),
	}

	var session LogInResult
	err := o.store.Update(ctx, func(repos identityapp.Repos) error {
		user, err := o.store.CheckSignUpAndAddUser(ctx, repos, applicant, newUser)
		if err != nil {
			return err
		}
		session, err = o.sessions.OpenSessionAsSystem(ctx, repos, user, client, identity.SessionTTL)
		if err != nil {
			return err
		}

		account.UserID = user.ID
		if err := repos.LinkedAccounts.Add(ctx, account); err != nil {
			return fmt.Errorf("add linked account: %w", err)
		}
		return nil
	})
	if err != nil {
		return LogInResult{}, err
	}
	return session, nil
}
