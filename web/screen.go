package web

import (
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"github.com/labstack/echo/v4"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/web/problem"
	"github.com/wenji-forum/wenji/web/visit"
)

// Limits on a request's body.
const (
	maxBody     = 1 << 20
	maxFormBody = 2 * content.MaxUploadBytes
)

var bareSigns = regexp.MustCompile(`%[[:xdigit:]]{2}|[%;]`)

// screen turns away what no handler should have to think about: forged
// requests from other sites, bytes that a database refuses, and long bodies.
func screen(origins *http.CrossOriginProtection) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			r := c.Request()
			if origins.Check(r) != nil {
				return problem.ErrCrossOrigin
			}
			// A "%" or ";" typed bare into an address is text, not a reason to drop its parameter.
			r.URL.RawQuery = bareSigns.ReplaceAllStringFunc(r.URL.RawQuery, func(sign string) string {
				if len(sign) > 1 {
					return sign
				}
				return url.QueryEscape(sign)
			})
			if query, _ := url.QueryUnescape(r.URL.RawQuery); !domain.Storable(r.URL.Path) || !domain.Storable(query) {
				return domain.ErrBadBytes
			}
			limit, withFile := int64(maxBody), strings.HasPrefix(r.Header.Get(echo.HeaderContentType), echo.MIMEMultipartForm)
			page := !strings.HasPrefix(r.URL.Path, "/api/")
			if withFile && (page || visit.Actor(r.Context()).SignedIn()) {
				limit = maxFormBody
			} else if withFile {
				return domain.ErrSignInRequired
			}
			// A page reads as far as the limit, to keep the text that comes before the file.
			if r.ContentLength > limit && (!withFile || !page) {
				return &http.MaxBytesError{Limit: limit}
			}
			r.Body = http.MaxBytesReader(c.Response().Writer, r.Body, limit)
			return next(c)
		}
	}
}
