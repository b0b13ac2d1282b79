package content

import (
	"context"
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// Placed is a post together with its topic, which for a question or an article
// is the post itself.
type Placed struct {
	Post
	Topic Post
}

// VisibleTo reports whether viewer may see both the post and its topic.
func (p Placed) VisibleTo(viewer domain.Actor) bool {
	return p.Post.VisibleTo(viewer) && p.Topic.VisibleTo(viewer)
}

// MayReact says whether the post takes votes, comments and likes.
func (p Placed) MayReact() error {
	if !p.Public() || !p.Topic.Public() {
		return ErrRemoved
	}
	return nil
}

// MayTouch says whether by may change anything on the topic's page.
func (p Placed) MayTouch(by domain.Actor) error {
	if p.Topic.Locked && !by.Staff() {
		return ErrLocked
	}
	return nil
}

// Frozen reports whether the post is an answer under a hidden question. Such
// answers stay as they are, so that the thread comes back as it was, unless the staff remove them.
func (p Placed) Frozen() bool { return p.Kind == Answer && !p.Topic.Public() }

// Restore undoes Remove. An answer that was accepted is so again, unless another has been since.
// A post that becomes public for the first time dates from then, or nobody would see it among the newest.
func (p Placed) Restore(by domain.Actor, now time.Time) (post Post, err error) {
	unseen := p.Unseen
	if p.Status, err = p.restore(by); unseen && p.Public() {
		p.CreatedAt, p.ActiveAt = now, now
	}
	p.Accepted = p.Accepted && (p.Topic.AcceptedID == 0 || p.Topic.AcceptedID == p.ID)
	p.Version++
	return p.Post, err
}

// Find loads a post with its topic. What viewer may not see is not found.
func Find(ctx context.Context, posts Posts, viewer domain.Actor, id domain.ID) (Placed, error) {
	post, err := posts.Get(ctx, id)
	if err != nil {
		return Placed{}, err
	}
	placed := Placed{Post: post, Topic: post}
	if post.Kind == Answer {
		if placed.Topic, err = posts.Get(ctx, post.ParentID); err != nil {
			return Placed{}, err
		}
	}
	if !placed.VisibleTo(viewer) {
		return Placed{}, domain.ErrNotFound
	}
	return placed, nil
}

// Hold is Find for a use case that will write. It locks the topic, which by
// agreement stands for the text and state of everything on its page, and then
// the post.
func Hold(ctx context.Context, posts Posts, by domain.Actor, id domain.ID) (Placed, error) {
	topicID, err := posts.TopicOf(ctx, id)
	if err != nil {
		return Placed{}, err
	}
	topic, err := posts.Lock(ctx, topicID)
	if err != nil {
		return Placed{}, err
	}
	placed := Placed{Post: topic, Topic: topic}
	if id != topicID {
		if placed.Post, err = posts.Lock(ctx, id); err != nil {
			return Placed{}, err
		}
	}
	if !placed.VisibleTo(by) {
		return Placed{}, domain.ErrNotFound
	}
	return placed, placed.MayTouch(by)
}

// HoldComment is Hold for a comment.
func HoldComment(ctx context.Context, posts Posts, comments Comments, by domain.Actor, id domain.ID) (Comment, Placed, error) {
	comment, err := comments.Get(ctx, id)
	if err != nil {
		return Comment{}, Placed{}, err
	}
	post, err := Hold(ctx, posts, by, comment.PostID)
	if err != nil {
		return Comment{}, Placed{}, err
	}
	if comment, err = comments.Lock(ctx, id); err != nil {
		return Comment{}, Placed{}, err
	}
	if !comment.VisibleTo(by) {
		return Comment{}, Placed{}, domain.ErrNotFound
	}
	return comment, post, nil
}
