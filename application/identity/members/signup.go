package members

import (
	"context"
	"fmt"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/domain/identity"
)

// FindInvitation returns the valid invitation that has this secret, or [identity.ErrLinkInvalidOrExpired].
// An applicant who has no invitation gives an empty secret, and gets the zero Token.
func (s *Store) FindInvitation(ctx context.Context, secret string) (identity.Token, error) {
	if secret == "" {
		return identity.Token{}, nil
	}
	return s.FindToken(ctx, identity.PurposeInvitation, secret)
}

// PrecheckSignUp applies [identity.RegistrationPolicy.CheckSignUp] to this node's copy of the settings, so that a
// sign-up can fail before any slow work. [Store.CheckSignUpAndAddUser] makes the final check, against the stored
// settings.
func (s *Store) PrecheckSignUp(applicant identity.SignUpApplicant) error {
	return s.settings.IdentitySettings().Registration.CheckSignUp(applicant, s.settings.AccessPolicy())
}

// CheckSignUpAndAddUser checks a sign-up against the stored settings, which stay locked until the transaction ends. It
// then uses up the applicant's invitation, if they have one, and adds the account as [Store.AddUser] does.
func (s *Store) CheckSignUpAndAddUser(
	ctx context.Context, repos identityapp.Repos, applicant identity.SignUpApplicant, user identity.User,
) (identity.User, error) {
	policy, access, err := repos.Settings.LockRegistration(ctx)
	if err != nil {
		return identity.User{}, fmt.Errorf("lock registration settings: %w", err)
	}
	if err := policy.CheckSignUp(applicant, access); err != nil {
		return identity.User{}, err
	}

	if applicant.HasInvitation() {
		if err := ConsumeToken(ctx, repos, applicant.Invitation); err != nil {
			return identity.User{}, err
		}
	}
	return s.AddUser(ctx, repos, user)
}

// AddUser stores a new account, and returns it with its ID. On a site that sends mail, an unverified address is sent a
// link. It returns the errors of [identity.UserWriter.Add].
func (s *Store) AddUser(ctx context.Context, repos identityapp.Repos, user identity.User) (identity.User, error) {
	if err := CheckNameIsFree(ctx, repos, user.ID, user.Name); err != nil {
		return identity.User{}, err
	}
	if err := repos.Users.Add(ctx, &user); err != nil {
		return identity.User{}, fmt.Errorf("add account: %w", err)
	}
	if s.settings.SendsMail() && user.HasUnverifiedEmail() {
		if err := StartEmailVerification(ctx, repos, user, user.Email); err != nil {
			return identity.User{}, err
		}
	}
	return user, nil
}
