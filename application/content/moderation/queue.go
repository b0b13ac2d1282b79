package moderation

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/wenji-forum/wenji/application/content/queries"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
)

// commentKind is the Kind of a [ReviewItem] that is a comment. A post has its [content.PostKind] there.
const commentKind = "comment"

// ReviewItem is a post or comment in the review queue. Its ID is the ID of its newest flag.
type ReviewItem struct {
	ID        domain.ID      `json:"id" doc:"The item's ID. It changes when the text changes or another report arrives."`
	PostID    domain.ID      `json:"post_id"`
	CommentID domain.ID      `json:"comment_id,omitempty"`
	Held      bool           `json:"held" doc:"Whether the content is held for review. It is false for published content that has been reported."`
	Kind      string         `json:"kind" enum:"question,article,answer,comment"`
	Edit      bool           `json:"edit" doc:"Whether it is a held edit of a post that was public. Rejecting it brings the earlier text back."`
	EditNote  string         `json:"edit_note,omitempty"`
	URL       string         `json:"url"`
	Title     string         `json:"title"`
	Tags      []string       `json:"tags"`
	BodyHTML  string         `json:"body_html"`
	Author    queries.Author `json:"author"`
	Flags     []Flag         `json:"flags"`
}

// Flag is one reason why a [ReviewItem] is in the queue. It has no reporter if the site itself has held the content.
type Flag struct {
	Reason   content.FlagReason `json:"reason" enum:"word,links,approval,repeated,large_group,reports,spam,abuse,illegal,other"`
	Note     string             `json:"note"`
	Reporter *queries.Author    `json:"reporter,omitempty"`
	At       time.Time          `json:"at"`
}

// CountReviewItems returns the number of items in the review queue, up to [ports.MaxPageLimit]. Only moderators may.
func (s *Service) CountReviewItems(ctx context.Context, viewer domain.Actor) (int, error) {
	audience, err := s.queries.ModeratorAudienceOf(viewer)
	if err != nil {
		return 0, err
	}
	count, err := s.store.Read.ReviewQueue.Count(ctx, audience, ports.MaxPageLimit)
	if err != nil {
		return 0, fmt.Errorf("count review items: %w", err)
	}
	return count, nil
}

// ListReviewItems lists the items in the review queue, oldest first. Only moderators may.
func (s *Service) ListReviewItems(
	ctx context.Context, viewer domain.Actor, page ports.Page,
) (ports.List[ReviewItem], error) {
	audience, err := s.queries.ModeratorAudienceOf(viewer)
	if err != nil {
		return ports.List[ReviewItem]{}, err
	}

	// The flags are read before the texts, so an item never shows a text that is older than its ID. Otherwise a
	// moderator could approve an edit that they have not read.
	flagged, err := s.store.Read.ReviewQueue.List(ctx, audience, page)
	if err != nil {
		return ports.List[ReviewItem]{}, fmt.Errorf("list flags: %w", err)
	}
	loaded, err := s.loadFlaggedContent(ctx, viewer, slices.Concat(flagged.Items...))
	if err != nil {
		return ports.List[ReviewItem]{}, err
	}
	return ports.MapList(flagged, func(flags []content.Flag) ReviewItem { return s.newReviewItem(flags, loaded) }), nil
}

// flaggedContent holds, by ID, everything that one page of the review queue shows.
type flaggedContent struct {
	posts    map[domain.ID]content.Post
	comments map[domain.ID]content.Comment
	topics   map[domain.ID]content.Post
	members  map[domain.ID]queries.Author
}

// loadFlaggedContent loads what the flags refer to. The flags on one post or comment must be next to each other.
func (s *Service) loadFlaggedContent(
	ctx context.Context, viewer domain.Actor, flags []content.Flag,
) (flaggedContent, error) {
	var postIDs, commentIDs, memberIDs []domain.ID
	for i, flag := range flags {
		memberIDs = append(memberIDs, flag.ReporterID)
		isNewSubject := i == 0 || flag.Ref != flags[i-1].Ref
		if isNewSubject {
			postIDs = append(postIDs, flag.PostID)
			commentIDs = append(commentIDs, flag.CommentID)
		}
	}

	flaggedPosts, err := s.store.Read.Posts.GetMany(ctx, postIDs)
	if err != nil {
		return flaggedContent{}, fmt.Errorf("load posts: %w", err)
	}
	comments, err := s.store.Read.Comments.GetMany(ctx, commentIDs)
	if err != nil {
		return flaggedContent{}, fmt.Errorf("load comments: %w", err)
	}

	var topicIDs []domain.ID
	for _, post := range flaggedPosts {
		topicIDs = append(topicIDs, post.TopicID())
		memberIDs = append(memberIDs, post.AuthorID)
	}
	for _, comment := range comments {
		memberIDs = append(memberIDs, comment.AuthorID)
	}

	topics, err := s.store.Read.Lists.GetWithoutBodies(ctx, topicIDs)
	if err != nil {
		return flaggedContent{}, fmt.Errorf("load topics: %w", err)
	}
	var noPosts []domain.ID
	loaded, err := s.queries.LoadMembersAndPosts(ctx, viewer, memberIDs, noPosts)
	if err != nil {
		return flaggedContent{}, fmt.Errorf("load members: %w", err)
	}
	return flaggedContent{posts: flaggedPosts, comments: comments, topics: topics, members: loaded.Members}, nil
}

// newReviewItem builds the item for the flags on one post or comment, which are ordered oldest first.
func (s *Service) newReviewItem(flags []content.Flag, loaded flaggedContent) ReviewItem {
	newest := flags[len(flags)-1]
	post := loaded.posts[newest.PostID]
	item := ReviewItem{
		ID:        newest.ID,
		PostID:    post.ID,
		CommentID: newest.CommentID,
		Title:     loaded.topics[post.TopicID()].Title,
		Tags:      []string{},
	}

	if comment, isComment := loaded.comments[newest.CommentID]; isComment {
		item.Kind = commentKind
		item.URL = s.urls.CommentPath(comment.ID)
		item.Held = !comment.IsPublished()
		item.BodyHTML = s.urls.RewriteLinksInHTML(comment.BodyHTML)
		item.Author = loaded.members[comment.AuthorID]
	} else {
		item.Kind = string(post.Kind)
		item.URL = s.urls.PostPath(post.Kind, post.ID)
		item.Held = !post.IsPublished()
		item.BodyHTML = s.urls.RewriteLinksInHTML(content.ScopeAnchors(post.BodyHTML, post.ID))
		item.Author = loaded.members[post.AuthorID]
		item.Tags = append(item.Tags, post.Tags...)
		item.Edit = post.HasHeldEdit()
		item.EditNote = post.EditNote
	}

	for _, flag := range flags {
		view := Flag{Reason: flag.Reason, Note: flag.Note, At: flag.CreatedAt}
		if reporter, hasReporter := loaded.members[flag.ReporterID]; hasReporter {
			view.Reporter = &reporter
		}
		item.Flags = append(item.Flags, view)
	}
	return item
}
