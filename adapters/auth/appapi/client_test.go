package appapi_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wenji-forum/wenji/adapters/auth/appapi"
	"github.com/wenji-forum/wenji/adapters/oauth"
)

func TestAnErrorSaysWhatFailedButShowsNoSecret(t *testing.T) {
	const secret = "hunter2/+"
	respond := func(status int, format string) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Location", "/elsewhere")
			w.WriteHeader(status)
			fmt.Fprintf(w, format, r.URL.Query().Get("token"))
		}
	}
	tests := map[string]struct {
		handler http.HandlerFunc
		want    string
	}{
		"a closed connection": {func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) }, "EOF"},
		"an error page":       {respond(http.StatusForbidden, "<p>%s</p>"), "status 403"},
		"a redirect":          {respond(http.StatusFound, "%s"), "status 302"},
		"a page with 200":     {respond(http.StatusOK, "<p>%s</p>"), "decode the response"},
		"a numeric code":      {respond(http.StatusOK, `{"errcode": 40014, "errmsg": "bad %s"}`), "code 40014: bad …"},
		"a sub-code":          {respond(http.StatusOK, `{"errcode": 88, "sub_code": "7", "errmsg": %q}`), "code 7"},
		"a named code":        {respond(http.StatusBadRequest, `{"code": "no", "message": %q}`), "code no: …"},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			server := httptest.NewServer(test.handler)
			defer server.Close()
			query := url.Values{"token": {secret}, "code": {"one-time"}}
			request := appapi.Request{URL: server.URL + "/path", Query: query, Secret: secret}

			err := appapi.NewClient(oauth.HTTPOptions{Timeout: time.Minute}).Do(t.Context(), request, &struct{}{})

			require.ErrorContains(t, err, test.want)
			require.ErrorContains(t, err, "/path")
			require.NotRegexp(t, "hunter2|one-time", err.Error())
		})
	}
}
