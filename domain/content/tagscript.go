package content

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/wenji-forum/wenji/domain/content/searchterms"
)

// TagHasScriptVariants reports whether other spellings of a name differ from it only in Chinese script, as 數據庫 and
// 数据庫 do from 数据库. A name past [MaxTagLength], which only an import can create, has no variants.
func TagHasScriptVariants(name string) bool {
	return utf8.RuneCountInString(name) <= MaxTagLength && strings.ContainsFunc(name, searchterms.HasScriptVariants)
}

// tagKey returns the same text for a name and all its script variants.
func tagKey(name string) string {
	if !TagHasScriptVariants(name) {
		return name
	}
	return searchterms.SimplifyScript(name)
}

// IsSameTagName reports whether two names are the same, or differ only in Chinese script.
func IsSameTagName(a, b string) bool {
	return tagKey(a) == tagKey(b)
}

// HasNewNameWithScriptVariants reports whether using the tags would create a tag that [TagHasScriptVariants].
// currentNames comes from [TagReader.CurrentNames].
func (t Tags) HasNewNameWithScriptVariants(currentNames map[string]string) bool {
	return slices.ContainsFunc(t, func(name string) bool {
		return currentNames[name] == "" && TagHasScriptVariants(name)
	})
}

// ChooseNames maps each of the tags to the name under which it is stored. A known tag has its current name, from
// [TagReader.CurrentNames]. New tags that differ only in Chinese script all get the spelling that comes first.
func (t Tags) ChooseNames(currentNames map[string]string) map[string]string {
	chosen := make(map[string]string, len(t))
	firstSpellings := map[string]string{}
	for _, name := range t {
		if current := currentNames[name]; current != "" {
			chosen[name] = current
			continue
		}
		key := tagKey(name)
		if firstSpellings[key] == "" {
			firstSpellings[key] = name
		}
		chosen[name] = firstSpellings[key]
	}
	return chosen
}
