package web

import (
	"net/http"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/wenji-forum/wenji/application/guarding"
	"github.com/wenji-forum/wenji/domain/throttling"
	"github.com/wenji-forum/wenji/web/httpthrottle"
	"github.com/wenji-forum/wenji/web/visit"
)

// DefaultRoutes say which requests each rule counts. Every request is under one
// rule for its client, so that no client can use up the site's ceiling alone.
func DefaultRoutes() []httpthrottle.Route {
	verifying := []string{"/verify", "/api/v1/verify", "/api/v1/captcha"}
	const downloads = "GET /uploads/"
	return []httpthrottle.Route{
		{Rule: guarding.Client, Paths: []string{"/"}, Except: append([]string{downloads}, verifying...)},
		{Rule: guarding.Download, Paths: []string{downloads}},
		{Rule: guarding.Verify, Paths: verifying},
		{Rule: guarding.Site, Paths: []string{"/"}},
	}
}

// NewLimits returns the middleware that counts requests.
func NewLimits(limiter *throttling.Limiter, routes []httpthrottle.Route) (*httpthrottle.Middleware, error) {
	return httpthrottle.New(limiter, routes, httpthrottle.Options{
		Caller: func(r *http.Request) throttling.Caller { return guarding.Caller(visit.Actor(r.Context())) },
		Exempt: func(r *http.Request) bool {
			path := r.URL.Path
			return path == "/healthz" || path == "/readyz" || strings.HasPrefix(path, "/static/") || guarding.Exempt(visit.Actor(r.Context()))
		},
	})
}

// limit comes after screen, so that a forged form is never offered for sending again.
func limit(limits *httpthrottle.Middleware) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			if err := limits.Check(c.Response().Header(), c.Request()); err != nil {
				return err
			}
			return next(c)
		}
	}
}
