package content

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// Limits on spaces, which every node keeps in memory.
const (
	// MaxSpaces is how many spaces a site can have, without the deleted ones.
	MaxSpaces = 1000
	// MaxSpaceRuleEntries is how many groups may read a space, how many may post in it, and how many moderators it has.
	MaxSpaceRuleEntries = 100
)

// SpaceInput is the name of the input that selects a space by its slug.
const SpaceInput = "space"

// The texts of a space.
var (
	SpaceSlugField        = domain.TextField{Name: "slug", Min: 1, Max: 50}
	SpaceNameField        = domain.TextField{Name: "name", Min: 1, Max: 60}
	SpaceDescriptionField = domain.TextField{Name: "description", Max: 500}
	SpaceTemplateField    = domain.TextField{Name: "template", Max: 5000}
)

// Errors for spaces.
var (
	// ErrInvalidSlug is returned for a slug that does not have the form which [ParseSpaceSlug] describes.
	ErrInvalidSlug = domain.NewError(domain.Invalid, "bad_slug").WithField(SpaceSlugField.Name)
	// ErrSlugTaken is returned for a slug that another space has.
	ErrSlugTaken = domain.NewError(domain.Conflict, "slug_taken").WithField(SpaceSlugField.Name)
	// ErrUnknownGroup is returned for a name that no group has. Its argument is that name.
	ErrUnknownGroup = domain.NewError(domain.Invalid, "unknown_group")
	// ErrUnknownModerator is returned for a name that no member has. Its argument is that name.
	ErrUnknownModerator = domain.NewError(domain.Invalid, "unknown_moderator").WithField("moderators")
	// ErrTooManySpaces is returned when a site already has [MaxSpaces].
	ErrTooManySpaces = domain.NewError(domain.Conflict, "too_many_spaces").WithArgs(MaxSpaces)
)

// Space is a category of topics, with its own rules on who may read, post and moderate.
type Space struct {
	ID domain.ID
	// Slug identifies the space in addresses and in searches. It never changes, but a deleted space has none.
	Slug string
	SpaceText
	domain.SpaceRules
	CreatedAt time.Time
}

// SpaceText is what admins write about a space.
type SpaceText struct {
	Name string
	// Description is plain text.
	Description string
	// Template is the Markdown that a new question in the space starts with.
	Template string
}

// ParseSpaceSlug validates and normalizes a slug. It consists of letters and digits of any script, with a single hyphen
// between words.
func ParseSpaceSlug(typed string) (string, error) {
	slug, err := SpaceSlugField.ParseLine(NormalizeSpaceSlug(typed))
	if err != nil {
		return "", err
	}
	words := strings.FieldsFunc(slug, func(char rune) bool { return !isLetterOrDigit(char) })
	if strings.Join(words, "-") != slug {
		return "", ErrInvalidSlug
	}
	return slug, nil
}

// NormalizeSpaceSlug returns the canonical spelling of a slug, which is in lower case and of ordinary width.
func NormalizeSpaceSlug(typed string) string {
	return NormalizeTag(typed)
}

// Validate returns the texts in the form in which they are stored, or an error for each that is invalid.
func (t SpaceText) Validate() (SpaceText, error) {
	name, nameErr := SpaceNameField.ParseLine(t.Name)
	description, descriptionErr := SpaceDescriptionField.ParseLine(t.Description)
	template, templateErr := SpaceTemplateField.ParseMultiline(t.Template)
	if err := errors.Join(nameErr, descriptionErr, templateErr); err != nil {
		return SpaceText{}, err
	}
	return SpaceText{Name: name, Description: description, Template: template}, nil
}

// IsDeleted reports whether an admin has deleted the space.
func (s Space) IsDeleted() bool {
	return s.Slug == ""
}

// HasSameSettings reports whether two versions of a space are alike in all that admins can change.
func (s Space) HasSameSettings(other Space) bool {
	return s.Slug == other.Slug && s.SpaceText == other.SpaceText && s.SpaceRules == other.SpaceRules
}

// Delete returns what is left of a deleted space. Its topics keep its ID, so those of a restricted space are then for
// admins alone, and those of any other space behave as if they were in none.
func (s Space) Delete() Space {
	return Space{
		ID:         s.ID,
		SpaceText:  SpaceText{Name: s.Name},
		SpaceRules: domain.SpaceRules{Restricted: s.Restricted},
		CreatedAt:  s.CreatedAt,
	}
}

// ActorInSpace returns the actor as they act in a space. Where they may not post, their reputation does not let them
// edit or close other members' posts either.
func ActorInSpace(actor domain.Actor, space domain.ID, policy domain.SpacePolicy) domain.Actor {
	if policy.CheckCanPost(actor, space) != nil {
		actor.Privileges &^= domain.PrivilegeEditPosts | domain.PrivilegeClosePosts
	}
	return actor
}

// SpaceReader reads spaces. It checks no permission, and fails only if the database does.
type SpaceReader interface {
	// All returns every space, even the deleted ones, in the order of their IDs.
	All(ctx context.Context) ([]Space, error)
}

// SpaceRepository stores spaces. The caller holds the settings lock. Each write raises [domain.SpacePolicy.Version].
type SpaceRepository interface {
	SpaceReader
	// Add stores a space, and sets its ID. The caller has checked that its slug is free.
	Add(ctx context.Context, space *Space) error
	// Save replaces a space.
	Save(ctx context.Context, space Space) error
	// RaiseVersion tells every node that a topic has been moved.
	RaiseVersion(ctx context.Context) error
}
