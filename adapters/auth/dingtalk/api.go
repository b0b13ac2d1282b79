package dingtalk

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"strconv"

	"github.com/wenji-forum/wenji/adapters/auth/appapi"
	"github.com/wenji-forum/wenji/adapters/oauth"
)

const (
	// unknownUserCode means that the company's directory does not have a user.
	unknownUserCode = "60121"
	// employeeContactType tells an employee from an external contact.
	employeeContactType = 0
)

var (
	// invalidTokenCodes mean that the app's token is invalid, or has expired.
	invalidTokenCodes = []string{"40001", "40014", "42001"}
	// invalidUserCodes mean that a user is unknown, has a malformed id, or is hidden from the app.
	invalidUserCodes = []string{unknownUserCode, "33012", "400002", "50002"}
)

// contact is a person's place in the company's directory.
type contact struct {
	UserID string `json:"userid"`
	Type   int    `json:"contact_type"`
}

type user struct {
	Name        string `json:"name"`
	IsActivated *bool  `json:"active"`
	// IsDisabled is sent only for an account that the company itself has issued.
	IsDisabled bool `json:"disable_status"`
}

type params = map[string]string

// api calls DingTalk as the company's app. Tokens come from the newer API, and the directory is in the older one.
type api struct {
	credentials oauth.ClientCredentials
	newOrigin   string
	oldOrigin   string
	client      appapi.Client
	tokens      *appapi.TokenCache
}

func newAPI(config Config, options oauth.HTTPOptions) *api {
	a := &api{
		credentials: config.ClientCredentials,
		newOrigin:   cmp.Or(config.URL, newAPIOrigin),
		oldOrigin:   cmp.Or(config.URL, oldAPIOrigin),
		client:      appapi.NewClient(options),
	}
	a.tokens = appapi.NewTokenCache(a.fetchAppToken, invalidTokenCodes...)
	return a
}

func (a *api) fetchAppToken(ctx context.Context) (appapi.Token, error) {
	body := params{"appKey": a.credentials.ClientID, "appSecret": a.credentials.ClientSecret}
	return a.fetchToken(ctx, "/v1.0/oauth2/accessToken", body)
}

// fetchUserToken uses up an authorization code.
func (a *api) fetchUserToken(ctx context.Context, code string) (string, error) {
	token, err := a.fetchToken(ctx, "/v1.0/oauth2/userAccessToken", params{
		"clientId":     a.credentials.ClientID,
		"clientSecret": a.credentials.ClientSecret,
		"grantType":    "authorization_code",
		"code":         code,
	})
	return token.Value, err
}

func (a *api) fetchToken(ctx context.Context, path string, body params) (appapi.Token, error) {
	var response struct {
		AccessToken string `json:"accessToken"`
		ExpireIn    int    `json:"expireIn"`
	}
	request := appapi.Request{URL: a.newOrigin + path, Body: body, Secret: a.credentials.ClientSecret}
	err := a.client.Do(ctx, request, &response)
	return appapi.Token{Value: response.AccessToken, LifetimeSeconds: response.ExpireIn}, err
}

// getUnionID returns the permanent id of the person whom a user token belongs to.
func (a *api) getUnionID(ctx context.Context, userToken string) (string, error) {
	var response struct {
		UnionID string `json:"unionId"`
	}
	err := a.client.Do(ctx, appapi.Request{
		URL:    a.newOrigin + "/v1.0/contact/users/me",
		Header: http.Header{"X-Acs-Dingtalk-Access-Token": {userToken}},
		Secret: userToken,
	}, &response)
	if err != nil {
		return "", err
	}
	if response.UnionID == "" {
		return "", errors.New("the response has no unionId")
	}
	return response.UnionID, nil
}

// callDirectory decodes the field "result" of a response from the older API.
func (a *api) callDirectory(ctx context.Context, path string, body params, result any) error {
	response := struct {
		Result any `json:"result"`
	}{Result: result}
	return a.tokens.Use(ctx, func(token string) error {
		query := url.Values{"access_token": {token}}
		request := appapi.Request{URL: a.oldOrigin + path, Query: query, Body: body, Secret: token}
		return a.client.Do(ctx, request, &response)
	})
}

func (a *api) getContact(ctx context.Context, unionID string) (contact, error) {
	var result contact
	err := a.callDirectory(ctx, "/topapi/user/getbyunionid", params{"unionid": unionID}, &result)
	return result, err
}

func (a *api) getUser(ctx context.Context, userID string) (user, error) {
	var result user
	err := a.callDirectory(ctx, "/topapi/v2/user/get", params{"userid": userID}, &result)
	return result, err
}

// listDepartments returns a user's departments, and all above them. It returns nil if the response has no list.
func (a *api) listDepartments(ctx context.Context, userID string) ([]string, error) {
	var result struct {
		// Each path leads from one of the user's departments up to the root.
		Paths []struct {
			IDs []int64 `json:"parent_dept_id_list"`
		} `json:"parent_list"`
	}
	err := a.callDirectory(ctx, "/topapi/v2/department/listparentbyuser", params{"userid": userID}, &result)
	if err != nil {
		return nil, err
	}
	if result.Paths == nil {
		return nil, nil
	}
	departments := []string{}
	for _, path := range result.Paths {
		for _, id := range path.IDs {
			departments = append(departments, strconv.FormatInt(id, 10))
		}
	}
	return departments, nil
}
