package pages

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/ports"
	"github.com/wenji-forum/wenji/web/problem"
	"github.com/wenji-forum/wenji/web/views"
	"github.com/wenji-forum/wenji/web/visit"
)

// request is a request for a page, with what every handler wants at hand.
type request struct {
	echo.Context
	*visit.Visit
	ctx context.Context
	by  domain.Actor
}

func newRequest(c echo.Context) request {
	ctx := c.Request().Context()
	return request{Context: c, Visit: visit.From(ctx), ctx: ctx, by: visit.Actor(ctx)}
}

// handle reads any form before the handler runs, so that a broken one is never
// taken for an empty one.
func handle(h func(request) error) echo.HandlerFunc {
	return func(c echo.Context) error {
		r := newRequest(c)
		if r.posted() {
			const inMemory = 1 << 20
			err := c.Request().ParseForm()
			if err == nil {
				err = c.Request().ParseMultipartForm(inMemory)
			}
			if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
				return err
			} else if err != nil && !errors.Is(err, http.ErrNotMultipart) {
				return problem.ErrMalformed.With(err.Error())
			}
		}
		return h(r)
	}
}

func (r request) posted() bool { return r.Request().Method == http.MethodPost }

// id reads the digits that start the path's id. Without any it is zero, which nothing has.
func (r request) id() domain.ID {
	text := r.Param("id")
	return parseID(text[:len(text)-len(strings.TrimLeft(text, "0123456789"))])
}

func parseID(text string) domain.ID {
	id, _ := strconv.ParseInt(text, 10, 64)
	return domain.ID(id)
}

func (r request) page(limit int) (ports.Page, error) {
	return ports.ParsePage(r.QueryParam("cursor"), limit)
}

func (r request) show(page templ.Component) error { return r.render(http.StatusOK, page) }

func (r request) render(status int, page templ.Component) error {
	if flash := visit.Read(r.Request(), visit.FlashCookie); r.Lang.Has("flash." + flash) {
		r.Flash = flash
		r.SetCookie(r.Visit.Cookie(visit.FlashCookie, "", 0))
	}
	var html bytes.Buffer
	if err := page.Render(r.ctx, &html); err != nil {
		return err
	}
	return r.HTMLBlob(status, html.Bytes())
}

// done sends the browser on to a path from the host's root, where it is shown
// the message "flash."+flash, if that is not empty.
func (r request) done(path, flash string) error {
	if flash != "" {
		r.SetCookie(r.Visit.Cookie(visit.FlashCookie, flash, time.Minute))
	}
	return r.Redirect(http.StatusSeeOther, path)
}

// refused shows a form again, with what was typed and what was wrong. It does
// so even for our own failures, so that nobody's text is lost to one.
func (r request) refused(err error, page func(views.Form) templ.Component) error {
	p := problem.Of(r.ctx, err)
	return r.render(p.Status, page(views.Form{Values: r.Request().PostForm, Problem: p}))
}

// private keeps a page that shows a secret out of every cache.
func (r request) private() { r.Response().Header().Set(echo.HeaderCacheControl, "no-store") }

// Fail shows a problem as a page. Strangers who need an account are sent to log in.
func Fail(c echo.Context, p *problem.Problem) error {
	r := newRequest(c)
	if p.Code == domain.ErrSignInRequired.Code {
		return r.done(r.LoginPath(), "")
	}
	return r.render(p.Status, views.Error(p))
}
