// Package routing lets a route declare how the middleware must treat it.
package routing

import "strings"

// Traits is a set of exceptions to the default treatment of a route.
//
// A route without traits is closed to signed-out visitors on a private site, takes no API writes from them, counts
// against the concurrency limit for reads or writes, and has its response buffered and compressed.
type Traits uint8

const (
	// OpenOnPrivateSite keeps a route open on a private site. It is for the routes that log members in and out, and for
	// those that are called with a secret of their own.
	OpenOnPrivateSite Traits = 1 << iota
	// AllowsSignedOutWrite lets a signed-out visitor write to the route. Its request body must be small.
	AllowsSignedOutWrite
	// UsesLoginConcurrencyLimit marks a route that takes a password, or an address to which a link is mailed. It has
	// the effect of [AllowsSignedOutWrite], and its requests have a concurrency limit of their own.
	UsesLoginConcurrencyLimit
	// ReceivesWebhook marks a route that another server calls without an account. Its body reaches the handler
	// unchecked.
	ReceivesWebhook
	// StreamsResponse sends the response as it is written, without buffering or compression.
	StreamsResponse
	// SkipsConcurrencyLimits exempts a route from the concurrency limits for reads and writes, because it mostly waits:
	// for a slow client, for an outside service, or for a permit to process a picture or an export.
	SkipsConcurrencyLimits
	// AllowsReadScope lets an API token that may only read call a route whose method is not GET. A use case that
	// changes content still refuses such a token.
	AllowsReadScope
)

// HasAny reports whether t includes at least one of the wanted traits.
func (t Traits) HasAny(wanted Traits) bool { return t&wanted != 0 }

// Route is a method and a path that the server answers.
type Route struct {
	Method string
	// Path is in the router's syntax, such as "/posts/:id".
	Path   string
	Traits Traits
}

// Pattern returns the route in the syntax of [net/http.ServeMux], such as "GET /posts/{id}".
func (r Route) Pattern() string {
	segments := strings.Split(r.Path, "/")
	for i, segment := range segments {
		if name, isParameter := strings.CutPrefix(segment, ":"); isParameter {
			segments[i] = "{" + name + "}"
		}
	}
	return r.Method + " " + strings.Join(segments, "/")
}

// TraitsTable finds the traits of the route that the router has picked.
type TraitsTable struct {
	byRoute map[routeKey]Traits
	// byPath has the traits of all the methods of each path.
	byPath map[string]Traits
}

type routeKey struct {
	method string
	path   string
}

// NewTraitsTable returns a table of the routes.
func NewTraitsTable(routes []Route) TraitsTable {
	table := TraitsTable{byRoute: map[routeKey]Traits{}, byPath: map[string]Traits{}}
	for _, route := range routes {
		table.byRoute[routeKey{method: route.Method, path: route.Path}] = route.Traits
		table.byPath[route.Path] |= route.Traits
	}
	return table
}

// Lookup returns what a route has declared. A method that the path does not have gets the traits of the path's other
// methods, so that a path that is open on a private site answers 405 and does not ask for a log-in. An unknown path has
// no traits.
func (t TraitsTable) Lookup(method, path string) Traits {
	if traits, ok := t.byRoute[routeKey{method: method, path: path}]; ok {
		return traits
	}
	return t.byPath[path]
}
