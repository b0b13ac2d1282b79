package domain_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wenji-forum/wenji/domain"
)

func TestWhoMayReadPostInAndModerateASpace(t *testing.T) {
	const (
		space, unknownSpace = 1, 2
		team, otherTeam     = 10, 11
		memberID            = 7
	)
	var (
		visitor   domain.Actor
		outsider  = domain.Actor{ID: memberID, Role: domain.RoleMember, Groups: domain.NewIDSet(otherTeam)}
		insider   = domain.Actor{ID: memberID, Role: domain.RoleMember, Groups: domain.NewIDSet(team, otherTeam)}
		suspended = domain.Actor{ID: memberID, Role: domain.RoleMember, Groups: insider.Groups, Suspended: true}
		withToken = domain.Actor{ID: memberID, Groups: insider.Groups, Scope: domain.ScopeWrite}
		moderator = domain.Actor{ID: memberID, Role: domain.RoleModerator}
		admin     = domain.Actor{ID: memberID, Role: domain.RoleAdmin}

		forTeam       = domain.SpaceRules{Restricted: true, Readers: domain.NewIDSet(team)}
		forAdmins     = domain.SpaceRules{Restricted: true}
		announcements = domain.SpaceRules{PostingRestricted: true}
		teamPosts     = domain.SpaceRules{PostingRestricted: true, Posters: domain.NewIDSet(team)}
		moderated     = domain.SpaceRules{
			Restricted: true, Readers: forTeam.Readers, PostingRestricted: true, Moderators: domain.NewIDSet(memberID),
		}
	)
	tests := []struct {
		name                string
		rules               domain.SpaceRules
		actor               domain.Actor
		reads, moderatesOwn bool
		postErr             error
	}{
		{name: "anybody reads an open space", actor: visitor, reads: true},
		{name: "a reader's group admits them", rules: forTeam, actor: insider, reads: true},
		{name: "another group does not", rules: forTeam, actor: outsider, postErr: domain.ErrNotFound},
		{name: "nor does a suspended member's", rules: forTeam, actor: suspended, postErr: domain.ErrNotFound},
		{name: "a moderator needs a group too", rules: forTeam, actor: moderator, postErr: domain.ErrNotFound},
		{name: "no readers admits no member", rules: forAdmins, actor: insider, postErr: domain.ErrNotFound},
		{name: "an admin reads every space", rules: forAdmins, actor: admin, reads: true},
		{name: "the staff post announcements", rules: announcements, actor: moderator, reads: true},
		{
			name: "a member does not", rules: announcements, actor: insider, reads: true,
			postErr: domain.ErrCannotPostInSpace,
		},
		{name: "a poster's group lets them post", rules: teamPosts, actor: insider, reads: true},
		{name: "a space's moderator posts there", rules: moderated, actor: insider, reads: true, moderatesOwn: true},
		{
			name: "but not with a limited token", rules: moderated, actor: withToken, reads: true,
			postErr: domain.ErrCannotPostInSpace,
		},
		{name: "and loses all with their group", rules: moderated, actor: outsider, postErr: domain.ErrNotFound},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			spaces := domain.NewSpacePolicy(1, map[domain.ID]domain.SpaceRules{space: test.rules})
			audience, err := domain.AccessPolicy{Spaces: spaces}.Audience(test.actor)
			require.NoError(t, err)

			assert.Equal(t, test.reads, spaces.CanRead(test.actor, space), "CanRead")
			assert.Equal(t, test.reads, audience.CanSeeSpace(space), "CanSeeSpace")
			assert.Equal(t, test.moderatesOwn, spaces.ModeratedBy(test.actor).Contains(space), "ModeratedBy")
			assert.Equal(t, test.postErr, spaces.CheckCanPost(test.actor, space), "CheckCanPost")
			assert.Equal(t, test.actor == admin, audience.CanSeeSpace(unknownSpace), "a space that is not loaded yet")
		})
	}
}
