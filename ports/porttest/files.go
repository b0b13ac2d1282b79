package porttest

import (
	"io"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

// Files checks a [content.Files].
func Files(t *testing.T, open func(*testing.T) content.Files) {
	files := open(t)
	_, err := files.Open(t.Context(), "key.png")
	require.ErrorIs(t, err, domain.ErrNotFound)

	require.NoError(t, files.Put(t.Context(), "key.png", []byte("0123\x00")))
	file := must(files.Open(t.Context(), "key.png"))
	defer file.Close()
	must(file.Seek(2, io.SeekStart))
	require.Equal(t, []byte("23\x00"), must(io.ReadAll(file)))
	for range 2 {
		require.NoError(t, files.Remove(t.Context(), "key.png"))
	}
	_, err = files.Open(t.Context(), "key.png")
	require.ErrorIs(t, err, domain.ErrNotFound)
}
