package api

import (
	"context"

	"github.com/wenji-forum/wenji/application/content/queries"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/ports"
)

func (h *handlers) spaceOperations() []operation {
	return []operation{
		{
			route: "GET /spaces", id: "list-spaces", handler: replyOK(h.listSpaces),
			summary: "List the spaces that you may read",
		},
		{
			route: "GET /spaces/{slug}", id: "get-space", handler: replyOK(h.getSpace),
			summary: "Read a space",
		},
		{
			route: "PUT /spaces/{slug}/watch", id: "watch-space", handler: replyNoContent(h.watchSpace),
			summary: "Be notified of a space's new questions and articles",
		},
		{
			route: "DELETE /spaces/{slug}/watch", id: "unwatch-space", handler: replyNoContent(h.unwatchSpace),
			summary: "Stop watching a space",
		},
		{
			route: "PUT /spaces/{slug}/mute", id: "mute-space", handler: replyNoContent(h.muteSpace),
			summary: "Leave a space out of your lists and your feed",
		},
		{
			route: "DELETE /spaces/{slug}/mute", id: "unmute-space", handler: replyNoContent(h.unmuteSpace),
			summary: "Stop muting a space",
		},
		{
			route: "PUT /posts/{id}/space", id: "move-topic", handler: replyNoContent(h.moveTopic),
			summary: "Move a question or an article to a space (moderators only)",
		},
	}
}

// SlugParam is the slug of a space in an operation's path.
type SlugParam struct {
	Slug string `path:"slug"`
}

// MoveTopicRequest says where a topic goes.
type MoveTopicRequest struct {
	Space string `json:"space" nullable:"true" doc:"The slug of a space. Empty or null takes the topic out of its space."`
}

func (h *handlers) listSpaces(ctx context.Context, viewer domain.Actor, _ *noInput) (ports.List[queries.Space], error) {
	return wholeList(h.Queries.ListSpaces(ctx, viewer))
}

func (h *handlers) getSpace(ctx context.Context, viewer domain.Actor, in *SlugParam) (queries.SpaceDetails, error) {
	return h.Queries.GetSpace(ctx, viewer, in.Slug)
}

func (h *handlers) watchSpace(ctx context.Context, actor domain.Actor, in *SlugParam) error {
	return h.Follows.WatchSpace(ctx, actor, in.Slug)
}

func (h *handlers) unwatchSpace(ctx context.Context, actor domain.Actor, in *SlugParam) error {
	return h.Follows.UnwatchSpace(ctx, actor, in.Slug)
}

func (h *handlers) muteSpace(ctx context.Context, actor domain.Actor, in *SlugParam) error {
	return h.Follows.MuteSpace(ctx, actor, in.Slug)
}

func (h *handlers) unmuteSpace(ctx context.Context, actor domain.Actor, in *SlugParam) error {
	return h.Follows.UnmuteSpace(ctx, actor, in.Slug)
}

func (h *handlers) moveTopic(ctx context.Context, actor domain.Actor, in *bodyByIDInput[MoveTopicRequest]) error {
	return h.Moderation.MoveTopic(ctx, actor, in.ID, in.Body.Space)
}
