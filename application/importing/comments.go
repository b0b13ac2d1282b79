package importing

import (
	"context"
	"errors"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
)

func (r *run) comments(ctx context.Context) error {
	return inBatches(r, ports.Comments, r.archive.Comments(ctx), func(batch []ports.ArchivedComment) error {
		batch, err := missing(ctx, r, ports.Comments, batch, func(c ports.ArchivedComment) int64 { return c.Key })
		authors, authorsErr := locate(ctx, r, ports.Members, batch, func(c ports.ArchivedComment) int64 { return c.AuthorKey })
		posts, postsErr := locate(ctx, r, ports.Questions, batch, func(c ports.ArchivedComment) int64 { return c.PostKey })
		if err := errors.Join(err, authorsErr, postsErr); err != nil {
			return err
		}
		var comments []content.Comment
		for _, c := range batch {
			if posts[c.PostKey] == 0 {
				r.Skipped["comments that are not on an imported question or answer"]++
				continue
			}
			author := authors[c.AuthorKey]
			comments = append(comments, content.Comment{
				PostID: posts[c.PostKey], Remark: r.remark(c.Body),
				Status: content.Status{AuthorID: author, AuthorLabel: authorLabel(author, c.AuthorLabel, c.AuthorKey), State: content.Published},
				Likes:  c.Score, BaseLikes: c.Score, CreatedAt: c.CreatedAt, Origin: r.origin(c.Key),
			})
		}
		return r.store.Update(ctx, func(tx ports.Tx) error { return r.addComments(ctx, tx, comments) })
	})
}

func (r *run) addComments(ctx context.Context, tx ports.Tx, comments []content.Comment) error {
	for _, comment := range comments {
		_, err := content.Hold(ctx, tx.Posts, domain.Actor{}, comment.PostID)
		if errors.Is(err, domain.ErrNotFound) {
			r.Skipped["comments whose post has been deleted here"]++
			continue
		} else if errors.Is(err, content.ErrLocked) {
			r.Skipped["comments whose question has been locked here"]++
			continue
		}
		if err == nil {
			err = tx.Comments.Add(ctx, &comment)
		}
		if err != nil {
			return err
		}
		r.Taken[ports.Comments]++
	}
	return nil
}
