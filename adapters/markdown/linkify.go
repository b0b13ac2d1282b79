package markdown

import (
	"bytes"
	"regexp"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// A bare address ends where Chinese begins, unless the Chinese is plainly a
// part of it, as in "/wiki/数据库", "?q=数据库" or "/v2入门.md". It never ends in an
// opening bracket. A host name may be a single word or a number, as on an office network.
const (
	host        = `[-\w@:%.+~]{0,255}\w`
	chinese     = `[-_/=#]\p{Han}+|\p{Han}+(?:/|\.\w)`
	addressPart = `(?:` + chinese + `|[(\[{]+[\w%"')\]}]|[-\w@:%.+~#$!?&/=);,'">^}\]` + "`" + `])*`
	afterHost   = `(?:(?:[/#]\p{Han}+|[/#?])` + addressPart + `)?`
)

// linkifier links bare addresses. GitHub's rule wants a space before one; this
// also takes one that follows Chinese directly.
type linkifier struct{ spaced parser.InlineParser }

func newLinkifier() linkifier {
	return linkifier{extension.NewLinkifyParser(
		extension.WithLinkifyURLRegexp(regexp.MustCompile(`^(?:https?|ftp)://`+host+afterHost)),
		extension.WithLinkifyWWWRegexp(regexp.MustCompile(`^www\.`+host+`\.[a-z]+`+afterHost)),
	)}
}

func (l linkifier) Trigger() []byte { return append(l.spaced.Trigger(), ':', '.') }

func (l linkifier) Parse(parent ast.Node, block text.Reader, pc parser.Context) ast.Node {
	line, here := block.PeekLine()
	if line[0] != ':' && line[0] != '.' {
		return l.spaced.Parse(parent, block, pc)
	}
	// Parsers are only called at punctuation, so by now the address's first
	// word has been taken as text, and has to be taken back.
	taken, ok := parent.LastChild().(*ast.Text)
	if !ok || taken.Segment.Stop != here.Start {
		return nil
	}
	for _, word := range []string{"https", "http", "www"} {
		rest, ok := bytes.CutSuffix(taken.Segment.Value(block.Source()), []byte(word))
		if !ok || len(rest) == 0 || rest[len(rest)-1] < utf8.RuneSelf {
			continue
		}
		row, _ := block.Position()
		block.SetPosition(row, here.WithStart(here.Start-len(word)))
		link := l.spaced.Parse(parent, block, pc)
		if link != nil {
			taken.Segment.Stop -= len(word)
		}
		return link
	}
	return nil
}
