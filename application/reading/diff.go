package reading

import (
	"slices"
	"strings"
	"unicode"

	"github.com/aymanbagabas/go-udiff/lcs"

	"github.com/wenji-forum/wenji/domain/content/terms"
)

// Change is what happened to a stretch of text.
type Change string

// The changes.
const (
	Kept    Change = "kept"
	Added   Change = "added"
	Dropped Change = "dropped"
)

// Span is a stretch of text in a diff.
type Span struct {
	Change Change `json:"change" enum:"kept,added,dropped"`
	Text   string `json:"text"`
}

// Diff is two texts laid over each other.
type Diff []Span

// Changed reports whether the texts differ.
func (d Diff) Changed() bool {
	return slices.ContainsFunc(d, func(s Span) bool { return s.Change != Kept })
}

// Compare works by words where a script has them, and by characters in Chinese.
func Compare(before, after string) Diff {
	old, now := words(before), words(after)
	diff, at := Diff{}, 0
	add := func(change Change, words []string) {
		if len(words) > 0 {
			diff = append(diff, Span{change, strings.Join(words, "")})
		}
	}
	for _, edit := range lcs.DiffLines(old, now) {
		add(Kept, old[at:edit.Start])
		add(Dropped, old[edit.Start:edit.End])
		add(Added, now[edit.ReplStart:edit.ReplEnd])
		at = edit.End
	}
	add(Kept, old[at:])
	return diff
}

// words cuts text into pieces that join to make it again.
func words(text string) []string {
	var pieces []string
	start, inWord := 0, false
	for i, r := range text {
		wordy := (unicode.IsLetter(r) || unicode.IsDigit(r)) && !terms.IsCJK(r)
		if i > start && (!wordy || !inWord) && !unicode.IsMark(r) {
			pieces, start = append(pieces, text[start:i]), i
		}
		inWord = wordy
	}
	if start < len(text) {
		pieces = append(pieces, text[start:])
	}
	return pieces
}
