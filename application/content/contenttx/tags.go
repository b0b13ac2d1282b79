package contenttx

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

// GetVisibleTag returns the tag with this current or former name. It returns [domain.ErrNotFound] unless the actor may
// see it.
func (tx Tx) GetVisibleTag(ctx context.Context, name string) (content.Tag, error) {
	audience, err := tx.Members.Audience(tx.Actor)
	if err != nil {
		return content.Tag{}, err
	}
	return content.FindVisibleTag(ctx, tx.Tags, audience, name)
}

// ResolveCurrentTagNames returns the tags under their current names, or the error of
// [content.Tags.ResolveCurrentNames] or [Tx.CheckNoRestrictedRedirect]. The transaction must hold the shared lock on
// tag names.
//
// A hidden tag counts as a new tag, so that the error does not reveal which names exist. The exceptions are the
// existing tags, which the post has before the change.
func (tx Tx) ResolveCurrentTagNames(ctx context.Context, tags, existing content.Tags) (content.Tags, error) {
	if len(tags) == 0 {
		return tags, nil
	}
	currentNames, err := tx.loadCurrentTagNames(ctx, tags)
	if err != nil {
		return nil, err
	}
	// An actor who may create tags gets no error either way, so the check would only cost queries.
	if !tx.Actor.HasPrivilege(domain.PrivilegeCreateTags) {
		if err := tx.deleteHiddenNames(ctx, currentNames, existing); err != nil {
			return nil, err
		}
	}
	if err := tx.CheckNoRestrictedRedirect(ctx, currentNames, existing); err != nil {
		return nil, err
	}
	return tags.ResolveCurrentNames(tx.Actor, currentNames)
}

// CheckNoRestrictedRedirect returns [content.ErrTagUnavailable] if a name in a map of current names leads to another
// name, whose tag is restricted from the actor. The exceptions are the existing tags, which the actor has seen.
func (tx Tx) CheckNoRestrictedRedirect(
	ctx context.Context, currentNames map[string]string, existing content.Tags,
) error {
	for name, currentName := range currentNames {
		if content.IsSameTagName(name, currentName) || slices.Contains(existing, name) {
			continue
		}
		audience, err := tx.Members.Audience(tx.Actor)
		if err != nil {
			return err
		}
		tag, err := tx.Tags.Get(ctx, currentName)
		if err != nil {
			return fmt.Errorf("load tag: %w", err)
		}
		if tag.IsRestrictedFrom(audience) {
			return content.ErrTagUnavailable.WithArgs(name)
		}
	}
	return nil
}

// loadCurrentTagNames returns the result of [content.TagReader.CurrentNames] for tags that a post is about to use.
// Until this transaction ends, no other creates a script variant of a name that the result leaves out.
func (tx Tx) loadCurrentTagNames(ctx context.Context, tags content.Tags) (map[string]string, error) {
	currentNames, err := tx.Tags.CurrentNames(ctx, tags)
	if err != nil {
		return nil, fmt.Errorf("load tags: %w", err)
	}
	if !tags.HasNewNameWithScriptVariants(currentNames) {
		return currentNames, nil
	}

	if err := tx.TagLocks.LockTagCreation(ctx); err != nil {
		return nil, fmt.Errorf("lock tag creation: %w", err)
	}
	// The transaction that held the lock may have created one of the tags.
	currentNames, err = tx.Tags.CurrentNames(ctx, tags)
	if err != nil {
		return nil, fmt.Errorf("load tags again: %w", err)
	}
	return currentNames, nil
}

// deleteHiddenNames deletes the hidden tags from a map of current names, except for the post's existing tags.
func (tx Tx) deleteHiddenNames(ctx context.Context, currentNames map[string]string, existing content.Tags) error {
	for name, currentName := range currentNames {
		if slices.Contains(existing, name) || slices.Contains(existing, currentName) {
			continue
		}
		_, err := tx.GetVisibleTag(ctx, name)
		if errors.Is(err, domain.ErrNotFound) {
			delete(currentNames, name)
			continue
		}
		if err != nil {
			return err
		}
	}
	return nil
}
