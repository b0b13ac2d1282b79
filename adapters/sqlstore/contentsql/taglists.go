package contentsql

import (
	"context"
	"fmt"
	"slices"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

// Two tables repeat parts of the published topics, so that a list by tag is read from one index:
//   - tagged_topics has a row for each topic and tag, with copies of the topic's sort keys;
//   - related_posts has a row for each question and combination of its tags.

// listedTags returns the tags whose lists show a post: all its tags if it is published, and otherwise none.
func listedTags(post content.Post) content.Tags {
	if !post.IsPublished() {
		return nil
	}
	return post.Tags
}

// updateTagLists keeps tagged_topics, related_posts and the tags' post counts in step with a post.
func (r PostRepository) updateTagLists(ctx context.Context, before, after content.Post) error {
	oldTags := listedTags(before)
	newTags := listedTags(after)
	isMoved := len(oldTags) > 0 && before.SpaceID != after.SpaceID
	if slices.Equal(oldTags, newTags) && !isMoved {
		return r.updateSortKeys(ctx, before, after)
	}

	if after.Kind == content.Question {
		if err := r.replaceRelatedPosts(ctx, after); err != nil {
			return err
		}
	}
	addToTagCounts(r.DB, before.SpaceID, oldTags, signSubtract)
	addToTagCounts(r.DB, after.SpaceID, newTags, signAdd)
	if len(oldTags) > 0 {
		if err := r.DB.Exec(ctx, "DELETE FROM tagged_topics WHERE post_id = ?", after.ID); err != nil {
			return fmt.Errorf("remove the topic from its tags' lists: %w", err)
		}
	}
	return r.addTaggedTopics(ctx, after)
}

// updateSortKeys copies a post's score, counts and activity time to its existing rows in tagged_topics and
// related_posts. It is for a post whose listed tags have not changed.
func (r PostRepository) updateSortKeys(ctx context.Context, before, after content.Post) error {
	if after.Kind == content.Question {
		if err := addToDiscussionCount(ctx, r.DB, after.ID, after.AnswerCount-before.AnswerCount); err != nil {
			return err
		}
	}
	if len(listedTags(after)) == 0 {
		return nil
	}
	const update = "UPDATE tagged_topics SET score = ?, answer_count = ?, active_at = ? WHERE post_id = ?"
	if err := r.DB.Exec(ctx, update, after.Score, after.AnswerCount, after.ActiveAt, after.ID); err != nil {
		return fmt.Errorf("update the topic in its tags' lists: %w", err)
	}
	return nil
}

func (r PostRepository) addTaggedTopics(ctx context.Context, topic content.Post) error {
	var rows sqlstore.ValuesRows
	for _, tag := range listedTags(topic) {
		rows = append(rows, []any{
			topic.ID, tag, topic.Kind, topic.Score, topic.AnswerCount, topic.CreatedAt, topic.ActiveAt, topic.SpaceID,
		})
	}
	if len(rows) == 0 {
		return nil
	}
	const insert = `INSERT INTO tagged_topics
		(post_id, tag, kind, score, answer_count, created_at, active_at, space_id) VALUES ?`
	if err := r.DB.Exec(ctx, insert, rows); err != nil {
		return fmt.Errorf("add the topic to its tags' lists: %w", err)
	}
	return nil
}

// replaceRelatedPosts gives a question one row in related_posts for each combination of its listed tags.
func (r PostRepository) replaceRelatedPosts(ctx context.Context, question content.Post) error {
	if err := r.DB.Exec(ctx, "DELETE FROM related_posts WHERE post_id = ?", question.ID); err != nil {
		return fmt.Errorf("delete tag combinations: %w", err)
	}

	var rows sqlstore.ValuesRows
	for _, combination := range tagCombinations(listedTags(question)) {
		discussionCount := question.AnswerCount + question.CommentCount
		rows = append(rows, []any{question.ID, combination, discussionCount, question.SpaceID})
	}
	if len(rows) == 0 {
		return nil
	}
	const insert = "INSERT INTO related_posts (post_id, tags, discussion_count, space_id) VALUES ?"
	if err := r.DB.Exec(ctx, insert, rows); err != nil {
		return fmt.Errorf("insert tag combinations: %w", err)
	}
	return nil
}

// addToDiscussionCount updates related_posts for a change in the number of a question's answers or comments. It does
// nothing for other kinds of post, which have no rows there.
func addToDiscussionCount(ctx context.Context, db *sqlstore.Session, post domain.ID, change int) error {
	if change == 0 {
		return nil
	}
	const update = "UPDATE related_posts SET discussion_count = discussion_count + ? WHERE post_id = ?"
	if err := db.Exec(ctx, update, change, post); err != nil {
		return fmt.Errorf("update discussion count: %w", err)
	}
	return nil
}

// tagCombinations returns every non-empty subset of the tags, each sorted and joined by spaces. An imported post may
// have any number of tags, and only its first [content.MaxTags] are used.
func tagCombinations(tags content.Tags) []string {
	used := tags[:min(len(tags), content.MaxTags)]
	var combinations []string
	for _, tag := range slices.Sorted(slices.Values(used)) {
		// The loop ranges over the slice as it was at the start, so it does not see what it appends.
		for _, earlier := range combinations {
			combinations = append(combinations, earlier+" "+tag)
		}
		combinations = append(combinations, tag)
	}
	return combinations
}
