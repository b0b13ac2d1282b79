// Package pages serves the site to browsers. A handler reads the request, calls a use case and picks a view.
// Every page works without JavaScript.
package pages

import (
	"fmt"

	"github.com/labstack/echo/v4"

	"github.com/wenji-forum/wenji/application"
	"github.com/wenji-forum/wenji/application/platform/cache"
	"github.com/wenji-forum/wenji/web/reqctx"
	"github.com/wenji-forum/wenji/web/routing"
)

// handlers has a method for each page.
type handlers struct {
	application.Services
	cache Cache
}

// handlerFunc answers a request for a page.
type handlerFunc func(request) error

// Routes returns the routes that [RegisterRoutes] adds, with their traits.
func Routes() []routing.Route {
	var routes []routing.Route
	for _, entry := range new(handlers).routeTable().entries {
		routes = append(routes, entry.Route)
	}
	return routes
}

// RegisterRoutes adds the pages to the router.
func RegisterRoutes(router *echo.Echo, services application.Services, pageCache Cache) {
	h := &handlers{Services: services, cache: pageCache}
	for _, entry := range h.routeTable().entries {
		router.Add(entry.Method, entry.Path, h.adapt(entry.handler))
	}
}

// adapt turns a page's handler into an [echo.HandlerFunc], and adds the steps that all pages share.
func (h *handlers) adapt(handler handlerFunc) echo.HandlerFunc {
	loadHeaderCounts := h.loadHeaderCounts
	return func(c echo.Context) error {
		r := newRequest(c)
		r.loadHeaderCounts = loadHeaderCounts
		hasRecentWrite := r.cookieValue(reqctx.RecentWriteCookie) != ""
		if !r.isPost() && !hasRecentWrite {
			r.ctx = cache.WithCachedReads(r.ctx)
		}

		// A notification links straight to its subject, and following that link marks it as read.
		if id := r.notificationID(); id != 0 && r.actor.IsSignedIn() {
			if err := h.Notifications.MarkRead(r.ctx, r.actor, id); err != nil {
				return fmt.Errorf("mark notification read: %w", err)
			}
		}

		// The form is read here, so that a handler never takes a broken form for an empty one.
		if r.isPost() {
			files, err := r.readForm()
			if err != nil {
				return err
			}
			r.files = files
			r.file = files["file"]
		}
		return handler(r)
	}
}

// loadHeaderCounts loads the counts in a member's page header. It ignores errors, because the page matters more.
func (h *handlers) loadHeaderCounts(r request) {
	r.Unread, _ = h.Notifications.CountUnreadNotificationsAndMessages(r.ctx, r.actor)
	if r.Site.AccessPolicy().ModeratesAnything(r.actor) {
		r.ReviewCount, _ = h.Moderation.CountReviewItems(r.ctx, r.actor)
	}
	if r.actor.IsStaff() {
		messages, _ := h.MessageQueries.CountReported(r.ctx, r.actor)
		r.ReviewCount += messages
	}
}
