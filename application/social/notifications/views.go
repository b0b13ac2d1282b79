package notifications

import (
	"context"
	"fmt"
	"time"

	"github.com/wenji-forum/wenji/application/content/queries"
	socialapp "github.com/wenji-forum/wenji/application/social"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/sales"
	"github.com/wenji-forum/wenji/domain/social"
)

// Notification is a notification as its recipient sees it.
type Notification struct {
	ID        domain.ID               `json:"id"`
	Kind      social.NotificationKind `json:"kind" enum:"answer,comment,reply,mention,accepted,like,follow,activity,watched,review,order"`
	Actor     queries.Author          `json:"actor" doc:"The member who caused the notification. For an order or a review, it is the recipient."`
	Actors    int                     `json:"actors" doc:"For a like, the number of members who gave one. For other kinds it is 1."`
	PostID    domain.ID               `json:"post_id,omitempty"`
	CommentID domain.ID               `json:"comment_id,omitempty"`
	OrderID   domain.ID               `json:"order_id,omitempty"`
	Stage     string                  `json:"stage,omitempty" enum:"held,won,shipped,expired,cancelled,revoked,refund_owed,refund_pending,refund_failed,refunded,disputed,instructions"`
	Outcome   content.ReviewOutcome   `json:"outcome,omitempty" enum:"approved,rejected,edit_approved,edit_rejected" doc:"For a review, what the staff decided about your held post, comment or edit."`
	Title     string                  `json:"title" doc:"The title of the question, article or drop. It is empty if the author is blocked."`
	Excerpt   string                  `json:"excerpt"`
	URL       string                  `json:"url" doc:"A link to the exact post or comment. Opening it while logged in marks the notification as read."`
	Unread    bool                    `json:"unread"`
	At        time.Time               `json:"at"`
}

// references holds everything that some notifications of one member refer to.
type references struct {
	members map[domain.ID]queries.Author
	posts   map[domain.ID]queries.PostSummary
	// reviewedPosts has the posts of reviews, which need not be published.
	reviewedPosts map[domain.ID]queries.PostSummary
	// reviewedSpaces has the space of each review's post.
	reviewedSpaces map[domain.ID]domain.ID
	comments       map[domain.ID]content.Comment
	blockedParts   map[domain.ID]socialapp.PostPartsByBlockedAuthor
	sales          ordersWithDrops
}

// BuildViews returns the views of notifications, which must all be the recipient's. It leaves out those whose post or
// comment is not published or not visible to the recipient, except for reviews of the recipient's own text. It quotes
// no text by a member whom they have blocked. It returns the errors of [domain.AccessPolicy.Audience].
func (s *Service) BuildViews(
	ctx context.Context, recipient domain.Actor, stored ...social.Notification,
) ([]Notification, error) {
	audience, err := s.queries.AudienceOf(recipient)
	if err != nil {
		return nil, err
	}
	views := []Notification{}
	if len(stored) == 0 {
		return views, nil
	}

	refs, err := s.loadReferences(ctx, recipient, stored)
	if err != nil {
		return nil, err
	}
	for _, notification := range stored {
		if refs.isVisible(notification, audience.WithoutUnpublished()) {
			views = append(views, s.newView(notification, refs))
		}
	}
	return views, nil
}

func (s *Service) loadReferences(
	ctx context.Context, recipient domain.Actor, stored []social.Notification,
) (references, error) {
	var actorIDs, postIDs, commentIDs, orderIDs, reviewedPostIDs []domain.ID
	for _, notification := range stored {
		actorIDs = append(actorIDs, notification.ActorID)
		postIDs = append(postIDs, notification.PostID)
		commentIDs = append(commentIDs, notification.CommentID)
		if notification.OrderID != 0 {
			orderIDs = append(orderIDs, notification.OrderID)
		}
		if notification.Kind == social.NotifyReview {
			reviewedPostIDs = append(reviewedPostIDs, notification.PostID)
		}
	}

	loaded, err := s.queries.LoadMembersAndPosts(ctx, recipient, actorIDs, postIDs)
	if err != nil {
		return references{}, fmt.Errorf("load actors and posts: %w", err)
	}
	reviewedPosts, err := s.queries.LoadPostsInAnyState(ctx, recipient, reviewedPostIDs)
	if err != nil {
		return references{}, fmt.Errorf("load reviewed posts: %w", err)
	}
	reviewedSpaces, err := s.store.Read.Posts.GetSpaceIDs(ctx, reviewedPostIDs)
	if err != nil {
		return references{}, fmt.Errorf("find the spaces of reviewed posts: %w", err)
	}
	comments, err := s.store.Read.Comments.GetMany(ctx, commentIDs)
	if err != nil {
		return references{}, fmt.Errorf("load comments: %w", err)
	}
	blockedParts, err := s.store.Read.Inboxes.FindBlockedAuthorParts(ctx, recipient.ID, postIDs)
	if err != nil {
		return references{}, fmt.Errorf("find blocked text: %w", err)
	}
	orders, err := loadOrdersWithDrops(ctx, s.store.Read, orderIDs)
	if err != nil {
		return references{}, err
	}

	return references{
		members:        loaded.Members,
		posts:          loaded.Posts,
		reviewedPosts:  reviewedPosts,
		reviewedSpaces: reviewedSpaces,
		comments:       comments,
		blockedParts:   blockedParts,
		sales:          orders,
	}, nil
}

// isVisible reports whether the audience may see the post and the comment that a notification is about, if any.
// A review is about the recipient's own text, which they may see in any state.
func (r references) isVisible(notification social.Notification, audience domain.Audience) bool {
	if notification.PostID == 0 {
		return true
	}
	if notification.Kind == social.NotifyReview {
		return audience.CanSeeSpace(r.reviewedSpaces[notification.PostID])
	}
	// Only the visible posts have been loaded.
	if _, isLoaded := r.posts[notification.PostID]; !isLoaded {
		return false
	}
	return notification.CommentID == 0 || r.comments[notification.CommentID].VisibleTo(audience)
}

func (s *Service) newView(notification social.Notification, refs references) Notification {
	view := Notification{
		ID:        notification.ID,
		Kind:      notification.Kind,
		Actor:     refs.members[notification.ActorID],
		Actors:    notification.ActorCount,
		PostID:    notification.PostID,
		CommentID: notification.CommentID,
		OrderID:   notification.OrderID,
		Outcome:   content.ReviewOutcome(notification.ReviewOutcome),
		Unread:    notification.Unread,
		At:        notification.At,
	}

	switch {
	case notification.OrderID != 0:
		s.addOrderDetails(&view, sales.OrderNotice(notification.OrderNotice), refs)
	case notification.Kind == social.NotifyReview:
		s.addPostDetails(&view, s.findReviewedPost(notification.PostID, refs), refs)
	case notification.PostID != 0:
		s.addPostDetails(&view, refs.posts[notification.PostID], refs)
	default:
		view.URL = s.urls.MemberPath(view.Actor.Name)
	}

	// A page that is opened with this parameter marks the notification as read.
	view.URL += fmt.Sprint("?read=", notification.ID)
	return view
}

// findReviewedPost returns the post of a review. An answer under a hidden question has only its address.
func (s *Service) findReviewedPost(id domain.ID, refs references) queries.PostSummary {
	if post, isVisible := refs.reviewedPosts[id]; isVisible {
		return post
	}
	return queries.PostSummary{URL: s.urls.PostPath(content.Answer, id)}
}

// addPostDetails sets the address, title and excerpt of the post or comment that a notification is about.
func (s *Service) addPostDetails(view *Notification, post queries.PostSummary, refs references) {
	blocked := refs.blockedParts[view.PostID]
	if !blocked.Title {
		view.Title = post.Title
	}

	if view.CommentID != 0 {
		view.URL = s.urls.CommentPath(view.CommentID)
		view.Excerpt = s.queries.ExcerptFromHTML(refs.comments[view.CommentID].BodyHTML)
		return
	}

	view.URL = post.URL
	if !blocked.Body {
		view.Excerpt = post.Excerpt
	}
}

// addOrderDetails sets the address, stage and title of the order that a notification is about.
func (s *Service) addOrderDetails(view *Notification, notice sales.OrderNotice, refs references) {
	drop := refs.sales.dropOf(view.OrderID)
	view.URL = s.urls.OrderPath(view.OrderID)
	view.Stage = string(notice.Kind())
	view.Title = drop.Title
	if notice == sales.NoticeDropCancelled {
		view.Excerpt = drop.CancelReason
	}
}
