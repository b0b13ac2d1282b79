package posts

import (
	"context"
	"fmt"

	"github.com/wenji-forum/wenji/application/content/contenttx"
	"github.com/wenji-forum/wenji/application/identity/accounts"
	"github.com/wenji-forum/wenji/application/platform/edit"
	"github.com/wenji-forum/wenji/application/throttling/limits"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

// TagDescriptionFormFields returns the fields of the form that edits a tag's description. The version of these
// fields is the base argument of [Service.SetTagDescription].
func TagDescriptionFormFields(description *string) edit.FieldRefs {
	return edit.SingleFieldRefs(content.TagDescriptionField.Name, description)
}

// SetTagDescription saves a tag's description, and reports whether that changed it. Only the staff may. It returns
// [domain.ErrNotFound] for an unknown tag, the errors of [textprep.Preparer.PrepareTagDescription] and of
// [content.Tag.CheckCanBeDescribed], and [edit.ErrConflict] if somebody else has changed the description since base.
func (s *Service) SetTagDescription(
	ctx context.Context, actor domain.Actor, name, description string, base edit.Version,
) (bool, error) {
	if err := actor.RequireStaff(); err != nil {
		return false, err
	}
	// A text that the actor has not edited is not saved. This check comes before the word filter, because masking a
	// newly listed word would make an untouched text look edited.
	if base.MatchesFieldValue(content.TagDescriptionField.Name, description) {
		return false, nil
	}
	text, err := s.texts.PrepareTagDescription(description)
	if err != nil {
		return false, err
	}

	var changed bool
	err = s.transactions.RunAsMember(ctx, actor, func(tx contenttx.Tx) error {
		if err := tx.Actor.RequireStaff(); err != nil {
			return err
		}
		tag, err := lockTagDescription(ctx, tx, name)
		if err != nil {
			return err
		}

		described := tag.WithRenderedDescription(text)
		stored := TagDescriptionFormFields(&tag.Description)
		submitted := TagDescriptionFormFields(&described.Description)
		changed, err = edit.Merge(base, stored, submitted)
		if err != nil {
			return err
		}
		if !changed {
			return nil
		}
		if err := described.CheckCanBeDescribed(tx.Settings.AccessPolicy().Spaces); err != nil {
			return err
		}
		return saveTagDescription(ctx, tx, described)
	})
	if err != nil {
		return false, err
	}
	return changed, nil
}

// lockTagDescription loads a tag, and keeps others from describing or merging it until the transaction ends.
func lockTagDescription(ctx context.Context, tx contenttx.Tx, name string) (content.Tag, error) {
	if err := tx.TagLocks.LockTagNamesShared(ctx); err != nil {
		return content.Tag{}, fmt.Errorf("lock tag names: %w", err)
	}
	if err := tx.SettingsLock.Lock(ctx); err != nil {
		return content.Tag{}, fmt.Errorf("lock settings: %w", err)
	}
	return tx.GetVisibleTag(ctx, content.NormalizeTag(name))
}

func saveTagDescription(ctx context.Context, tx contenttx.Tx, tag content.Tag) error {
	if err := tx.Tags.Save(ctx, tag); err != nil {
		return fmt.Errorf("save tag: %w", err)
	}
	referrer := content.UploadReferrer{Kind: content.UploadInTagDescription, ID: tag.ID}
	err := tx.UploadRefRecorder().Replace(ctx, tx.Actor, referrer, tag.Description, tag.DescriptionHTML)
	if err != nil {
		return err
	}
	return tx.RecordAudit(ctx, domain.AuditEntry{Action: content.AuditDescribeTag, TagID: tag.ID, Detail: tag.Name})
}

// PrepareProfileAbout validates, filters and renders the actor's text about themselves. It stores nothing: the caller
// passes the result to [accounts.Service.EditProfile]. It returns the errors of
// [textprep.Preparer.PrepareProfileAbout].
func (s *Service) PrepareProfileAbout(
	ctx context.Context, actor domain.Actor, about string,
) (accounts.PreparedAboutText, error) {
	if err := s.limits.AllowWrite(ctx, actor, limits.RulePost); err != nil {
		return accounts.PreparedAboutText{}, err
	}
	return s.texts.PrepareProfileAbout(ctx, actor, about)
}
