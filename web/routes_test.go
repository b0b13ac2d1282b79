package web

import (
	"testing"

	"github.com/labstack/echo/v4"
	"github.com/stretchr/testify/assert"
	"go.uber.org/zap"

	"github.com/wenji-forum/wenji/application"
	"github.com/wenji-forum/wenji/web/middleware"
	"github.com/wenji-forum/wenji/web/pages"
	"github.com/wenji-forum/wenji/web/reqctx"
	"github.com/wenji-forum/wenji/web/routing"
)

// publicRoutes is all that a signed-out visitor can reach on a private site.
var publicRoutes = []string{
	"GET /healthz", "GET /readyz", "GET /static/:version/:name", "GET /static/:version/chunks/:name", "GET /robots.txt",
	"GET /logo", "GET /favicon", "GET /accent.css", "GET /custom.css", "GET /uploads/:key", "GET /terms",
	"GET /privacy", "POST /preferences", "POST /logout",
	"GET /unsubscribe", "POST /unsubscribe",
	"GET /login", "POST /login",
	"GET /register", "POST /register",
	"GET /setup", "POST /setup",
	"GET /forgot", "POST /forgot",
	"GET /password", "POST /password",
	"GET /verify", "POST /verify",
	"GET /auth/:name", "GET /auth/:name/callback",
	"GET /settings/data", "GET /settings/export",
	"GET /settings/access", "POST /settings/access",
	"GET /settings/account", "POST /settings/account",

	"POST /api/v1/login", "POST /api/v1/logout", "POST /api/v1/setup",
	"POST /api/v1/register", "POST /api/v1/register/link",
	"POST /api/v1/password", "POST /api/v1/password/link",
	"GET /api/v1/captcha", "POST /api/v1/verify",
	"GET /api/v1/site", "POST /api/v1/unsubscribe", "POST /api/v1/stripe/webhook",
	"GET /api/v1/me/export", "PUT /api/v1/me/password",
	"GET /api/v1/me/sessions", "DELETE /api/v1/me/sessions/:id",
	"GET /api/v1/me/tokens", "POST /api/v1/me/tokens", "DELETE /api/v1/me/tokens/:id",
}

func TestOnlyTheListedRoutesHaveEachTrait(t *testing.T) {
	tests := map[string]struct {
		trait routing.Traits
		want  []string
	}{
		"open on a private site": {trait: routing.OpenOnPrivateSite, want: publicRoutes},
		"allows a signed-out write": {trait: routing.AllowsSignedOutWrite, want: []string{
			"POST /logout", "POST /preferences", "GET /verify", "POST /verify", "GET /unsubscribe", "POST /unsubscribe",
			"POST /api/v1/logout", "POST /api/v1/verify", "POST /api/v1/unsubscribe",
		}},
		"uses the sign-in limit": {trait: routing.UsesLoginConcurrencyLimit, want: []string{
			"GET /login", "POST /login", "GET /register", "POST /register", "GET /setup", "POST /setup",
			"GET /forgot", "POST /forgot", "GET /password", "POST /password",
			"POST /api/v1/login", "POST /api/v1/register", "POST /api/v1/register/link", "POST /api/v1/setup",
			"POST /api/v1/password", "POST /api/v1/password/link",
		}},
		"webhook": {trait: routing.ReceivesWebhook, want: []string{"POST /api/v1/stripe/webhook"}},
		"streamed": {trait: routing.StreamsResponse, want: []string{
			"GET /uploads/:key", "GET /logo", "GET /static/:version/:name", "GET /settings/export",
			"GET /favicon", "GET /static/:version/chunks/:name",
			"GET /api/v1/unread/events", "GET /api/v1/me/export",
		}},
		"skips concurrency limits": {trait: routing.SkipsConcurrencyLimits, want: []string{
			"GET /uploads/:key", "GET /logo", "GET /auth/:name", "GET /auth/:name/callback", "GET /settings/export",
			"GET /api/v1/unread/events", "GET /api/v1/me/export", "POST /api/v1/me/providers/:name",
			"GET /favicon", "POST /api/v1/stripe/webhook", "POST /api/v1/uploads", "PUT /api/v1/me/avatar",
		}},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			var got []string
			for _, route := range declaredRoutes() {
				if route.Traits.HasAny(test.trait) {
					got = append(got, route.Method+" "+route.Path)
				}
			}
			assert.ElementsMatch(t, test.want, got)
		})
	}
}

func TestTheDeclaredRoutesAreTheRegisteredRoutes(t *testing.T) {
	router := echo.New()
	lifecycle := Lifecycle{Drain: middleware.NewShutdownDrain()}
	NewServer(router, application.Services{}, reqctx.Site{}, pages.Cache{}, lifecycle, zap.NewNop())

	var registered, declared []string
	for _, route := range router.Routes() {
		registered = append(registered, route.Method+" "+route.Path)
	}
	for _, route := range declaredRoutes() {
		declared = append(declared, route.Method+" "+route.Path)
	}
	assert.ElementsMatch(t, registered, declared)
}

// If two rules shared the array behind their exceptions, the second append would overwrite the first.
func TestAnExceptionAddedToOneRuleLeavesTheOthersAlone(t *testing.T) {
	routes := DefaultThrottleRoutes()
	for i, route := range routes {
		routes[i].Except = append(routes[i].Except, "/"+route.Rule)
	}
	for _, route := range routes {
		assert.Contains(t, route.Except, "/"+route.Rule)
	}
}
