package api

import (
	"context"
	"fmt"
	"io"

	"github.com/danielgtaylor/huma/v2"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/web/routing"
	"github.com/wenji-forum/wenji/web/spool"
)

func (h *handlers) userDataOperations() []operation {
	return []operation{
		{
			route: "GET /me/export", id: "export-user-data", handler: replyStream(h.exportUserData, describeUserData),
			summary: "Download all the data that is stored about you",
			traits:  routing.OpenOnPrivateSite | routing.StreamsResponse | routing.SkipsConcurrencyLimits,
		},
		{
			route: "POST /me/erase", id: "erase-account", handler: replyNoContent(h.eraseAccount),
			summary: "Erase your account",
		},
	}
}

// EraseAccountRequest erases the caller's account.
type EraseAccountRequest struct {
	IncludePosts bool `json:"posts,omitempty" doc:"Erase your posts, comments and uploads too. A site with erasure_keeps_posts refuses it."`
	PasswordConfirmation
}

func describeUserData() *huma.Response {
	return &huma.Response{
		Description: "A list of rows for each part of your data.",
		Content:     map[string]*huma.MediaType{"application/json": {Schema: &huma.Schema{Type: huma.TypeObject}}},
	}
}

func (h *handlers) exportUserData(ctx context.Context, actor domain.Actor, _ *noInput) (*huma.StreamResponse, error) {
	export, err := spool.ToTempFile(func(w io.Writer) error { return h.UserData.Export(ctx, actor, w) })
	if err != nil {
		return nil, fmt.Errorf("export user data: %w", err)
	}

	send := func(c huma.Context) {
		defer export.Close()
		c.SetHeader("Content-Type", "application/json")
		_, _ = io.Copy(c.BodyWriter(), export) // The response has begun, so an error cannot be reported.
	}
	return &huma.StreamResponse{Body: send}, nil
}

func (h *handlers) eraseAccount(ctx context.Context, actor domain.Actor, in *bodyInput[EraseAccountRequest]) error {
	scope := domain.EraseUnpublished
	if in.Body.IncludePosts {
		scope = domain.EraseAll
	}
	return h.UserData.Erase(ctx, actor, in.Body.CurrentPassword, scope)
}
