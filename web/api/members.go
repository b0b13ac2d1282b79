package api

import (
	"context"
	"fmt"
	"net/http"
	"net/url"

	"github.com/wenji-forum/wenji/application/content/queries"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/ports"
	"github.com/wenji-forum/wenji/web/reqctx"
)

func (h *handlers) memberOperations() []operation {
	return []operation{
		{
			route: "GET /users", id: "list-members", handler: replyPage(h.listMembers),
			summary: "List the members whose usernames, display names or their pinyin start with q, by reputation",
		},
		{
			route: "GET /users/{name}", id: "get-profile", handler: replyOutput(h.getProfile),
			summary: "Read a member's profile; a former username gives 301",
		},
		{
			route: "GET /users/{name}/expertise", id: "get-expertise", handler: replyOK(h.getExpertise),
			summary: "Read a member's top tags and best answers",
		},
		{
			route: "GET /users/{name}/activity", id: "list-activity", handler: replyPage(h.listActivity),
			summary: "List what a member has written, bookmarked or removed",
		},
	}
}

type listActivityInput struct {
	NameParam
	PageParams
	Tab queries.ActivityTab `query:"shelf" enum:"posts,questions,answers,articles,comments,bookmarks,held,deleted" default:"posts"`
}

func (h *handlers) listMembers(
	ctx context.Context, viewer domain.Actor, in *TextQueryPageParams, page ports.Page,
) (ports.List[queries.Profile], error) {
	return h.Queries.ListMembers(ctx, viewer, in.Text, page)
}

type profileOutput struct {
	Status   int
	Location string `header:"Location" hidden:"true"`
	Body     queries.Profile
}

func (h *handlers) getProfile(ctx context.Context, viewer domain.Actor, in *NameParam) (*profileOutput, error) {
	profile, err := h.Queries.GetProfile(ctx, viewer, in.Name)
	if err != nil {
		return nil, fmt.Errorf("load profile: %w", err)
	}
	if identity.IsSameName(profile.Name, in.Name) {
		return &profileOutput{Status: http.StatusOK, Body: profile}, nil
	}
	location := reqctx.InfoFrom(ctx).Site.Path(basePath + "/users/" + url.PathEscape(profile.Name))
	return &profileOutput{Status: http.StatusMovedPermanently, Location: location, Body: profile}, nil
}

func (h *handlers) listActivity(
	ctx context.Context, viewer domain.Actor, in *listActivityInput, page ports.Page,
) (ports.List[queries.PostSummary], error) {
	return h.Queries.ListMemberActivity(ctx, viewer, in.Name, in.Tab, page)
}

func (h *handlers) getExpertise(ctx context.Context, viewer domain.Actor, in *NameParam) (queries.Expertise, error) {
	return h.Queries.GetExpertise(ctx, viewer, in.Name)
}
