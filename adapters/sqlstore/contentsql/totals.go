package contentsql

import (
	"context"
	"fmt"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

// The totals of the site, and of each space, count only what is published, under a topic that is published.

// The signs with which addToTotals adds a post, and takes it away.
const (
	signAdd      = 1
	signSubtract = -1
)

// updateTotals changes the totals if a post has been published or hidden.
func (r PostRepository) updateTotals(ctx context.Context, before, after content.Post) error {
	change := sqlstore.CountDelta(before.IsPublished(), after.IsPublished())
	if change == 0 {
		return nil
	}
	if after.ParentID != 0 {
		isCounted, err := isCountedInTotals(ctx, r.DB, after.ParentID)
		if err != nil {
			return err
		}
		if !isCounted {
			return nil
		}
	}
	return r.addToTotals(ctx, after, change)
}

// addToTotals adds a post to the totals, with its answers and all their comments.
func (r PostRepository) addToTotals(ctx context.Context, post content.Post, sign int) error {
	change := sqlstore.SiteTotalsDelta{Answers: sign * post.AnswerCount, Comments: sign * post.CommentCount}
	switch post.Kind {
	case content.Question:
		change.Questions += sign
	case content.Article:
		change.Articles += sign
	case content.Answer:
		change.Answers += sign
	}

	if post.AnswerCount != 0 {
		const query = "SELECT COALESCE(SUM(comment_count), 0) FROM posts WHERE parent_id = ? AND state = 'published'"
		commentsOnAnswers, err := sqlstore.Get[int](ctx, r.DB, query, post.ID)
		if err != nil {
			return fmt.Errorf("count the comments on answers: %w", err)
		}
		change.Comments += sign * commentsOnAnswers
	}
	addToSiteAndSpace(r.DB, post.SpaceID, change)
	return nil
}

// spaceTotalsCounter is the counts of content in the table spaces. Its key is a space's ID and the name of a column.
var spaceTotalsCounter = &sqlstore.SharedCounter{Name: "spaces", Write: writeSpaceTotal}

// addToSiteAndSpace changes the site's counts of content, and those of a space, at the end of the transaction.
func addToSiteAndSpace(db *sqlstore.Session, space domain.ID, change sqlstore.SiteTotalsDelta) {
	db.AddToSiteTotals(change)
	if space == domain.NoSpace {
		return
	}
	db.AddToSharedCounter(spaceTotalsCounter, fmt.Sprint(space, " questions"), change.Questions)
	db.AddToSharedCounter(spaceTotalsCounter, fmt.Sprint(space, " articles"), change.Articles)
	db.AddToSharedCounter(spaceTotalsCounter, fmt.Sprint(space, " answers"), change.Answers)
	db.AddToSharedCounter(spaceTotalsCounter, fmt.Sprint(space, " comments"), change.Comments)
}

func writeSpaceTotal(ctx context.Context, db *sqlstore.Session, key string, change int) error {
	var (
		space  domain.ID
		column string
	)
	if _, err := fmt.Sscan(key, &space, &column); err != nil {
		return fmt.Errorf("parse the key of a space's count: %w", err)
	}
	if err := db.Exec(ctx, "UPDATE spaces SET "+column+" = "+column+" + ? WHERE id = ?", change, space); err != nil {
		return fmt.Errorf("update a space's count of %s: %w", column, err)
	}
	return nil
}

// isCountedInTotals reports whether the totals count a post. Only then do they count its answers and comments.
func isCountedInTotals(ctx context.Context, db *sqlstore.Session, post domain.ID) (bool, error) {
	const query = "SELECT 1 FROM posts p WHERE id = ? AND " + sqlstore.PublishedPostCondition
	isCounted, err := sqlstore.Exists(ctx, db, query, post)
	if err != nil {
		return false, fmt.Errorf("check that post %d is published: %w", post, err)
	}
	return isCounted, nil
}
