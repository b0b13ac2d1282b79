package program_test

import (
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/wenji-forum/wenji/test/apptest"
	"github.com/wenji-forum/wenji/test/githubmock"
	"github.com/wenji-forum/wenji/test/harness"
	"github.com/wenji-forum/wenji/test/stripemock"
	"github.com/wenji-forum/wenji/test/testenv"
)

// account is a member with a session.
type account struct {
	*harness.Client
	name string
}

// routeMatrix is the site that the rows of routes/ are sent to.
type routeMatrix struct {
	*harness.Site
	mailbox *testenv.Mailbox
	github  *githubmock.Server
	stripe  *stripemock.Server

	// robot is an admin who prepares fixtures, and is never the caller.
	robot   *harness.Client
	owner   account
	callers map[role]account
	// tokenOwner is the admin of the calls that have a scope.
	tokenOwner account
	// scopedTokens has the API tokens of those calls, by their member and scope.
	scopedTokens map[string]string
	// readOnlyFixtures has the site fixtures that GET requests share, by name.
	readOnlyFixtures map[string]string
	lastNumber       int
}

func startRouteMatrix(t *testing.T) *routeMatrix {
	m := &routeMatrix{
		mailbox:          testenv.NewMailbox(t),
		github:           githubmock.Start(t),
		stripe:           stripemock.Start(t),
		callers:          map[role]account{},
		readOnlyFixtures: map[string]string{},
		scopedTokens:     map[string]string{},
	}
	env := slices.Concat(m.mailbox.Env(), gitHubEnv(m.github), stripeEnv(m.stripe))
	m.Site = harness.Install(t, harness.SQLite, env...).Serve()
	m.robot = m.AddAdmin("robot")

	m.callers[roleSignedOut] = account{Client: m.Visitor()}
	for _, caller := range allRoles[1:] { // all but roleSignedOut
		m.callers[caller] = m.newAccount()
		m.assignRole(m.callers[caller], caller)
	}
	m.owner = m.callers[roleOwner]
	return m
}

// nextNumber returns a number that the test has not used yet.
func (m *routeMatrix) nextNumber() int {
	m.lastNumber++
	return m.lastNumber
}

func (m *routeMatrix) uniqueName() string { return fmt.Sprint("sample", m.nextNumber()) }

func (m *routeMatrix) newAccount() account {
	name := m.uniqueName()
	return account{Client: m.Register(name), name: name}
}

func (m *routeMatrix) assignRole(member account, assigned role) {
	switch assigned {
	case roleSuspended:
		suspend(m.robot, member.name)
	case roleModerator:
		m.robot.Call(`PUT /admin/users/%s/role {"role": "moderator"}`, member.name).Is(204)
	case roleAdmin:
		m.robot.Call(`PUT /admin/users/%s/role {"role": "admin"}`, member.name).Is(204)
	}
}

// awaitMail returns the next mail to an address. It discards the mails to other addresses that come first.
func (m *routeMatrix) awaitMail(to string) testenv.Mail {
	for {
		if mail := nextMail(m.Site, m.mailbox); mail.To == to {
			return mail
		}
	}
}

// routeCall is the request of one row, made by one role.
type routeCall struct {
	*routeMatrix
	row  routeRow
	role role

	// caller sends the request.
	caller *harness.Client
	// self is the account that owns the callerFixtures. It is the caller's own, unless the caller is signed out.
	self account
	// hasNewAccount means that self was made for this call, and gets its role once the fixtures are ready.
	hasNewAccount bool
	// fixtures has the fixtures that were made for this call, by name.
	fixtures map[string]string
	// scope, if it is set, makes the caller an admin who sends an API token of this scope.
	scope string
	// tearDown undoes a setup step that would affect other rows. It may be nil.
	tearDown func()
}

func (m *routeMatrix) newCall(row routeRow, caller role) *routeCall {
	call := &routeCall{
		routeMatrix: m,
		row:         row,
		role:        caller,
		caller:      m.callers[caller].Client,
		self:        m.callers[caller],
		fixtures:    map[string]string{},
	}
	if caller == roleSignedOut {
		call.caller = m.Visitor()
		call.self = m.callers[roleOther]
	}
	return call
}

// newCallWithScope returns a call that an admin makes with an API token. They own none of the site's fixtures.
func (m *routeMatrix) newCallWithScope(row routeRow, scope string) *routeCall {
	call := m.newCall(row, roleOther)
	call.scope = scope
	if m.tokenOwner.Client == nil {
		m.tokenOwner = m.newAccount()
		m.assignRole(m.tokenOwner, roleAdmin)
	}
	call.self = m.tokenOwner
	call.caller = m.tokenOwner.Client
	return call
}

// withScopedToken returns a client that sends an API token of the caller's, with the call's scope.
func (c *routeCall) withScopedToken() *harness.Client {
	key := c.self.name + " " + c.scope
	if c.scopedTokens[key] == "" {
		const create = `POST /me/tokens {"label": "Sample", "scope": %q, "current_password": %q}`
		c.scopedTokens[key] = c.caller.Call(create, c.scope, harness.Password).Is(201).JSON("token").Str
	}
	return c.caller.WithToken(c.scopedTokens[key])
}

// send prepares the call's fixtures, and makes its request without following a redirect.
func (c *routeCall) send() harness.Response {
	for _, name := range c.row.setups {
		c.Contains(routeSetups, name, "the setup steps")
		routeSetups[name](c)
	}
	if c.tearDown != nil {
		defer c.tearDown()
	}
	target, body := c.expand(c.row.target), c.expand(c.row.body)
	if c.hasNewAccount {
		c.assignRole(c.self, c.role)
	}

	caller := c.caller.WithoutRedirects()
	if c.scope != "" {
		caller = c.withScopedToken().WithoutRedirects()
	}
	if name, isUpload := strings.CutPrefix(body, "file="); isUpload {
		c.Contains(sampleFiles, name, "the sample files")
		return caller.Upload(c.row.method+" "+target, name, sampleFiles[name](c))
	}
	if strings.HasPrefix(target, "/api/") {
		return caller.Send(c.row.method, target, "application/json", strings.NewReader(body))
	}
	// A form that continues on a second line has a space before its "&".
	form := apptest.Must(url.ParseQuery(strings.ReplaceAll(body, " &", "&")))
	return caller.Send(c.row.method, target, "application/x-www-form-urlencoded", strings.NewReader(form.Encode()))
}

// expand replaces each {name} in a text with that fixture.
func (c *routeCall) expand(text string) string {
	return fixturePattern.ReplaceAllStringFunc(text, func(name string) string {
		return c.fixture(strings.Trim(name, "{}"))
	})
}

// fixture returns a fixture, and makes it on first use.
func (c *routeCall) fixture(name string) string {
	cache := c.fixtures
	makeFixture, isCallerFixture := callerFixtures()[name]
	if !isCallerFixture {
		makeFixture = siteFixtures()[name]
		c.NotNil(makeFixture, "there is no fixture %s", name)
		if c.row.method == http.MethodGet {
			cache = c.readOnlyFixtures
		}
	}
	if _, isCached := cache[name]; !isCached {
		cache[name] = fmt.Sprint(makeFixture(c))
	}
	return cache[name]
}

// call makes an API call that must succeed. Its text may name fixtures.
func (c *routeCall) call(client *harness.Client, request string) harness.Response {
	c.T.Helper()
	return client.Call("%s", c.expand(request)).IsSuccess()
}
