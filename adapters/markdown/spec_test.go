package markdown_test

import (
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/net/html"

	"github.com/wenji-forum/wenji/test/testenv"
)

var (
	ownAttributes = []string{"rel", "loading", "referrerpolicy", "aria-label"}
	betweenTags   = regexp.MustCompile(`>\n+<`)
)

// normal writes HTML in one spelling, without what the renderer adds on purpose.
func normal(text string) string {
	var b strings.Builder
	colouring := false
	for tokens := html.NewTokenizer(strings.NewReader(text)); tokens.Next() != html.ErrorToken; {
		token := tokens.Token()
		if token.Data == "span" && (colouring || strings.Contains(token.String(), `class="hl-`)) && token.Type != html.TextToken {
			colouring = !colouring
			continue
		}
		if token.Type == html.SelfClosingTagToken {
			token.Type = html.StartTagToken
		}
		token.Attr = slices.DeleteFunc(token.Attr, func(a html.Attribute) bool { return slices.Contains(ownAttributes, a.Key) })
		b.WriteString(token.String())
	}
	return strings.TrimSpace(betweenTags.ReplaceAllString(b.String(), "><"))
}

type example struct {
	Markdown, HTML, Section string
	Example                 int
}

// holdTo requires each example to match, unless it is listed, and then not to.
func holdTo(t *testing.T, file string, differences map[string][]int) {
	var examples []example
	require.NoError(t, json.Unmarshal(testenv.Read(t, testenv.Data(t, file)), &examples))
	require.NotEmpty(t, examples)
	listed := map[int]string{}
	for reason, numbers := range differences {
		for _, n := range numbers {
			listed[n] = reason
		}
	}
	for _, e := range examples {
		want, got := normal(e.HTML), normal(post(t, e.Markdown))
		if reason, ok := listed[e.Example]; ok {
			assert.NotEqual(t, want, got, "example %d no longer differs by %q", e.Example, reason)
		} else {
			assert.Equal(t, want, got, "example %d, %s: %q", e.Example, e.Section, e.Markdown)
		}
	}
	t.Logf("%d of %d examples match", len(examples)-len(listed), len(examples))
}

func TestCommonMark(t *testing.T) {
	holdTo(t, "md-commonmark/spec-0.31.2.json", map[string][]int{
		"tags that authors may not use are shown as text": {
			150, 156, 157, 158, 163, 170, 171, 172, 173, 176, 178, 180, 181, 182, 201, 491, 524, 536, 613, 614, 615, 617, 623, 627, 628, 629,
		},
		"a tag in a line of text that is never closed is shown as text": {187, 344, 476, 477, 494, 616, 630, 631, 642, 643},
		"other open tags are closed, as a browser would":                {21, 31, 148, 149, 151, 155, 160, 165, 174, 175, 184, 190, 191},
		"other attributes are dropped":                                  {144, 152, 153, 154, 164, 169},
		"HTML comments are dropped":                                     {177, 179, 183, 308, 309, 625, 626},
		"only sound web and mail links stay":                            {200, 346, 485, 486, 487, 500, 567, 596, 597, 598, 599, 601},
		"bare addresses link, as in GFM":                                {608, 611, 612},
	})
}

func TestGitHubExtensions(t *testing.T) {
	holdTo(t, "md-gfm/gfm-0.29-extensions.json", map[string][]int{"a tag in a line of text that is never closed is shown as text": {653}})
}

func TestCJKEmphasis(t *testing.T) {
	sources, err := filepath.Glob(testenv.Data(t, "md-cjk-friendly/*.md"))
	require.NoError(t, err)
	require.NotEmpty(t, sources)
	for _, source := range sources {
		want := testenv.Read(t, strings.TrimSuffix(source, ".md")+".html")
		got := post(t, string(testenv.Read(t, source)))
		assert.Equal(t, strings.SplitAfter(normal(string(want)), "</p>"), strings.SplitAfter(normal(got), "</p>"), source)
	}
}
