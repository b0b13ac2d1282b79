package content

import "github.com/wenji-forum/wenji/domain"

// PostWithTopic is a post together with its topic. The topic of a question or an article is the post itself.
type PostWithTopic struct {
	Post
	Topic Post
}

// VisibleTo reports whether the audience may see any posts of this kind.
func (k PostKind) VisibleTo(audience domain.Audience) bool {
	return k != Article || audience.CanSeeArticles()
}

// VisibleTo reports whether the audience may see the post, whatever the state of its topic.
func (p Post) VisibleTo(audience domain.Audience) bool {
	return p.Kind.VisibleTo(audience) && p.Status.VisibleTo(audience)
}

// VisibleTo reports whether the audience may see both the post and its topic.
func (p PostWithTopic) VisibleTo(audience domain.Audience) bool {
	return p.Post.VisibleTo(audience) && p.Topic.VisibleTo(audience)
}

// CommentVisibleTo reports whether the audience may see a comment on the post. Authors see their own comments in
// any space that they may read.
func (p PostWithTopic) CommentVisibleTo(comment Comment, audience domain.Audience) bool {
	if comment.isOwnFor(audience) {
		return true
	}
	return p.VisibleTo(audience) && comment.VisibleTo(audience)
}

// IsPublishedWithTopic reports whether both the post and its topic are published.
func (p PostWithTopic) IsPublishedWithTopic() bool {
	return p.IsPublished() && p.Topic.IsPublished()
}

// IsUnderHiddenQuestion reports whether the post is an answer to a question that is held or removed. Such an answer
// cannot be changed, so that the thread can be restored as it was. The staff can still remove it.
func (p PostWithTopic) IsUnderHiddenQuestion() bool {
	return p.Kind == Answer && !p.Topic.IsPublished()
}

// CheckAcceptsVotesAndComments returns [ErrNotPublished] unless the post can get votes, comments and likes.
func (p PostWithTopic) CheckAcceptsVotesAndComments() error {
	if !p.IsPublishedWithTopic() {
		return ErrNotPublished
	}
	return nil
}

// CheckUnlocked returns [ErrTopicLocked] if the topic is locked and the actor is not on the staff.
func (p PostWithTopic) CheckUnlocked(actor domain.Actor) error {
	if p.Topic.Locked && !p.IsModeratedBy(actor) {
		return ErrTopicLocked
	}
	return nil
}

// RedactedFor returns a copy without what the audience may not see. A hidden post or topic keeps only its IDs, its kind
// and its state. Authors see their own post in any space that they may read.
func (p PostWithTopic) RedactedFor(audience domain.Audience) PostWithTopic {
	if !p.isVisibleOrOwn(audience) {
		p.Post = p.withoutDetails()
	}
	if !p.Topic.VisibleTo(audience) {
		p.Topic = p.Topic.withoutDetails()
	}
	return p
}

func (p PostWithTopic) isVisibleOrOwn(audience domain.Audience) bool {
	isOwn := p.isOwnFor(audience) && p.Kind.VisibleTo(audience)
	return isOwn || p.VisibleTo(audience)
}

func (p Post) withoutDetails() Post {
	return Post{ID: p.ID, Kind: p.Kind, ParentID: p.ParentID, Status: Status{State: p.State}}
}
