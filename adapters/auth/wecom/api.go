package wecom

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"strconv"

	"github.com/wenji-forum/wenji/adapters/auth"
	"github.com/wenji-forum/wenji/adapters/auth/appapi"
	"github.com/wenji-forum/wenji/adapters/oauth"
)

// WeCom's error codes.
var (
	// invalidTokenCodes mean that the app's token is invalid, or has expired.
	invalidTokenCodes = []string{"40014", "42001"}
	// invalidCodeCodes mean that an authorization code is invalid, has expired, or has been used.
	invalidCodeCodes = []string{"40029", "42003", "42022"}
	// unknownUserCodes mean that the company's directory does not have a user id.
	unknownUserCodes = []string{"40003", "46004", "60111"}
)

// The statuses of a user.
const (
	statusActive       = 1
	statusDisabled     = 2
	statusNotActivated = 4
	statusLeft         = 5
)

type visitor struct {
	UserID string `json:"userid"`
}

type user struct {
	Name        string  `json:"name"`
	Status      int     `json:"status"`
	Departments []int64 `json:"department"`
}

func (u user) checkIsActive() error {
	switch u.Status {
	case statusActive:
		return nil
	case statusDisabled, statusNotActivated, statusLeft:
		return auth.NotInOrganization(fmt.Sprintf("the user has the status %d", u.Status))
	default:
		return auth.ProviderDown(fmt.Errorf("the user has the unknown status %d", u.Status))
	}
}

// app says whether an app is turned on, and which users, departments and tags it is visible to.
type app struct {
	Closed int `json:"close"`
	Users  struct {
		List []any `json:"user"`
	} `json:"allow_userinfos"`
	Departments struct {
		List []any `json:"partyid"`
	} `json:"allow_partys"`
	Tags struct {
		List []any `json:"tagid"`
	} `json:"allow_tags"`
}

func (a app) isAvailable() bool {
	return a.Closed == 0 && len(a.Users.List)+len(a.Departments.List)+len(a.Tags.List) > 0
}

// api calls WeCom's server API as the company's app.
type api struct {
	config Config
	origin string
	client appapi.Client
	tokens *appapi.TokenCache
}

func newAPI(config Config, options oauth.HTTPOptions) *api {
	a := &api{config: config, origin: cmp.Or(config.URL, apiOrigin), client: appapi.NewClient(options)}
	a.tokens = appapi.NewTokenCache(a.fetchToken, invalidTokenCodes...)
	return a
}

func (a *api) fetchToken(ctx context.Context) (appapi.Token, error) {
	var response struct {
		AccessToken string `json:"access_token"`
		ExpiresIn   int    `json:"expires_in"`
	}
	err := a.client.Do(ctx, appapi.Request{
		URL:    a.origin + "/cgi-bin/gettoken",
		Query:  url.Values{"corpid": {a.config.CorpID}, "corpsecret": {a.config.Secret}},
		Secret: a.config.Secret,
	}, &response)
	return appapi.Token{Value: response.AccessToken, LifetimeSeconds: response.ExpiresIn}, err
}

func (a *api) get(ctx context.Context, path string, query url.Values, result any) error {
	return a.tokens.Use(ctx, func(token string) error {
		query.Set("access_token", token)
		return a.client.Do(ctx, appapi.Request{URL: a.origin + path, Query: query, Secret: token}, result)
	})
}

// getVisitor uses up an authorization code.
func (a *api) getVisitor(ctx context.Context, code string) (visitor, error) {
	var response visitor
	err := a.get(ctx, "/cgi-bin/auth/getuserinfo", url.Values{"code": {code}}, &response)
	return response, err
}

func (a *api) getUser(ctx context.Context, userID string) (user, error) {
	var response user
	err := a.get(ctx, "/cgi-bin/user/get", url.Values{"userid": {userID}}, &response)
	return response, err
}

func (a *api) getApp(ctx context.Context) (app, error) {
	var response app
	err := a.get(ctx, "/cgi-bin/agent/get", url.Values{"agentid": {a.config.AgentID}}, &response)
	return response, err
}

// addParentDepartments returns the departments, and all above them that the app can see.
func (a *api) addParentDepartments(ctx context.Context, departments []int64) ([]string, error) {
	if len(departments) == 0 {
		return nil, nil // The app sees the user but none of their departments, and perhaps no department at all.
	}
	var response struct {
		Departments []struct {
			ID       int64 `json:"id"`
			ParentID int64 `json:"parentid"`
		} `json:"department_id"`
	}
	if err := a.get(ctx, "/cgi-bin/department/simplelist", url.Values{}, &response); err != nil {
		return nil, err
	}
	parents := map[int64]int64{}
	for _, department := range response.Departments {
		parents[department.ID] = department.ParentID
	}

	var ids []string
	for _, id := range departments {
		for ; id != 0 && !slices.Contains(ids, strconv.FormatInt(id, 10)); id = parents[id] {
			ids = append(ids, strconv.FormatInt(id, 10))
		}
	}
	return ids, nil
}
