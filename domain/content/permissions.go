package content

import "github.com/wenji-forum/wenji/domain"

// Permissions says which actions a page offers to a viewer, for one post or comment. It authorizes nothing: each use
// case checks its own action again.
type Permissions struct {
	// Vote means that the viewer can vote on the post, or like the comment.
	Vote bool
	// Comment means that the viewer can comment on the post, or reply to the comment.
	Comment bool
	Answer  bool
	Accept  bool
	Edit    bool
	Remove  bool
	Restore bool
	Report  bool
	Close   bool
	// Moderate means that the viewer can pin, lock and move the topic.
	Moderate bool
}

// PermissionPolicy decides the [Permissions] of one viewer on one topic's page.
type PermissionPolicy struct {
	// Viewer has the privileges that their reputation has earned.
	Viewer domain.Actor
	Access domain.AccessPolicy
	// HasUsefulAnswer is the [PostReader.HasUsefulAnswer] of the topic. It matters only if the viewer is the asker.
	HasUsefulAnswer bool
}

// ForPost returns what the viewer can do with a post.
func (p PermissionPolicy) ForPost(post PostWithTopic) Permissions {
	viewer := ActorInSpace(p.Viewer, post.SpaceID, p.Access.Spaces)
	canReport := p.canReport(post, post.Status)
	if !p.canWriteIn(post) {
		return Permissions{Report: canReport}
	}

	isQuestion := post.Kind == Question
	isModerator := post.IsModeratedBy(viewer)
	canPost := p.Access.Spaces.CheckCanPost(viewer, post.SpaceID) == nil
	acceptsReactions := post.CheckAcceptsVotesAndComments() == nil
	isChangeable := !post.IsUnderHiddenQuestion()
	wouldHideUsefulAnswer := isQuestion && post.AuthorizeRemoveWithAnswers(viewer, p.HasUsefulAnswer) != nil
	return Permissions{
		Vote:     acceptsReactions && !viewer.Is(post.AuthorID),
		Comment:  acceptsReactions,
		Answer:   canPost && post.CheckAcceptsAnswers() == nil,
		Accept:   post.AuthorizeAccept(viewer) == nil,
		Edit:     isChangeable && post.AuthorizeEdit(viewer) == nil,
		Remove:   isChangeable && post.AuthorizeAuthorOrModerator(viewer) == nil && !wouldHideUsefulAnswer,
		Restore:  isChangeable && p.canRestore(post.Status) && !post.IsErased(),
		Report:   canReport,
		Close:    acceptsReactions && isQuestion && (isModerator || viewer.HasPrivilege(domain.PrivilegeClosePosts)),
		Moderate: acceptsReactions && post.Kind != Answer && isModerator,
	}
}

// ForComment returns what the viewer can do with a comment on a post.
func (p PermissionPolicy) ForComment(post PostWithTopic, comment Comment) Permissions {
	viewer := p.Viewer
	canReport := p.canReport(post, comment.Status)
	if !p.canWriteIn(post) || post.CheckAcceptsVotesAndComments() != nil {
		return Permissions{Report: canReport}
	}

	return Permissions{
		Vote:    comment.IsPublished() && !viewer.Is(comment.AuthorID),
		Comment: comment.IsPublished(),
		Edit:    comment.AuthorizeEdit(viewer) == nil,
		Remove:  comment.AuthorizeAuthorOrModerator(viewer) == nil,
		Restore: p.canRestore(comment.Status) && !comment.IsErased(),
		Report:  canReport,
	}
}

// canWriteIn reports whether the viewer can change anything in the post's thread.
func (p PermissionPolicy) canWriteIn(post PostWithTopic) bool {
	return p.Viewer.RequireUnsuspendedMember() == nil && p.isSiteWritable() && post.CheckUnlocked(p.Viewer) == nil
}

// canReport reports whether the viewer can report the subject, which is the post or a comment on it. A locked topic
// can still be reported.
func (p PermissionPolicy) canReport(post PostWithTopic, subject Status) bool {
	isPublished := post.IsPublishedWithTopic() && subject.IsPublished()
	isOwn := p.Viewer.Is(subject.AuthorID)
	return isPublished && !isOwn && p.Viewer.HasPrivilege(domain.PrivilegeReportContent) && p.isSiteWritable()
}

func (p PermissionPolicy) canRestore(subject Status) bool {
	return subject.State == StateRemoved && subject.AuthorizeRestore(p.Viewer) == nil
}

func (p PermissionPolicy) isSiteWritable() bool {
	return p.Access.CheckWritable(p.Viewer) == nil
}
