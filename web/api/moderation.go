package api

import (
	"context"

	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/application/content/moderation"
	"github.com/wenji-forum/wenji/application/content/queries"
	"github.com/wenji-forum/wenji/application/site/audit"
	"github.com/wenji-forum/wenji/application/social/messages"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
)

func (h *handlers) moderationOperations() []operation {
	return []operation{
		{
			route: "POST /posts/{id}/report", id: "report-post", handler: replyNoContent(h.reportPost),
			summary: "Report a post",
		},
		{
			route: "POST /comments/{id}/report", id: "report-comment", handler: replyNoContent(h.reportComment),
			summary: "Report a comment",
		},
		{
			route: "PUT /posts/{id}/close", id: "close-question", handler: replyNoContent(h.closeQuestion),
			summary: "Close a question",
		},
		{
			route: "DELETE /posts/{id}/close", id: "reopen-question", handler: replyNoContent(h.reopenQuestion),
			summary: "Reopen a question",
		},
		{
			route: "PUT /posts/{id}/pin", id: "pin-topic", handler: replyNoContent(h.pinTopic),
			summary: "Pin a question or an article",
		},
		{
			route: "DELETE /posts/{id}/pin", id: "unpin-topic", handler: replyNoContent(h.unpinTopic),
			summary: "Unpin a question or an article",
		},
		{
			route: "PUT /posts/{id}/lock", id: "lock-topic", handler: replyNoContent(h.lockTopic),
			summary: "Lock a question or an article",
		},
		{
			route: "DELETE /posts/{id}/lock", id: "unlock-topic", handler: replyNoContent(h.unlockTopic),
			summary: "Unlock a question or an article",
		},
		{
			route: "GET /pinned", id: "list-pinned-topics", handler: replyOK(h.listPinnedTopics),
			summary: "List the pinned questions or articles",
		},
		{
			route: "GET /admin/review", id: "list-review-queue", handler: replyPage(h.listReviewQueue),
			summary: "List the content that is held or reported",
		},
		{
			route: "POST /admin/review/{id}/approve", id: "approve-review-item",
			handler: replyNoContent(h.approveReviewItem),
			summary: "Publish held content, or keep reported content",
		},
		{
			route: "POST /admin/review/{id}/reject", id: "reject-review-item",
			handler: replyNoContent(h.rejectReviewItem),
			summary: "Remove held or reported content, or undo a held edit",
		},
		{
			route: "POST /admin/review/{id}/delete", id: "remove-review-item",
			handler: replyNoContent(h.removeReviewItem),
			summary: "Remove held or reported content, even if only an edit of it is held",
		},
		{
			route: "GET /admin/review/messages", id: "list-reported-messages",
			handler: replyPage(h.listReportedMessages),
			summary: "List the private messages that their recipients have reported",
		},
		{
			route: "POST /admin/review/messages/{id}/keep", id: "keep-reported-message",
			handler: replyNoContent(h.keepReportedMessage),
			summary: "Keep a reported message",
		},
		{
			route: "POST /admin/review/messages/{id}/delete", id: "delete-reported-message",
			handler: replyNoContent(h.deleteReportedMessage),
			summary: "Delete a reported message for both its members; this cannot be undone",
		},
		{
			route: "GET /admin/deleted", id: "list-removed-posts", handler: replyPage(h.listRemovedPosts),
			summary: "List removed posts",
		},
		{
			route: "GET /admin/log", id: "list-audit-log", handler: replyPage(h.listAuditLog),
			summary: "Read the audit log",
		},
	}
}

// ReportContentRequest says what is wrong with a post, a comment or a private message.
type ReportContentRequest struct {
	Reason content.FlagReason `json:"reason" enum:"spam,abuse,illegal,other"`
	Note   string             `json:"note,omitempty"`
}

// CloseQuestionRequest says why a question takes no more answers.
type CloseQuestionRequest struct {
	Reason      content.CloseReason `json:"reason" enum:"duplicate,off_topic,unclear,too_broad,opinion,other"`
	DuplicateOf domain.ID           `json:"duplicate_of,omitempty"`
}

type listPinnedInput struct {
	Kind content.PostKind `query:"kind" enum:"question,article" default:"question"`
}

func (h *handlers) reportPost(ctx context.Context, actor domain.Actor, in *bodyByIDInput[ReportContentRequest]) error {
	return h.Moderation.ReportContent(ctx, actor, content.Ref{PostID: in.ID}, in.Body.Reason, in.Body.Note)
}

func (h *handlers) reportComment(
	ctx context.Context, actor domain.Actor, in *bodyByIDInput[ReportContentRequest],
) error {
	return h.Moderation.ReportContent(ctx, actor, content.Ref{CommentID: in.ID}, in.Body.Reason, in.Body.Note)
}

func (h *handlers) closeQuestion(
	ctx context.Context, actor domain.Actor, in *bodyByIDInput[CloseQuestionRequest],
) error {
	return h.Moderation.CloseQuestion(ctx, actor, in.ID, in.Body.Reason, in.Body.DuplicateOf)
}

func (h *handlers) reopenQuestion(ctx context.Context, actor domain.Actor, in *IDParam) error {
	return h.Moderation.ReopenQuestion(ctx, actor, in.ID)
}

func (h *handlers) pinTopic(ctx context.Context, actor domain.Actor, in *IDParam) error {
	return h.Moderation.PinTopic(ctx, actor, in.ID)
}

func (h *handlers) unpinTopic(ctx context.Context, actor domain.Actor, in *IDParam) error {
	return h.Moderation.UnpinTopic(ctx, actor, in.ID)
}

func (h *handlers) lockTopic(ctx context.Context, actor domain.Actor, in *IDParam) error {
	return h.Moderation.LockTopic(ctx, actor, in.ID)
}

func (h *handlers) unlockTopic(ctx context.Context, actor domain.Actor, in *IDParam) error {
	return h.Moderation.UnlockTopic(ctx, actor, in.ID)
}

func (h *handlers) listPinnedTopics(
	ctx context.Context, viewer domain.Actor, in *listPinnedInput,
) (ports.List[queries.PostSummary], error) {
	return wholeList(h.Queries.ListPinnedTopics(ctx, viewer, contentapp.TopicQuery{Kind: in.Kind}))
}

func (h *handlers) listReviewQueue(
	ctx context.Context, viewer domain.Actor, _ *PageParams, page ports.Page,
) (ports.List[moderation.ReviewItem], error) {
	return h.Moderation.ListReviewItems(ctx, viewer, page)
}

func (h *handlers) approveReviewItem(ctx context.Context, actor domain.Actor, in *IDParam) error {
	return h.Moderation.ApproveReviewItem(ctx, actor, in.ID)
}

func (h *handlers) rejectReviewItem(ctx context.Context, actor domain.Actor, in *IDParam) error {
	return h.Moderation.RejectReviewItem(ctx, actor, in.ID)
}

func (h *handlers) removeReviewItem(ctx context.Context, actor domain.Actor, in *IDParam) error {
	return h.Moderation.RemoveReviewedContent(ctx, actor, in.ID)
}

func (h *handlers) listReportedMessages(
	ctx context.Context, viewer domain.Actor, _ *PageParams, page ports.Page,
) (ports.List[messages.ReportedMessage], error) {
	return h.MessageQueries.ListReported(ctx, viewer, page)
}

func (h *handlers) keepReportedMessage(ctx context.Context, actor domain.Actor, in *IDParam) error {
	return h.Messages.KeepReported(ctx, actor, in.ID)
}

func (h *handlers) deleteReportedMessage(ctx context.Context, actor domain.Actor, in *IDParam) error {
	return h.Messages.DeleteReported(ctx, actor, in.ID)
}

func (h *handlers) listRemovedPosts(
	ctx context.Context, viewer domain.Actor, _ *PageParams, page ports.Page,
) (ports.List[queries.PostSummary], error) {
	return h.Queries.ListRemovedPosts(ctx, viewer, page)
}

func (h *handlers) listAuditLog(
	ctx context.Context, viewer domain.Actor, _ *PageParams, page ports.Page,
) (ports.List[audit.LogEntry], error) {
	return h.Audit.ListEntries(ctx, viewer, page)
}
