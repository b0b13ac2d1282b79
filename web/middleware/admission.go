package middleware

import (
	"net/http"
	"net/url"
	"regexp"

	"github.com/labstack/echo/v4"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/web/problem"
	"github.com/wenji-forum/wenji/web/reqctx"
	"github.com/wenji-forum/wenji/web/routing"
)

// admit decides whether a request may reach its handler, and bounds what it costs. The request counts as open,
// and has memory reserved for its body, until its response has been sent.
func (m *chain) admit(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		r := c.Request()
		traits := m.RouteTraits.Lookup(r.Method, c.Path())
		policy := newBodyPolicy(r, traits, reqctx.Actor(r.Context()))

		permits, err := m.Limits.reserveRequest(r, policy)
		if err != nil {
			mayBeLarge := r.ContentLength < 0 || r.ContentLength > smallBodyBytes
			if mayBeLarge {
				discardForm(r) // No memory is reserved for the body, so the error page must not read it.
			}
			return m.Limits.respondToRejectedForm(c, policy, err)
		}
		defer permits.Release()

		if err := m.checkRequest(c, traits, policy); err != nil {
			return m.Limits.respondToRejectedForm(c, policy, err)
		}
		if err := m.Limits.respond(c, traits, next); err != nil {
			return m.Limits.respondToRejectedForm(c, policy, err)
		}
		return nil
	}
}

// checkRequest makes the checks that come before a handler, repairs the query string, and buffers the body. It reads
// the body last, so that a rejected request costs no memory for it.
func (m *chain) checkRequest(c echo.Context, traits routing.Traits, policy bodyPolicy) error {
	r := c.Request()
	// The origin is checked before the rate limits, whose error page would offer to submit a forged form again.
	if err := m.origins.Check(r); err != nil {
		return problem.ErrCrossOrigin
	}

	r.URL.RawQuery = escapeStrayCharacters(r.URL.RawQuery)
	if !isStorableURL(r.URL) {
		return domain.ErrInvalidText
	}

	if err := policy.enforce(c); err != nil {
		return err
	}
	if err := m.Limits.checkRates(c); err != nil {
		return err
	}
	if err := m.requireLogin(r, traits); err != nil {
		return err
	}
	if err := requireScope(r, traits); err != nil {
		return err
	}
	return policy.bufferAndCheckJSON(r)
}

// requireScope keeps an API token that may only read from every route that writes. The other limit of a scope, on the
// staff's powers, is already in the actor's role.
func requireScope(r *http.Request, traits routing.Traits) error {
	isRead := r.Method == http.MethodGet || r.Method == http.MethodHead
	if isRead || traits.HasAny(routing.AllowsReadScope) {
		return nil
	}
	return reqctx.Actor(r.Context()).RequireWriteScope()
}

// requireLogin returns an error for a signed-out visitor on a private site, unless the route has the trait
// [routing.OpenOnPrivateSite].
func (m *chain) requireLogin(r *http.Request, traits routing.Traits) error {
	if traits.HasAny(routing.OpenOnPrivateSite) {
		return nil
	}
	return m.Site.Snapshot().AccessPolicy().CheckRead(reqctx.Actor(r.Context()))
}

// escapeOrStrayCharacter matches a valid percent-escape, or else a single "%" or ";".
var escapeOrStrayCharacter = regexp.MustCompile(`%[[:xdigit:]]{2}|[%;]`)

// escapeStrayCharacters escapes each "%" and ";" that was typed into a query as text. The query parser would otherwise
// drop the whole parameter.
func escapeStrayCharacters(rawQuery string) string {
	return escapeOrStrayCharacter.ReplaceAllStringFunc(rawQuery, func(match string) string {
		if isEscape := len(match) > 1; isEscape {
			return match
		}
		return url.QueryEscape(match)
	})
}

// isStorableURL reports whether the path and the query are free of bytes that a database rejects.
func isStorableURL(address *url.URL) bool {
	query, err := url.QueryUnescape(address.RawQuery)
	if err != nil {
		return false
	}
	return domain.IsStorableText(address.Path) && domain.IsStorableText(query)
}
