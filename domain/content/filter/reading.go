package filter

import (
	"strings"
	"unicode"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content/terms"
)

// stop is the sign for the end of a sentence or clause, across which no word runs unless it has one too.
const stop = '\n'

// gap is what lies between two signs.
type gap uint8

const (
	touching gap = iota
	symbols
	spaced
)

// sign is a letter, a digit or a stop.
type sign struct {
	r rune
	// before is the gap before it, and filler the folded characters in that gap.
	before gap
	filler string
	// start and end are its bytes in the text.
	start, end int
}

// spelt reports whether s is of a script that parts its words by spaces.
func (s sign) spelt() bool { return s.r != stop && !terms.IsCJK(s.r) }

// reading is a text reduced to what a disguise cannot change.
type reading struct {
	signs []sign
	// tail is what follows the last sign.
	tail string
}

func read(text string) reading {
	var signs []sign
	var filler []rune
	for r, at := range terms.Folded(text) {
		switch {
		case unicode.IsMark(r) || domain.Invisible(r) && !unicode.IsSpace(r):
		case !unicode.IsLetter(r) && !unicode.IsNumber(r):
			filler = append(filler, r)
		default:
			s := sign{r: r, filler: string(filler), start: at[0], end: at[1]}
			s.before, filler = gapOf(s.filler), filler[:0]
			if n := len(signs); n > 0 && s.filler != "" && stops(s.filler, signs[n-1].spelt() && s.spelt()) {
				signs = append(signs, sign{r: stop, before: spaced, filler: s.filler})
			}
			signs = append(signs, s)
		}
	}
	return reading{signs, string(filler)}
}

// gapOf takes marks of emphasis for nothing, as readers never see them, and an apostrophe for a space.
func gapOf(filler string) gap {
	switch {
	case strings.Trim(filler, "*~`") == "":
		return touching
	case strings.ContainsFunc(filler, unicode.IsSpace) || strings.ContainsAny(filler, "'’"):
		return spaced
	}
	return symbols
}

// stops reports whether a filler ends a sentence. One line end does not, since Markdown joins the lines.
func stops(filler string, amongSpelt bool) bool {
	switch {
	case strings.Count(filler, "\n") > 1 || strings.Contains(filler, ". ") || strings.Contains(filler, ".\n"):
		return true
	case amongSpelt:
		return strings.ContainsAny(filler, "。!?;") && gapOf(filler) == spaced
	}
	return strings.ContainsAny(filler, "。!?;,:、") || strings.Contains(filler, "...")
}

// after returns what follows sign i.
func (r reading) after(i int) string {
	if i+1 < len(r.signs) {
		return r.signs[i+1].filler
	}
	return r.tail
}

// edge reports whether a word can begin at sign i, and so end before it.
func (r reading) edge(i int) bool {
	return i == 0 || i == len(r.signs) || r.signs[i].before != touching || !r.signs[i].spelt() || !r.signs[i-1].spelt()
}

// holds reports whether the signs from first on, which are the word's, stand as that word. So
// "art" is not in "artist", "c++" is not "c", and "therapist" is not in "the rapist" unless all of it is spaced out.
func (r reading) holds(word reading, first int) bool {
	last := first + len(word.signs) - 1
	if !r.edge(first) || !r.edge(last+1) ||
		!strings.HasSuffix(r.signs[first].filler, word.signs[0].filler) || !strings.HasPrefix(r.after(last), word.tail) {
		return false
	}
	parted, joined := false, false
	for i := first + 1; i <= last; i++ {
		if s := r.signs[i]; s.spelt() && r.signs[i-1].spelt() {
			parted = parted || s.before == spaced && word.signs[i-first].before == touching
			joined = joined || s.filler == ""
		}
	}
	return !parted || !joined
}
