package members

import (
	"context"
	"fmt"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/domain/identity"
)

// CheckNoGroupHasName returns [identity.ErrNameTaken] if a group has the name that a member is about to get. Members
// and groups share their names, because "@name" mentions either.
func CheckNoGroupHasName(ctx context.Context, repos identityapp.Repos, name string) error {
	groups, err := repos.Groups.FindByNames(ctx, []string{name})
	if err != nil {
		return fmt.Errorf("find group: %w", err)
	}
	if len(groups) > 0 {
		return identity.ErrNameTaken
	}
	return nil
}
