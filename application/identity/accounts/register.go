package accounts

import (
	"context"
	"errors"
	"fmt"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/application/identity/auth"
	"github.com/wenji-forum/wenji/application/identity/guard"
	"github.com/wenji-forum/wenji/application/identity/members"
	"github.com/wenji-forum/wenji/application/throttling/captcha"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// Registrar has the use cases of signing up with a password. Anybody may call them.
type Registrar struct {
	store    *members.Store
	guard    *guard.AttemptLimiter
	hasher   identity.PasswordHasher
	sessions *auth.Sessions
	settings identityapp.Settings
	now      domain.Clock
}

// NewRegistrar returns the use cases.
func NewRegistrar(
	store *members.Store,
	guard *guard.AttemptLimiter,
	hasher identity.PasswordHasher,
	sessions *auth.Sessions,
	settings identityapp.Settings,
	now domain.Clock,
) *Registrar {
	return &Registrar{store: store, guard: guard, hasher: hasher, sessions: sessions, settings: settings, now: now}
}

// Registration is the sign-up form.
type Registration struct {
	Name       string `json:"name"`
	Email      string `json:"email"`
	Phone      string `json:"phone,omitempty" doc:"A phone number, used only for logging in. A number without a country code is taken as Chinese."`
	Password   string `json:"password"`
	Invitation string `json:"invitation,omitempty" doc:"The token of an invitation, or of the link that a newcomer was mailed."`
	captcha.Solution
}

// CheckSignUpAllowed returns an error unless a visitor may sign up with a password. If they give an invitation's
// secret, it returns that invitation. It returns [identity.ErrLinkInvalidOrExpired], and the errors of
// [identity.RegistrationPolicy.CheckSignUp].
func (r *Registrar) CheckSignUpAllowed(ctx context.Context, invitationSecret string) (identity.Token, error) {
	invitation, err := r.store.FindInvitation(ctx, invitationSecret)
	if err != nil {
		return identity.Token{}, err
	}
	if err := r.store.PrecheckSignUp(identity.SignUpApplicant{Invitation: invitation}); err != nil {
		return identity.Token{}, err
	}
	return invitation, nil
}

// Register creates a member's account and logs them in. It returns an error for each invalid field, and the errors of
// [Registrar.CheckSignUpAllowed], [guard.AttemptLimiter.AllowSignUp] and [identity.UserWriter.Add].
func (r *Registrar) Register(ctx context.Context, form Registration, client auth.ClientInfo) (auth.LogInResult, error) {
	invitation, err := r.CheckSignUpAllowed(ctx, form.Invitation)
	if err != nil {
		return auth.LogInResult{}, err
	}
	applicant := identity.SignUpApplicant{Invitation: invitation}

	// An invitation that was mailed proves its address, which replaces the one in the form.
	wasMailed := invitation.Email != ""
	if wasMailed {
		form.Email = invitation.Email
	}
	user, err := r.parseForm(form, domain.RoleMember)
	if err != nil {
		return auth.LogInResult{}, err
	}
	user.EmailVerified = wasMailed

	if !applicant.HasInvitation() {
		if err := r.guard.AllowSignUp(ctx, client.Address, form.Solution); err != nil {
			return auth.LogInResult{}, err
		}
	}
	addMember := func(repos identityapp.Repos, user identity.User) (identity.User, error) {
		return r.store.CheckSignUpAndAddUser(ctx, repos, applicant, user)
	}
	return r.addAndLogIn(ctx, user, form.Password, client, addMember)
}

// parseForm returns the account that a form describes. It reports every invalid field at once.
func (r *Registrar) parseForm(form Registration, role domain.Role) (identity.User, error) {
	user, nameErr := identity.NewUser(form.Name, role, r.now())
	filterErr := r.settings.CheckNameAgainstWordList("name", user.Name)
	user, contactErr := user.WithEmailAndPhone(form.Email, form.Phone)
	passwordErr := identity.ValidateNewPassword(form.Password)
	if err := errors.Join(nameErr, filterErr, contactErr, passwordErr); err != nil {
		return identity.User{}, err
	}
	return user, nil
}

// addAndLogIn hashes a new member's password. In one transaction, it then calls add to store the member, and opens a
// session.
func (r *Registrar) addAndLogIn(
	ctx context.Context,
	user identity.User,
	password string,
	client auth.ClientInfo,
	add func(identityapp.Repos, identity.User) (identity.User, error),
) (auth.LogInResult, error) {
	hash, err := r.hasher.Hash(ctx, password)
	if err != nil {
		return auth.LogInResult{}, fmt.Errorf("hash password: %w", err)
	}
	user.PasswordHash = hash
	user.Language = client.Language

	var session auth.LogInResult
	err = r.store.Update(ctx, func(repos identityapp.Repos) error {
		added, err := add(repos, user)
		if err != nil {
			return err
		}
		session, err = r.sessions.OpenSessionAsSystem(ctx, repos, added, client)
		return err
	})
	if err != nil {
		return auth.LogInResult{}, err
	}
	return session, nil
}

// RequestSignUpLink queues a mail with a sign-up link to a visitor, on a site that limits sign-ups to certain e-mail
// domains. It returns the errors of [identity.RegistrationPolicy.CheckSignUp] and of [guard.AttemptLimiter], and
// [domain.ErrNotFound] where registration is open.
func (r *Registrar) RequestSignUpLink(
	ctx context.Context, email string, solution captcha.Solution, client auth.ClientInfo,
) error {
	email, err := identity.ParseEmail(email)
	if err != nil {
		return err
	}
	if err := r.store.PrecheckSignUp(identity.SignUpApplicant{VerifiedEmail: email}); err != nil {
		return err
	}
	if r.settings.IdentitySettings().Registration.Mode != identity.RegistrationByDomain {
		return domain.ErrNotFound
	}

	if err := r.guard.AllowSignUp(ctx, client.Address, solution); err != nil {
		return err
	}
	email, err = r.guard.AllowLinkMail(ctx, domain.Actor{Address: client.Address}, email)
	if err != nil {
		return err
	}
	return r.store.QueueLinkMail(ctx, identity.OneTimeLinkMailRequested{
		Purpose:  identity.PurposeInvitation,
		Email:    email,
		Language: client.Language,
		Label:    identity.SelfRequestedInvitationLabel,
	})
}
