package identity_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

func TestATypedDisplayName(t *testing.T) {
	tests := []struct {
		name, typed, want string
		wantErr           error
	}{
		{name: "extra spaces", typed: " Ann  Lee ", want: "Ann Lee"},
		{name: "two alphabets in two words", typed: "Иван Smith", want: "Иван Smith"},
		{name: "empty", typed: " "},
		{name: "a change of direction", typed: "Ann\u202eeeL", want: "AnneeL"},
		{name: "a zero-width space", typed: "ad\u200bmin", wantErr: identity.ErrInvalidDisplayName},
		{name: "a Cyrillic letter in a Latin word", typed: "\u0430dmin", wantErr: identity.ErrInvalidDisplayName},
		{name: "a username", typed: "Ann Lee @ann", wantErr: identity.ErrInvalidDisplayName},
		{name: "a username with a wide sign", typed: "Ann（＠ann）", wantErr: identity.ErrInvalidDisplayName},
		{name: "a lone at sign", typed: "Ann @ Acme", want: "Ann @ Acme"},
		{name: "too long", typed: strings.Repeat("王", 51), wantErr: domain.ErrTooLong},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			user, err := identity.User{}.WithDisplayName(test.typed)
			require.ErrorIs(t, err, test.wantErr)
			assert.Equal(t, test.want, user.DisplayName)
		})
	}
}

func TestOnlyTheOrganisationsProviderControlsADisplayName(t *testing.T) {
	existing := identity.User{ID: 1, DisplayName: "Chosen"}
	public := identity.ExternalIdentity{DisplayName: "王\u200b小明\u202e\n"}
	colleague := public
	colleague.InOrganization = true

	assert.Equal(t, identity.User{DisplayName: "王小明"}, identity.User{}.WithDisplayNameFrom("github", public))
	assert.Equal(t, existing, existing.WithDisplayNameFrom("github", public))

	synced := existing.WithDisplayNameFrom("wecom", colleague)
	assert.Equal(t, "王小明", synced.DisplayName)
	_, err := synced.WithDisplayName("Another")
	assert.ErrorIs(t, err, identity.ErrDisplayNameFromProvider)
}

func TestSearchKeys(t *testing.T) {
	tests := []struct {
		name string
		user identity.User
		want []string
	}{
		{
			name: "a Chinese name",
			user: identity.User{Name: "E10423", DisplayName: "王小明"},
			want: []string{"王小明", "小明", "wangxiaoming", "wxm", "xiaoming", "xm"},
		},
		{name: "every reading", user: identity.User{Name: "曾乐"}, want: []string{"zengle", "cengyue", "zy", "cl"}},
		{name: "ü", user: identity.User{Name: "吕布"}, want: []string{"lvbu", "lubu"}},
		{name: "words", user: identity.User{Name: "e1", DisplayName: "Ann Lee"}, want: []string{"annlee", "lee"}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) { assert.Subset(t, test.user.SearchKeys(), test.want) })
	}

	assert.Empty(t, identity.User{Name: "ann"}.SearchKeys())
	assert.Less(t, len(identity.User{DisplayName: strings.Repeat("乐", 50)}.SearchKeys()), 100)
}
