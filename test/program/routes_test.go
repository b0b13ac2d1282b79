package program_test

import (
	"net/http"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wenji-forum/wenji/test/apptest"
	"github.com/wenji-forum/wenji/test/harness"
	"github.com/wenji-forum/wenji/test/testenv"
)

// The tables in routes/ have a row for every route. A row is one valid request, and says who may make it:
//
//	ROLES METHOD TARGET [+SETUP...] [BODY] [-> REDIRECT]
//	--O-DA PUT /api/v1/posts/{question}/vote {"value": 1}
//	---MDA POST /posts/{question}/delete -> /q/{question}
//
// ROLES has a character for each role, in the order of allRoles. The role's letter means that the request must
// succeed. "-" means that it must be denied, and "?" that it must get 404, because the thing is hidden from the role.
// "!" means that it must get 409, because a rule forbids the request for this role in this state.
// "~" means that it must get 422, because the role may make the request, but this site lacks what it names.
// "." skips the role, for a route that has a second row because it answers that role differently.
//
// A success is a 2xx status or, if the row has a REDIRECT, a redirect to that path, in which * matches one segment.
//
// BODY is JSON for the API and a query string for a form. In either, "file=NAME" uploads one of sampleFiles.
//
// Each {name} is a fixture, and each +name is a setup step. Both are in routefixtures_test.go.
// A long row continues on indented lines.

// role is a kind of caller, named by its letter in the tables.
type role byte

const (
	roleSignedOut role = 'S'
	roleSuspended role = 'B' // banned
	roleOther     role = 'O' // a member who owns none of the fixtures
	roleOwner     role = 'M' // the member whose post, comment, order or ledger it is
	roleModerator role = 'D'
	roleAdmin     role = 'A'
)

var allRoles = []role{roleSignedOut, roleSuspended, roleOther, roleOwner, roleModerator, roleAdmin}

// The characters of a row other than the letters of the roles.
const (
	markSkipped  = '.'
	markDenied   = '-'
	markHidden   = '?'
	markConflict = '!'
	markInvalid  = '~'
)

// routeRow is one row of the tables.
type routeRow struct {
	marks    string
	method   string
	target   string
	setups   []string
	body     string
	redirect string
}

func TestEachRouteServesExactlyTheAllowedRoles(t *testing.T) {
	t.Parallel()
	matrix := startRouteMatrix(t)
	for _, row := range readRouteRows(t) {
		matrix.Case(row.method+" "+row.path(), func() {
			for i, caller := range allRoles {
				if row.marks[i] != markSkipped {
					matrix.Case(string(caller), func() { checkRoute(matrix.newCall(row, caller), row.marks[i]) })
				}
			}
		})
	}
}

// An admin's token is tried on each row. With the scope "write" it must fare as an ordinary member does, and with
// "read" it must also be denied whatever is not a GET.
func TestEachAPIRouteKeepsToATokensScope(t *testing.T) {
	t.Parallel()
	matrix := startRouteMatrix(t)
	for _, row := range readRouteRows(t) {
		membersMark := row.marks[slices.Index(allRoles, roleOther)]
		// The set-up link needs a site of its own, which has no admin.
		isTried := strings.HasPrefix(row.target, "/api/") && row.path() != "/api/v1/setup"
		if !isTried || membersMark == markSkipped {
			continue
		}
		matrix.Case(row.method+" "+row.path(), func() {
			matrix.Case("write", func() { checkRoute(matrix.newCallWithScope(row, "write"), membersMark) })
			matrix.Case("read", func() {
				call := matrix.newCallWithScope(row, "read")
				if row.isOpenToReadScope() {
					checkRoute(call, membersMark)
					return
				}
				call.send().IsError(http.StatusForbidden, "insufficient_scope")
			})
		})
	}
}

var (
	fixturePattern        = regexp.MustCompile(`\{([a-z_]+)\}`)
	routeParameterPattern = regexp.MustCompile(`:\w+|\*`)
)

func TestEachRouteHasARow(t *testing.T) {
	t.Parallel()
	var registered, listed []string
	for _, route := range harness.Routes() {
		for _, caller := range allRoles {
			registered = append(registered, routeParameterPattern.ReplaceAllString(route, "{}")+" for "+string(caller))
		}
	}
	for _, row := range readRouteRows(t) {
		route := row.method + " " + fixturePattern.ReplaceAllString(row.path(), "{}")
		for i, caller := range allRoles {
			if row.marks[i] != markSkipped {
				listed = append(listed, route+" for "+string(caller))
			}
		}
	}

	assert.Empty(t, without(registered, listed), "routes that need a row in routes/")
	assert.Empty(t, without(listed, registered), "rows that match no route")
}

func readRouteRows(t *testing.T) []routeRow {
	var rows []routeRow
	for _, table := range apptest.Must(filepath.Glob("routes/*.txt")) {
		joined := strings.ReplaceAll(string(testenv.Read(t, table)), "\n ", " ")
		for line := range strings.Lines(joined) {
			if strings.TrimSpace(line) != "" && !strings.HasPrefix(line, "#") {
				rows = append(rows, parseRouteRow(t, line))
			}
		}
	}
	return rows
}

func parseRouteRow(t *testing.T, line string) routeRow {
	request, redirect, _ := strings.Cut(line, " -> ")
	fields := strings.Fields(request)
	require.GreaterOrEqual(t, len(fields), 3, "a row needs roles, a method and a target: %s", line)
	require.Len(t, fields[0], len(allRoles), "the roles of %s", line)

	row := routeRow{marks: fields[0], method: fields[1], target: fields[2], redirect: strings.TrimSpace(redirect)}
	rest := fields[3:]
	for len(rest) > 0 && strings.HasPrefix(rest[0], "+") {
		row.setups = append(row.setups, rest[0][1:])
		rest = rest[1:]
	}
	row.body = strings.Join(rest, " ")
	return row
}

// path returns the target without its query.
func (r routeRow) path() string {
	withoutQuery, _, _ := strings.Cut(r.target, "?")
	return withoutQuery
}

// isOpenToReadScope reports whether a token that may only read can make the request. Such a token may revoke itself,
// and gets no captcha for a drop, which is a step of buying.
func (r routeRow) isOpenToReadScope() bool {
	isRead := r.method == http.MethodGet && r.path() != "/api/v1/drops/{drop}/captcha"
	return isRead || r.path() == "/api/v1/logout"
}

// checkRoute makes a call, and requires the outcome that its row has marked for its role.
func checkRoute(call *routeCall, mark byte) {
	response := call.send()
	switch mark {
	case byte(call.role):
		requireAllowed(call, response)
	case markDenied:
		requireDenied(call, response)
	case markHidden:
		response.Is(http.StatusNotFound)
	case markConflict:
		response.Is(http.StatusConflict)
	case markInvalid:
		response.Is(http.StatusUnprocessableEntity)
	default:
		call.T.Fatalf("the row has %q in the place of %q", mark, call.role)
	}
}

func requireAllowed(call *routeCall, response harness.Response) {
	if call.row.redirect == "" {
		call.Less(response.Status, http.StatusMultipleChoices, describeResponse(response))
		return
	}
	want := call.expand(call.row.redirect)
	isExpected := apptest.Must(path.Match(want, redirectPath(response)))
	call.True(isExpected, "want a redirect to %s, got %s", want, describeResponse(response))
}

func requireDenied(call *routeCall, response harness.Response) {
	if call.role != roleSignedOut {
		call.Equal(http.StatusForbidden, response.Status, describeResponse(response))
		return
	}
	isAskedToLogIn := response.Status == http.StatusUnauthorized || redirectPath(response) == "/login"
	call.True(isAskedToLogIn, "want 401 or the log-in page, got %s", describeResponse(response))
}

// redirectPath returns the path that a response redirects to, or "" if it is not a redirect.
func redirectPath(response harness.Response) string {
	return apptest.Must(url.Parse(response.Header.Get("Location"))).Path
}

// describeResponse summarises a response for the message of a failure.
func describeResponse(response harness.Response) string {
	parts := []string{http.StatusText(response.Status), response.Header.Get("Location"), response.JSON("detail").Str}
	return strings.Join(slices.Concat(parts, alerts(response)), " ")
}
