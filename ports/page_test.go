package ports_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wenji-forum/wenji/ports"
)

func TestParsePage(t *testing.T) {
	cursor := ports.Cursor{Key: -7, ID: 12}
	page, err := ports.ParsePage(cursor.Token(), 500)
	require.NoError(t, err)
	assert.Equal(t, ports.Page{After: &cursor, Limit: ports.MaxLimit}, page)

	for _, token := range []string{"x", "MSwyeA", ports.Cursor{Key: 1 << 62}.Token()} {
		_, err := ports.ParsePage(token, 0)
		assert.ErrorIs(t, err, ports.ErrBadCursor, token)
	}
}

func TestRebaseMovesOnlyLocalLinks(t *testing.T) {
	site := ports.Site{Prefix: "/qa"}
	assert.Equal(t,
		`<img src="/qa/uploads/a"/><a href="/qa/">x</a><a href="/qa/q/1">x</a><a href="//b/c"> href=&#34;/a&#34;</a>`,
		site.Rebase(`<img src="/uploads/a"/><a href="/">x</a><a href="/qa/q/1">x</a><a href="//b/c"> href=&#34;/a&#34;</a>`))
}
