package content

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// RecentTextCount is how many of an author's latest posts, and how many of their latest comments, a new text is
// compared with.
const RecentTextCount = 10

// minRepetitionLength is the fewest letters and digits in a text that counts as repeated. Anybody may thank several
// people in the same words.
const minRepetitionLength = 20

// CanBeRepetition reports whether a text is long enough for [RepeatsAny] to matter.
func CanBeRepetition(text string) bool {
	return utf8.RuneCountInString(lettersAndDigits(text)) >= minRepetitionLength
}

// RepeatsAny reports whether a text is the same as one of the earlier texts, apart from case, spaces and punctuation.
func RepeatsAny(text string, earlier []string) bool {
	letters := lettersAndDigits(text)
	return slices.ContainsFunc(earlier, func(other string) bool { return lettersAndDigits(other) == letters })
}

func lettersAndDigits(text string) string {
	return strings.Map(func(char rune) rune {
		if !isLetterOrDigit(char) {
			return -1
		}
		return unicode.ToLower(char)
	}, text)
}
