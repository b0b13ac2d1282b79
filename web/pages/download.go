package pages

import (
	"mime"
	"net/http"

	"github.com/labstack/echo/v4"
)

// download serves an upload. Only pictures that we encoded ourselves are shown;
// anything else is labelled so that no browser will open or run it on our origin.
func (p pages) download(r request) error {
	if r.Site.Regime().Private {
		return p.serve(r, r.Param("key"), "private, no-cache")
	}
	return p.serve(r, r.Param("key"), "public, max-age=31536000, immutable")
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
