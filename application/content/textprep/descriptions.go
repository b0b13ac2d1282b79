package textprep

import (
	"context"
	"errors"

	"github.com/wenji-forum/wenji/application/identity/accounts"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/identity"
)

// PrepareProfileAbout prepares a member's text about themselves. A profile cannot be held for review, so a text for
// which a post would be held is an error: [wordfilter.ErrBlockedWord] or [content.ErrTooManyLinks]. It also returns the
// errors of [identity.AboutField].
func (p *Preparer) PrepareProfileAbout(
	ctx context.Context, member domain.Actor, about string,
) (accounts.PreparedAboutText, error) {
	about, err := identity.AboutField.ParseMultiline(about)
	if err != nil {
		return accounts.PreparedAboutText{}, err
	}
	words := p.newWordCheck()
	about, rendered, renderErr := words.MaskAndRenderMarkdown(identity.AboutField.Name, about, p.renderer.RenderPost)
	if err := errors.Join(renderErr, words.RejectBlockedOrReviewWords()); err != nil {
		return accounts.PreparedAboutText{}, err
	}

	if p.holdPolicy().ExceedsNewcomerLinkLimit(member, rendered) {
		isNewcomer, err := p.IsNewcomer(ctx, member)
		if err != nil {
			return accounts.PreparedAboutText{}, err
		}
		if isNewcomer {
			return accounts.PreparedAboutText{}, content.ErrTooManyLinks.WithField(identity.AboutField.Name)
		}
	}
	return accounts.PreparedAboutText{Text: about, HTML: rendered}, nil
}

// PrepareTagDescription prepares a tag's description, which becomes the body of the result. It returns the errors of
// [content.TagDescriptionField], [content.ErrMarkdownTooComplex] or [wordfilter.ErrBlockedWord].
func (p *Preparer) PrepareTagDescription(description string) (content.PostText, error) {
	description, err := content.TagDescriptionField.ParseMultiline(description)
	if err != nil {
		return content.PostText{}, err
	}
	words := p.newWordCheck()
	description = words.MaskPlainText(content.TagDescriptionField.Name, description)
	text, renderErr := content.RenderPostText(description, p.renderer)
	if err := errors.Join(renderErr, words.Err()); err != nil {
		return content.PostText{}, err
	}
	return text, nil
}

// PrepareTagRename validates and filters a tag's new name. It returns the errors of [content.ParseTagRename].
func (p *Preparer) PrepareTagRename(oldName, newName string) (content.TagRename, error) {
	return content.ParseTagRename(oldName, newName, p.settings.WordFilter())
}
