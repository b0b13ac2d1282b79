package identity_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

func TestASiteThatKeepsPostsRefusesToEraseThem(t *testing.T) {
	tests := map[string]struct {
		keepsPosts bool
		scope      domain.ErasureScope
		want       error
	}{
		"by default, a member may keep their posts":  {scope: domain.EraseUnpublished},
		"by default, a member may erase their posts": {scope: domain.EraseAll},
		"the account can still be erased":            {keepsPosts: true, scope: domain.EraseUnpublished},
		"the posts cannot be erased": {
			keepsPosts: true, scope: domain.EraseAll, want: identity.ErrErasureKeepsPosts,
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			policy := identity.ErasurePolicy{KeepsPosts: test.keepsPosts}
			assert.ErrorIs(t, policy.CheckScope(test.scope), test.want)
		})
	}
}
