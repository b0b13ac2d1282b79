package stackexchange

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestBody(t *testing.T) {
	for _, c := range []struct{ source, shown, want string }{
		{"##Title##\r\n## Other##", "<h2>Title</h2><h2>Other</h2>", "## Title\n## Other"},
		{"# C#", "<h1>C#</h1>", "# C#"},
		{"```\n#include <a>\n```", "<pre><code>#include &lt;a&gt;</code></pre>", "```\n#include <a>\n```"},
		{"See [a] [1].\n  [1]: /a\n  [2]: /b", `<p>See <a href="/a">a</a>.</p>`, "See [a][1].\n\n[1]: /a\n  [2]: /b"},
		{"[1]: /a)\n[2]: /b(c)", "", "[1]: </a)>\n[2]: /b(c)"},
		{"    x[0] [1]", "<pre><code>x[0] [1]</code></pre>", "    x[0] [1]"},
		{"[tag:c++]", `<p><a href="/questions/tagged/c%2b%2b">c++</a></p>`, "[c++](/tags/c++)"},
		{"", "<s><p>a</p><pre><code>b\n</code></pre></s>", "<s>\n\na\n\n```\nb\n```\n\n</s>"},
		{"", "<p>2*3*4 &lt;T&gt;</p>", `2\*3\*4 &lt;T&gt;`},
	} {
		assert.Equal(t, c.want, body(c.source, c.shown))
	}
}
