// Package api is the JSON API. A handler turns its input into a call of a use case. The OpenAPI description is
// generated from the input types here and from the views that the use cases return.
//
// In this package's comments, "the framework" is Huma, which parses and validates the inputs.
package api

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"sync"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humaecho"
	"github.com/labstack/echo/v4"

	"github.com/wenji-forum/wenji/application"
	"github.com/wenji-forum/wenji/web/reqctx"
	"github.com/wenji-forum/wenji/web/routing"
)

const (
	basePath        = "/api/v1"
	descriptionPath = basePath + "/openapi.json"
)

// handlers has a method for each operation.
type handlers struct {
	application.Services
	// serverCtx is done once the server is stopping.
	serverCtx context.Context
}

// section is a group of operations under one tag of the OpenAPI description.
type section struct {
	tag        string
	operations []operation
}

func (h *handlers) sections() []section {
	return []section{
		{tag: "Questions and articles", operations: h.topicOperations()},
		{tag: "Posts", operations: slices.Concat(h.postOperations(), h.revisionOperations())},
		{tag: "Comments", operations: h.commentOperations()},
		{tag: "Search and tags", operations: slices.Concat(h.searchOperations(), h.tagOperations())},
		{tag: "Spaces", operations: slices.Concat(h.spaceOperations(), h.spaceAdminOperations())},
		{tag: "Members", operations: h.memberOperations()},
		{tag: "Account", operations: slices.Concat(
			h.loginOperations(), h.accountOperations(), h.tokenOperations(),
			h.twoFactorOperations(), h.userDataOperations(),
		)},
		{tag: "Notifications", operations: h.notificationOperations()},
		{tag: "Messages", operations: h.messageOperations()},
		{tag: "Follows", operations: h.followOperations()},
		{tag: "Ranking", operations: h.rankingOperations()},
		{tag: "Drops", operations: h.dropOperations()},
		{tag: "Orders", operations: h.orderOperations()},
		{tag: "Organising drops", operations: slices.Concat(h.dropAdminOperations(), h.orderAdminOperations())},
		{tag: "Moderation", operations: slices.Concat(h.moderationOperations(), h.memberModerationOperations())},
		{tag: "Admin", operations: slices.Concat(
			h.settingsOperations(), h.wordFilterOperations(), h.memberAdminOperations(), h.maintenanceOperations(),
		)},
		{tag: "Groups", operations: h.groupOperations()},
		{tag: "Captcha", operations: h.captchaOperations()},
		{tag: "Uploads", operations: h.uploadOperations()},
	}
}

// Routes returns the routes that [RegisterRoutes] adds, with their traits.
func Routes() []routing.Route {
	routes := []routing.Route{webhookRoute, {Method: http.MethodGet, Path: descriptionPath}}
	for _, section := range new(handlers).sections() {
		for _, op := range section.operations {
			routes = append(routes, op.declaration())
		}
	}
	return routes
}

// RegisterRoutes adds the API to the router. Its event streams end when serverCtx is done.
func RegisterRoutes(serverCtx context.Context, router *echo.Echo, services application.Services, site reqctx.Site) {
	configureFramework()
	api := humaecho.NewV4WithGroup(router, router.Group(basePath), newConfig(site))

	h := &handlers{Services: services, serverCtx: serverCtx}
	for _, section := range h.sections() {
		for _, op := range section.operations {
			op.register(api, section.tag)
		}
	}
	router.Add(webhookRoute.Method, webhookRoute.Path, h.receiveWebhook)
	router.GET(descriptionPath, serveDescription(api))
}

func newConfig(site reqctx.Site) huma.Config {
	config := huma.DefaultConfig("Wenji", "1")
	config.Info.Description = "Reading needs no account, unless the site is private. " +
		"Writing takes an API token or the session cookie."
	config.Servers = []*huma.Server{{URL: site.URL(basePath)}}
	config.Components.SecuritySchemes = map[string]*huma.SecurityScheme{
		"token":   {Type: "http", Scheme: "bearer"},
		"session": {Type: "apiKey", In: "cookie", Name: reqctx.SessionCookie},
	}
	signedOut := map[string][]string{}
	config.Security = []map[string][]string{{"token": {}}, {"session": {}}, signedOut}

	// The framework's own routes are turned off: its documentation page loads from a CDN.
	config.OpenAPIPath = ""
	config.DocsPath = ""
	config.SchemasPath = ""
	// Its hooks would add "$schema" to every response.
	config.CreateHooks = nil

	format := huma.Format{Marshal: huma.DefaultJSONFormat.Marshal, Unmarshal: unmarshalValidUTF8}
	config.Formats = map[string]huma.Format{"application/json": format, "json": format}
	return config
}

// serveDescription returns the handler of the OpenAPI description, which it encodes on first use.
func serveDescription(api huma.API) echo.HandlerFunc {
	encode := sync.OnceValues(func() ([]byte, error) { return json.Marshal(api.OpenAPI()) })
	return func(c echo.Context) error {
		description, err := encode()
		if err != nil {
			return fmt.Errorf("encode OpenAPI description: %w", err)
		}
		return c.JSONBlob(http.StatusOK, description)
	}
}
