package static

import (
	"bytes"
	"compress/gzip"
	"path"
	"testing"

	"github.com/stretchr/testify/require"
)

// A first page loads only some of the scripts, so this bound is a generous one.
func TestAllScriptsTogetherStayUnder30KB(t *testing.T) {
	files, _ := assets()
	var packed bytes.Buffer
	for name, data := range files {
		if path.Ext(name) == ".js" {
			w := gzip.NewWriter(&packed)
			_, err := w.Write(data)
			require.NoError(t, err)
			require.NoError(t, w.Close())
		}
	}
	t.Logf("%d bytes", packed.Len())
	require.Positive(t, packed.Len())
	require.Less(t, packed.Len(), 30_000)
}
