package oauth

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"golang.org/x/oauth2"
)

const (
	maxGitHubResponseBytes = 1 << 20
	emailsPerPage          = 100
	maxEmailPages          = 5
)

// errGitHubForbidden is the status 403, when its cause is neither a rate limit nor a missing permission of the app.
var errGitHubForbidden = errors.New("GitHub has replied 403 Forbidden")

// gitHubAPI calls GitHub's REST API on behalf of the user who is logging in.
type gitHubAPI struct {
	client  *http.Client
	baseURL string
	token   *oauth2.Token
}

type gitHubUser struct {
	ID    int64  `json:"id"`
	Login string `json:"login"`
	Name  string `json:"name"`
}

type gitHubEmail struct {
	Address    string `json:"email"`
	IsPrimary  bool   `json:"primary"`
	IsVerified bool   `json:"verified"`
}

// isUsable reports whether the address is verified and receives mail. GitHub's "noreply" addresses do not.
func (e gitHubEmail) isUsable() bool {
	return e.IsVerified && !strings.Contains(e.Address, "@users.noreply.")
}

type gitHubMembership struct {
	State string `json:"state"`
}

func (a gitHubAPI) getUser(ctx context.Context) (gitHubUser, error) {
	var user gitHubUser
	if err := a.get(ctx, "/user", &user); err != nil {
		return gitHubUser{}, err
	}
	return user, nil
}

// findVerifiedEmail returns the user's primary address if it is usable, or else their first usable address. It returns
// "" if they have none.
func (a gitHubAPI) findVerifiedEmail(ctx context.Context) (string, error) {
	var best string
	for page := 1; page <= maxEmailPages; page++ {
		var emails []gitHubEmail
		path := fmt.Sprintf("/user/emails?per_page=%d&page=%d", emailsPerPage, page)
		if err := a.get(ctx, path, &emails); err != nil {
			return "", err
		}

		for _, email := range emails {
			isBetter := email.IsPrimary || best == ""
			if email.isUsable() && isBetter {
				best = email.Address
			}
		}
		if len(emails) < emailsPerPage {
			break
		}
	}
	return best, nil
}

// isMemberOfAny reports whether the user is an active member of any of the organisations. An invitation that they have
// not accepted does not count. Nor does an organisation that hides its members from the app.
func (a gitHubAPI) isMemberOfAny(ctx context.Context, organizations []string) (bool, error) {
	for _, organization := range organizations {
		var membership gitHubMembership
		err := a.get(ctx, "/user/memberships/orgs/"+url.PathEscape(organization), &membership)
		if errors.Is(err, errGitHubForbidden) {
			continue
		}
		if err != nil {
			return false, err
		}
		if membership.State == "active" {
			return true, nil
		}
	}
	return false, nil
}

// get decodes a resource into result. It leaves result unchanged, and returns no error, if the resource does not exist
// or the app has no permission to read it.
func (a gitHubAPI) get(ctx context.Context, path string, result any) error {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, a.baseURL+path, nil)
	if err != nil {
		return fmt.Errorf("build request: %w", err)
	}
	a.token.SetAuthHeader(request)
	request.Header.Set("Accept", "application/vnd.github+json")

	response, err := a.client.Do(request)
	if err != nil {
		return fmt.Errorf("send request: %w", err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return errorUnlessNoData(response)
	}

	if err := json.NewDecoder(io.LimitReader(response.Body, maxGitHubResponseBytes)).Decode(result); err != nil {
		return fmt.Errorf("decode response: %w", err)
	}
	return nil
}

// errorUnlessNoData returns the error for a status other than 200, or nil if the status only means that there
// is no data.
func errorUnlessNoData(response *http.Response) error {
	// GitHub also uses the status 403 for its rate limits.
	isRateLimited := response.Header.Get("X-RateLimit-Remaining") == "0" || response.Header.Get("Retry-After") != ""
	isForbidden := response.StatusCode == http.StatusForbidden && !isRateLimited
	appLacksPermission := isForbidden && response.Header.Get("X-Accepted-GitHub-Permissions") != ""

	switch {
	case response.StatusCode == http.StatusNotFound, appLacksPermission:
		return nil
	case isForbidden:
		return errGitHubForbidden
	default:
		return fmt.Errorf("GitHub has replied %s", response.Status)
	}
}
