package auth_test

import (
	"context"
	"net/http"
	"net/url"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wenji-forum/wenji/adapters/auth/dingtalk"
	"github.com/wenji-forum/wenji/adapters/auth/feishu"
	"github.com/wenji-forum/wenji/adapters/auth/wecom"
	"github.com/wenji-forum/wenji/adapters/oauth"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/test/companymock"
)

var (
	// loginState is the state of the log-in in every test. No test follows its redirect URL.
	loginState  = identity.NewOAuthState("a secret", "https://site.example/callback")
	credentials = oauth.ClientCredentials{ClientID: companymock.AppID, ClientSecret: companymock.AppSecret}
	httpOptions = oauth.HTTPOptions{Timeout: 20 * time.Second}
	zhang       = companymock.Person{ID: "e10423", Name: "张伟"}
)

type companyProvider interface {
	identity.OAuthProvider
	identity.Directory
	Check(context.Context) error
}

// company is a mock at which Zhang is logged in, and our adapter for it.
type company struct {
	*companymock.Server
	provider companyProvider
}

func newWeCom(address string) *wecom.Provider {
	return wecom.New(wecom.Config{
		CorpID: companymock.CorpID, AgentID: companymock.AgentID, Secret: companymock.AppSecret, URL: address,
	}, httpOptions)
}

func startWeCom(t *testing.T) company {
	server := companymock.StartWeCom(t)
	server.LogIn(zhang)
	return company{server, newWeCom(server.URL)}
}

func startDingTalk(t *testing.T) company {
	server := companymock.StartDingTalk(t)
	server.LogIn(zhang)
	return company{server, dingtalk.New(dingtalk.Config{ClientCredentials: credentials, URL: server.URL}, httpOptions)}
}

func startFeishu(t *testing.T) company {
	server := companymock.StartFeishu(t)
	server.LogIn(zhang)
	return company{server, feishu.New(feishu.Config{ClientCredentials: credentials, URL: server.URL}, httpOptions)}
}

// eachCompany runs a test of the behaviour that WeCom, DingTalk and Feishu must share.
func eachCompany(t *testing.T, test func(*testing.T, company)) {
	t.Run("WeCom", func(t *testing.T) { test(t, startWeCom(t)) })
	t.Run("DingTalk", func(t *testing.T) { test(t, startDingTalk(t)) })
	t.Run("Feishu", func(t *testing.T) { test(t, startFeishu(t)) })
}

// authorize visits the provider as a browser would, and returns the code from its redirect.
func (c company) authorize(t *testing.T, state identity.OAuthState) string {
	t.Helper()
	address, err := c.provider.AuthURL(t.Context(), state)
	require.NoError(t, err)
	request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, address, nil)
	require.NoError(t, err)
	request.Header.Set("User-Agent", state.UserAgent)
	response, err := http.DefaultTransport.RoundTrip(request) // A transport does not follow the redirect.
	require.NoError(t, err)
	defer response.Body.Close()

	callback, err := response.Location()
	require.NoError(t, err)
	require.Equal(t, state.State, callback.Query().Get("state"))
	return callback.Query().Get("code") + callback.Query().Get("authCode")
}

func (c company) logIn(t *testing.T) (identity.ExternalIdentity, error) {
	t.Helper()
	return c.provider.Exchange(t.Context(), loginState, c.authorize(t, loginState))
}

func (c company) lookUpZhang(t *testing.T) (identity.ExternalIdentity, error) {
	return c.provider.LookUp(t.Context(), identity.ServerScopedSubject(c.provider.Server(), zhang.ID))
}

func TestAnEmployeeHasANameAndDepartmentsButNoAddress(t *testing.T) {
	eachCompany(t, func(t *testing.T, c company) {
		c.AddDepartment(2, companymock.RootDepartment)
		c.AddDepartment(3, 2)
		c.AddDepartment(4, 2)
		c.AddDepartment(5, 3)
		c.LogIn(companymock.Person{ID: zhang.ID, Name: zhang.Name, Departments: []int{4, 3}})
		want := identity.ExternalIdentity{
			Subject:        c.provider.Server() + " e10423",
			Name:           "张伟",
			DisplayName:    "张伟",
			Groups:         []string{c.GroupID(companymock.RootDepartment), c.GroupID(2), c.GroupID(3), c.GroupID(4)},
			InOrganization: true,
		}

		loggedIn, err := c.logIn(t)
		require.NoError(t, err)
		require.Equal(t, want, loggedIn)

		lookedUp, err := c.lookUpZhang(t)
		require.NoError(t, err)
		require.Equal(t, want, lookedUp)
	})
}

func TestOnlyAnActiveEmployeeIsInTheOrganization(t *testing.T) {
	tests := map[string]struct {
		status      companymock.Status
		wasEmployee bool
	}{
		"disabled":      {status: companymock.Disabled, wasEmployee: true},
		"not activated": {status: companymock.NotActivated, wasEmployee: true},
		"left":          {status: companymock.Left, wasEmployee: true},
		"deleted":       {status: companymock.Deleted, wasEmployee: true},
		"an outsider":   {status: companymock.Outsider},
		"a partner":     {status: companymock.Partner},
	}
	eachCompany(t, func(t *testing.T, c company) {
		for name, test := range tests {
			t.Run(name, func(t *testing.T) {
				c.SetStatus(zhang.ID, test.status)

				_, err := c.logIn(t)
				require.ErrorIs(t, err, identity.ErrNotInOrganization)
				if test.wasEmployee {
					_, err = c.lookUpZhang(t)
					require.ErrorIs(t, err, identity.ErrNotInOrganization)
				}
			})
		}
	})
}

func TestAFaultOfTheAppNeverLooksLikeALeaver(t *testing.T) {
	tests := map[string]struct {
		fault      companymock.Fault
		failsCheck bool
	}{
		"a reset secret": {fault: companymock.SecretReset, failsCheck: true},
		"no permission":  {fault: companymock.NoPermission, failsCheck: true},
		"busy":           {fault: companymock.Busy, failsCheck: true},
		"nobody visible": {fault: companymock.NobodyVisible},
		"hidden fields":  {fault: companymock.FieldsHidden},
	}
	eachCompany(t, func(t *testing.T, c company) {
		require.NoError(t, c.provider.Check(t.Context()))
		for name, test := range tests {
			t.Run(name, func(t *testing.T) {
				c.SetFault(test.fault)

				_, err := c.lookUpZhang(t)
				require.ErrorIs(t, err, identity.ErrProviderDown)
				require.NotErrorIs(t, err, identity.ErrNotInOrganization)
				_, err = c.logIn(t)
				require.Error(t, err)
				require.NotErrorIs(t, err, identity.ErrNotInOrganization)
				if test.failsCheck {
					require.Error(t, c.provider.Check(t.Context()))
				}
			})
		}
	})
}

func TestMissingDepartmentsDoNotLookLikeNone(t *testing.T) {
	for name, start := range map[string]func(*testing.T) company{"WeCom": startWeCom, "DingTalk": startDingTalk} {
		t.Run(name, func(t *testing.T) {
			c := start(t)
			c.SetFault(companymock.DepartmentsHidden)

			external, err := c.lookUpZhang(t)

			require.NoError(t, err)
			require.True(t, external.AreGroupsUnknown)
		})
	}
}

func TestAnOutageIsReportedWithoutTheSecretAndEnds(t *testing.T) {
	eachCompany(t, func(t *testing.T, c company) {
		c.GoDown()
		_, err := c.lookUpZhang(t)
		require.ErrorIs(t, err, identity.ErrProviderDown)
		require.NotContains(t, err.Error(), companymock.AppSecret)

		c.ComeBack()
		_, err = c.lookUpZhang(t)
		require.NoError(t, err)
	})
}

func TestASubjectOfAnotherServerIsNotALeaver(t *testing.T) {
	eachCompany(t, func(t *testing.T, c company) {
		_, err := c.provider.LookUp(t.Context(), "another nobody")
		require.ErrorIs(t, err, identity.ErrProviderDown)
	})
}

func TestACodeWorksOnce(t *testing.T) {
	eachCompany(t, func(t *testing.T, c company) {
		code := c.authorize(t, loginState)
		_, err := c.provider.Exchange(t.Context(), loginState, code)
		require.NoError(t, err)

		_, err = c.provider.Exchange(t.Context(), loginState, code)
		require.ErrorIs(t, err, identity.ErrProviderRefused)
	})
}

func TestTheAppsTokenIsCachedUntilItIsRejectedOrNearItsEnd(t *testing.T) {
	eachCompany(t, func(t *testing.T, c company) {
		lookUpConcurrently := func() {
			var running sync.WaitGroup
			for range 4 {
				running.Go(func() {
					_, err := c.lookUpZhang(t)
					assert.NoError(t, err)
				})
			}
			running.Wait()
		}
		lookUpConcurrently()
		require.Equal(t, 1, c.CallCount(c.AppTokenPath))

		c.ExpireAppTokens()
		lookUpConcurrently()
		require.Equal(t, 2, c.CallCount(c.AppTokenPath))

		c.SetTokenLifetime(time.Minute)
		c.ExpireAppTokens()
		lookUpConcurrently()
		require.Greater(t, c.CallCount(c.AppTokenPath), 3, "a token near its end should not be used again")
	})
}

func TestWeComLogsInWithoutAQRCodeInsideItsApp(t *testing.T) {
	c := startWeCom(t)
	inApp := loginState
	inApp.UserAgent = companymock.WeComUserAgent

	_, err := c.provider.Exchange(t.Context(), inApp, c.authorize(t, inApp))

	require.NoError(t, err)
	require.Equal(t, 1, c.CallCount(companymock.WeComInAppPath))
	require.Zero(t, c.CallCount(companymock.WeComQRCodePath))
}

func TestWeComIgnoresTheCaseOfAUserID(t *testing.T) {
	c := startWeCom(t)
	c.LogIn(companymock.Person{ID: "LiNa", Name: "李娜"})

	external, err := c.logIn(t)

	require.NoError(t, err)
	require.Equal(t, companymock.CorpID+" lina", external.Subject)
}

func TestALogInStartsAtTheProductsOwnHost(t *testing.T) {
	tests := map[string]struct {
		provider  identity.OAuthProvider
		userAgent string
	}{
		"login.work.weixin.qq.com": {provider: newWeCom("")},
		"open.weixin.qq.com":       {provider: newWeCom(""), userAgent: companymock.WeComUserAgent},
		"login.dingtalk.com":       {provider: dingtalk.New(dingtalk.Config{}, httpOptions)},
		"accounts.feishu.cn":       {provider: feishu.New(feishu.Config{}, httpOptions)},
		"accounts.larksuite.com":   {provider: feishu.New(feishu.Config{IsLark: true}, httpOptions)},
	}
	for host, test := range tests {
		t.Run(host, func(t *testing.T) {
			// AuthURL makes no request.
			address, err := test.provider.AuthURL(t.Context(), identity.OAuthState{UserAgent: test.userAgent})
			require.NoError(t, err)

			parsed, err := url.Parse(address)
			require.NoError(t, err)
			require.Equal(t, "https://"+host, parsed.Scheme+"://"+parsed.Host)
		})
	}
}
