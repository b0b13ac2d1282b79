package pages

import (
	"context"
	"fmt"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/wenji-forum/wenji/application/platform/cache"
	siteapp "github.com/wenji-forum/wenji/application/site"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/web/httpcache"
	"github.com/wenji-forum/wenji/web/locales"
	"github.com/wenji-forum/wenji/web/reqctx"
	"github.com/wenji-forum/wenji/web/views"
)

const (
	pageCacheBytes    = 8 << 20
	listingCacheBytes = 2 << 20
)

// anyTopic marks a cache entry that may show any topic, so that a change to any topic invalidates it.
const anyTopic domain.ID = 0

// pageKey is all that a signed-out visitor's page depends on, apart from stored content.
type pageKey struct {
	audience domain.Audience
	// mutedSpaces is set only for a list that members share.
	mutedSpaces domain.IDSet
	uri         string
	theme       string
	lang        locales.Language
	versions    siteapp.SnapshotVersions
}

// Cache holds whole pages for signed-out visitors, and rendered lists of topics for everybody.
type Cache struct {
	pages    *cache.Cache[pageKey, *httpcache.Response]
	listings *cache.Cache[pageKey, views.RenderedTopicListing]
}

// NewCache returns an empty cache.
func NewCache(invalidations *cache.InvalidationTracker, now domain.Clock) Cache {
	return Cache{
		pages:    cache.New(invalidations, now, pageCacheBytes, pageSize),
		listings: cache.New(invalidations, now, listingCacheBytes, listingSize),
	}
}

func pageSize(key pageKey, page *httpcache.Response) int { return len(key.uri) + page.MemorySize() }

func listingSize(key pageKey, listing views.RenderedTopicListing) int {
	return len(key.uri) + len(listing.ListHTML) + len(listing.SidebarHTML)
}

// pageBuilder loads the data of a page that is the same for all signed-out visitors. It must use the request that
// it is given, and must have no side effects, because it does not run for a cached page.
type pageBuilder func(request) (templ.Component, error)

// cached returns the handler of a cached page that may show any topic.
func (h *handlers) cached(build pageBuilder) handlerFunc {
	return func(r request) error { return h.showCached(r, anyTopic, build) }
}

// showCached shows the page that build returns. A signed-out visitor gets it from the cache, where a change to the
// given topic invalidates it. A page with anything personal on it is built for each request.
func (h *handlers) showCached(r request, topicID domain.ID, build pageBuilder) error {
	isPersonal := r.actor.IsSignedIn() || r.IsOnNewNetwork || r.cookieValue(reqctx.FlashCookie) != ""
	if isPersonal {
		page, err := build(r)
		if err != nil {
			return err
		}
		return r.show(page)
	}

	snapshot := r.Site.Snapshot()
	key := pageKey{
		audience: snapshot.AccessPolicy().VisitorAudience(),
		uri:      r.PageURI,
		theme:    r.Theme,
		lang:     r.Lang,
		versions: snapshot.Versions,
	}
	response, err := h.cache.pages.Get(r.ctx, key, topicID, func(ctx context.Context) (*httpcache.Response, error) {
		return renderForCache(ctx, r, build)
	})
	if err != nil {
		return err
	}
	return response.Send(r.Context)
}

// renderForCache builds and renders a page in the context that the cache provides, in place of the request's own.
func renderForCache(ctx context.Context, r request, build pageBuilder) (*httpcache.Response, error) {
	r.ctx = ctx
	page, err := build(r)
	if err != nil {
		return nil, err
	}
	html, err := templ.ToGoHTML(ctx, page)
	if err != nil {
		return nil, fmt.Errorf("render page: %w", err)
	}
	return httpcache.NewResponse(echo.MIMETextHTMLCharsetUTF8, []byte(html)), nil
}
