package identity_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

func TestWhichAccountsCanBeMerged(t *testing.T) {
	now := time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)
	tests := map[string]struct {
		change func(source, target *identity.User)
		want   error
	}{
		"an unused account into a member's": {change: func(_, _ *identity.User) {}},
		"into an admin's": {
			change: func(_, target *identity.User) { target.Role = domain.RoleAdmin },
		},
		"into one whose suspension is over": {
			change: func(_, target *identity.User) { target.SuspendedUntil = now.Add(-time.Hour) },
		},
		"one that has signed in": {
			change: func(source, _ *identity.User) { source.HasSignedIn = true },
			want:   identity.ErrMergeSourceSignedIn,
		},
		"one with a password": {
			change: func(source, _ *identity.User) { source.PasswordHash = "hash" },
			want:   identity.ErrMergeSourceSignedIn,
		},
		"one that a provider has confirmed": {
			change: func(source, _ *identity.User) { source.ConfirmedAt = now },
			want:   identity.ErrMergeSourceSignedIn,
		},
		"a moderator's": {
			change: func(source, _ *identity.User) { source.Role = domain.RoleModerator },
			want:   identity.ErrMergeSourceIsStaff,
		},
		"an erased one": {
			change: func(source, _ *identity.User) { source.Erased = true },
			want:   domain.ErrNotFound,
		},
		"into itself": {
			change: func(source, target *identity.User) { *target = *source },
			want:   identity.ErrMergeIntoSelf,
		},
		"into an erased one": {
			change: func(_, target *identity.User) { target.Erased = true },
			want:   identity.ErrMergeTargetUnknown,
		},
		"into a suspended one": {
			change: func(_, target *identity.User) { target.SuspendedUntil = now.Add(time.Hour) },
			want:   identity.ErrMergeTargetSuspended,
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			source := identity.User{ID: 1, Role: domain.RoleMember}
			target := identity.User{ID: 2, Role: domain.RoleMember, HasSignedIn: true}
			test.change(&source, &target)

			_, err := source.MergeInto(target, now)
			assert.ErrorIs(t, err, test.want)
		})
	}
}

func TestAMergedAccountKeepsOnlyItsImportOrigin(t *testing.T) {
	origin := domain.ImportOrigin{SourceID: 1, SourceKey: 7}
	source := identity.User{ID: 1, Name: "old", Role: domain.RoleMember, BaseReputation: 101, ImportOrigin: origin}

	merged, err := source.MergeInto(identity.User{ID: 2}, time.Time{})
	require.NoError(t, err)
	assert.True(t, merged.Erased)
	assert.NotEqual(t, "old", merged.Name)
	assert.Zero(t, merged.BaseReputation)
	assert.Equal(t, origin, merged.ImportOrigin)
}
