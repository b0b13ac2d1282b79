package identity

import (
	"context"
	"strings"
	"unicode"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"github.com/wenji-forum/wenji/domain"
)

// Errors about names.
var (
	// ErrInvalidName means that a name does not have the form that [ParseName] describes.
	ErrInvalidName = domain.NewError(domain.Invalid, "bad_name").WithField("name")
	// ErrMixedScriptName means that a name mixes Latin letters with Cyrillic or Greek ones.
	ErrMixedScriptName = domain.NewError(domain.Invalid, "mixed_name").WithField("name")
)

// NameField is a member's name.
var NameField = domain.TextField{Name: "name", Min: 1, Max: 30}

// FallbackName is the name, before any suffix, that a member is given if their own name cannot be used.
const FallbackName = "user"

// MaxDisplayNameMatches is how many members a look-up by display name returns. Members can share a display name.
const MaxDisplayNameMatches = 50

// otherMiddleDots separate the parts of a name in Japanese and in traditional Chinese. They look like "·".
const otherMiddleDots = "・‧"

// ParseName checks a name and returns it in ordinary width. A name consists of letters and digits of any script, with
// a single "-", "_", "." or middle dot between words, and has at least one letter. It therefore cannot be mistaken for
// Markdown, an e-mail address or a phone number.
func ParseName(name string) (string, error) {
	name, err := NameField.ParseLine(norm.NFKC.String(name))
	if err != nil {
		return "", err
	}
	hasOnlyWordsAndSingleSeparators := joinWords(name) == name
	if !hasOnlyWordsAndSingleSeparators || !strings.ContainsFunc(name, unicode.IsLetter) {
		return "", ErrInvalidName
	}

	if mixesLookalikeScripts(name) {
		return "", ErrMixedScriptName
	}
	return name, nil
}

// mixesLookalikeScripts reports whether a text mixes alphabets that share shapes: "аdmin" with a Cyrillic "а" looks
// like "admin".
func mixesLookalikeScripts(text string) bool {
	hasLookalikeScript := usesScript(text, unicode.Cyrillic) || usesScript(text, unicode.Greek)
	return hasLookalikeScript && usesScript(text, unicode.Latin)
}

// NameUniquenessKey returns the same text for names that differ only in case, width or the kind of middle dot.
func NameUniquenessKey(name string) string {
	normalized := strings.Map(foldMiddleDot, norm.NFKC.String(strings.TrimSpace(name)))
	// Normalise again, because case folding can produce text that is not normalised.
	return norm.NFKC.String(cases.Fold().String(normalized))
}

// IsSameName reports whether two names have the same [NameUniquenessKey].
func IsSameName(a, b string) bool {
	return NameUniquenessKey(a) == NameUniquenessKey(b)
}

func foldMiddleDot(r rune) rune {
	if strings.ContainsRune(otherMiddleDots, r) {
		return '·'
	}
	return r
}

// DisplayNameKey returns the same text for display names that differ only in case, width or extra spaces. It is stored
// with each account, so a change to it needs a migration.
func DisplayNameKey(name string) string {
	return strings.Join(strings.Fields(NameUniquenessKey(name)), " ")
}

// SanitizeName makes a valid name out of any text, such as a display name from another site. An optional suffix tells
// apart members who would have the same name.
func SanitizeName(text, suffix string) string {
	if suffix != "" {
		suffix = "-" + suffix
	}
	stem := joinWords(norm.NFKC.String(text))
	// Join the words again, because truncating can leave a separator at the end.
	stem = joinWords(domain.TruncateText(stem, NameField.Max-len(suffix)))

	name, err := ParseName(stem + suffix)
	if err != nil {
		return FallbackName + suffix
	}
	return name
}

// HyphenateName turns an imported member's display name, which may have spaces, into their name.
func HyphenateName(name string) string {
	return strings.ReplaceAll(name, " ", "-")
}

// joinWords returns the words of a text with one separator between each two. It keeps a single "_", "." or middle
// dot, and replaces anything else between words with "-".
func joinWords(text string) string {
	const noSeparator = 0
	var name []rune
	var pendingSeparator rune // It is written only if another word follows.
	for _, r := range text {
		isInWord := len(name) > 0 && pendingSeparator == noSeparator
		isWordCharacter := unicode.IsLetter(r) || unicode.IsDigit(r) || (isInWord && unicode.IsMark(r))

		switch {
		case isWordCharacter && !domain.IsInvisibleRune(r):
			if pendingSeparator != noSeparator && len(name) > 0 {
				name = append(name, pendingSeparator)
			}
			name = append(name, r)
			pendingSeparator = noSeparator
		case pendingSeparator == noSeparator && strings.ContainsRune("_.·", foldMiddleDot(r)):
			pendingSeparator = r
		default:
			pendingSeparator = '-'
		}
	}
	return string(name)
}

func usesScript(text string, script *unicode.RangeTable) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.Is(script, r) })
}

// FormerNameReader reads the usernames that members have had. It checks no permission.
type FormerNameReader interface {
	// List returns a member's former names, in no particular order. It fails only if the database does.
	List(ctx context.Context, member domain.ID) ([]string, error)
}

// FormerNameRepository stores former usernames. A [UserReader] finds a member by them, so old links and mentions keep
// working, and nobody else can take the name. The caller has locked the members. It checks no permission, and its
// methods fail only if the database does.
type FormerNameRepository interface {
	FormerNameReader
	// Add makes a name lead to a member, in place of any member that it has led to.
	Add(ctx context.Context, member domain.ID, name string) error
	// Remove deletes a former name, in any case or width, if there is one.
	Remove(ctx context.Context, name string) error
}
