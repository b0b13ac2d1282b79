package queries

import (
	"slices"

	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/ports"
)

// newAuthor returns the view of a member as an author. An erased member has no Name, so pages link to no profile.
func newAuthor(urls contentapp.URLs, user identity.User) Author {
	if user.Erased {
		return Author{DisplayName: user.Name}
	}
	return Author{
		Name:        user.Name,
		DisplayName: user.ShownName(),
		Avatar:      urls.UploadPath(user.Avatar),
		Reputation:  user.Reputation,
	}
}

// noAuthorLabel is the label to pass to buildAuthor for a member who is known to have an account.
const noAuthorLabel = ""

// buildAuthor returns the author with this ID. An imported author may have no account. The result then has only the
// label, which is their name on the source.
func (c *sharedContext) buildAuthor(id domain.ID, label string) Author {
	user, hasAccount := c.authors[id]
	if !hasAccount {
		return Author{DisplayName: label}
	}
	return newAuthor(c.urls, user)
}

func (c *sharedContext) buildSummary(post content.PostWithTopic) PostSummary {
	isAcceptedAnswer := post.Accepted && post.IsPublished()
	hasAcceptedAnswer := post.AcceptedID != 0
	return PostSummary{
		ID:           post.ID,
		Kind:         string(post.Kind),
		URL:          c.urls.PostPath(post.Kind, post.ID),
		Title:        post.Topic.Title,
		Excerpt:      post.Excerpt,
		Tags:         copyTags(post.Tags),
		Space:        newSpaceLabel(c.spaces.Get(post.SpaceID)),
		Score:        post.Score,
		Views:        post.Views,
		AnswerCount:  post.AnswerCount,
		CommentCount: post.CommentCount,
		Accepted:     isAcceptedAnswer || hasAcceptedAnswer,
		Closed:       post.IsClosed(),
		Pinned:       post.IsPinned(),
		Locked:       post.Topic.Locked,
		Author:       c.buildAuthor(post.AuthorID, post.AuthorLabel),
		CreatedAt:    post.CreatedAt,
		ActiveAt:     post.ActiveAt,
	}
}

// copyTags returns a copy that is never nil, so that it is [] in JSON.
func copyTags(tags content.Tags) []string {
	return append([]string{}, tags...)
}

func (c *viewContext) buildPost(post content.PostWithTopic, comments ports.List[content.Comment]) Post {
	view := Post{
		PostSummary: c.buildSummary(post),
		QuestionID:  post.ParentID,
		State:       post.State,
		Body:        post.Body,
		BodyHTML:    c.prepareHTML(content.ScopeAnchors(post.BodyHTML, post.ID)),
		Revision:    post.Revision,
		Source:      c.sources.attributePost(post.Post, c.authors[post.AuthorID]),
		Comments:    c.buildComments(post, comments),
		Vote:        c.state.Votes[post.ID],
		Bookmarked:  c.state.Bookmarked[post.ID],
		Can:         Permissions(c.permissions.ForPost(post)),
	}
	view.Hidden = !post.VisibleTo(c.audience)
	wasEdited := post.Revision > 1
	if wasEdited {
		view.EditedAt = post.EditedAt
	}
	if post.AcceptedID != 0 {
		view.AcceptedAnswerID = new(post.AcceptedID)
	}
	if post.IsClosed() {
		view.Closure = &QuestionClosure{At: post.ClosedAt, Reason: post.CloseReason}
	}
	return view
}

// buildComments returns the views of the comments that the viewer may see. If a hidden comment has a visible reply on
// the same page, a placeholder with no author and no text takes its place.
func (c *viewContext) buildComments(post content.PostWithTopic, page ports.List[content.Comment]) ports.List[Comment] {
	list := ports.List[Comment]{Items: []Comment{}, Next: page.Next}
	for _, comment := range page.Items {
		if post.CommentVisibleTo(comment, c.audience) {
			list.Items = append(list.Items, c.buildComment(post, comment))
			continue
		}

		isVisibleReply := func(other content.Comment) bool {
			return other.RootID == comment.ID && post.CommentVisibleTo(other, c.audience)
		}
		if slices.ContainsFunc(page.Items, isVisibleReply) {
			placeholder := Comment{ID: comment.ID, PostID: comment.PostID, State: content.StateRemoved}
			list.Items = append(list.Items, placeholder)
		}
	}
	return list
}

func (c *viewContext) buildComment(post content.PostWithTopic, comment content.Comment) Comment {
	view := Comment{
		ID:        comment.ID,
		PostID:    comment.PostID,
		URL:       c.urls.CommentPath(comment.ID),
		State:     comment.State,
		Author:    new(c.buildAuthor(comment.AuthorID, comment.AuthorLabel)),
		Body:      comment.Body,
		BodyHTML:  c.prepareHTML(comment.BodyHTML),
		Likes:     comment.Likes,
		Liked:     c.state.Liked[comment.ID],
		Edited:    !comment.EditedAt.IsZero(),
		CreatedAt: comment.CreatedAt,
		Source:    c.sources.attributeComment(comment, c.authors[comment.AuthorID]),
		Can:       Permissions(c.permissions.ForComment(post, comment)),
	}
	if comment.RootID != 0 {
		view.ParentID = new(comment.RootID)
	}
	if comment.AddresseeID != 0 {
		view.Addressee = new(c.buildAuthor(comment.AddresseeID, noAuthorLabel))
	}
	return view
}
