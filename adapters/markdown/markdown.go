// Package markdown renders CommonMark with GitHub's extensions into HTML that
// is safe to serve, with the rules that Chinese text needs.
package markdown

import (
	"bytes"
	"strings"

	"github.com/microcosm-cc/bluemonday"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/renderer/html"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/wenji-forum/wenji/domain/content"
)

// Renderer implements [content.Renderer]. It is safe for concurrent use.
type Renderer struct {
	posts, comments parser.Parser
	html            renderer.Renderer
	policy          *bluemonday.Policy
}

// New returns a renderer.
func New() *Renderer {
	inline := parser.WithInlineParsers(
		util.Prioritized(parser.NewCodeSpanParser(), 100),
		util.Prioritized(linkGuard{}, 150),
		util.Prioritized(parser.NewLinkParser(), 200),
		util.Prioritized(parser.NewAutoLinkParser(), 300),
		util.Prioritized(emphasis{}, 500),
		util.Prioritized(newLinkifier(), 999),
	)
	joined := parser.WithASTTransformers(util.Prioritized(lineEnds{}, 100))
	return &Renderer{
		posts: parser.NewParser(inline, joined,
			parser.WithInlineParsers(
				util.Prioritized(extension.NewTaskCheckBoxParser(), 0),
				util.Prioritized(parser.NewRawHTMLParser(), 400),
			),
			parser.WithBlockParsers(parser.DefaultBlockParsers()...),
			parser.WithBlockParsers(util.Prioritized(depthGuard{}, 0)),
			parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...),
			parser.WithParagraphTransformers(util.Prioritized(tableGuard{extension.NewTableParagraphTransformer()}, 200)),
			parser.WithASTTransformers(util.Prioritized(extension.NewTableASTTransformer(), 0)),
		),
		comments: parser.NewParser(inline, joined, parser.WithBlockParsers(
			util.Prioritized(parser.NewFencedCodeBlockParser(), 700),
			util.Prioritized(parser.NewParagraphParser(), 1000),
		)),
		html: renderer.NewRenderer(renderer.WithNodeRenderers(
			util.Prioritized(verbatim{}, 100),
			util.Prioritized(extension.NewTableHTMLRenderer(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute)), 500),
			util.Prioritized(extension.NewStrikethroughHTMLRenderer(), 500),
			util.Prioritized(extension.NewTaskCheckBoxHTMLRenderer(), 500),
			util.Prioritized(html.NewRenderer(), 1000),
		)),
		policy: newPolicy(),
	}
}

// Post implements [content.Renderer].
func (r *Renderer) Post(markdown string) (string, error) { return r.render(r.posts, markdown) }

// Comment implements [content.Renderer].
func (r *Renderer) Comment(markdown string) (string, error) { return r.render(r.comments, markdown) }

func (r *Renderer) render(p parser.Parser, markdown string) (string, error) {
	source, spent := []byte(markdown), parser.NewContext()
	document := p.Parse(text.NewReader(source), parser.WithContext(spent))
	if overspent(spent) {
		return "", content.ErrTooComplex
	}
	raw := capped{room: roomFor(markdown)}
	if err := r.html.Render(&raw, source, document); err != nil {
		return "", content.ErrTooComplex
	}
	safe := capped{room: roomFor(markdown)}
	if err := finish(&safe, r.policy.SanitizeReader(bytes.NewReader(raw.text))); err != nil {
		return "", content.ErrTooComplex
	}
	return strings.TrimSpace(string(safe.text)), nil
}
