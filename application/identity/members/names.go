package members

import (
	"context"
	"errors"
	"fmt"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// CheckNameIsFree returns [identity.ErrNameTaken] if a name is a group's, or is or was another member's. Members and
// groups share their names, because "@name" mentions either. The member is zero for a new account.
func CheckNameIsFree(ctx context.Context, repos identityapp.Repos, member domain.ID, name string) error {
	groups, err := repos.Groups.FindByNames(ctx, []string{name})
	if err != nil {
		return fmt.Errorf("find group: %w", err)
	}
	users, err := repos.Users.FindByNames(ctx, []string{name})
	if err != nil {
		return fmt.Errorf("find member: %w", err)
	}

	owner, hasOwner := users[name]
	if len(groups) > 0 || (hasOwner && owner.ID != member) {
		return identity.ErrNameTaken
	}
	return nil
}

// CheckDisplayNameIsFree returns [identity.ErrDisplayNameTaken] if a member's display name is a name that
// [CheckNameIsFree] would deny them.
func CheckDisplayNameIsFree(ctx context.Context, repos identityapp.Repos, user identity.User) error {
	err := CheckNameIsFree(ctx, repos, user.ID, identity.HyphenateName(user.DisplayName))
	if errors.Is(err, identity.ErrNameTaken) {
		return identity.ErrDisplayNameTaken
	}
	return err
}
