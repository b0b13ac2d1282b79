// Package textprep prepares what members write for storage. It validates the text, applies the word filter, renders
// the Markdown, links the mentions, and finds out whether the text must be held for review.
//
// This work is slow, so use cases do it before they start a transaction.
package textprep

import (
	"context"
	"fmt"

	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

// Preparer prepares texts. It stores nothing, and checks no permission.
type Preparer struct {
	read     contentapp.Reader
	renderer content.MarkdownRenderer
	settings contentapp.Settings
	urls     contentapp.URLs
	now      domain.Clock
}

// New returns a Preparer.
func New(
	read contentapp.Reader,
	renderer content.MarkdownRenderer,
	settings contentapp.Settings,
	urls contentapp.URLs,
	now domain.Clock,
) *Preparer {
	return &Preparer{read: read, renderer: renderer, settings: settings, urls: urls, now: now}
}

// PostInput is a submitted post, or an edit of a post.
type PostInput struct {
	Kind  content.PostKind
	Draft content.Draft
	// PreviousBody, EditNote, Origin and Mentions are set only for an edit.
	PreviousBody string
	EditNote     string
	Origin       domain.ImportOrigin
	Mentions     content.ErasedMentionGuard
}

// PreparedPost is a post's text that is ready to be stored.
type PreparedPost struct {
	Text     content.PostText
	EditNote string
	Hold     content.ReviewHold
	// Words has the results of the word filter.
	Words *content.WordFilterCheck
}

// PreparePost prepares a post and, for an edit, the editor's note. It returns the errors of [content.EditNoteField] and
// of [content.Draft.ValidateAndRender].
func (p *Preparer) PreparePost(ctx context.Context, author domain.Actor, input PostInput) (PreparedPost, error) {
	note, err := content.EditNoteField.ParseLine(input.EditNote)
	if err != nil {
		return PreparedPost{}, err
	}
	words := p.newWordCheck()
	words.Renderer = content.RendererFor(input.Origin, p.renderer)
	note = words.MaskPlainText(content.EditNoteField.Name, note)
	text, err := input.Draft.ValidateAndRender(input.Kind, words)
	if err != nil {
		return PreparedPost{}, err
	}

	text.BodyHTML, err = p.linkMentions(ctx, text.BodyHTML, input.Mentions)
	if err != nil {
		return PreparedPost{}, err
	}
	written := writtenText{
		markdown:         text.Body,
		html:             text.BodyHTML,
		previousMarkdown: input.PreviousBody,
		reviewWord:       words.ReviewWord,
	}
	hold, err := p.decideHold(ctx, author, written)
	if err != nil {
		return PreparedPost{}, err
	}
	return PreparedPost{Text: text, EditNote: note, Hold: hold, Words: words}, nil
}

// PreparedComment is a comment's text that is ready to be stored.
type PreparedComment struct {
	Text content.CommentText
	Hold content.ReviewHold
}

// PrepareComment prepares a comment. previous is its text before an edit, and is zero for a new comment. It returns the
// errors of [content.ParseCommentText].
func (p *Preparer) PrepareComment(
	ctx context.Context, author domain.Actor, body string, previous content.CommentText,
) (PreparedComment, error) {
	words := p.newWordCheck()
	text, err := content.ParseCommentText(body, words)
	if err != nil {
		return PreparedComment{}, err
	}

	mentions := content.ErasedMentionGuard{PreviousHTML: previous.BodyHTML}
	text.BodyHTML, err = p.linkMentions(ctx, text.BodyHTML, mentions)
	if err != nil {
		return PreparedComment{}, err
	}
	written := writtenText{
		markdown:         text.Body,
		html:             text.BodyHTML,
		previousMarkdown: previous.Body,
		reviewWord:       words.ReviewWord,
	}
	hold, err := p.decideHold(ctx, author, written)
	if err != nil {
		return PreparedComment{}, err
	}
	return PreparedComment{Text: text, Hold: hold}, nil
}

// RenderRevisionText renders a text from a post's history. The text was accepted once, so it is neither validated nor
// filtered again. The error may be [content.ErrMarkdownTooComplex].
func (p *Preparer) RenderRevisionText(
	ctx context.Context, origin domain.ImportOrigin, draft content.Draft, mentions content.ErasedMentionGuard,
) (content.PostText, error) {
	text, err := content.RenderPostText(draft.Body, content.RendererFor(origin, p.renderer))
	if err != nil {
		return content.PostText{}, err
	}
	text.Title = draft.Title
	text.Tags = draft.Tags
	text.BodyHTML, err = p.linkMentions(ctx, text.BodyHTML, mentions)
	if err != nil {
		return content.PostText{}, err
	}
	return text, nil
}

func (p *Preparer) newWordCheck() *content.WordFilterCheck {
	return &content.WordFilterCheck{Filter: p.settings.WordFilter(), Renderer: p.renderer}
}

// linkMentions looks up the names that rendered HTML may mention, and links those that belong to members or
// groups. If both have a name, it means the member.
func (p *Preparer) linkMentions(
	ctx context.Context, rendered string, history content.ErasedMentionGuard,
) (string, error) {
	candidates := content.ExtractPossibleMentions(rendered)
	if len(candidates) == 0 {
		return rendered, nil
	}
	users, err := p.read.Users.FindByNames(ctx, candidates)
	if err != nil {
		return "", fmt.Errorf("load mentioned members: %w", err)
	}

	groups, err := p.read.Groups.FindByNames(ctx, candidates)
	if err != nil {
		return "", fmt.Errorf("load mentioned groups: %w", err)
	}

	members := make(map[string]content.MentionedMember, len(users))
	for typed, group := range groups {
		members[typed] = content.MentionedMember{GroupID: group.ID}
	}
	for typed, user := range users {
		members[typed] = content.MentionedMember{Name: user.Name, JoinedAt: user.CreatedAt}
	}
	return content.LinkMentions(rendered, members, history), nil
}
