// Package feishu lets a company's employees log in with Feishu (飞书) or Lark, through an app that the company has built.
package feishu

import (
	"context"
	"errors"
	"net/url"

	"golang.org/x/oauth2"

	"github.com/wenji-forum/wenji/adapters/auth"
	"github.com/wenji-forum/wenji/adapters/auth/appapi"
	"github.com/wenji-forum/wenji/adapters/oauth"
	"github.com/wenji-forum/wenji/domain/identity"
)

// Config identifies a company's app.
type Config struct {
	oauth.ClientCredentials
	// IsLark is true if the company is on Lark, which is Feishu outside China.
	IsLark bool
	// Label is the provider's name on the log-in page. If it is empty, the product's name is used.
	Label string
	// URL replaces all of the product's hosts, unless it is empty.
	URL string
}

func (c Config) origin(subdomain string) string {
	switch {
	case c.URL != "":
		return c.URL
	case c.IsLark:
		return "https://" + subdomain + ".larksuite.com"
	default:
		return "https://" + subdomain + ".feishu.cn"
	}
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
	return "feishu"
}

// Label implements [identity.Provider].
func (p *Provider) Label() string {
	switch {
	case p.config.Label != "":
		return p.config.Label
	case p.config.IsLark:
		return "Lark"
	default:
		return "飞书 Feishu"
	}
}

// Server implements [identity.Provider]. It returns the app's id, so that another company's app, to which every member
// is unknown, is never asked about them.
func (p *Provider) Server() string {
	return p.config.ClientID
}

// AuthURL implements [identity.OAuthProvider]. The same page shows a QR code in a browser, and logs the person in at
// once inside the app. It never returns an error.
func (p *Provider) AuthURL(_ context.Context, state identity.OAuthState) (string, error) {
	query := url.Values{
		"client_id":             {p.config.ClientID},
		"redirect_uri":          {state.RedirectURL},
		"response_type":         {"code"},
		"state":                 {state.State},
		"code_challenge":        {oauth2.S256ChallengeFromVerifier(state.Verifier)},
		"code_challenge_method": {"S256"},
	}
	return p.config.origin("accounts") + "/open-apis/authen/v1/authorize?" + query.Encode(), nil
}

// Exchange implements [identity.OAuthProvider]. An app can be shared with other companies, which Feishu calls tenants,
// so the person's tenant must be the app's own.
func (p *Provider) Exchange(
	ctx context.Context, state identity.OAuthState, code string,
) (identity.ExternalIdentity, error) {
	userToken, err := p.api.fetchUserToken(ctx, state, code)
	if appapi.HasCode(err, inactiveUserCodes...) {
		return identity.ExternalIdentity{}, auth.NotInOrganization("the account is not active")
	}
	if err != nil {
		return identity.ExternalIdentity{}, appapi.ClassifyExchangeError(err)
	}
	visitor, err := p.api.getVisitor(ctx, userToken)
	if err != nil {
		return identity.ExternalIdentity{}, auth.ProviderDown(err)
	}
	tenantKey, err := p.api.getTenantKey(ctx)
	if err != nil {
		return identity.ExternalIdentity{}, auth.ProviderDown(err)
	}
	if visitor.TenantKey != tenantKey {
		return identity.ExternalIdentity{}, auth.NotInOrganization("the person belongs to another company")
	}
	return p.describe(ctx, visitor.UnionID)
}

// LookUp implements [identity.Directory].
func (p *Provider) LookUp(ctx context.Context, subject string) (identity.ExternalIdentity, error) {
	unionID, err := auth.UserID(p, subject)
	if err != nil {
		return identity.ExternalIdentity{}, err
	}
	return p.describe(ctx, unionID)
}

// Check returns an error unless Feishu accepts the secret, and lets the app read its company and some of the directory.
func (p *Provider) Check(ctx context.Context) error {
	if _, err := p.api.getTenantKey(ctx); err != nil {
		return err
	}
	scope, err := p.api.getContactScope(ctx)
	if err != nil {
		return err
	}
	if scope.isEmpty() {
		return errors.New("the app may read nobody in the company's directory")
	}
	return nil
}

// describe returns the identity of an active employee.
func (p *Provider) describe(ctx context.Context, unionID string) (identity.ExternalIdentity, error) {
	user, err := p.api.getUser(ctx, unionID)
	if appapi.HasCode(err, unknownUserCode) {
		return identity.ExternalIdentity{}, auth.NotInOrganization("the company has no such user")
	}
	if err != nil {
		return identity.ExternalIdentity{}, auth.ProviderDown(err)
	}
	if err := user.checkIsActive(); err != nil {
		return identity.ExternalIdentity{}, err
	}
	// Everybody is in a department. Feishu leaves out a field that the app may not read, and reports no error.
	if len(user.Departments) == 0 {
		return identity.ExternalIdentity{},
			auth.ProviderDown(errors.New("the app lacks the permission contact:user.department:readonly"))
	}
	departments, err := p.api.addParentDepartments(ctx, user.Departments)
	if err != nil {
		return identity.ExternalIdentity{}, auth.ProviderDown(err)
	}
	return appapi.Employee{ID: unionID, Name: user.Name, Departments: departments}.IdentityAt(p), nil
}
