package feishu

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"

	"github.com/wenji-forum/wenji/adapters/auth"
	"github.com/wenji-forum/wenji/adapters/auth/appapi"
	"github.com/wenji-forum/wenji/adapters/oauth"
	"github.com/wenji-forum/wenji/domain/identity"
)

const (
	// unknownUserCode means that no user has an id. A user who is only hidden from the app gives another code.
	unknownUserCode = "41012"
	// hiddenDepartmentCode means that the app may not read a department.
	hiddenDepartmentCode = "40004"

	rootDepartment = "0"
	// departmentIDType asks for the ids that Feishu assigns. The other kind can be changed, and used again.
	departmentIDType = "open_department_id"
	// maxPageSize is more than the levels of departments that a company can have.
	maxPageSize = "50"
)

var (
	// invalidTokenCodes mean that the app's token is invalid, or has expired.
	invalidTokenCodes = []string{"99991663", "99991665", "99991671"}
	// inactiveUserCodes mean that the user whom an authorization code is for does not exist, or is not active.
	inactiveUserCodes = []string{"20008", "20066"}
)

type visitor struct {
	UnionID   string `json:"union_id"`
	TenantKey string `json:"tenant_key"`
}

type user struct {
	Name        string   `json:"name"`
	Departments []string `json:"department_ids"`
	Status      *struct {
		IsFrozen     bool `json:"is_frozen"`
		IsResigned   bool `json:"is_resigned"`
		IsExited     bool `json:"is_exited"`
		HasNotJoined bool `json:"is_unjoin"`
	} `json:"status"`
}

func (u user) checkIsActive() error {
	if u.Status == nil {
		return auth.ProviderDown(errors.New("the app lacks the permission contact:user.employee:readonly"))
	}
	if u.Status.IsFrozen || u.Status.IsResigned || u.Status.IsExited || u.Status.HasNotJoined {
		return auth.NotInOrganization("the user is suspended, has left, or has not joined")
	}
	return nil
}

// contactScope is the part of the company's directory that an app may read.
type contactScope struct {
	Departments []string `json:"department_ids"`
	Users       []string `json:"user_ids"`
	Groups      []string `json:"group_ids"`
}

func (s contactScope) isEmpty() bool {
	return len(s.Departments)+len(s.Users)+len(s.Groups) == 0
}

// api calls Feishu's server API as the company's app.
type api struct {
	credentials oauth.ClientCredentials
	baseURL     string
	client      appapi.Client
	tokens      *appapi.TokenCache
}

func newAPI(config Config, options oauth.HTTPOptions) *api {
	a := &api{
		credentials: config.ClientCredentials,
		baseURL:     config.origin("open") + "/open-apis",
		client:      appapi.NewClient(options),
	}
	a.tokens = appapi.NewTokenCache(a.fetchAppToken, invalidTokenCodes...)
	return a
}

func (a *api) fetchAppToken(ctx context.Context) (appapi.Token, error) {
	var response struct {
		Token  string `json:"tenant_access_token"`
		Expire int    `json:"expire"`
	}
	err := a.client.Do(ctx, appapi.Request{
		URL:    a.baseURL + "/auth/v3/tenant_access_token/internal",
		Body:   map[string]string{"app_id": a.credentials.ClientID, "app_secret": a.credentials.ClientSecret},
		Secret: a.credentials.ClientSecret,
	}, &response)
	return appapi.Token{Value: response.Token, LifetimeSeconds: response.Expire}, err
}

// fetchUserToken uses up an authorization code.
func (a *api) fetchUserToken(ctx context.Context, state identity.OAuthState, code string) (string, error) {
	var response struct {
		AccessToken string `json:"access_token"`
	}
	err := a.client.Do(ctx, appapi.Request{
		URL: a.baseURL + "/authen/v2/oauth/token",
		Body: map[string]string{
			"grant_type":    "authorization_code",
			"client_id":     a.credentials.ClientID,
			"client_secret": a.credentials.ClientSecret,
			"code":          code,
			"redirect_uri":  state.RedirectURL,
			"code_verifier": state.Verifier,
		},
		Secret: a.credentials.ClientSecret,
	}, &response)
	return response.AccessToken, err
}

// getWithToken decodes the field "data" of a response.
func (a *api) getWithToken(ctx context.Context, token, path string, query url.Values, data any) error {
	response := struct {
		Data any `json:"data"`
	}{Data: data}
	header := http.Header{"Authorization": {"Bearer " + token}}
	request := appapi.Request{URL: a.baseURL + path, Query: query, Header: header, Secret: token}
	return a.client.Do(ctx, request, &response)
}

func (a *api) get(ctx context.Context, path string, query url.Values, data any) error {
	return a.tokens.Use(ctx, func(token string) error { return a.getWithToken(ctx, token, path, query, data) })
}

// getVisitor returns the person whom a user token belongs to.
func (a *api) getVisitor(ctx context.Context, userToken string) (visitor, error) {
	var data visitor
	if err := a.getWithToken(ctx, userToken, "/authen/v1/user_info", nil, &data); err != nil {
		return visitor{}, err
	}
	if data.UnionID == "" || data.TenantKey == "" {
		return visitor{}, errors.New("the response has no union_id or no tenant_key")
	}
	return data, nil
}

// getTenantKey returns the id of the company that owns the app.
func (a *api) getTenantKey(ctx context.Context) (string, error) {
	var data struct {
		Tenant struct {
			Key string `json:"tenant_key"`
		} `json:"tenant"`
	}
	if err := a.get(ctx, "/tenant/v2/tenant/query", nil, &data); err != nil {
		return "", err
	}
	if data.Tenant.Key == "" {
		return "", errors.New("the response has no tenant_key")
	}
	return data.Tenant.Key, nil
}

// getContactScope returns the first page of the app's scope.
func (a *api) getContactScope(ctx context.Context) (contactScope, error) {
	var data contactScope
	err := a.get(ctx, "/contact/v3/scopes", nil, &data)
	return data, err
}

func (a *api) getUser(ctx context.Context, unionID string) (user, error) {
	var data struct {
		User user `json:"user"`
	}
	query := url.Values{"user_id_type": {"union_id"}, "department_id_type": {departmentIDType}}
	err := a.get(ctx, "/contact/v3/users/"+url.PathEscape(unionID), query, &data)
	return data.User, err
}

// addParentDepartments returns the departments, the root, and all between them that the app can see.
func (a *api) addParentDepartments(ctx context.Context, departments []string) ([]string, error) {
	all := append(slices.Clone(departments), rootDepartment)
	for _, id := range departments {
		if id == rootDepartment {
			continue
		}
		parents, err := a.listParentDepartments(ctx, id)
		if err != nil {
			return nil, err
		}
		all = append(all, parents...)
	}
	return all, nil
}

func (a *api) listParentDepartments(ctx context.Context, id string) ([]string, error) {
	var data struct {
		Items []struct {
			ID string `json:"open_department_id"`
		} `json:"items"`
	}
	query := url.Values{"department_id": {id}, "department_id_type": {departmentIDType}, "page_size": {maxPageSize}}
	err := a.get(ctx, "/contact/v3/departments/parent", query, &data)
	if appapi.HasCode(err, hiddenDepartmentCode) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	var parents []string
	for _, item := range data.Items {
		parents = append(parents, item.ID)
	}
	return parents, nil
}
