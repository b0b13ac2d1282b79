package pages

import (
	"context"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/wenji-forum/wenji/application/memo"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/ports"
	"github.com/wenji-forum/wenji/web/canned"
	"github.com/wenji-forum/wenji/web/locales"
	"github.com/wenji-forum/wenji/web/views"
	"github.com/wenji-forum/wenji/web/visit"
)

// pageKey is all that a stranger's page depends on, besides what is stored.
type pageKey struct {
	address, theme string
	lang           locales.Language
	ports.Editions
}

// Cache has whole pages for strangers, and parts of them for members.
type Cache struct {
	pages    *memo.Cache[pageKey, *canned.Reply]
	listings *memo.Cache[pageKey, views.Listing]
}

// NewCache returns an empty one.
func NewCache(store ports.Store, now domain.Clock) Cache {
	return Cache{
		memo.New(store.Changes(), now, 6<<20, func(key pageKey, page *canned.Reply) int { return len(key.address) + page.Size() }),
		memo.New(store.Changes(), now, 2<<20, func(key pageKey, l views.Listing) int { return len(key.address) + len(l.List) + len(l.Side) }),
	}
}

// shared shows a page that is the same for all strangers, and so is drawn once for many of them. It is one
// topic's or, given none, may show any. Draw must use the request that it is given, and have no effects.
func (p pages) shared(r request, topic domain.ID, draw func(request) (templ.Component, error)) error {
	if r.by.SignedIn() || r.Unconfirmed || visit.Read(r.Request(), visit.FlashCookie) != "" {
		page, err := draw(r)
		if err != nil {
			return err
		}
		return r.show(page)
	}
	reply, err := p.cache.pages.Get(r.ctx, pageKey{r.Here, r.Theme, r.Lang, r.Site.Regime().Editions}, topic, func(ctx context.Context) (*canned.Reply, error) {
		r := r
		r.ctx = ctx
		page, err := draw(r)
		if err != nil {
			return nil, err
		}
		html, err := templ.ToGoHTML(ctx, page)
		return canned.New(echo.MIMETextHTMLCharsetUTF8, []byte(html)), err
	})
	if err != nil {
		return err
	}
	return reply.Send(r.Context)
}

// common is a handler of a shared page that may show any topic.
func (p pages) common(draw func(request) (templ.Component, error)) func(request) error {
	return func(r request) error { return p.shared(r, 0, draw) }
}
