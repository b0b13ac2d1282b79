// Package httpthrottle applies the throttling package's rules to HTTP requests.
// It needs nothing but that package and the standard library.
package httpthrottle

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/wenji-forum/wenji/domain/throttling"
)

// Route picks the requests that a rule counts.
type Route struct {
	Rule string
	// Paths and Except are patterns of [http.ServeMux], without a host, such as "/api/" or "POST /posts/{id}/vote".
	Paths, Except []string
}

// Check says what is wrong with the route's patterns, if anything, and names its rule.
func (r Route) Check() error {
	_, err := r.compile()
	return err
}

func (r Route) compile() (route, error) {
	paths, pathsErr := compile(r.Paths)
	except, exceptErr := compile(r.Except)
	if len(r.Paths) == 0 {
		pathsErr = errors.New("it has no paths")
	}
	if err := cmp.Or(pathsErr, exceptErr); err != nil {
		return route{}, fmt.Errorf("rule %q: %w", r.Rule, err)
	}
	return route{r.Rule, paths, except}, nil
}

// Options are the middleware's hooks. All are optional.
type Options struct {
	// Caller says who a request is from. Without it, everybody is a stranger at
	// the connection's address; no forwarding header is believed.
	Caller func(*http.Request) throttling.Caller
	// Exempt picks requests that no rule counts.
	Exempt func(*http.Request) bool
	// Refuse writes the reply to a request that is not let through. If err is a
	// [*throttling.Refusal], its headers are set already. Without it, the reply
	// is a line of text, with the status 429, or 503 if the store has failed.
	Refuse func(w http.ResponseWriter, r *http.Request, err error)
}

// Middleware limits requests.
type Middleware struct {
	limiter *throttling.Limiter
	routes  []route
	options Options
}

type route struct {
	rule          string
	paths, except []*http.ServeMux
}

// New returns middleware that counts a request against each route that matches
// it, in order, until one refuses. Put rules for each caller before those for
// everyone, so that a caller who is refused spends nothing of what all share.
func New(limiter *throttling.Limiter, routes []Route, options Options) (*Middleware, error) {
	m := &Middleware{limiter: limiter, options: options}
	for _, r := range routes {
		compiled, err := r.compile()
		if err != nil {
			return nil, err
		} else if !limiter.Has(r.Rule) {
			return nil, fmt.Errorf("there is no rule %q", r.Rule)
		}
		m.routes = append(m.routes, compiled)
	}
	return m, nil
}

// A router would take other routers' wildcards, a query, a host or a small-letter method for plain text.
var plainPattern = regexp.MustCompile(`^([A-Z]+ +)?/[^*?]*$`)

// compile gives each pattern a router of its own, so that patterns may overlap.
func compile(patterns []string) (routers []*http.ServeMux, err error) {
	defer func() {
		if cause := recover(); cause != nil { // which is how a router refuses a pattern
			err = fmt.Errorf("%v", cause)
		}
	}()
	for _, pattern := range patterns {
		if !plainPattern.MatchString(pattern) || strings.Contains(pattern, "/:") {
			return nil, fmt.Errorf(`%q would match nothing; want a pattern such as "/tags/" or "GET /users/{name}"`, pattern)
		}
		router := http.NewServeMux()
		router.Handle(pattern, http.NotFoundHandler())
		routers = append(routers, router)
	}
	return routers, nil
}

func matches(routers []*http.ServeMux, r *http.Request) bool {
	for _, router := range routers {
		if _, pattern := router.Handler(r); pattern != "" {
			return true
		}
	}
	return false
}

// Check counts a request, for frameworks that have middleware of their own. It
// sets the headers, and returns the limiter's error.
func (m *Middleware) Check(h http.Header, r *http.Request) error {
	if len(m.routes) == 0 || m.options.Exempt != nil && m.options.Exempt(r) {
		return nil
	}
	caller := m.caller(r)
	var tightest throttling.Decision
	var name string
	// Routers differ on where such a path leads, so every route counts it.
	winding := strings.Contains(r.URL.Path+"/", "/../")
	for _, route := range m.routes {
		if !winding && (!matches(route.paths, r) || matches(route.except, r)) {
			continue
		}
		d, err := m.limiter.Take(r.Context(), route.rule, caller)
		if refusal, ok := errors.AsType[*throttling.Refusal](err); ok {
			SetHeaders(h, refusal.Rule, refusal.Decision)
		}
		if err != nil {
			return err
		}
		if d.Limit > 0 && (name == "" || d.Remaining < tightest.Remaining) {
			tightest, name = d, route.rule
		}
	}
	if name != "" {
		SetHeaders(h, name, tightest)
	}
	return nil
}

func (m *Middleware) caller(r *http.Request) throttling.Caller {
	if m.options.Caller != nil {
		return m.options.Caller(r)
	}
	address, _, _ := net.SplitHostPort(r.RemoteAddr) // those with none are counted together
	return throttling.Caller{Address: address}
}

// Wrap returns a handler that calls next for the requests that are let through.
func (m *Middleware) Wrap(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		err := m.Check(w.Header(), r)
		switch _, refused := errors.AsType[*throttling.Refusal](err); {
		case err == nil:
			next.ServeHTTP(w, r)
		case m.options.Refuse != nil:
			m.options.Refuse(w, r, err)
		case refused:
			http.Error(w, http.StatusText(http.StatusTooManyRequests), http.StatusTooManyRequests)
		default:
			http.Error(w, http.StatusText(http.StatusServiceUnavailable), http.StatusServiceUnavailable)
		}
	})
}

// SetHeaders writes a decision as the RateLimit fields of the IETF's draft and,
// for a refusal, as Retry-After.
func SetHeaders(h http.Header, rule string, d throttling.Decision) {
	h.Set("RateLimit-Policy", fmt.Sprintf("%q;q=%d;w=%d", rule, d.Limit, Seconds(d.Per)))
	h.Set("RateLimit", fmt.Sprintf("%q;r=%d;t=%d", rule, d.Remaining, Seconds(d.Reset)))
	if !d.Allowed {
		h.Set("Retry-After", strconv.Itoa(Seconds(d.Reset)))
	}
}

// Seconds rounds a time up, so that a client that waits so long is not early.
func Seconds(d time.Duration) int { return int((d + time.Second - 1) / time.Second) }
