// Package wecom lets a company's employees log in with WeCom (企业微信), through an app that the company has built.
package wecom

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/wenji-forum/wenji/adapters/auth"
	"github.com/wenji-forum/wenji/adapters/auth/appapi"
	"github.com/wenji-forum/wenji/adapters/oauth"
	"github.com/wenji-forum/wenji/domain/identity"
)

const (
	qrCodeOrigin = "https://login.work.weixin.qq.com"
	inAppOrigin  = "https://open.weixin.qq.com"
	apiOrigin    = "https://qyapi.weixin.qq.com"

	// appUserAgent is in the User-Agent header of the browser inside WeCom, on phones and on desktops.
	appUserAgent = "wxwork/"
)

// Config identifies a company and its app.
type Config struct {
	CorpID  string
	AgentID string
	Secret  string
	// Label is the provider's name on the log-in page.
	Label string
	// URL replaces all of WeCom's hosts, unless it is empty.
	URL string
}

// Provider implements [identity.OAuthProvider] and [identity.Directory].
type Provider struct {
	config Config
	api    *api
}

// New returns a provider. It makes no request.
func New(config Config, options oauth.HTTPOptions) *Provider {
	return &Provider{config: config, api: newAPI(config, options)}
}

// Name implements [identity.Provider].
func (*Provider) Name() string {
	return "wecom"
}

// Label implements [identity.Provider].
func (p *Provider) Label() string {
	return p.config.Label
}

// Server implements [identity.Provider]. It returns the company's id, within which user ids are unique.
func (p *Provider) Server() string {
	return p.config.CorpID
}

// AuthURL implements [identity.OAuthProvider]. Inside WeCom the address logs the person in at once, and elsewhere it
// shows a QR code. It never returns an error.
func (p *Provider) AuthURL(_ context.Context, state identity.OAuthState) (string, error) {
	if strings.Contains(strings.ToLower(state.UserAgent), appUserAgent) {
		return p.inAppURL(state), nil
	}
	query := url.Values{
		"login_type":   {"CorpApp"},
		"appid":        {p.config.CorpID},
		"agentid":      {p.config.AgentID},
		"redirect_uri": {state.RedirectURL},
		"state":        {state.State},
	}
	return cmp.Or(p.config.URL, qrCodeOrigin) + "/wwlogin/sso/login?" + query.Encode(), nil
}

// inAppURL keeps the parameters in the documented order, because the app recognises the address by a pattern.
func (p *Provider) inAppURL(state identity.OAuthState) string {
	return cmp.Or(p.config.URL, inAppOrigin) + "/connect/oauth2/authorize" +
		"?appid=" + url.QueryEscape(p.config.CorpID) +
		"&redirect_uri=" + url.QueryEscape(state.RedirectURL) +
		"&response_type=code&scope=snsapi_base" +
		"&state=" + url.QueryEscape(state.State) +
		"&agentid=" + url.QueryEscape(p.config.AgentID) +
		"#wechat_redirect"
}

// Exchange implements [identity.OAuthProvider].
func (p *Provider) Exchange(
	ctx context.Context, _ identity.OAuthState, code string,
) (identity.ExternalIdentity, error) {
	visitor, err := p.api.getVisitor(ctx, code)
	if appapi.HasCode(err, invalidCodeCodes...) {
		return identity.ExternalIdentity{}, fmt.Errorf("%w: %w", identity.ErrProviderRefused, err)
	}
	if err != nil {
		return identity.ExternalIdentity{}, auth.ProviderDown(err)
	}
	// WeCom also accepts outsiders, who have no user id, and partners, whose ids start with their company and "/".
	if visitor.UserID == "" || strings.Contains(visitor.UserID, "/") {
		return identity.ExternalIdentity{}, auth.NotInOrganization("the person is an outsider or a partner")
	}
	return p.describe(ctx, strings.ToLower(visitor.UserID)) // User ids are not case-sensitive.
}

// LookUp implements [identity.Directory].
func (p *Provider) LookUp(ctx context.Context, subject string) (identity.ExternalIdentity, error) {
	userID, err := auth.UserID(p, subject)
	if err != nil {
		return identity.ExternalIdentity{}, err
	}
	return p.describe(ctx, userID)
}

// Check returns an error unless WeCom accepts the secret and this server's IP address, and the app is turned on and
// visible to somebody.
func (p *Provider) Check(ctx context.Context) error {
	app, err := p.api.getApp(ctx)
	if err != nil {
		return err
	}
	if !app.isAvailable() {
		return errors.New("the app is turned off, or is visible to nobody")
	}
	return nil
}

// describe returns the identity of an active employee.
func (p *Provider) describe(ctx context.Context, userID string) (identity.ExternalIdentity, error) {
	user, err := p.api.getUser(ctx, userID)
	if appapi.HasCode(err, unknownUserCodes...) {
		return identity.ExternalIdentity{}, p.explainUnknownUser(ctx)
	}
	if err != nil {
		return identity.ExternalIdentity{}, auth.ProviderDown(err)
	}
	if err := user.checkIsActive(); err != nil {
		return identity.ExternalIdentity{}, err
	}
	departments, err := p.api.addParentDepartments(ctx, user.Departments)
	if err != nil {
		return identity.ExternalIdentity{}, auth.ProviderDown(err)
	}
	employee := appapi.Employee{
		ID: userID, Name: user.Name, Departments: departments, AreDepartmentsUnknown: user.Departments == nil,
	}
	return employee.IdentityAt(p), nil
}

// explainUnknownUser returns the error for a user whom WeCom does not know. It may give the same code for a user who is
// hidden from the app, so the code proves nothing while the app can see nobody.
func (p *Provider) explainUnknownUser(ctx context.Context) error {
	if err := p.Check(ctx); err != nil {
		return auth.ProviderDown(err)
	}
	return auth.NotInOrganization("the company has no such user")
}
