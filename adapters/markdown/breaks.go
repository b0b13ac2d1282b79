package markdown

import (
	"bytes"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// lineEnds drops a line end between two Chinese characters, where a browser
// would show a space. The library's own rule also joins English lines that
// meet at punctuation.
type lineEnds struct{}

func (lineEnds) Transform(document *ast.Document, reader text.Reader, _ parser.Context) {
	source := reader.Source()
	_ = ast.Walk(document, func(n ast.Node, entering bool) (ast.WalkStatus, error) { // the walker never fails
		last, ok := n.(*ast.Text)
		if !ok || !entering || !last.SoftLineBreak() && !last.HardLineBreak() {
			return ast.WalkContinue, nil
		}
		// Looking for bare addresses cuts text at spaces, which hides a line's last ones from the parser.
		if earlier, ok := n.PreviousSibling().(*ast.Text); ok && last.Segment.IsEmpty() && last.Segment.Start == earlier.Segment.Stop {
			earlier.Segment = earlier.Segment.TrimRightSpace(source)
		}
		const marks, near = " \t\r\n>*_~", 32
		end := last.Segment.Stop
		before, _ := utf8.DecodeLastRune(bytes.TrimRight(source[max(end-near, 0):end], marks))
		after, _ := utf8.DecodeRune(bytes.TrimLeft(source[end:min(end+near, len(source))], marks))
		if unspaced(before) && unspaced(after) {
			last.SetSoftLineBreak(false)
		}
		return ast.WalkContinue, nil
	})
}

// unspaced reports whether r belongs to writing that has no spaces between its words.
func unspaced(r rune) bool { return classify(r).cjk && !unicode.Is(unicode.Hangul, r) }
