package identity

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/mozillazg/go-pinyin"

	"github.com/wenji-forum/wenji/domain"
)

const (
	// maxSpellings bounds the ways in which one name is spelt in pinyin. Few names have more than four.
	maxSpellings = 32
	// maxSearchableWords is how many of a name's words a search can start at.
	maxSearchableWords = 5
	// maxChineseNameLength is the most characters in a name that is taken as a surname and a given name.
	maxChineseNameLength = 4
)

// NameSearchKey returns the form in which a typed text is compared with [User.SearchKeys]. It ignores case, width, and
// what stands between words.
func NameSearchKey(text string) string {
	return strings.Join(nameWords(text), "")
}

func nameWords(name string) []string {
	isSeparator := func(char rune) bool { return unicode.IsSpace(char) || strings.ContainsRune("-_.·,()", char) }
	return strings.FieldsFunc(NameUniquenessKey(name), isSeparator)
}

// SearchKeys returns the texts by whose start the member is found, besides their username. For 王小明 they are 王小明,
// 小明, and the pinyin of both, in full and as initials. They are stored, so a change to them needs a migration.
func (u User) SearchKeys() []string {
	if u.Erased {
		return nil
	}
	keys := searchKeysOf(u.DisplayName)
	if usesScript(u.Name, unicode.Han) {
		keys = append(keys, searchKeysOf(u.Name)...)
	}
	slices.Sort(keys)
	return slices.DeleteFunc(slices.Compact(keys), func(key string) bool { return key == NameUniquenessKey(u.Name) })
}

func searchKeysOf(name string) []string {
	var keys []string
	for _, ending := range searchableEndings(nameWords(name)) {
		keys = append(keys, ending)
		if usesScript(ending, unicode.Han) {
			keys = slices.Concat(keys, spell(ending, syllablesOf), spell(ending, initialsOf))
		}
	}
	return keys
}

// searchableEndings returns a name from each place at which somebody may start to type it: at each word, and after a
// Chinese surname.
func searchableEndings(words []string) []string {
	var endings []string
	for i, word := range words[:min(len(words), maxSearchableWords)] {
		endings = append(endings, strings.Join(words[i:], ""))
		if chars := []rune(word); isChineseName(chars) {
			endings = append(endings, string(chars[1:]))
		}
	}
	return endings
}

func isChineseName(chars []rune) bool {
	isOtherScript := func(char rune) bool { return !unicode.Is(unicode.Han, char) }
	return len(chars) > 1 && len(chars) <= maxChineseNameLength && !slices.ContainsFunc(chars, isOtherScript)
}

// spell returns each way to write a text, given the ways to write each character. Only the bearer of a name knows which
// reading of a character is right, so all are allowed, up to maxSpellings.
func spell(text string, waysToWrite func(rune) []string) []string {
	spellings := []string{""}
	for _, char := range text {
		var longer []string
		for _, way := range waysToWrite(char) {
			for _, spelling := range spellings {
				longer = append(longer, spelling+way)
			}
		}
		spellings = longer[:min(len(longer), maxSpellings)]
	}
	return spellings
}

// syllablesOf returns a Chinese character's readings, the commonest first. Any other character stands for itself.
func syllablesOf(char rune) []string {
	var syllables []string
	for _, reading := range pinyin.SinglePinyin(char, pinyin.Args{Style: pinyin.Normal, Heteronym: true}) {
		// People type "ü" as "v", which the library also does, or as "u".
		syllables = appendIfNew(syllables, reading)
		syllables = appendIfNew(syllables, strings.ReplaceAll(reading, "v", "u"))
	}
	if len(syllables) == 0 {
		return []string{string(char)}
	}
	return syllables
}

func initialsOf(char rune) []string {
	var initials []string
	for _, syllable := range syllablesOf(char) {
		initials = appendIfNew(initials, domain.TruncateText(syllable, 1))
	}
	return initials
}

func appendIfNew(texts []string, text string) []string {
	if slices.Contains(texts, text) {
		return texts
	}
	return append(texts, text)
}

// SearchKeyBackfiller stores the [User.SearchKeys] of members who are older than the keys.
type SearchKeyBackfiller interface {
	// BackfillSearchKeys stores the keys of up to limit members who lack them, and returns how many it has found. It
	// takes its own locks, and fails only if the database does.
	BackfillSearchKeys(ctx context.Context, limit int) (int, error)
}
