package githubmock

import (
	"crypto/rand"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"golang.org/x/oauth2"

	"github.com/wenji-forum/wenji/test/mockserver"
)

// The paths that tests pass to FailNext.
const (
	// TokenPath is the endpoint that exchanges a code for an access token.
	TokenPath = "/login/oauth/access_token"
	// UserPath is the endpoint that describes the user.
	UserPath = "/api/v3/user"
)

const (
	authorizePath        = "/login/oauth/authorize"
	emailsPath           = "/api/v3/user/emails"
	membershipPathPrefix = "/api/v3/user/memberships/orgs/"

	accessToken = "granted"
)

// route calls the handler of a request.
func (s *Server) route(w http.ResponseWriter, r *http.Request) {
	switch r.URL.Path {
	case authorizePath:
		s.serveAuthorize(w, r)
	case TokenPath:
		s.serveToken(w, r)
	default:
		s.serveAPI(w, r)
	}
}

// serveAuthorize redirects back to the app at once, as if the user had made their choice. It requires PKCE.
func (s *Server) serveAuthorize(w http.ResponseWriter, r *http.Request) {
	callback := url.Values{"state": {r.FormValue("state")}}
	isAuthorized := s.user.ID != 0 && r.FormValue("code_challenge_method") == "S256"
	if isAuthorized {
		code := rand.Text()
		s.authorizations[code] = r.Form
		callback.Set("code", code)
	} else {
		callback.Set("error", "access_denied")
	}
	http.Redirect(w, r, r.FormValue("redirect_uri")+"?"+callback.Encode(), http.StatusFound)
}

// serveToken uses up a code. Like GitHub, it responds with a form, and uses the status 200 even for an error.
func (s *Server) serveToken(w http.ResponseWriter, r *http.Request) {
	code := r.FormValue("code")
	authorization := s.authorizations[code]
	delete(s.authorizations, code)
	s.grantedScope = authorization.Get("scope")

	isKnownClient := r.FormValue("client_id") == ClientID && r.FormValue("client_secret") == ClientSecret
	challenge := oauth2.S256ChallengeFromVerifier(r.FormValue("code_verifier"))
	matchesAuthorization := challenge == authorization.Get("code_challenge") &&
		r.FormValue("redirect_uri") == authorization.Get("redirect_uri")

	var response url.Values
	switch {
	case !isKnownClient:
		response = url.Values{"error": {"incorrect_client_credentials"}}
	case !matchesAuthorization:
		response = url.Values{"error": {"bad_verification_code"}}
	default:
		response = url.Values{"access_token": {accessToken}, "token_type": {"bearer"}, "scope": {"user:email"}}
	}
	w.Header().Set("Content-Type", "application/x-www-form-urlencoded")
	fmt.Fprint(w, response.Encode())
}

func (s *Server) serveAPI(w http.ResponseWriter, r *http.Request) {
	if !strings.EqualFold(r.Header.Get("Authorization"), "Bearer "+accessToken) {
		w.WriteHeader(http.StatusUnauthorized)
		return
	}

	organization, isMembershipPath := strings.CutPrefix(r.URL.Path, membershipPathPrefix)
	switch {
	case r.URL.Path == UserPath:
		user := map[string]any{"id": s.user.ID, "login": s.user.Login, "name": s.user.Name}
		mockserver.WriteJSON(w, http.StatusOK, user)
	case r.URL.Path == emailsPath:
		s.serveEmails(w, r)
	case isMembershipPath:
		s.serveMembership(w, organization)
	default:
		w.WriteHeader(http.StatusNotFound)
	}
}

func (s *Server) serveEmails(w http.ResponseWriter, r *http.Request) {
	pageSize, err := strconv.Atoi(r.FormValue("per_page"))
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	page, err := strconv.Atoi(r.FormValue("page"))
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}

	start := min((page-1)*pageSize, len(s.user.Emails))
	end := min(page*pageSize, len(s.user.Emails))
	emails := append([]Email{}, s.user.Emails[start:end]...) // An empty page must be [] in JSON, and not null.
	mockserver.WriteJSON(w, http.StatusOK, emails)
}

func (s *Server) serveMembership(w http.ResponseWriter, organization string) {
	// This header tells the client that a status 403 is not caused by a rate limit.
	w.Header().Set("X-RateLimit-Remaining", "4999")

	state := s.user.Memberships[strings.ToLower(organization)]
	canReadMemberships := strings.Contains(s.grantedScope, "read:org")
	switch {
	case state == Restricted || !canReadMemberships:
		w.WriteHeader(http.StatusForbidden)
	case state == "":
		w.WriteHeader(http.StatusNotFound)
	default:
		mockserver.WriteJSON(w, http.StatusOK, map[string]string{"state": state, "role": "member"})
	}
}
