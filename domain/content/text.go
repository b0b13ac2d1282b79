package content

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/wenji-forum/wenji/domain"
)

// The text inputs of posts and comments.
var (
	TitleField   = domain.TextField{Name: "title", Min: 2, Max: 150}
	BodyField    = domain.TextField{Name: "body", Min: 1, Max: 50_000}
	CommentField = domain.TextField{Name: "body", Min: 1, Max: 2_000}
)

// ErrMarkdownTooComplex is returned for Markdown whose rendering would cost far more than its length suggests.
var ErrMarkdownTooComplex = domain.NewError(domain.Invalid, "too_complex")

// ErrDuplicateSubmission is returned by a repository that has already stored a submission with the same
// [DeriveIdempotencyKey].
var ErrDuplicateSubmission = errors.New("content: submitted twice")

const (
	// excerptLength is the maximum length of an excerpt, in characters and without its ellipsis.
	excerptLength = 160
	// idempotencyKeyBytes is how much of a hash an [DeriveIdempotencyKey] keeps.
	idempotencyKeyBytes = 16
)

// MarkdownRenderer turns Markdown into HTML that is safe to put in a page. Links to this site start at its root,
// without any sub-path.
type MarkdownRenderer interface {
	// RenderPost renders a post or a description. Its only error is [ErrMarkdownTooComplex].
	RenderPost(markdown string) (string, error)
	// RenderComment renders only inline markup, lists and code, and shows HTML as text. Its only error is
	// [ErrMarkdownTooComplex].
	RenderComment(markdown string) (string, error)
	// WithSoftBreaks returns a renderer in whose posts a single line end is no line break, as in CommonMark.
	WithSoftBreaks() MarkdownRenderer
	// PlainText returns the text of rendered HTML, on one line.
	PlainText(html string) string
	// ExternalLinks returns the absolute addresses that rendered HTML links to, without their schemes.
	ExternalLinks(html string) []string
}

// RendererFor returns the renderer for the posts of an origin. An imported post keeps its soft breaks, also when it is
// edited, because its author may have wrapped its lines.
func RendererFor(origin domain.ImportOrigin, renderer MarkdownRenderer) MarkdownRenderer {
	if origin.IsImported() {
		return renderer.WithSoftBreaks()
	}
	return renderer
}

// PostText is the validated and rendered text of a post. An answer has no title and no tags.
type PostText struct {
	Title string
	Tags  Tags
	// Body is Markdown.
	Body     string
	BodyHTML string
	// Excerpt is the start of the body, as plain text.
	Excerpt string
}

// SameText reports whether two texts have the same title, tags and Markdown.
func (t PostText) SameText(other PostText) bool {
	return t.ToDraft().equals(other.ToDraft())
}

// ToDraft returns the text as an editor would submit it.
func (t PostText) ToDraft() Draft {
	return Draft{Title: t.Title, Body: t.Body, Tags: t.Tags}
}

// Draft is a post's text as a member has submitted it.
type Draft struct {
	Title string
	Body  string
	Tags  []string
	// Space is the slug of a new topic's space, if it is for one. An edit ignores it.
	Space string
}

// ValidateAndRender checks, filters and renders a draft for a post of this kind. It ignores an answer's title and tags.
// Its error joins the errors of all invalid fields.
func (d Draft) ValidateAndRender(kind PostKind, words *WordFilterCheck) (PostText, error) {
	text, bodyErr := parseBody(d.Body, words)

	var titleErr, tagsErr error
	if kind != Answer {
		text.Title, titleErr = TitleField.ParseLine(d.Title)
		text.Title = words.MaskPlainText(TitleField.Name, text.Title)
		text.Tags, tagsErr = ParseTags(d.Tags)
		words.CheckTags(text.Tags)
	}

	if err := errors.Join(titleErr, bodyErr, tagsErr, words.Err()); err != nil {
		return PostText{}, err
	}
	return text, nil
}

func parseBody(body string, words *WordFilterCheck) (PostText, error) {
	body, err := BodyField.ParseMultiline(body)
	if err != nil {
		return PostText{}, err
	}
	body, rendered, err := words.MaskAndRenderMarkdown(BodyField.Name, body, words.Renderer.RenderPost)
	if err != nil {
		return PostText{}, err
	}
	return newPostText(body, rendered, words.Renderer), nil
}

func (d Draft) equals(other Draft) bool {
	return d.Title == other.Title && d.Body == other.Body && slices.Equal(d.Tags, other.Tags)
}

func (d Draft) joinedTags() string {
	return strings.Join(d.Tags, " ")
}

// RenderPostText returns the text for a Markdown body, without validating or filtering it. It may return
// [ErrMarkdownTooComplex].
func RenderPostText(body string, renderer MarkdownRenderer) (PostText, error) {
	rendered, err := renderer.RenderPost(body)
	if err != nil {
		return PostText{}, err
	}
	return newPostText(body, rendered, renderer), nil
}

func newPostText(body, rendered string, renderer MarkdownRenderer) PostText {
	return PostText{Body: body, BodyHTML: rendered, Excerpt: ExcerptFromHTML(rendered, renderer)}
}

// ExcerptFromHTML returns the start of rendered HTML as plain text, at the length that lists show. Its formulas are
// between dollar signs, as in a title.
func ExcerptFromHTML(rendered string, renderer MarkdownRenderer) string {
	return Excerpt(renderer.PlainText(delimitFormulas(TrimForExcerpt(rendered))))
}

// Excerpt shortens plain text to the length that lists show.
func Excerpt(plainText string) string {
	if short := domain.TruncateText(plainText, excerptLength); short != plainText {
		return short + "…"
	}
	return plainText
}

// DeriveIdempotencyKey identifies one submission of a form, so that sending it twice stores it once. It is stored as
// the IdempotencyKey of a post or comment. parent is the post that is answered or commented on, or zero for a topic.
//
// The texts are part of the key, because a member who goes back and submits a different text from the same form means
// it as a new post. Without a formKey, it returns "".
func DeriveIdempotencyKey(formKey string, parent domain.ID, texts ...string) string {
	if formKey == "" {
		return ""
	}
	hash := sha256.Sum256(fmt.Appendf(nil, "%q %d %q", formKey, parent, texts))
	return hex.EncodeToString(hash[:idempotencyKeyBytes])
}
