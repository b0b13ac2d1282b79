package content

import (
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content/searchterms"
)

// MaxMentions is how many different names one text can mention. Further names stay plain text.
const MaxMentions = 20

// maxMentionLength is the maximum length of a member's name, in characters.
const maxMentionLength = 30

// namePunctuation can be part of a name, but can also end the sentence or clause around one.
const namePunctuation = "_.·・‧-"

// ErasedMentionHTMLTag is the opening tag for a mention of a member who has erased their account. It links to nothing.
const ErasedMentionHTMLTag = `<a class="former-member">`

// Rendered HTML has "<" only in tags, and the renderer gives no link a class. An author can therefore neither hide a
// mention from these patterns nor forge one.
var (
	// tagOrMention matches an HTML tag, or an "@" with the word after it. If the "@" is inside an e-mail address or
	// a URL, the match starts with the character before it.
	tagOrMention     = regexp.MustCompile(`<[^>]*>|[\w./%+=-]?[@＠][\pL\pN][\pL\pN\pM_.·・‧-]*`)
	memberLink       = regexp.MustCompile(`<a class="mention" href="/users/([^"]+)"`)
	erasedMemberLink = regexp.MustCompile(ErasedMentionHTMLTag + `[@＠]([^<]+)</a>`)
	// anyMentionLink captures the opening tag of either kind of mention, and the name as it was typed.
	anyMentionLink = regexp.MustCompile(`(<a class="(?:mention|former-member)"[^>]*>)[@＠]([^<]+)</a>`)
	// linkOrCodeTag matches the opening and closing tags of the elements in which an "@" is not a mention.
	linkOrCodeTag = regexp.MustCompile(`^</?(?:a|code|pre|kbd)[ >]`)
)

// MentionHTMLTag returns the opening tag for a mention of the member with this name.
func MentionHTMLTag(name string) string {
	return `<a class="mention" href="/users/` + url.PathEscape(name) + `">`
}

// ExtractPossibleMentions returns the names, sorted and as they were typed, that rendered HTML may mention. The caller
// looks them up, and passes the result to [LinkMentions].
func ExtractPossibleMentions(rendered string) []string {
	var candidates []string
	replaceMentions(rendered, func(_, word string) string {
		candidates = append(candidates, possibleNames(word)...)
		return "" // The replaced text is not used.
	})
	slices.Sort(candidates)
	return slices.Compact(candidates)
}

// MentionedMember is the member who has a name that a text mentions, or else the group that has it.
type MentionedMember struct {
	// Name is spelled as in the member's account.
	Name     string
	JoinedAt time.Time
	// GroupID is set in place of the other fields, for a group.
	GroupID domain.ID
}

// ErasedMentionGuard keeps an old mention of an erased member from linking to whoever has taken the name since. It is
// zero for a new text.
type ErasedMentionGuard struct {
	// PreviousHTML is the text that the new text replaces. Its mentions of erased members stay unlinked.
	PreviousHTML string
	// WrittenAt is set only for the text of an old revision. Such a text cannot mention a member who joined later.
	WrittenAt time.Time
}

// LinkMentions turns each "@name" in rendered HTML into a link. The keys of members are the [ExtractPossibleMentions]
// that are members' names. If several names fit one "@", the longest is linked.
func LinkMentions(rendered string, members map[string]MentionedMember, history ErasedMentionGuard) string {
	openingTags := map[string]string{}
	for typed, member := range members {
		hasJoinedLater := !history.WrittenAt.IsZero() && member.JoinedAt.After(history.WrittenAt)
		switch {
		case member.GroupID != 0:
			openingTags[typed] = groupMentionHTMLTag(member.GroupID)
		case hasJoinedLater:
			openingTags[typed] = ErasedMentionHTMLTag
		default:
			openingTags[typed] = MentionHTMLTag(member.Name)
		}
	}
	for _, match := range erasedMemberLink.FindAllStringSubmatch(history.PreviousHTML, -1) {
		typed := match[1]
		openingTags[typed] = ErasedMentionHTMLTag
	}

	return linkNames(rendered, openingTags)
}

// CopyMentions links the names in rendered HTML exactly as they are linked in an earlier rendering of the same text.
func CopyMentions(rendered, earlierHTML string) string {
	openingTags := map[string]string{}
	for _, match := range anyMentionLink.FindAllStringSubmatch(earlierHTML, -1) {
		openingTags[match[2]] = match[1]
	}
	if len(openingTags) == 0 {
		return rendered
	}
	return linkNames(rendered, openingTags)
}

// linkNames links each "@name" whose name, as it was typed, is a key of openingTags.
func linkNames(rendered string, openingTags map[string]string) string {
	return replaceMentions(rendered, func(atSign, word string) string {
		for _, typed := range possibleNames(word) {
			if tag, isName := openingTags[typed]; isName {
				return tag + atSign + typed + "</a>" + word[len(typed):]
			}
		}
		return atSign + word
	})
}

// replaceMentions replaces each "@" in rendered HTML, with the word after it, by the result of replace. It skips
// code, links and e-mail addresses, and stops at [MaxMentions] different words.
func replaceMentions(rendered string, replace func(atSign, word string) string) string {
	openLinksAndCode := 0
	seenWords := map[string]bool{}
	return tagOrMention.ReplaceAllStringFunc(rendered, func(match string) string {
		if linkOrCodeTag.MatchString(match) {
			if strings.HasPrefix(match, "</") {
				openLinksAndCode--
			} else {
				openLinksAndCode++
			}
			return match
		}

		first, firstSize := utf8.DecodeRuneInString(match)
		startsWithAtSign := first == '@' || first == '＠'
		if !startsWithAtSign || openLinksAndCode > 0 {
			return match
		}

		word := match[firstSize:]
		if len(seenWords) == MaxMentions && !seenWords[word] {
			return match
		}
		seenWords[word] = true
		return replace(match[:firstSize], word)
	})
}

// possibleNames returns the prefixes of the word after an "@" that could be a name, longest first.
func possibleNames(word string) []string {
	var names []string
	chars := []rune(word)
	for length := min(len(chars), maxMentionLength); length > 0; length-- {
		if canNameEndAt(chars, length) {
			names = append(names, string(chars[:length]))
		}
	}
	return names
}

// canNameEndAt reports whether a name can end just before word[end]. Chinese has no spaces, as in "@小明你好", so a
// name can end next to any Chinese character. It can also end before punctuation that ends the word, as in "@bob.",
// or before punctuation that Chinese text follows, as in "@bob.你好".
func canNameEndAt(word []rune, end int) bool {
	if end == len(word) {
		return true
	}
	if searchterms.IsCJK(word[end-1]) || searchterms.IsCJK(word[end]) {
		return true
	}
	if !strings.ContainsRune(namePunctuation, word[end]) {
		return false
	}
	return end+1 == len(word) || searchterms.IsCJK(word[end+1])
}

// MentionedNames returns the names of the members that [LinkMentions] has linked, each once.
func MentionedNames(rendered string) []string {
	var names []string
	for _, match := range memberLink.FindAllStringSubmatch(rendered, -1) {
		name, err := url.PathUnescape(match[1])
		if err != nil {
			continue // MentionHTMLTag did not write this link.
		}
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

// ChangedMentions returns the names that only one of two rendered texts mentions.
func ChangedMentions(before, after string) []string {
	oldNames := MentionedNames(before)
	newNames := MentionedNames(after)
	isInBoth := func(name string) bool { return slices.Contains(oldNames, name) && slices.Contains(newNames, name) }
	return slices.DeleteFunc(slices.Concat(oldNames, newNames), isInBoth)
}
