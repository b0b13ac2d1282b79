// Package companymock imitates WeCom, DingTalk and Feishu, as their documentation describes them. Each server holds one
// company's directory and one app, and tests control all three in the same way.
package companymock

import (
	"crypto/rand"
	"net/http"
	"net/url"
	"strconv"
	"testing"
	"time"

	"github.com/wenji-forum/wenji/test/mockserver"
)

// The company, and the credentials of its app.
const (
	CorpID    = "wwcorp"
	AgentID   = "1000002"
	AppID     = "app"
	AppSecret = "app-secret"
)

// RootDepartment is the company itself, which every directory starts with.
const RootDepartment = 1

// Status is a person's relation to the company.
type Status int

// The statuses. A provider that lacks one treats it as the nearest that it has.
const (
	Active Status = iota
	Disabled
	NotActivated
	// Left is a leaver whom the directory still lists.
	Left
	// Deleted is a leaver whom the directory has forgotten.
	Deleted
	// Outsider uses the product, but has nothing to do with the company.
	Outsider
	// Partner works for a company with which the app is shared, or is an external contact.
	Partner
)

// Fault is a way in which the app can be set up wrongly at the provider.
type Fault int

// The faults.
const (
	NoFault Fault = iota
	// SecretReset makes the provider reject the app's secret and its tokens.
	SecretReset
	// NoPermission forbids the app to call the directory's endpoints.
	NoPermission
	// NobodyVisible hides every person from the app.
	NobodyVisible
	// FieldsHidden leaves all but the name out of a person's details.
	FieldsHidden
	// DepartmentsHidden leaves only a person's departments out, at WeCom and DingTalk.
	DepartmentsHidden
	// Busy makes the directory's endpoints report a passing failure.
	Busy
)

// Person is a user of the provider.
type Person struct {
	// ID is the user id at WeCom, and the union id at DingTalk and Feishu.
	ID   string
	Name string
	// Departments default to the root.
	Departments []int
	Status      Status
}

func (p Person) isInDirectory() bool {
	return p.ID != "" && p.Status != Deleted && p.Status != Outsider && p.Status != Partner
}

// authorization is a person's consent, and the parameters of the request that asked for it.
type authorization struct {
	personID string
	request  url.Values
}

type object = map[string]any

// Server is a running mock. It is safe for concurrent use.
type Server struct {
	*mockserver.Server
	// Name is the provider's name in a site's URLs.
	Name string
	// AppTokenPath is the endpoint that issues the app's tokens.
	AppTokenPath string

	env     []string
	groupID func(department int) string

	people map[string]Person
	// parents has each department's parent.
	parents  map[int]int
	loggedIn string
	fault    Fault

	codes         map[string]authorization
	userTokens    map[string]string
	appTokens     map[string]bool
	tokenLifetime time.Duration
}

func start(t testing.TB, name string, router *http.ServeMux) *Server {
	return &Server{
		Server:        mockserver.Start(t, router),
		Name:          name,
		groupID:       strconv.Itoa,
		people:        map[string]Person{},
		parents:       map[int]int{RootDepartment: 0},
		codes:         map[string]authorization{},
		userTokens:    map[string]string{},
		appTokens:     map[string]bool{},
		tokenLifetime: 2 * time.Hour,
	}
}

// Env returns the variables that make the server a provider of a site.
func (s *Server) Env() []string {
	return append([]string{}, s.env...)
}

// GroupID returns the provider's id of a department, which admins map to a group.
func (s *Server) GroupID(department int) string {
	return s.groupID(department)
}

// AddDepartment adds a department below another.
func (s *Server) AddDepartment(id, parent int) {
	s.Update(func() { s.parents[id] = parent })
}

// AddPerson adds a person, or replaces the one who has the same ID.
func (s *Server) AddPerson(person Person) {
	if len(person.Departments) == 0 {
		person.Departments = []int{RootDepartment}
	}
	s.Update(func() { s.people[person.ID] = person })
}

// LogIn adds a person, and makes them the one who scans the next QR codes. Until then, every log-in is declined.
func (s *Server) LogIn(person Person) {
	s.AddPerson(person)
	s.Update(func() { s.loggedIn = person.ID })
}

// SetStatus changes a person's status, as when they leave.
func (s *Server) SetStatus(id string, status Status) {
	s.Update(func() {
		person := s.people[id]
		person.Status = status
		s.people[id] = person
	})
}

// SetFault replaces the app's fault.
func (s *Server) SetFault(fault Fault) {
	s.Update(func() { s.fault = fault })
}

// ExpireAppTokens ends the app's tokens before their time.
func (s *Server) ExpireAppTokens() {
	s.Update(func() { clear(s.appTokens) })
}

// SetTokenLifetime sets the lifetime that the server announces with the app's next tokens.
func (s *Server) SetTokenLifetime(lifetime time.Duration) {
	s.Update(func() { s.tokenLifetime = lifetime })
}

// redirectBack sends the browser back at once, with a code in the named parameter if somebody is logged in.
func (s *Server) redirectBack(w http.ResponseWriter, r *http.Request, codeParameter string) {
	callback := url.Values{"state": {r.FormValue("state")}}
	if s.loggedIn != "" {
		code := rand.Text()
		s.codes[code] = authorization{personID: s.loggedIn, request: r.Form}
		callback.Set(codeParameter, code)
	}
	http.Redirect(w, r, r.FormValue("redirect_uri")+"?"+callback.Encode(), http.StatusFound)
}

// useCode returns what a code was issued for. A code works once.
func (s *Server) useCode(code string) (granted authorization, isValid bool) {
	granted, isValid = s.codes[code]
	delete(s.codes, code)
	return granted, isValid
}

func (s *Server) acceptsSecret(secret string) bool {
	return secret == AppSecret && s.fault != SecretReset
}

func (s *Server) acceptsAppToken(token string) bool {
	return s.appTokens[token] && s.fault != SecretReset
}

func (s *Server) issueAppToken() (token string, lifetimeSeconds int) {
	token = rand.Text()
	s.appTokens[token] = true
	return token, int(s.tokenLifetime.Seconds())
}

func (s *Server) issueUserToken(personID string) string {
	token := rand.Text()
	s.userTokens[token] = personID
	return token
}

// pathToRoot returns a department and those above it, from the bottom up.
func (s *Server) pathToRoot(department int) []int {
	var path []int
	for ; department != 0; department = s.parents[department] {
		path = append(path, department)
	}
	return path
}
