package pages

import (
	"context"
	"fmt"
	"regexp"

	"github.com/a-h/templ"

	"github.com/wenji-forum/wenji/application/content/moderation"
	"github.com/wenji-forum/wenji/application/content/queries"
	"github.com/wenji-forum/wenji/application/social/messages"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
	"github.com/wenji-forum/wenji/web/views"
)

const reviewQueuePath = "/admin/review"

func (h *handlers) reportPost(r request) error {
	post, err := h.Queries.GetPost(r.ctx, r.actor, r.pathID())
	if err != nil {
		return fmt.Errorf("load post: %w", err)
	}
	return h.runReportForm(r, content.Ref{PostID: post.ID}, post.PostSummary, post.Can)
}

func (h *handlers) reportComment(r request) error {
	comment, err := h.Queries.GetComment(r.ctx, r.actor, r.pathID())
	if err != nil {
		return fmt.Errorf("load comment: %w", err)
	}
	// The form names its subject by a post's summary. A comment has no title, so its excerpt serves as one.
	excerpt := h.Queries.ExcerptFromHTML(comment.BodyHTML)
	summary := queries.PostSummary{Kind: "comment", URL: comment.URL, Title: excerpt}
	return h.runReportForm(r, content.Ref{CommentID: comment.ID}, summary, comment.Can)
}

func (h *handlers) runReportForm(
	r request, subject content.Ref, summary queries.PostSummary, can queries.Permissions,
) error {
	view := func(form views.FormState) templ.Component { return views.ReportContentPage(summary, form) }
	if !r.isPost() {
		if err := r.actor.ForbidUnless(can.Report); err != nil {
			return err
		}
		return r.show(view(views.FormState{}))
	}

	reason := content.FlagReason(r.FormValue("reason"))
	if err := h.Moderation.ReportContent(r.ctx, r.actor, subject, reason, r.FormValue("note")); err != nil {
		return r.showFormError(err, view)
	}
	return r.redirectWithFlash(summary.URL, flashReported)
}

func (h *handlers) closeQuestion(r request) error {
	post, err := h.Queries.GetPost(r.ctx, r.actor, r.pathID())
	if err != nil {
		return fmt.Errorf("load post: %w", err)
	}
	view := func(form views.FormState) templ.Component { return views.CloseQuestionPage(post.PostSummary, form) }

	if !r.isPost() {
		if err := r.actor.ForbidUnless(post.Can.Close); err != nil {
			return err
		}
		return r.show(view(views.FormState{}))
	}

	reason := content.CloseReason(r.FormValue("reason"))
	originalID := parseQuestionID(r.FormValue("duplicate_of"))
	if err := h.Moderation.CloseQuestion(r.ctx, r.actor, post.ID, reason, originalID); err != nil {
		return r.showFormError(err, view)
	}
	return r.redirectWithFlash(post.URL, flashSaved)
}

// questionIDPattern captures the 12 in "…/questions/12", "…/q/12", "#12" and "12".
var questionIDPattern = regexp.MustCompile(`(?:/questions/|/q/|^\s*#?)(\d+)(?:[/?#\s]|$)`)

// parseQuestionID finds the id in a question's pasted address, or in a number that was typed by itself.
// It returns zero if there is none.
func parseQuestionID(typed string) domain.ID {
	match := questionIDPattern.FindStringSubmatch(typed)
	if match == nil {
		return 0
	}
	return parseID(match[1])
}

func (h *handlers) reopenQuestion(r request) error {
	if err := h.Moderation.ReopenQuestion(r.ctx, r.actor, r.pathID()); err != nil {
		return fmt.Errorf("reopen question: %w", err)
	}
	return r.redirectWithFlash(r.postPath(r.pathID()), flashSaved)
}

func (h *handlers) setPinned(r request) error {
	change := h.Moderation.UnpinTopic
	if r.isSwitchedOn() {
		change = h.Moderation.PinTopic
	}
	if err := change(r.ctx, r.actor, r.pathID()); err != nil {
		return fmt.Errorf("set pinned: %w", err)
	}
	return r.redirectWithFlash(r.postPath(r.pathID()), flashSaved)
}

func (h *handlers) setLocked(r request) error {
	change := h.Moderation.UnlockTopic
	if r.isSwitchedOn() {
		change = h.Moderation.LockTopic
	}
	if err := change(r.ctx, r.actor, r.pathID()); err != nil {
		return fmt.Errorf("set locked: %w", err)
	}
	return r.redirectWithFlash(r.postPath(r.pathID()), flashSaved)
}

// listReviewQueue shows a page of held and reported content. For the staff, the first page starts with the reported
// messages.
func (h *handlers) listReviewQueue(r request) error {
	var reported ports.List[messages.ReportedMessage]
	if r.isFirstPage() && r.actor.IsStaff() {
		var err error
		reported, err = h.MessageQueries.ListReported(r.ctx, r.actor, ports.FirstPage(ports.DefaultPageLimit))
		if err != nil {
			return fmt.Errorf("list reported messages: %w", err)
		}
	}
	view := func(queue ports.List[moderation.ReviewItem]) templ.Component {
		return views.ReviewQueuePage(reported, queue)
	}
	return showList(r, ports.DefaultPageLimit, h.Moderation.ListReviewItems, view)
}

// resolveReviewItem carries out the button that was pressed in the review queue.
func (h *handlers) resolveReviewItem(r request) error {
	var resolve func(context.Context, domain.Actor, domain.ID) error
	switch {
	case r.hasValue("delete"):
		resolve = h.Moderation.RemoveReviewedContent
	case r.isSwitchedOn():
		resolve = h.Moderation.ApproveReviewItem
	default:
		resolve = h.Moderation.RejectReviewItem
	}

	if err := resolve(r.ctx, r.actor, r.formID("id")); err != nil {
		return fmt.Errorf("resolve review item: %w", err)
	}
	return r.redirectWithFlash(r.backPath(), flashSaved)
}

func (h *handlers) listRemovedPosts(r request) error {
	return showList(r, ports.DefaultPageLimit, h.Queries.ListRemovedPosts, views.DeletedPostsPage)
}

func (h *handlers) listAuditLog(r request) error {
	return showList(r, ports.DefaultPageLimit, h.Audit.ListEntries, views.AuditLogPage)
}
