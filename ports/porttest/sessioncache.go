package porttest

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// SessionCache tests an implementation of [identity.SessionCache]. The function open returns the adapters of two
// nodes of a new site.
func SessionCache(t *testing.T, open func(*testing.T) (local, remote identity.SessionCache)) {
	tests := map[string]func(*sessionCacheSuite){
		"a failed load is not cached":                    (*sessionCacheSuite).testFailedLoad,
		"a loaded principal is cached for every node":    (*sessionCacheSuite).testSharedPrincipal,
		"invalidation drops only one member's tokens":    (*sessionCacheSuite).testInvalidation,
		"several members are invalidated at once":        (*sessionCacheSuite).testInvalidationOfSeveralMembers,
		"a load during an invalidation is not cached":    (*sessionCacheSuite).testInvalidationDuringLoad,
		"caching one token again does not revive others": (*sessionCacheSuite).testReload,
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			local, remote := open(t)
			test(&sessionCacheSuite{
				Assertions: require.New(t),
				t:          t,
				local:      local,
				remote:     remote,
				ann:        identity.Principal{UserID: 1, Name: "小明", Role: domain.RoleAdmin, ExpiresAt: sampleTime},
				bob: identity.Principal{
					UserID: 2, DisplayName: "Bob", Groups: domain.NewIDSet(3, 5), Scope: domain.ScopeRead,
					Origin: identity.OriginOperator, ConfirmedAt: sampleTime, IsServiceAccount: true,
				},
			})
		})
	}
}

// sessionCacheSuite is one test's two nodes, and two members.
type sessionCacheSuite struct {
	*require.Assertions
	t      *testing.T
	local  identity.SessionCache
	remote identity.SessionCache
	ann    identity.Principal
	bob    identity.Principal
}

// cacheOnBothNodes loads a principal on the local node, and checks that the remote node gets it without a load.
func (s *sessionCacheSuite) cacheOnBothNodes(tokenHash string, principal identity.Principal) {
	loaded, err := s.local.Get(s.t.Context(), tokenHash, loadReturning(principal))
	s.NoError(err)
	s.Equal(principal, loaded)

	cached, err := s.remote.Get(s.t.Context(), tokenHash, failingLoad)
	s.NoError(err)
	s.Equal(principal, cached)
}

func (s *sessionCacheSuite) isCachedOn(node identity.SessionCache, tokenHash string) bool {
	_, err := node.Get(s.t.Context(), tokenHash, failingLoad)
	return err == nil
}

func (s *sessionCacheSuite) awaitInvalidationOn(node identity.SessionCache, tokenHash string) {
	s.Eventually(func() bool { return !s.isCachedOn(node, tokenHash) }, propagationTimeout, propagationPollInterval)
}

func (s *sessionCacheSuite) testFailedLoad() {
	_, err := s.local.Get(s.t.Context(), "ann", failingLoad)
	s.ErrorIs(err, errLoadFailed)
	s.False(s.isCachedOn(s.remote, "ann"))
}

func (s *sessionCacheSuite) testSharedPrincipal() {
	s.cacheOnBothNodes("ann", s.ann)
	s.True(s.isCachedOn(s.local, "ann"))
}

func (s *sessionCacheSuite) testInvalidation() {
	s.cacheOnBothNodes("ann-1", s.ann)
	s.cacheOnBothNodes("ann-2", s.ann)
	s.cacheOnBothNodes("bob", s.bob)

	s.local.Invalidate(s.t.Context(), s.ann.UserID)

	s.False(s.isCachedOn(s.local, "ann-1"), "the invalidating node should drop the token at once")
	s.awaitInvalidationOn(s.remote, "ann-1")
	s.False(s.isCachedOn(s.remote, "ann-2"))
	s.True(s.isCachedOn(s.remote, "bob"))
}

func (s *sessionCacheSuite) testInvalidationOfSeveralMembers() {
	s.cacheOnBothNodes("ann", s.ann)
	s.cacheOnBothNodes("bob", s.bob)

	s.local.Invalidate(s.t.Context(), s.ann.UserID, s.bob.UserID)

	s.awaitInvalidationOn(s.remote, "ann")
	s.awaitInvalidationOn(s.remote, "bob")
}

func (s *sessionCacheSuite) testInvalidationDuringLoad() {
	_, err := s.local.Get(s.t.Context(), "ann", func() (identity.Principal, error) {
		s.remote.Invalidate(s.t.Context(), s.ann.UserID)
		return s.ann, nil
	})
	s.NoError(err)

	s.False(s.isCachedOn(s.remote, "ann"))
	s.awaitInvalidationOn(s.local, "ann")
}

func (s *sessionCacheSuite) testReload() {
	s.cacheOnBothNodes("ann-1", s.ann)
	s.cacheOnBothNodes("ann-2", s.ann)
	s.local.Invalidate(s.t.Context(), s.ann.UserID)
	s.awaitInvalidationOn(s.remote, "ann-1")

	renamed := s.ann
	renamed.Name = "ann"
	s.cacheOnBothNodes("ann-1", renamed)

	s.False(s.isCachedOn(s.remote, "ann-2"))
}
