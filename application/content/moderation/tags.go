package moderation

import (
	"context"
	"fmt"
	"slices"

	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/application/content/contenttx"
	"github.com/wenji-forum/wenji/application/platform/pacing"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

const (
	// MaxTopicsRetaggedPerRun is how many posts get a tag's new name in one request, or in one run of
	// [Service.OnTagRenamedAsSystem].
	MaxTopicsRetaggedPerRun = 500
	// postsPerTransaction is how many posts change in one transaction. It is small, so that other writers do not wait
	// long.
	postsPerTransaction = 20
)

// RenameTag renames a tag, and returns its new name. If another tag has that name, the two are merged. The old name
// redirects to the new name, and repeating the request changes nothing.
//
// Only the staff may. It returns the errors of [content.ParseTagRename], or [domain.ErrNotFound] for an unknown tag.
func (s *Service) RenameTag(ctx context.Context, actor domain.Actor, oldName, newName string) (string, error) {
	if err := actor.RequireStaff(); err != nil {
		return "", err
	}
	requested, err := s.texts.PrepareTagRename(oldName, newName)
	if err != nil {
		return "", err
	}

	var applied content.TagRename
	err = s.transactions.RunAsMember(ctx, actor, func(tx contenttx.Tx) error {
		if err := tx.Actor.RequireStaff(); err != nil {
			return err
		}
		applied, err = applyTagRename(ctx, tx, requested)
		return err
	})
	if err != nil {
		return "", err
	}

	// The request updates the first posts itself. OnTagRenamedAsSystem updates the rest, and also these first
	// posts if the request is cut short.
	progress := content.TagRenamed{EditorID: actor.ID, OldName: applied.OldName}
	if _, err := s.retagNextPosts(ctx, &progress); err != nil {
		return "", err
	}
	return applied.NewName, nil
}

// applyTagRename makes a tag's name redirect to the new name. It returns the rename that it has made, which differs
// from the request if either requested name is a former name or a script variant.
func applyTagRename(ctx context.Context, tx contenttx.Tx, requested content.TagRename) (content.TagRename, error) {
	if err := tx.TagLocks.LockTagNamesExclusive(ctx); err != nil {
		return content.TagRename{}, fmt.Errorf("lock tag names: %w", err)
	}
	tag, err := tx.GetVisibleTag(ctx, requested.OldName)
	if err != nil {
		return content.TagRename{}, err
	}
	if tag.IsResultOf(requested) {
		return content.TagRename{OldName: requested.OldName, NewName: tag.Name}, nil
	}

	currentNames, err := tx.Tags.CurrentNames(ctx, content.Tags{requested.NewName})
	if err != nil {
		return content.TagRename{}, fmt.Errorf("look up new name: %w", err)
	}
	if err := tx.CheckNoRestrictedRedirect(ctx, currentNames, nil); err != nil {
		return content.TagRename{}, err
	}
	rename := tag.RenameTo(requested.NewName, currentNames)
	if err := tx.Tags.Merge(ctx, tag, rename.NewName); err != nil {
		return content.TagRename{}, fmt.Errorf("merge tags: %w", err)
	}

	detail := content.DescribeTagRename(rename.OldName, rename.NewName)
	entry := domain.AuditEntry{Action: content.AuditMergeTag, TagID: tag.ID, Detail: detail}
	if err := tx.RecordAudit(ctx, entry); err != nil {
		return content.TagRename{}, err
	}
	if err := tx.RecordEvent(ctx, content.TagRenamed{EditorID: tx.Actor.ID, OldName: tag.Name}); err != nil {
		return content.TagRename{}, err
	}
	return rename, nil
}

// OnTagRenamedAsSystem gives the new name to up to [MaxTopicsRetaggedPerRun] posts that still have the old name. If
// more remain, it records another event for them. System operation: no permission check.
func (s *Service) OnTagRenamedAsSystem(ctx context.Context, event content.TagRenamed) error {
	hasMore, err := s.retagNextPosts(ctx, &event)
	if err != nil {
		return err
	}
	if !hasMore {
		return nil
	}

	// retagNextPosts has advanced event.AfterPostID, so the next run continues after the posts of this run.
	err = s.store.Update(ctx, func(repos contentapp.Repos) error { return repos.Events.Add(ctx, event) })
	if err != nil {
		return fmt.Errorf("record next step: %w", err)
	}
	return nil
}

// retagNextPosts updates the tags of up to [MaxTopicsRetaggedPerRun] posts that have the old name and come after
// progress.AfterPostID. If more posts remain, it advances progress.AfterPostID and returns true.
func (s *Service) retagNextPosts(ctx context.Context, progress *content.TagRenamed) (hasMore bool, err error) {
	postIDs, err := s.store.Read.TagRenames.ListPostIDsWithTag(ctx, progress.OldName)
	if err != nil {
		return false, fmt.Errorf("list tagged posts: %w", err)
	}
	postIDs = slices.DeleteFunc(postIDs, func(id domain.ID) bool { return id <= progress.AfterPostID })
	slices.Sort(postIDs)
	nextIDs := postIDs[:min(len(postIDs), MaxTopicsRetaggedPerRun)]

	for batch := range slices.Chunk(nextIDs, postsPerTransaction) {
		retag := func(repos contentapp.Repos) error { return s.retagPosts(ctx, repos, progress.EditorID, batch) }
		if err := pacing.RunAndPause(ctx, func() error { return s.store.Update(ctx, retag) }); err != nil {
			return false, fmt.Errorf("retag posts: %w", err)
		}
	}

	if len(nextIDs) == len(postIDs) {
		return false, nil
	}
	progress.AfterPostID = nextIDs[len(nextIDs)-1]
	return true, nil
}

// retagPosts gives the posts the current names of all their tags. It reads those names under the lock, so renames
// that overlap give the same result in any order.
func (s *Service) retagPosts(ctx context.Context, repos contentapp.Repos, editor domain.ID, ids []domain.ID) error {
	if err := repos.TagLocks.LockTagNamesShared(ctx); err != nil {
		return fmt.Errorf("lock tag names: %w", err)
	}

	for _, id := range ids {
		post, err := repos.Posts.Lock(ctx, id)
		if err != nil {
			return fmt.Errorf("lock post: %w", err)
		}
		currentNames, err := repos.Tags.CurrentNames(ctx, post.Tags)
		if err != nil {
			return fmt.Errorf("load tags: %w", err)
		}

		retagged := post.WithRenamedTags(editor, currentNames, s.now())
		isUnchanged := retagged.Revision == post.Revision
		if isUnchanged {
			continue
		}
		if err := repos.Posts.Save(ctx, post, retagged); err != nil {
			return fmt.Errorf("save post: %w", err)
		}
		if err := repos.Events.Add(ctx, content.PostTagRenamed{PostID: id}); err != nil {
			return fmt.Errorf("record event: %w", err)
		}
	}
	return nil
}
