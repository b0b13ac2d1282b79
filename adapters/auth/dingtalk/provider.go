// Package dingtalk lets a company's employees log in with DingTalk (钉钉), through an app that the company has built.
package dingtalk

import (
	"cmp"
	"context"
	"errors"
	"net/url"

	"github.com/wenji-forum/wenji/adapters/auth"
	"github.com/wenji-forum/wenji/adapters/auth/appapi"
	"github.com/wenji-forum/wenji/adapters/oauth"
	"github.com/wenji-forum/wenji/domain/identity"
)

const (
	loginOrigin  = "https://login.dingtalk.com"
	newAPIOrigin = "https://api.dingtalk.com"
	oldAPIOrigin = "https://oapi.dingtalk.com"
)

// Config identifies a company's app.
type Config struct {
	oauth.ClientCredentials
	// Label is the provider's name on the log-in page.
	Label string
	// URL replaces all of DingTalk's hosts, unless it is empty.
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
	return "dingtalk"
}

// Label implements [identity.Provider].
func (p *Provider) Label() string {
	return p.config.Label
}

// Server implements [identity.Provider]. It returns the app's id, so that another company's app, to which every member
// is unknown, is never asked about them.
func (p *Provider) Server() string {
	return p.config.ClientID
}

// AuthURL implements [identity.OAuthProvider]. The same page serves browsers, with a QR code, and DingTalk itself. It
// never returns an error.
func (p *Provider) AuthURL(_ context.Context, state identity.OAuthState) (string, error) {
	query := url.Values{
		"client_id":     {p.config.ClientID},
		"redirect_uri":  {state.RedirectURL},
		"response_type": {"code"},
		"scope":         {"openid"},
		"prompt":        {"consent"},
		"state":         {state.State},
	}
	return cmp.Or(p.config.URL, loginOrigin) + "/oauth2/auth?" + query.Encode(), nil
}

// Exchange implements [identity.OAuthProvider]. Any user of DingTalk can get a code, so the company's directory is
// asked about them.
func (p *Provider) Exchange(
	ctx context.Context, _ identity.OAuthState, code string,
) (identity.ExternalIdentity, error) {
	userToken, err := p.api.fetchUserToken(ctx, code)
	if err != nil {
		return identity.ExternalIdentity{}, appapi.ClassifyExchangeError(err)
	}
	unionID, err := p.api.getUnionID(ctx, userToken)
	if err != nil {
		return identity.ExternalIdentity{}, auth.ProviderDown(err)
	}
	return p.describe(ctx, unionID)
}

// LookUp implements [identity.Directory].
func (p *Provider) LookUp(ctx context.Context, subject string) (identity.ExternalIdentity, error) {
	unionID, err := auth.UserID(p, subject)
	if err != nil {
		return identity.ExternalIdentity{}, err
	}
	return p.describe(ctx, unionID)
}

// Check returns an error unless DingTalk accepts the secret, and lets the app read users and departments. It asks about
// a made-up user, so an objection to that user is a success.
func (p *Provider) Check(ctx context.Context) error {
	const madeUpID = "wenjidoctor"
	_, err := p.api.getContact(ctx, madeUpID)
	if err := ignoreInvalidUser(err); err != nil {
		return err
	}
	_, err = p.api.listDepartments(ctx, madeUpID)
	return ignoreInvalidUser(err)
}

func ignoreInvalidUser(err error) error {
	if appapi.HasCode(err, invalidUserCodes...) {
		return nil
	}
	return err
}

// describe returns the identity of an active employee.
func (p *Provider) describe(ctx context.Context, unionID string) (identity.ExternalIdentity, error) {
	contact, err := p.api.getContact(ctx, unionID)
	if appapi.HasCode(err, unknownUserCode) {
		return identity.ExternalIdentity{}, auth.NotInOrganization("the company has no such user")
	}
	if err != nil {
		return identity.ExternalIdentity{}, auth.ProviderDown(err)
	}
	if contact.Type != employeeContactType {
		return identity.ExternalIdentity{}, auth.NotInOrganization("the person is an external contact")
	}

	user, err := p.api.getUser(ctx, contact.UserID)
	if err != nil {
		return identity.ExternalIdentity{}, auth.ProviderDown(err)
	}
	if user.IsActivated == nil {
		return identity.ExternalIdentity{}, auth.ProviderDown(errors.New("the response has no user"))
	}
	if !*user.IsActivated || user.IsDisabled {
		return identity.ExternalIdentity{}, auth.NotInOrganization("the account is disabled or not activated")
	}

	departments, err := p.api.listDepartments(ctx, contact.UserID)
	if err != nil {
		return identity.ExternalIdentity{}, auth.ProviderDown(err)
	}
	employee := appapi.Employee{
		ID: unionID, Name: user.Name, Departments: departments, AreDepartmentsUnknown: departments == nil,
	}
	return employee.IdentityAt(p), nil
}
