package queries

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/ports"
)

// ListMemberActivity lists one tab of the profile of the member with this name, most recent first. On their own
// profile, a member also gets their answers and comments that others cannot see.
//
// It returns [domain.ErrNotFound] for an unknown member, [domain.ErrInvalidChoice] for an unknown tab, and the error
// of [domain.Actor.ForbidUnless] for a tab that the viewer may not open.
func (s *Service) ListMemberActivity(
	ctx context.Context, viewer domain.Actor, name string, tab ActivityTab, page ports.Page,
) (ports.List[PostSummary], error) {
	audience, err := s.AudienceOf(viewer)
	if err != nil {
		return ports.List[PostSummary]{}, err
	}
	member, err := s.read.Users.Find(ctx, identity.LoginIdentifierFromName(name))
	if err != nil {
		return ports.List[PostSummary]{}, fmt.Errorf("find member: %w", err)
	}
	tab = cmp.Or(tab, TabPosts)
	if err := domain.CheckOneOf(tabParameter, tab, listAllTabs()); err != nil {
		return ports.List[PostSummary]{}, err
	}
	if err := viewer.ForbidUnless(tab.isVisibleTo(audience, member.ID)); err != nil {
		return ports.List[PostSummary]{}, err
	}

	isOwnProfile := viewer.Is(member.ID)
	switch {
	case tab == TabAnswers && isOwnProfile:
		return s.listOwnAnswers(ctx, audience, member, page)
	case tab == TabComments && isOwnProfile:
		return s.listOwnComments(ctx, audience, member, page)
	case tab == TabComments:
		return s.listPublishedComments(ctx, audience, member, page)
	}

	posts, err := s.listTabPosts(ctx, audience, member.ID, tab, page)
	if err != nil {
		return ports.List[PostSummary]{}, fmt.Errorf("list the tab %s: %w", tab, err)
	}
	return s.summarisePage(ctx, audience, posts)
}

// listTabPosts lists the posts on any tab except [TabComments]. The caller has checked that the audience may open the
// tab.
func (s *Service) listTabPosts(
	ctx context.Context, audience domain.Audience, memberID domain.ID, tab ActivityTab, page ports.Page,
) (ports.List[content.Post], error) {
	activity := s.read.Activity
	published := audience.WithoutUnpublished()
	switch tab {
	case TabQuestions:
		return activity.ListPostsOfKind(ctx, published, memberID, content.Question, page)
	case TabAnswers:
		return activity.ListPostsOfKind(ctx, published, memberID, content.Answer, page)
	case TabArticles:
		return activity.ListPostsOfKind(ctx, published, memberID, content.Article, page)
	case TabBookmarks:
		return activity.ListBookmarks(ctx, published, memberID, page)
	case TabHeld:
		return activity.ListHeldPosts(ctx, audience, memberID, page)
	case TabRemoved:
		return activity.ListRemovedPosts(ctx, audience, memberID, page)
	default:
		return activity.ListPosts(ctx, published, memberID, page)
	}
}

// listOwnAnswers lists the viewer's published answers, including those to questions that are hidden from them.
func (s *Service) listOwnAnswers(
	ctx context.Context, audience domain.Audience, viewer identity.User, page ports.Page,
) (ports.List[PostSummary], error) {
	answers, err := s.read.OwnContent.ListAnswers(ctx, audience, page)
	if err != nil {
		return ports.List[PostSummary]{}, fmt.Errorf("list answers: %w", err)
	}
	withQuestions, err := s.loadTopicsOf(ctx, answers.Items)
	if err != nil {
		return ports.List[PostSummary]{}, err
	}

	shared := s.newSharedContext(map[domain.ID]identity.User{viewer.ID: viewer})
	summaries := mapSlice(withQuestions, func(answer content.PostWithTopic) PostSummary {
		summary := shared.buildSummary(answer.RedactedFor(audience))
		summary.Hidden = !answer.VisibleTo(audience.WithoutUnpublished())
		return summary
	})
	return ports.List[PostSummary]{Items: summaries, Next: answers.Next}, nil
}

// listOwnComments lists the viewer's comments in any state, including those under posts that are hidden from them.
func (s *Service) listOwnComments(
	ctx context.Context, audience domain.Audience, viewer identity.User, page ports.Page,
) (ports.List[PostSummary], error) {
	comments, err := s.read.OwnContent.ListComments(ctx, audience, page)
	if err != nil {
		return ports.List[PostSummary]{}, fmt.Errorf("list comments: %w", err)
	}
	posts, err := s.loadPostsOf(ctx, comments.Items)
	if err != nil {
		return ports.List[PostSummary]{}, err
	}

	author := newAuthor(s.urls, viewer)
	return ports.MapList(comments, func(comment content.Comment) PostSummary {
		post := posts[comment.PostID].RedactedFor(audience)
		summary := s.buildCommentSummary(comment, post.Topic, author)
		summary.Hidden = !post.CommentVisibleTo(comment, audience.WithoutUnpublished())
		return summary
	}), nil
}

// listPublishedComments lists a member's published comments under published posts.
func (s *Service) listPublishedComments(
	ctx context.Context, audience domain.Audience, member identity.User, page ports.Page,
) (ports.List[PostSummary], error) {
	comments, err := s.read.Activity.ListComments(ctx, audience.WithoutUnpublished(), member.ID, page)
	if err != nil {
		return ports.List[PostSummary]{}, fmt.Errorf("list comments: %w", err)
	}
	posts, err := s.loadPostsOf(ctx, comments.Items)
	if err != nil {
		return ports.List[PostSummary]{}, err
	}

	author := newAuthor(s.urls, member)
	return ports.MapList(comments, func(comment content.Comment) PostSummary {
		return s.buildCommentSummary(comment, posts[comment.PostID].Topic, author)
	}), nil
}

// loadPostsOf returns, by ID, the posts that these comments are under. They are in any state, and have no bodies.
func (s *Service) loadPostsOf(
	ctx context.Context, comments []content.Comment,
) (map[domain.ID]content.PostWithTopic, error) {
	postIDs := mapSlice(comments, func(c content.Comment) domain.ID { return c.PostID })
	posts, err := s.read.Lists.GetWithoutBodies(ctx, postIDs)
	if err != nil {
		return nil, fmt.Errorf("load posts: %w", err)
	}
	withTopics, err := s.loadTopicsOf(ctx, slices.Collect(maps.Values(posts)))
	if err != nil {
		return nil, err
	}

	byID := make(map[domain.ID]content.PostWithTopic, len(withTopics))
	for _, post := range withTopics {
		byID[post.ID] = post
	}
	return byID, nil
}

// buildCommentSummary returns a comment as a list shows it, under the title of its topic.
func (s *Service) buildCommentSummary(comment content.Comment, topic content.Post, author Author) PostSummary {
	return PostSummary{
		ID:        comment.ID,
		Kind:      "comment",
		URL:       s.urls.CommentPath(comment.ID),
		Title:     topic.Title,
		Excerpt:   s.ExcerptFromHTML(comment.BodyHTML),
		Tags:      []string{},
		Score:     comment.Likes,
		Author:    author,
		CreatedAt: comment.CreatedAt,
		ActiveAt:  comment.CreatedAt,
	}
}
