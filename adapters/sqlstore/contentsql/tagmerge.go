package contentsql

import (
	"context"
	"fmt"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/application/platform/cache"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

// Merge implements [content.TagRepository].
func (r TagRepository) Merge(ctx context.Context, from content.Tag, to string) error {
	r.DB.InvalidatePagesOnCommit(cache.ScopeAllPages)
	target, err := r.ensureCurrentName(ctx, to)
	if err != nil {
		return err
	}
	if err := r.moveUploadRefs(ctx, from.ID, target.ID); err != nil {
		return err
	}
	if err := r.Follows.LockTagFollowers(ctx, from.ID); err != nil {
		return fmt.Errorf("lock followers: %w", err)
	}
	if err := r.appendDescription(ctx, from, to); err != nil {
		return err
	}

	// The new name is as restricted as the old one, even before any of the topics has it.
	const copySpaces = `INSERT INTO space_tags (tag, space_id, post_count)
		SELECT ?, space_id, 0 FROM space_tags WHERE tag = ? ORDER BY space_id
		ON CONFLICT DO NOTHING`
	if err := r.DB.Exec(ctx, copySpaces, to, from.Name); err != nil {
		return fmt.Errorf("copy the spaces in which the tag has been used: %w", err)
	}
	// The tag's own former names are redirected too, so that a successor is never a former name.
	const redirect = `UPDATE tags SET successor = ?, description = '', description_html = '', excerpt = ''
		WHERE id = ? OR successor = ?`
	if err := r.DB.Exec(ctx, redirect, to, from.ID, from.Name); err != nil {
		return fmt.Errorf("redirect the former name: %w", err)
	}
	r.DB.AddToSiteTotals(sqlstore.SiteTotalsDelta{Tags: -1})

	if err := r.Follows.MoveTagFollowers(ctx, from.ID, target.ID); err != nil {
		return fmt.Errorf("move followers: %w", err)
	}
	return nil
}

// ensureCurrentName returns the tag that has this name. If there is none, it creates one. If the name is a former
// name, it first makes that a tag of its own again.
func (r TagRepository) ensureCurrentName(ctx context.Context, name string) (content.Tag, error) {
	if err := ensureTag(ctx, r.DB, name); err != nil {
		return content.Tag{}, err
	}
	const restore = "UPDATE tags SET successor = NULL WHERE name = ? AND successor IS NOT NULL"
	restored, err := r.DB.ExecAndReportChange(ctx, restore, name)
	if err != nil {
		return content.Tag{}, fmt.Errorf("restore a former name: %w", err)
	}
	if restored {
		r.DB.AddToSiteTotals(sqlstore.SiteTotalsDelta{Tags: 1})
	}

	tag, err := r.Get(ctx, name)
	if err != nil {
		return content.Tag{}, fmt.Errorf("load tag: %w", err)
	}
	return tag, nil
}

func (r TagRepository) moveUploadRefs(ctx context.Context, from, to domain.ID) error {
	refs := UploadRefRepository{DB: r.DB}
	source := content.UploadReferrer{Kind: content.UploadInTagDescription, ID: from}
	target := content.UploadReferrer{Kind: content.UploadInTagDescription, ID: to}
	if err := refs.copyRefs(ctx, source, target); err != nil {
		return fmt.Errorf("copy upload references: %w", err)
	}
	if err := refs.Clear(ctx, source); err != nil {
		return fmt.Errorf("clear upload references: %w", err)
	}
	return nil
}

// appendDescription adds one tag's description after another's, unless the two are the same.
func (r TagRepository) appendDescription(ctx context.Context, from content.Tag, to string) error {
	if from.Description == "" {
		return nil
	}
	const update = `UPDATE tags SET
			description = CASE description WHEN '' THEN @description ELSE description || @next_paragraph END,
			description_html = description_html || @description_html,
			excerpt = COALESCE(NULLIF(excerpt, ''), @excerpt),
			source_id = COALESCE(source_id, @source_id)
		WHERE name = @to AND description <> @description`
	err := r.DB.Exec(ctx, update, sqlstore.NamedArgs{
		"description":      from.Description,
		"next_paragraph":   "\n\n" + from.Description,
		"description_html": from.DescriptionHTML,
		"excerpt":          from.Excerpt,
		"source_id":        sqlstore.NullIfZero(from.SourceID),
		"to":               to,
	})
	if err != nil {
		return fmt.Errorf("append description: %w", err)
	}
	return nil
}
