package oauth_test

import (
	"cmp"
	"encoding/json"
	"maps"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"github.com/golang-jwt/jwt/v5"
	"github.com/oauth2-proxy/mockoidc"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.uber.org/zap"

	"github.com/wenji-forum/wenji/adapters/oauth"
	"github.com/wenji-forum/wenji/domain/identity"
)

type jsonObject = map[string]any

// signFunc returns a signed ID token that has the claims.
type signFunc func(jwt.Claims) (string, error)

func signWith(method jwt.SigningMethod, key any) signFunc {
	return func(claims jwt.Claims) (string, error) { return jwt.NewWithClaims(method, claims).SignedString(key) }
}

// stubIssuer is an OpenID Connect provider whose responses the test chooses.
type stubIssuer struct {
	// claims are added to, or replace, those of a valid ID token for annSubject.
	claims jsonObject
	// sign is nil for RS256 with the issuer's published key.
	sign     signFunc
	userInfo jsonObject
	// userInfoStatus is 200 if it is not set.
	userInfoStatus int
}

// exchange starts the issuer, and has our adapter exchange a code there.
func (s stubIssuer) exchange(t *testing.T) (identity.ExternalIdentity, error) {
	router := http.NewServeMux()
	server := httptest.NewServer(router)
	defer server.Close()
	serveJSON := func(path string, status int, body any) {
		router.HandleFunc(path, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			w.WriteHeader(status)
			assert.NoError(t, json.NewEncoder(w).Encode(body))
		})
	}

	keys, err := mockoidc.DefaultKeypair()
	require.NoError(t, err)
	publishedKeys, err := keys.JWKS()
	require.NoError(t, err)
	if s.sign == nil {
		s.sign = keys.SignJWT
	}
	idToken, err := s.sign(s.idTokenClaims(server.URL))
	require.NoError(t, err)

	serveJSON("/.well-known/openid-configuration", http.StatusOK, jsonObject{
		"issuer":                                server.URL,
		"token_endpoint":                        server.URL + "/token",
		"userinfo_endpoint":                     server.URL + "/userinfo",
		"jwks_uri":                              server.URL + "/keys",
		"id_token_signing_alg_values_supported": []string{"HS256", "RS256"},
	})
	serveJSON("/keys", http.StatusOK, json.RawMessage(publishedKeys))
	serveJSON("/token", http.StatusOK, jsonObject{"access_token": "a", "token_type": "Bearer", "id_token": idToken})
	serveJSON("/userinfo", cmp.Or(s.userInfoStatus, http.StatusOK), s.userInfo)

	provider := oauth.NewOIDC(credentials, oauth.OIDCIssuer{URL: server.URL}, httpOptions, zap.NewNop())
	return provider.Exchange(t.Context(), loginState, "code")
}

func (s stubIssuer) idTokenClaims(issuerURL string) jwt.MapClaims {
	claims := jwt.MapClaims{
		"iss":   issuerURL,
		"sub":   annSubject,
		"aud":   credentials.ClientID,
		"nonce": loginState.Nonce,
		"exp":   time.Now().Add(time.Hour).Unix(),
	}
	maps.Copy(claims, s.claims)
	return claims
}

func TestAnIDTokenMayBeSignedWithTheClientSecret(t *testing.T) {
	for _, method := range []jwt.SigningMethod{jwt.SigningMethodHS256, jwt.SigningMethodHS512} {
		t.Run(method.Alg(), func(t *testing.T) {
			_, err := stubIssuer{sign: signWith(method, []byte(credentials.ClientSecret))}.exchange(t)
			require.NoError(t, err)
		})
	}
}

func TestAnInvalidIDTokenIsRejected(t *testing.T) {
	signWithSecret := signWith(jwt.SigningMethodHS256, []byte(credentials.ClientSecret))
	tests := map[string]stubIssuer{
		"another secret":   {sign: signWith(jwt.SigningMethodHS256, []byte("other"))},
		"no signature":     {sign: signWith(jwt.SigningMethodNone, jwt.UnsafeAllowNoneSignatureType)},
		"another audience": {sign: signWithSecret, claims: jsonObject{"aud": "other"}},
		"another issuer":   {sign: signWithSecret, claims: jsonObject{"iss": "https://other.example"}},
		"another nonce":    {sign: signWithSecret, claims: jsonObject{"nonce": "other"}},
		"no subject":       {sign: signWithSecret, claims: jsonObject{"sub": ""}},
		"expired":          {sign: signWithSecret, claims: jsonObject{"exp": time.Now().Add(-time.Hour).Unix()}},
	}
	for name, issuer := range tests {
		t.Run(name, func(t *testing.T) {
			_, err := issuer.exchange(t)
			require.ErrorIs(t, err, identity.ErrInvalidIDToken)
		})
	}
}
