package terms

import (
	_ "embed"
	"iter"
	"strings"
	"sync"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

//go:embed simplified.txt
var simplifiedTable string

var simplified = sync.OnceValue(func() map[rune]rune {
	table := map[rune]rune{}
	for line := range strings.Lines(simplifiedTable) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		pairs := []rune(strings.TrimSpace(line))
		for i := 0; i+1 < len(pairs); i += 2 {
			table[pairs[i]] = pairs[i+1]
		}
	}
	return table
})

// char is a folded character, and the bytes of the text that it came from.
type char struct {
	r          rune
	start, end int
}

// fold removes the differences that a searcher does not care about: width,
// case, Latin accents, traditional forms and invisible characters.
func fold(text string) []char {
	table := simplified()
	chars := make([]char, 0, len(text))
	for start := 0; start < len(text); {
		end := start + norm.NFKC.NextBoundaryInString(text[start:], true)
		for _, r := range norm.NFKC.String(text[start:end]) {
			if r > unicode.MaxASCII {
				if unicode.In(r, unicode.Cf, unicode.Variation_Selector) {
					continue
				}
				if simple, ok := table[r]; ok {
					r = simple
				} else if unicode.Is(unicode.Latin, r) {
					r = []rune(norm.NFD.String(string(r)))[0]
				}
			}
			chars = append(chars, char{unicode.ToLower(r), start, end})
		}
		start = end
	}
	return chars
}

// Folded yields the characters of [Fold], each with the start and end of the bytes that it came from.
func Folded(text string) iter.Seq2[rune, [2]int] {
	return func(yield func(rune, [2]int) bool) {
		for _, c := range fold(text) {
			if !yield(c.r, [2]int{c.start, c.end}) {
				return
			}
		}
	}
}

// Fold returns text without the differences that a searcher does not care about.
func Fold(text string) string {
	var folded strings.Builder
	for _, c := range fold(text) {
		folded.WriteRune(c.r)
	}
	return folded.String()
}
