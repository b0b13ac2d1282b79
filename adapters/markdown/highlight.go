package markdown

import (
	"html"
	"strings"
	"sync"
	"time"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
	"github.com/yuin/goldmark/ast"
)

// colouringTime is how long one text's code may take to colour. Lexers use
// backtracking patterns, which hostile code can stall; the rest then stays plain.
const colouringTime = time.Second

// lexerByName is a plain map because chroma's own lookup, on a miss, tries the
// name against every lexer's file patterns.
var lexerByName = sync.OnceValue(func() map[string]chroma.Lexer {
	byName := map[string]chroma.Lexer{}
	for _, lexer := range lexers.GlobalLexerRegistry.Lexers {
		for _, name := range append([]string{lexer.Config().Name}, lexer.Config().Aliases...) {
			byName[strings.ToLower(name)] = lexer
		}
	}
	byName["yml"] = byName["yaml"]
	return byName
})

// deadlineFor starts the document's clock at its first block of code.
func deadlineFor(block ast.Node) time.Time {
	return once(block, "colouring deadline", func() time.Time { return time.Now().Add(colouringTime) })
}

func codeBlock(language, code string, deadline time.Time) string {
	var b strings.Builder
	b.WriteString("<pre><code")
	if language != "" {
		b.WriteString(` class="language-` + html.EscapeString(language) + `"`)
	}
	b.WriteString(">")
	// Stack Exchange writes "lang-go" for "go".
	if lexer := lexerByName()[strings.TrimPrefix(strings.ToLower(language), "lang-")]; lexer != nil {
		code = colour(&b, lexer, code, deadline)
	}
	b.WriteString(html.EscapeString(code) + "</code></pre>\n")
	return b.String()
}

// colour writes as much of code as it can, and returns the rest.
func colour(b *strings.Builder, lexer chroma.Lexer, code string, deadline time.Time) string {
	if time.Now().After(deadline) {
		return code
	}
	next, err := lexer.Tokenise(nil, code)
	for err == nil && time.Now().Before(deadline) {
		token := next()
		rest, ok := strings.CutPrefix(code, token.Value)
		if token == chroma.EOF || !ok {
			break
		}
		code = rest
		if class := classOf(token.Type); class != "" {
			b.WriteString(`<span class="hl-` + class + `">` + html.EscapeString(token.Value) + "</span>")
		} else {
			b.WriteString(html.EscapeString(token.Value))
		}
	}
	return code
}

// classOf reduces chroma's many token types to the few that the style sheet colours.
func classOf(t chroma.TokenType) string {
	switch {
	case t.InCategory(chroma.Comment):
		return "comment"
	case t.InCategory(chroma.Keyword), t == chroma.NameTag, t == chroma.GenericDeleted:
		return "keyword"
	case t.InSubCategory(chroma.LiteralString), t == chroma.GenericInserted:
		return "string"
	case t.InSubCategory(chroma.LiteralNumber), t == chroma.NameConstant, t == chroma.NameAttribute:
		return "value"
	case t == chroma.NameFunction, t == chroma.NameClass, t == chroma.NameBuiltin, t == chroma.NameDecorator:
		return "name"
	}
	return ""
}
