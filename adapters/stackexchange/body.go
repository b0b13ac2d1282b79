package stackexchange

import (
	"strings"

	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/base"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/table"
	"golang.org/x/net/html"
)

// body returns a post's Markdown: its source if the dump has that, and else a
// conversion of the HTML that the site showed.
func body(source, shown string) string {
	if strings.TrimSpace(source) == "" {
		return fromHTML(shown)
	}
	return modernise(strings.ReplaceAll(source, "\r\n", "\n"), shown)
}

var toMarkdown = newConverter()

func newConverter() *converter.Converter {
	c := converter.NewConverter(converter.WithPlugins(
		base.NewBasePlugin(),
		commonmark.NewCommonmarkPlugin(),
		table.NewTablePlugin(table.WithNewlineBehavior(table.NewlineBehaviorPreserve), table.WithHeaderPromotion(true)),
	))
	// Markdown has no marks for these, and "10<sup>6</sup>" must not become "106".
	// Its mark for struck text cannot span blocks, as the tags can.
	for _, tag := range []string{"sup", "sub", "kbd", "s", "strike", "del"} {
		c.Register.RendererFor(tag, converter.TagTypeInline, func(ctx converter.Context, w converter.Writer, n *html.Node) converter.RenderStatus {
			_, _ = w.WriteString("<" + tag + ">") // to memory
			ctx.RenderChildNodes(ctx, w, n)
			_, _ = w.WriteString("</" + tag + ">")
			return converter.RenderSuccess
		}, converter.PriorityEarly)
	}
	return c
}

// fromHTML converts HTML to Markdown. HTML too deep to parse is kept as it is,
// which is Markdown too.
func fromHTML(shown string) string {
	if shown == "" {
		return ""
	}
	markdown, err := toMarkdown.ConvertString(shown)
	if err != nil {
		return shown
	}
	return markdown
}
