package content

import (
	"context"
	"fmt"

	"github.com/wenji-forum/wenji/domain"
)

// FindVisiblePost loads a post with its topic. It returns [domain.ErrNotFound] if the audience may not see both.
func FindVisiblePost(
	ctx context.Context, posts PostReader, audience domain.Audience, id domain.ID,
) (PostWithTopic, error) {
	post, err := FindPostUnchecked(ctx, posts, id)
	if err != nil {
		return PostWithTopic{}, err
	}
	if err := post.AuthorizeRead(audience); err != nil {
		return PostWithTopic{}, err
	}
	return post, nil
}

// FindVisibleOrOwnPost is like [FindVisiblePost], but also finds the viewer's own answer to a question that is hidden
// from them. The question is then redacted: see [PostWithTopic.RedactedFor].
func FindVisibleOrOwnPost(
	ctx context.Context, posts PostReader, audience domain.Audience, id domain.ID,
) (PostWithTopic, error) {
	post, err := FindPostUnchecked(ctx, posts, id)
	if err != nil {
		return PostWithTopic{}, err
	}
	if err := post.AuthorizeReadVisibleOrOwn(audience); err != nil {
		return PostWithTopic{}, err
	}
	return post.RedactedFor(audience), nil
}

// FindVisibleComment loads a comment with its post, or returns [domain.ErrNotFound] if the audience may not see it.
// Viewers find their own comment even under a post that is hidden from them. The post is then redacted.
func FindVisibleComment(
	ctx context.Context, posts PostReader, comments CommentReader, audience domain.Audience, id domain.ID,
) (Comment, PostWithTopic, error) {
	comment, err := comments.Get(ctx, id)
	if err != nil {
		return Comment{}, PostWithTopic{}, fmt.Errorf("load comment: %w", err)
	}
	post, err := FindPostUnchecked(ctx, posts, comment.PostID)
	if err != nil {
		return Comment{}, PostWithTopic{}, err
	}
	if err := post.AuthorizeReadComment(comment, audience); err != nil {
		return Comment{}, PostWithTopic{}, err
	}
	return comment, post.RedactedFor(audience), nil
}

// PostGetter is the part of a [PostReader] that [FindPostUnchecked] needs.
type PostGetter interface {
	// Get returns a post in any state, or [domain.ErrNotFound].
	Get(ctx context.Context, id domain.ID) (Post, error)
}

// FindPostUnchecked loads a post in any state with its topic, and checks no permission. It is for system operations.
func FindPostUnchecked(ctx context.Context, posts PostGetter, id domain.ID) (PostWithTopic, error) {
	post, err := posts.Get(ctx, id)
	if err != nil {
		return PostWithTopic{}, fmt.Errorf("load post: %w", err)
	}
	if post.Kind != Answer {
		return PostWithTopic{Post: post, Topic: post}, nil
	}
	topic, err := posts.Get(ctx, post.ParentID)
	if err != nil {
		return PostWithTopic{}, fmt.Errorf("load question: %w", err)
	}
	return PostWithTopic{Post: post, Topic: topic}, nil
}

// FindVisibleTag loads the tag with this current or former name. It returns [domain.ErrNotFound] unless the tag is
// visible to the audience. It ignores follows, which allow a member to read a hidden tag but not to use it.
func FindVisibleTag(ctx context.Context, tags TagReader, audience domain.Audience, name string) (Tag, error) {
	const isFollower = false
	tag, err := tags.Get(ctx, name)
	if err != nil {
		return Tag{}, fmt.Errorf("load tag: %w", err)
	}
	if !tag.VisibleTo(audience, isFollower) {
		return Tag{}, domain.ErrNotFound
	}
	return tag, nil
}
