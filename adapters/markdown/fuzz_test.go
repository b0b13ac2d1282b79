package markdown_test

import (
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
	"golang.org/x/net/html"

	"github.com/wenji-forum/wenji/domain/content"
)

// awkward has the forms that slow Markdown parsers down.
var awkward = map[string]string{
	"prose": "数据库 pool, **bold** text. ", "openers": "*a _b ", "closers": "a* b_ ", "brackets": "[", "links": "[a](", "angles": "[a](<b",
	"ticks": "`a``", "tags": "<a ", "comments": "a <!--", "addresses": "a@b.", "hosts": "中http://", "tildes": "~a ", "words": "a_", "pairs": "*a*",
	"titles": "[a](b \"c\n", "lines": "**\n", "definitions": "[a]: b\n", "images": "![[]()", "labels": "[a][", "instructions": "a<?", "runs": "a**b* ", "rows": "|a\n|-\n",
}

func longest(unit string) string {
	return strings.Repeat(unit, content.BodyField.Max/len([]rune(unit)))
}

func TestTheLongestAwkwardTextsTakeBoundedMemory(t *testing.T) {
	for name, unit := range awkward {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, _ = renderer.Post(longest(unit)) // some are refused
		runtime.ReadMemStats(&after)
		require.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(64<<20), name)
	}
}

func BenchmarkAwkward(b *testing.B) {
	for name, unit := range awkward {
		text := longest(unit)
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				_, _ = renderer.Post(text)
			}
		})
	}
}

func FuzzRender(f *testing.F) {
	for _, seed := range []string{"**注意：**先备份", "见 https://example.com/a，然后", "<img src=x onerror=a>[a](javascript:a)", "```go\nfunc\n```\n- [x] a\n\n|a|\n|-|", "<svg><script>"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) || strings.Contains(text, "\x00") {
			t.Skip("it is refused at the edge")
		}
		for _, render := range []func(string) (string, error){renderer.Post, renderer.Comment} {
			page, err := render(text)
			if err != nil {
				require.ErrorIs(t, err, content.ErrTooComplex)
			}
			for tokens := html.NewTokenizer(strings.NewReader(page)); tokens.Next() != html.ErrorToken; {
				token := tokens.Token()
				require.False(t, token.Type != html.TextToken && slices.Contains([]string{"script", "style", "iframe", "svg", "form"}, token.Data), page)
				for _, a := range token.Attr {
					require.False(t, strings.HasPrefix(a.Key, "on") || a.Key == "href" && strings.HasPrefix(strings.ToLower(a.Val), "javascript:"), page)
				}
			}
		}
	})
}
