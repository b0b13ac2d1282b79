package api

import (
	"context"
	"fmt"

	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/application/content/queries"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
)

func (h *handlers) topicOperations() []operation {
	questions := topicHandlers{handlers: h, kind: content.Question}
	articles := topicHandlers{handlers: h, kind: content.Article}
	return []operation{
		{
			route: "GET /stats", id: "get-stats", handler: replyOK(h.getStats),
			summary: "Count the published content and the members",
		},
		{
			route: "GET /questions", id: "list-questions", handler: replyPage(questions.list),
			summary: "List questions",
		},
		{
			route: "POST /questions", id: "create-question", handler: replyCreated(questions.create),
			summary: "Ask a question",
		},
		{
			route: "GET /questions/{id}", id: "get-question", handler: replyOK(questions.get),
			summary: "Read a question's thread",
		},
		{
			route: "GET /articles", id: "list-articles", handler: replyPage(articles.list),
			summary: "List articles",
		},
		{
			route: "POST /articles", id: "create-article", handler: replyCreated(articles.create),
			summary: "Publish an article",
		},
		{
			route: "GET /articles/{id}", id: "get-article", handler: replyOK(articles.get),
			summary: "Read an article's thread",
		},
		{
			route: "GET /questions/{id}/answers", id: "list-answers", handler: replyPage(h.listAnswers),
			summary: "List a question's answers",
		},
		{
			route: "POST /questions/{id}/answers", id: "create-answer", handler: replyCreated(h.createAnswer),
			summary: "Answer a question",
		},
	}
}

// TopicListParams select one page of a sorted list of topics.
type TopicListParams struct {
	PageParams
	Sort contentapp.TopicSort `query:"sort" enum:"newest,active,unanswered,score" default:"newest"`
}

// CreateTopicRequest is a question or an article to publish.
type CreateTopicRequest struct {
	Title string   `json:"title"`
	Body  string   `json:"body" doc:"Markdown."`
	Tags  []string `json:"tags" doc:"One to five."`
	Space string   `json:"space,omitempty" doc:"The slug of the space to post in."`
}

type listTopicsInput struct {
	TopicListParams
	Tag   string `query:"tag"`
	Space string `query:"space" doc:"The slug of a space. Without it or a tag, the spaces that the caller has muted are left out."`
}

// noFocusedAnswer asks for a thread that does not put any answer first.
const noFocusedAnswer domain.ID = 0

// topicHandlers has the operations that questions and articles share.
type topicHandlers struct {
	*handlers
	kind content.PostKind
}

func (h topicHandlers) list(
	ctx context.Context, viewer domain.Actor, in *listTopicsInput, page ports.Page,
) (ports.List[queries.PostSummary], error) {
	query := contentapp.TopicQuery{Kind: h.kind, Tag: in.Tag, Sort: in.Sort}
	query, err := h.Queries.SelectSpaces(ctx, viewer, query, in.Space)
	if err != nil {
		return ports.List[queries.PostSummary]{}, fmt.Errorf("select spaces: %w", err)
	}
	return h.Queries.ListTopics(ctx, viewer, query, page)
}

func (h topicHandlers) create(
	ctx context.Context, actor domain.Actor, in *createInput[CreateTopicRequest],
) (CreatedResponse, error) {
	draft := content.Draft{Title: in.Body.Title, Body: in.Body.Body, Tags: in.Body.Tags, Space: in.Body.Space}
	return createdResponse(h.Posts.CreateTopic(ctx, actor, h.kind, draft, in.IdempotencyKey))
}

func (h topicHandlers) get(ctx context.Context, viewer domain.Actor, in *IDParam) (queries.Thread, error) {
	return h.Queries.GetThread(ctx, viewer, h.kind, in.ID, ports.FirstPage(ports.DefaultPageLimit), noFocusedAnswer)
}

func (h *handlers) getStats(ctx context.Context, viewer domain.Actor, _ *noInput) (contentapp.SiteTotals, error) {
	return h.Queries.GetSiteTotals(ctx, viewer)
}

func (h *handlers) listAnswers(
	ctx context.Context, viewer domain.Actor, in *pageByIDInput, page ports.Page,
) (ports.List[queries.Post], error) {
	thread, err := h.Queries.GetThread(ctx, viewer, content.Question, in.ID, page, noFocusedAnswer)
	if err != nil {
		return ports.List[queries.Post]{}, fmt.Errorf("load thread: %w", err)
	}
	return ports.List[queries.Post]{Items: thread.Answers, Next: thread.AnswersNext}, nil
}

func (h *handlers) createAnswer(
	ctx context.Context, actor domain.Actor, in *createByIDInput[MarkdownBodyRequest],
) (CreatedResponse, error) {
	return createdResponse(h.Posts.CreateAnswer(ctx, actor, in.ID, in.Body.Body, in.IdempotencyKey))
}
