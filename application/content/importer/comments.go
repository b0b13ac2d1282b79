package importer

import (
	"context"
	"errors"
	"fmt"

	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/content/archive"
)

func commentKey(record archive.Comment) int64 {
	return record.Key
}

func commentAuthorKey(record archive.Comment) int64 {
	return record.AuthorKey
}

func commentPostKey(record archive.Comment) int64 {
	return record.PostKey
}

func (r *importRun) importComments(ctx context.Context) error {
	return importInBatches(ctx, r, archive.KindComments, r.reader.Comments(ctx), r.importCommentBatch)
}

func (r *importRun) importCommentBatch(ctx context.Context, batch []archive.Comment) error {
	records, err := selectNew(ctx, r, archive.KindComments, batch, commentKey)
	if err != nil {
		return err
	}
	authorIDs, err := findIDs(ctx, r, archive.KindMembers, records, commentAuthorKey)
	if err != nil {
		return err
	}
	// The kind archive.KindQuestions finds answers too.
	postIDs, err := findIDs(ctx, r, archive.KindQuestions, records, commentPostKey)
	if err != nil {
		return err
	}

	var comments []content.Comment
	for _, record := range records {
		postID, isPostImported := postIDs[record.PostKey]
		if !isPostImported {
			r.report.Skipped[reasonPostMissing]++
			continue
		}
		comments = append(comments, r.newComment(record, postID, authorIDs[record.AuthorKey]))
	}

	return r.store.Update(ctx, func(repos contentapp.Repos) error {
		for _, comment := range comments {
			if err := r.addComment(ctx, repos, comment); err != nil {
				return err
			}
		}
		return nil
	})
}

func (r *importRun) newComment(record archive.Comment, postID, authorID domain.ID) content.Comment {
	return content.Comment{
		PostID: postID,
		Status: content.Status{
			AuthorID:    authorID,
			AuthorLabel: newAuthorLabel(authorID, record.AuthorLabel, record.AuthorKey),
			State:       content.StatePublished,
		},
		CommentText:  r.renderComment(record.Body),
		Likes:        record.Score,
		BaseLikes:    record.Score,
		CreatedAt:    record.CreatedAt,
		ImportOrigin: r.report.Source.ImportOrigin(record.Key),
	}
}

// addComment stores a comment, or counts it as skipped.
func (r *importRun) addComment(ctx context.Context, repos contentapp.Repos, comment content.Comment) error {
	post, err := content.LockPostUnchecked(ctx, repos.Posts, comment.PostID)
	if errors.Is(err, domain.ErrNotFound) {
		r.report.Skipped[reasonPostDeleted]++
		return nil
	}
	if err != nil {
		return fmt.Errorf("lock post: %w", err)
	}
	if !post.IsPublishedWithTopic() {
		r.report.Skipped[reasonPostDeleted]++
		return nil
	}
	if post.Topic.Locked {
		r.report.Skipped[reasonTopicLocked]++
		return nil
	}

	comment.SpaceID = post.SpaceID
	if err := repos.Comments.Add(ctx, &comment); err != nil {
		return fmt.Errorf("add comment: %w", err)
	}
	r.report.Imported[archive.KindComments]++
	return nil
}
