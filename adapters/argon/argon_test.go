package argon_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/wenji-forum/wenji/adapters/argon"
)

func TestHasher(t *testing.T) {
	h := argon.New()
	hash, err := h.Hash(t.Context(), "密码password")
	require.NoError(t, err)
	require.Regexp(t, `^\$argon2id\$v=19\$m=19456,t=2,p=1\$`, hash)
	again, err := h.Hash(t.Context(), "密码password")
	require.NoError(t, err)
	require.NotEqual(t, hash, again, "each hash has its own salt")

	for _, c := range []struct {
		hash, password string
		want           bool
	}{
		{hash, "密码password", true},
		{hash, "密码ｐａｓｓｗｏｒｄ", true},
		{hash, "密码Password", false},
		{"", "", false},
		// A vector of the reference implementation, at another cost than ours.
		{"$argon2id$v=19$m=65536,t=2,p=1$c29tZXNhbHQ$CTFhFdXPJO1aFaMaO6Mm5c8y7cJHAph8ArZWb2GRPPc", "password", true},
	} {
		got, err := h.Matches(t.Context(), c.hash, c.password)
		require.NoError(t, err)
		require.Equal(t, c.want, got, c.password)
	}
}
