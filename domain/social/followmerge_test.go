package social_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/social"
)

func TestWhatAFollowBecomesInAMerge(t *testing.T) {
	const source, target, other = 1, 2, 3
	follow := func(follower domain.ID, kind social.FollowKind, followed domain.ID) social.Follow {
		return social.Follow{UserID: follower, Kind: kind, TargetID: followed}
	}
	tests := map[string]struct {
		before social.Follow
		// after is zero if the follow ends.
		after social.Follow
	}{
		"a follower moves": {
			before: follow(other, social.FollowMember, source), after: follow(other, social.FollowMember, target),
		},
		"a followed member moves": {
			before: follow(source, social.FollowMember, other), after: follow(target, social.FollowMember, other),
		},
		"a topic with the source's ID stays that topic": {
			before: follow(source, social.FollowTopic, source), after: follow(target, social.FollowTopic, source),
		},
		"the source's follow of the target ends": {before: follow(source, social.FollowMember, target)},
		"the target's follow of the source ends": {before: follow(target, social.FollowMember, source)},
		"a follow of a tag ends":                 {before: follow(source, social.FollowTag, other)},
		"a follow of a space ends":               {before: follow(source, social.FollowSpace, other)},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			after, isMovable := test.before.AfterMerge(source, target)
			assert.Equal(t, test.after, after)
			assert.Equal(t, test.after != social.Follow{}, isMovable)
		})
	}
}
