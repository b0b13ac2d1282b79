// Package oidcmock imitates an OpenID Connect provider whose users have names and groups.
package oidcmock

import (
	"maps"
	"net/url"
	"strings"
	"testing"

	"github.com/oauth2-proxy/mockoidc"
	"github.com/stretchr/testify/require"

	"github.com/wenji-forum/wenji/test/mockserver"
)

// The credentials of the only client that the server knows.
const (
	ClientID     = "id"
	ClientSecret = "secret"
)

// User is an account at the provider. Its empty fields are left out of the claims.
type User struct {
	// Subject is the account's id. A user with no Subject declines to log in.
	Subject  string
	Username string
	// Name is the full name.
	Name  string
	Email string
	// IsEmailUnverified makes the claim email_verified false.
	IsEmailUnverified bool
	Groups            []string
	// IDTokenClaims and UserInfoClaims are further claims that only the one source has.
	IDTokenClaims  map[string]any
	UserInfoClaims map[string]any
}

func (u User) claims(further map[string]any) map[string]any {
	claims := map[string]any{"sub": u.Subject, "preferred_username": u.Username, "name": u.Name, "email": u.Email}
	maps.DeleteFunc(claims, func(_ string, value any) bool { return value == "" })
	if u.Email != "" {
		claims["email_verified"] = !u.IsEmailUnverified
	}
	if u.Groups != nil {
		claims["groups"] = u.Groups
	}
	maps.Copy(claims, further)
	return claims
}

// authorization is a user's consent, and the parameters of the request that asked for it.
type authorization struct {
	user    User
	request url.Values
}

// Server is a running mock, whose URL is its issuer. It is safe for concurrent use.
type Server struct {
	*mockserver.Server

	keys         *mockoidc.Keypair
	user         User
	codes        map[string]authorization
	accessTokens map[string]User
}

// Start starts a server that stops when the test ends. No user is logged in.
func Start(t testing.TB) *Server {
	keys, err := mockoidc.DefaultKeypair()
	require.NoError(t, err)
	server := &Server{keys: keys, codes: map[string]authorization{}, accessTokens: map[string]User{}}
	server.Server = mockserver.Start(t, server.routes())
	return server
}

// LogIn sets the user who is logged in at the provider.
func (s *Server) LogIn(user User) {
	s.Update(func() { s.user = user })
}

// Env returns the variables that make the server a site's provider "oidc".
func (s *Server) Env() []string {
	return s.env("WENJI_OIDC_")
}

// NamedEnv returns the variables that make the server a further provider of a site.
func (s *Server) NamedEnv(name string) []string {
	return s.env("WENJI_OIDC_PROVIDERS_" + strings.ToUpper(name) + "_")
}

func (s *Server) env(prefix string) []string {
	return []string{
		prefix + "ISSUER=" + s.URL,
		prefix + "CLIENT_ID=" + ClientID,
		prefix + "CLIENT_SECRET=" + ClientSecret,
	}
}
