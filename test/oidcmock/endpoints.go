package oidcmock

import (
	"crypto/rand"
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"golang.org/x/oauth2"

	"github.com/wenji-forum/wenji/test/mockserver"
)

// The paths that tests pass to FailNext.
const (
	DiscoveryPath = "/.well-known/openid-configuration"
	TokenPath     = "/token"
	UserInfoPath  = "/userinfo"
)

const (
	authorizePath = "/authorize"
	keysPath      = "/keys"
)

type object = map[string]any

func (s *Server) routes() http.Handler {
	router := http.NewServeMux()
	router.HandleFunc("GET "+DiscoveryPath, s.serveDiscovery)
	router.HandleFunc("GET "+keysPath, s.serveKeys)
	router.HandleFunc("GET "+authorizePath, s.serveAuthorize)
	router.HandleFunc("POST "+TokenPath, s.serveToken)
	router.HandleFunc("GET "+UserInfoPath, s.serveUserInfo)
	return router
}

func (s *Server) serveDiscovery(w http.ResponseWriter, _ *http.Request) {
	mockserver.WriteJSON(w, http.StatusOK, object{
		"issuer":                                s.URL,
		"authorization_endpoint":                s.URL + authorizePath,
		"token_endpoint":                        s.URL + TokenPath,
		"userinfo_endpoint":                     s.URL + UserInfoPath,
		"jwks_uri":                              s.URL + keysPath,
		"id_token_signing_alg_values_supported": []string{"RS256"},
	})
}

func (s *Server) serveKeys(w http.ResponseWriter, _ *http.Request) {
	keys, err := s.keys.JWKS()
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	mockserver.WriteJSON(w, http.StatusOK, json.RawMessage(keys))
}

// serveAuthorize redirects back to the client at once, as if the user had made their choice.
func (s *Server) serveAuthorize(w http.ResponseWriter, r *http.Request) {
	callback := url.Values{"state": {r.FormValue("state")}}
	if s.user.Subject == "" {
		callback.Set("error", "access_denied")
	} else {
		code := rand.Text()
		s.codes[code] = authorization{user: s.user, request: r.Form}
		callback.Set("code", code)
	}
	http.Redirect(w, r, r.FormValue("redirect_uri")+"?"+callback.Encode(), http.StatusFound)
}

// serveToken uses up a code. It requires PKCE, and the client's secret in the header.
func (s *Server) serveToken(w http.ResponseWriter, r *http.Request) {
	clientID, clientSecret, _ := r.BasicAuth()
	if clientID != ClientID || clientSecret != ClientSecret {
		mockserver.WriteJSON(w, http.StatusUnauthorized, object{"error": "invalid_client"})
		return
	}
	granted := s.codes[r.FormValue("code")]
	delete(s.codes, r.FormValue("code"))
	challenge := oauth2.S256ChallengeFromVerifier(r.FormValue("code_verifier"))
	matchesAuthorization := challenge == granted.request.Get("code_challenge") &&
		r.FormValue("redirect_uri") == granted.request.Get("redirect_uri")
	if !matchesAuthorization {
		mockserver.WriteJSON(w, http.StatusBadRequest, object{"error": "invalid_grant"})
		return
	}

	claims := jwt.MapClaims(granted.user.claims(granted.user.IDTokenClaims))
	claims["iss"] = s.URL
	claims["aud"] = ClientID
	claims["nonce"] = granted.request.Get("nonce")
	claims["exp"] = time.Now().Add(time.Hour).Unix()
	idToken, err := s.keys.SignJWT(claims)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	token := rand.Text()
	s.accessTokens[token] = granted.user
	mockserver.WriteJSON(w, http.StatusOK, object{"access_token": token, "token_type": "Bearer", "id_token": idToken})
}

func (s *Server) serveUserInfo(w http.ResponseWriter, r *http.Request) {
	user, isKnown := s.accessTokens[strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer ")]
	if !isKnown {
		w.WriteHeader(http.StatusUnauthorized)
		return
	}
	mockserver.WriteJSON(w, http.StatusOK, user.claims(user.UserInfoClaims))
}
