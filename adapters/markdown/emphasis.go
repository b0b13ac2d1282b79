package markdown

import (
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	gfm "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
	"golang.org/x/text/width"
)

// emphasis parses runs of "*", "_" and "~". CommonMark will not end a run
// between punctuation and a letter, expecting a space there; Chinese has none,
// so "**注意：**先备份" would keep its stars. This follows the CJK-friendly
// amendment to CommonMark, under which a CJK neighbour does as well as a space.
type emphasis struct{}

func (emphasis) Trigger() []byte { return []byte("*_~") }

func (emphasis) Parse(_ ast.Node, block text.Reader, pc parser.Context) ast.Node {
	line, segment := block.PeekLine()
	mark, length := line[0], 1
	previous := block.PrecendingCharacter()
	if mark == '~' && previous == '~' {
		return nil
	}
	for length < len(line) && line[length] == mark {
		length++
	}
	// A lone tilde is a range or a tone of voice, as in "3~5天" and "好的~".
	if mark == '~' && length != 2 {
		return nil
	}
	before, after := behind(previous, block.Source()[:segment.Start]), neighbour{space: true}
	if length < len(line) {
		after = classify(util.ToRune(line, length))
	}
	left, right := flanks(after, before), flanks(before, after)
	opens, closes := left, right
	if mark == '_' {
		opens, closes = left && (!right || before.punctuation), right && (!left || after.punctuation)
	}
	run := parser.NewDelimiter(opens, closes, length, mark, delimiter(mark))
	run.Segment = segment.WithStop(segment.Start + length)
	block.Advance(length)
	pc.PushDelimiter(run)
	return run
}

// neighbour is the character on one side of a run.
type neighbour struct{ space, punctuation, cjk bool }

// flanks reports whether a run can mark the text on its inner side.
func flanks(inner, outer neighbour) bool {
	return !inner.space && (!inner.punctuation || inner.cjk || outer.space || outer.punctuation || outer.cjk)
}

func classify(r rune) neighbour {
	kind := width.LookupRune(r).Kind()
	wide := kind == width.EastAsianWide || kind == width.EastAsianFullwidth || kind == width.EastAsianHalfwidth
	emoji := 0x231A <= r && r <= 0x2B55 && kind == width.EastAsianWide && unicode.IsSymbol(r) || 0x1F300 <= r && r <= 0x1FAFF
	return neighbour{
		space:       util.IsSpaceRune(r),
		punctuation: util.IsPunctRune(r),
		cjk:         wide && !emoji || unicode.Is(unicode.Hangul, r),
	}
}

// behind classifies r, which ends source, looking through a variation selector
// to the character that it modifies.
func behind(r rune, source []byte) neighbour {
	const emojiSelector, fullWidthSelector, firstIdeographicSelector = 0xFE0F, 0xFE01, 0xE0100
	if !unicode.Is(unicode.Variation_Selector, r) || r == emojiSelector {
		return classify(r)
	}
	base, _ := utf8.DecodeLastRune(source[:len(source)-utf8.RuneLen(r)])
	n := classify(base)
	n.cjk = n.cjk || r >= firstIdeographicSelector || r == fullWidthSelector && unicode.Is(unicode.Quotation_Mark, base)
	return n
}

// delimiter pairs runs of one character.
type delimiter byte

func (d delimiter) IsDelimiter(b byte) bool { return b == byte(d) }

func (delimiter) CanOpenCloser(opener, closer *parser.Delimiter) bool {
	return opener.Char == closer.Char
}

func (d delimiter) OnMatch(length int) ast.Node {
	if d == '~' {
		return gfm.NewStrikethrough()
	}
	return ast.NewEmphasis(length)
}
