package domain_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wenji-forum/wenji/domain"
)

func TestThePolicyDecidesWhatAViewerSees(t *testing.T) {
	viewerID := member.ID
	otherID := viewerID + 1
	public := domain.AccessPolicy{}
	private := domain.AccessPolicy{Private: true}

	for name, test := range map[string]struct {
		policy domain.AccessPolicy
		viewer domain.Actor
		err    error
		// seesOwn and seesOthers are about held and removed content.
		seesOwn    bool
		seesOthers bool
	}{
		"visitor on a public site":           {policy: public, viewer: visitor},
		"member on a public site":            {policy: public, viewer: member, seesOwn: true},
		"suspended member on a public site":  {policy: public, viewer: suspended, seesOwn: true},
		"visitor on a private site":          {policy: private, viewer: visitor, err: domain.ErrSignInRequired},
		"suspended member on a private site": {policy: private, viewer: suspended, err: domain.ErrSuspended},
		"member on a private site":           {policy: private, viewer: member, seesOwn: true},
		"moderator on a private site":        {policy: private, viewer: moderator, seesOwn: true, seesOthers: true},
	} {
		t.Run(name, func(t *testing.T) {
			audience, err := test.policy.Audience(test.viewer)

			require.ErrorIs(t, err, test.err)
			assert.Equal(t, test.err == nil, audience.CanSeePublished())
			assert.Equal(t, test.seesOwn, audience.CanSeeUnpublishedBy(viewerID, domain.NoSpace))
			assert.Equal(t, test.seesOthers, audience.CanSeeUnpublishedBy(otherID, domain.NoSpace))
			assert.Equal(t, test.seesOthers, audience.CanSeeUnpublishedBy(0, domain.NoSpace), "content with no author")
			if test.viewer == visitor {
				assert.Equal(t, audience, test.policy.VisitorAudience())
			}
			if test.err == nil {
				shared := domain.AccessPolicy{}.VisitorAudience()
				assert.Equal(t, shared, audience.WithoutUnpublished(), "readers share one cache key")
			}
		})
	}
}

func TestAnAudienceTellsQueriesWhoseUnpublishedContentToInclude(t *testing.T) {
	tests := map[string]struct {
		viewer   domain.Actor
		viewerID domain.ID
		seesAll  bool
	}{
		"a signed-out visitor": {viewer: domain.Actor{}},
		"a member":             {viewer: domain.Actor{ID: 1, Role: domain.RoleMember}, viewerID: 1},
		"a moderator": {
			viewer:   domain.Actor{ID: 2, Role: domain.RoleModerator},
			viewerID: 2,
			seesAll:  true,
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			audience, err := domain.AccessPolicy{}.Audience(test.viewer)

			require.NoError(t, err)
			assert.Equal(t, test.viewerID, audience.ViewerID())
			assert.Equal(t, test.seesAll, audience.CanSeeAllUnpublished())
		})
	}
}
