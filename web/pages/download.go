package pages

import (
	"mime"
	"net/http"

	"github.com/labstack/echo/v4"

	"github.com/wenji-forum/wenji/domain"
)

// download serves an upload. Only pictures that we encoded ourselves are shown;
// anything else is labelled so that no browser will open or run it on our origin.
func (p pages) download(r request) error {
	key := r.Param("key")
	if !r.Site.Regime().Private && p.Uploads.MaySee(r.ctx, domain.Actor{}, key) == nil {
		return p.serve(r, key, "public, max-age=3600")
	} else if err := p.Uploads.MaySee(r.ctx, r.by, key); err != nil {
		return err
	}
	return p.serve(r, key, "private, no-cache")
}

func (p pages) logo(r request) error { return p.serve(r, r.Site.Regime().Logo, "public, max-age=3600") }

func (p pages) serve(r request, key, caching string) error {
	upload, file, err := p.Uploads.Open(r.ctx, key)
	if err != nil {
		return err
	}
	defer file.Close()
	h := r.Response().Header()
	h.Set(echo.HeaderContentSecurityPolicy, "default-src 'none'; style-src 'unsafe-inline'; sandbox")
	h.Set(echo.HeaderCacheControl, caching)
	if upload.Format != "" {
		h.Set(echo.HeaderContentType, "image/"+upload.Format)
	} else {
		h.Set(echo.HeaderContentType, echo.MIMEOctetStream)
		h.Set(echo.HeaderContentDisposition, mime.FormatMediaType("attachment", map[string]string{"filename": upload.Name}))
	}
	http.ServeContent(r.Response(), r.Request(), "", upload.CreatedAt, file)
	return nil
}
