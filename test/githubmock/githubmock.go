// Package githubmock imitates the OAuth endpoints and the API of a GitHub Enterprise Server, as GitHub's documentation
// describes them.
package githubmock

import (
	"net/http"
	"net/url"
	"testing"

	"github.com/wenji-forum/wenji/test/mockserver"
)

// The credentials of the only OAuth app that the server knows.
const (
	ClientID     = "id"
	ClientSecret = "secret"
)

// Restricted is the state of a membership in an organisation that has not approved the app.
const Restricted = "restricted"

// Hang is a status for FailNext that makes the server never respond.
const Hang = mockserver.Hang

// User is a GitHub account.
type User struct {
	// ID is the account's id. A user with no ID declines to authorise the app.
	ID int64
	// Login is the user name.
	Login string
	// Name is the full name in the profile.
	Name string
	// Emails are the account's addresses.
	Emails []Email
	// Memberships has the user's state in each organisation: "active", "pending" or [Restricted]. The keys are the
	// organisations' names, in lower case.
	Memberships map[string]string
}

// Email is one of a user's addresses, in the format of GitHub's API.
type Email struct {
	Email    string `json:"email"`
	Primary  bool   `json:"primary"`
	Verified bool   `json:"verified"`
}

// Server is a running mock. It is safe for concurrent use.
type Server struct {
	*mockserver.Server

	user User
	// authorizations has the parameters of the request that each unused code was issued for.
	authorizations map[string]url.Values
	// grantedScope is the scope of the latest request for a token.
	grantedScope string
}

// Start starts a server that stops when the test ends. No user is logged in.
func Start(t testing.TB) *Server {
	server := &Server{authorizations: map[string]url.Values{}}
	server.Server = mockserver.Start(t, http.HandlerFunc(server.route))
	return server
}

// LogIn sets the user who is logged in at GitHub.
func (s *Server) LogIn(user User) {
	s.Update(func() { s.user = user })
}
