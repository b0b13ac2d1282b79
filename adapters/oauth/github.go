package oauth

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"golang.org/x/oauth2"

	"github.com/wenji-forum/wenji/domain/identity"
)

// GitHub implements [identity.Provider].
type GitHub struct {
	credentials Credentials
	site, api   string
	client      *http.Client
}

// NewGitHub takes the address of a GitHub Enterprise Server, or none for github.com.
func NewGitHub(c Credentials, server string, line Line) *GitHub {
	if server = strings.TrimRight(server, "/"); server == "" || server == "https://github.com" {
		return &GitHub{c, "https://github.com", "https://api.github.com", line.client()}
	}
	return &GitHub{c, server, server + "/api/v3", line.client()}
}

// Name implements [identity.Provider].
func (*GitHub) Name() string { return "github" }

// Label implements [identity.Provider].
func (*GitHub) Label() string { return "GitHub" }

func (g *GitHub) config(t identity.Trip) *oauth2.Config {
	return &oauth2.Config{
		ClientID: g.credentials.ID, ClientSecret: g.credentials.Secret, RedirectURL: t.Return, Scopes: []string{"user:email"},
		Endpoint: oauth2.Endpoint{AuthURL: g.site + "/login/oauth/authorize", TokenURL: g.site + "/login/oauth/access_token", AuthStyle: oauth2.AuthStyleInParams},
	}
}

// Depart implements [identity.Provider].
func (g *GitHub) Depart(_ context.Context, t identity.Trip) (string, error) {
	return g.config(t).AuthCodeURL(t.State, oauth2.S256ChallengeOption(t.Verifier)), nil
}

// Arrive implements [identity.Provider].
func (g *GitHub) Arrive(ctx context.Context, t identity.Trip, code string) (identity.Outsider, error) {
	token, err := exchange(ctx, g.client, g.config(t), t, code)
	if err != nil {
		return identity.Outsider{}, err
	}
	var user struct {
		ID    int64
		Login string
	}
	if found, err := g.get(ctx, token, "/user", &user); err != nil || !found || user.ID == 0 {
		return identity.Outsider{}, down(cmp.Or(err, errors.New("GitHub has named no user")))
	}
	email, err := g.email(ctx, token)
	return identity.Outsider{Subject: fmt.Sprint(user.ID), Name: user.Login, Email: email}, down(err)
}

// email returns the primary address or else any, if it is verified and real.
func (g *GitHub) email(ctx context.Context, token *oauth2.Token) (best string, err error) {
	const perPage, mostPages = 100, 5
	for page := 1; page <= mostPages; page++ {
		var all []struct {
			Email             string
			Primary, Verified bool
		}
		_, err = g.get(ctx, token, fmt.Sprint("/user/emails?per_page=", perPage, "&page=", page), &all)
		for _, e := range all {
			if e.Verified && !strings.Contains(e.Email, "@users.noreply.") && (e.Primary || best == "") {
				best = e.Email
			}
		}
		if len(all) < perPage {
			break
		}
	}
	return best, err
}

// get finds nothing that is outside the scope that the user has granted.
func (g *GitHub) get(ctx context.Context, token *oauth2.Token, path string, into any) (found bool, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, g.api+path, nil)
	if err != nil {
		return false, err
	}
	token.SetAuthHeader(request)
	request.Header.Set("Accept", "application/vnd.github+json")
	response, err := g.client.Do(request)
	if err != nil {
		return false, err
	}
	defer response.Body.Close()
	switch response.StatusCode {
	case http.StatusOK:
		return true, json.NewDecoder(io.LimitReader(response.Body, 1<<20)).Decode(into)
	case http.StatusNotFound:
		return false, nil
	case http.StatusForbidden: // a rate limit, unless it names the permission that a GitHub App lacks
		if response.Header.Get("X-Accepted-GitHub-Permissions") != "" && response.Header.Get("X-RateLimit-Remaining") != "0" {
			return false, nil
		}
	}
	return false, fmt.Errorf("GitHub has replied %s", response.Status)
}
