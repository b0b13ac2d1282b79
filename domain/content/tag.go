package content

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/wenji-forum/wenji/domain"
)

const (
	// MaxTags is how many tags a topic can have.
	MaxTags = 5
	// MaxTagLength is the maximum length of a tag's name, in characters.
	MaxTagLength = 35
)

const (
	// tagsInput is the name of the input for tags.
	tagsInput = "tags"
	// tagSeparators separate typed tags, as white space does. Normalization turns "，" and "；" into the first two.
	tagSeparators = ",;、"
	// tagSymbols are allowed in a tag's name, besides letters, digits and hyphens.
	tagSymbols = "+#._"
)

// Errors for tags.
var (
	// ErrNoTags is returned for a topic without tags.
	ErrNoTags = domain.NewError(domain.Invalid, "no_tags").WithField(tagsInput)
	// ErrTooManyTags is returned for a topic with more than [MaxTags].
	ErrTooManyTags = domain.NewError(domain.Invalid, "too_many_tags").WithField(tagsInput).WithArgs(MaxTags)
	// ErrCannotCreateTag is returned for an unknown tag from a member who may not create tags.
	ErrCannotCreateTag = domain.NewError(domain.Invalid, "new_tag").WithField(tagsInput)
	// ErrTagUnavailable is returned for a former name of a tag that is restricted from the member. Following it would
	// reveal the current name.
	ErrTagUnavailable = domain.NewError(domain.Invalid, "tag_unavailable").WithField(tagsInput)
	// ErrRestrictedTagDescription is returned for a description of a tag that only restricted spaces use. Anybody could
	// publish that description, by using the tag elsewhere.
	ErrRestrictedTagDescription = domain.NewError(domain.Conflict, "restricted_tag").WithField("description")
	// ErrInvalidTag is returned for a name that is too long, or has a character that is not allowed.
	ErrInvalidTag = domain.NewError(domain.Invalid, "bad_tag").WithField(tagsInput)
)

// TagDescriptionField is the Markdown text that says what a tag is for.
var TagDescriptionField = domain.TextField{Name: "description", Max: 30_000}

// Tag is a subject that topics are listed under.
type Tag struct {
	ID              domain.ID
	Name            string
	Description     string
	DescriptionHTML string
	// Excerpt is the start of the description, as plain text.
	Excerpt string
	// PostCount counts the published topics that are in no space. The post repository maintains it.
	PostCount int
	// SpacePostCounts counts the published topics in each space where the tag has ever been used.
	SpacePostCounts map[domain.ID]int
	// SourceID is the site that an imported description came from, or zero.
	SourceID domain.ID
}

// WithRenderedDescription returns the tag with the body of text as its description.
func (t Tag) WithRenderedDescription(text PostText) Tag {
	t.Description = text.Body
	t.DescriptionHTML = text.BodyHTML
	t.Excerpt = text.Excerpt
	return t
}

// PostCountFor counts the tag's published topics that the audience may see.
func (t Tag) PostCountFor(audience domain.Audience) int {
	count := t.PostCount
	for space, spaceCount := range t.SpacePostCounts {
		if audience.CanSeeSpace(space) {
			count += spaceCount
		}
	}
	return count
}

// VisibleTo reports whether the audience may see the tag. The SQL predicate of the store must agree with it.
//
// A tag is visible if the audience sees one of its topics. Otherwise it is hidden if it has been used in a space that
// the audience may not read. A tag that has neither a topic nor a description is only for its followers and the staff,
// or its name would stay public after the removal of the post that created it.
func (t Tag) VisibleTo(audience domain.Audience, isFollower bool) bool {
	if !audience.CanSeePublished() {
		return false
	}
	if t.PostCountFor(audience) > 0 {
		return true
	}
	if t.IsRestrictedFrom(audience) {
		return false
	}
	return t.Excerpt != "" || isFollower || audience.CanSeeAllUnpublished()
}

// IsRestrictedFrom reports whether the tag has been used in a space that the audience may not read, and has no topic
// that the audience sees.
func (t Tag) IsRestrictedFrom(audience domain.Audience) bool {
	if t.PostCountFor(audience) > 0 {
		return false
	}
	for space := range t.SpacePostCounts {
		if !audience.CanSeeSpace(space) {
			return true
		}
	}
	return false
}

// CheckCanBeDescribed returns [ErrRestrictedTagDescription] if the tag has a description, and is restricted from
// members who are in no group.
func (t Tag) CheckCanBeDescribed(spaces domain.SpacePolicy) error {
	everybody := domain.AccessPolicy{Spaces: spaces}.VisitorAudience()
	if t.Description != "" && t.IsRestrictedFrom(everybody) {
		return ErrRestrictedTagDescription
	}
	return nil
}

// Tags are the names of a topic's tags, in the author's order. No name contains a space.
type Tags []string

// WithNamesReplaced returns the tags with each name that is a key of newNames replaced by its value, and without
// duplicates.
func (t Tags) WithNamesReplaced(newNames map[string]string) Tags {
	var renamed Tags
	for _, name := range t {
		if newName := newNames[name]; newName != "" {
			name = newName
		}
		if !slices.Contains(renamed, name) {
			renamed = append(renamed, name)
		}
	}
	return renamed
}

// ResolveCurrentNames returns the tags under the names that [Tags.ChooseNames] gives them. It returns
// [ErrCannotCreateTag] for an unknown tag, unless the author has the privilege [domain.PrivilegeCreateTags].
func (t Tags) ResolveCurrentNames(author domain.Actor, currentNames map[string]string) (Tags, error) {
	for _, name := range t {
		isNew := currentNames[name] == ""
		if isNew && !author.HasPrivilege(domain.PrivilegeCreateTags) {
			return nil, ErrCannotCreateTag.WithArgs(name)
		}
	}
	return t.WithNamesReplaced(t.ChooseNames(currentNames)), nil
}

// NormalizeTag returns the canonical spelling of a tag's name. Symbols count: "c", "c++" and "c#" are three tags.
func NormalizeTag(name string) string {
	return strings.ToLower(norm.NFKC.String(strings.TrimSpace(name)))
}

// ParseTags validates and normalizes the tags of a topic. An entry can hold several tags, separated by spaces or by
// Chinese or Western commas and semicolons. It returns [domain.ErrInvalidText], [ErrInvalidTag], [ErrTooManyTags] or
// [ErrNoTags].
func ParseTags(entries []string) (Tags, error) {
	typed := strings.Join(entries, " ")
	if !domain.IsStorableText(typed) {
		return nil, domain.ErrInvalidText.WithField(tagsInput)
	}

	var tags Tags
	for name := range strings.FieldsFuncSeq(NormalizeTag(typed), isTagSeparator) {
		name = strings.TrimLeft(name, "#") // Some members write tags as hashtags.
		if name == "" || slices.Contains(tags, name) {
			continue
		}
		hasInvalidCharacters := name != SanitizeTag(name)
		if hasInvalidCharacters || utf8.RuneCountInString(name) > MaxTagLength {
			return nil, ErrInvalidTag.WithArgs(domain.TruncateText(name, MaxTagLength+1), MaxTagLength)
		}
		tags = append(tags, name)
		if len(tags) > MaxTags {
			return nil, ErrTooManyTags
		}
	}
	if len(tags) == 0 {
		return nil, ErrNoTags
	}
	return tags, nil
}

// SanitizeTag turns any text into a tag's name that is safe in a URL, by replacing other characters with hyphens.
// It returns "" if the text has no letter or digit.
func SanitizeTag(text string) string {
	name := strings.Map(func(char rune) rune {
		if isLetterOrDigit(char) || strings.ContainsRune(tagSymbols, char) {
			return char
		}
		return '-'
	}, NormalizeTag(text))

	if !strings.ContainsFunc(name, isLetterOrDigit) {
		return ""
	}
	return name
}

// SanitizeTags applies [SanitizeTag] to each text, and leaves out empty and repeated names. It does not enforce
// [MaxTags], because it is for imported topics.
func SanitizeTags(texts []string) Tags {
	var tags Tags
	for _, text := range texts {
		name := SanitizeTag(text)
		if name != "" && !slices.Contains(tags, name) {
			tags = append(tags, name)
		}
	}
	return tags
}

func isTagSeparator(char rune) bool {
	return unicode.IsSpace(char) || strings.ContainsRune(tagSeparators, char)
}

// isLetterOrDigit reports whether a character is a visible letter, digit or combining mark.
func isLetterOrDigit(char rune) bool {
	return unicode.In(char, unicode.L, unicode.N, unicode.M) && !domain.IsInvisibleRune(char)
}

// TagReader reads tags. A tag that has been renamed or merged leaves a former name, which redirects to a current name.
//
// A name that is not stored means the oldest current or former name that differs from it only in Chinese script.
type TagReader interface {
	// Get returns the tag that has this normalized name, or that the name redirects to, or [domain.ErrNotFound].
	Get(ctx context.Context, name string) (Tag, error)
	// GetMany returns the tags by ID, without their full descriptions. It leaves out those that do not exist.
	GetMany(ctx context.Context, ids []domain.ID) (map[domain.ID]Tag, error)
	// CurrentNames maps each name to the current name of the tag that Get would return. It leaves out unknown names.
	CurrentNames(ctx context.Context, names Tags) (map[string]string, error)
}

// TagRepository stores tags. [PostRepository] also creates a tag, when a topic first uses it.
type TagRepository interface {
	TagReader
	// Save stores the tag's description, and creates the tag if it does not exist.
	Save(ctx context.Context, tag Tag) error
	// Merge makes the source tag's name redirect to the target tag, which it creates if necessary. The target gets the
	// source's followers and description. Posts are not changed. The caller has called
	// [TagNameLocker.LockTagNamesExclusive].
	Merge(ctx context.Context, source Tag, targetName string) error
}

// TagNameLocker has the locks on tag names, which last until the transaction ends. A transaction takes the shared or
// the exclusive lock after the acting member's lock, and before any row lock.
type TagNameLocker interface {
	// LockTagNamesShared takes the shared lock, which keeps tags from being renamed or merged.
	LockTagNamesShared(ctx context.Context) error
	// LockTagNamesExclusive takes the exclusive lock, for a rename or a merge. It waits for all holders of the shared
	// lock.
	LockTagNamesExclusive(ctx context.Context) error
	// LockTagCreation makes the transactions that create tags run one at a time, so that two of them cannot create one
	// tag in both Chinese scripts. The caller holds the shared lock and may have locked a post, but has not locked
	// the row of a member or a tag. It looks the names up after this call.
	LockTagCreation(ctx context.Context) error
}
