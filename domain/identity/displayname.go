package identity

import (
	"slices"
	"strings"

	"github.com/wenji-forum/wenji/domain"
)

// Errors about display names.
var (
	// ErrInvalidDisplayName means that a display name has an invisible character, a word that mixes alphabets, or a
	// word that looks like the "@username" which pages show after it.
	ErrInvalidDisplayName = domain.NewError(domain.Invalid, "bad_display_name").WithField("display_name")
	// ErrDisplayNameTaken means that a display name is another member's username, or a group's name.
	ErrDisplayNameTaken = domain.NewError(domain.Conflict, "display_name_taken").WithField("display_name")
	// ErrDisplayNameFromProvider means that a member cannot edit their display name, because a provider gives it.
	ErrDisplayNameFromProvider = domain.NewError(domain.Conflict, "display_name_synced").WithField("display_name")
)

// DisplayNameField is the name under which a member is shown.
var DisplayNameField = domain.TextField{Name: "display_name", Max: 50}

// WithDisplayName returns the member with a display name that they have typed, which may be empty. It returns
// [ErrDisplayNameFromProvider], [ErrInvalidDisplayName], and the errors of [DisplayNameField].
func (u User) WithDisplayName(typed string) (User, error) {
	if u.DisplayNameProvider != "" {
		return User{}, ErrDisplayNameFromProvider
	}
	name, err := DisplayNameField.ParseLine(typed)
	if err != nil {
		return User{}, err
	}
	if isMisleadingDisplayName(name) {
		return User{}, ErrInvalidDisplayName
	}
	u.DisplayName = name
	return u, nil
}

// WithDisplayNameFrom returns the member with the display name that a provider reports. The organisation's provider
// keeps control of it. Any other provider only gives a new account its first display name, if the member
// could have typed it.
func (u User) WithDisplayNameFrom(provider string, person ExternalIdentity) User {
	name := sanitizeDisplayName(person.DisplayName)
	if name != "" && person.InOrganization {
		u.DisplayName = name
		u.DisplayNameProvider = provider
		return u
	}
	isNew := u.ID == 0
	if isNew && !isMisleadingDisplayName(name) {
		u.DisplayName = name
	}
	return u.WithoutDisplayNameProvider(provider)
}

// WithoutDisplayNameProvider lets the member edit their display name again, if this provider has controlled it.
func (u User) WithoutDisplayNameProvider(provider string) User {
	if u.DisplayNameProvider == provider {
		u.DisplayNameProvider = ""
	}
	return u
}

// sanitizeDisplayName makes a display name out of any text. It may be empty.
func sanitizeDisplayName(text string) string {
	words := strings.Fields(strings.ToValidUTF8(text, ""))
	visible := slices.DeleteFunc([]rune(strings.Join(words, " ")), isHiddenRune)
	return strings.TrimSpace(domain.TruncateText(string(visible), DisplayNameField.Max))
}

// isMisleadingDisplayName reports whether a name has any of the faults that [ErrInvalidDisplayName] lists.
func isMisleadingDisplayName(name string) bool {
	words := strings.Fields(name)
	return strings.ContainsFunc(name, isHiddenRune) ||
		slices.ContainsFunc(words, mixesLookalikeScripts) ||
		slices.ContainsFunc(words, looksLikeUsername)
}

// looksLikeUsername reports whether a word has an "@" of any width, and more.
func looksLikeUsername(word string) bool {
	word = NameUniquenessKey(word)
	return word != "@" && strings.Contains(word, "@")
}

// isHiddenRune reports whether a character is invisible, and is not an ordinary space.
func isHiddenRune(char rune) bool {
	return char != ' ' && domain.IsInvisibleRune(char)
}
