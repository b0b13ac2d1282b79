package bootstrap

import (
	"context"

	"go.uber.org/zap"

	"github.com/wenji-forum/wenji/adapters/auth/dingtalk"
	"github.com/wenji-forum/wenji/adapters/auth/feishu"
	"github.com/wenji-forum/wenji/adapters/auth/ldap"
	"github.com/wenji-forum/wenji/adapters/auth/wecom"
	"github.com/wenji-forum/wenji/adapters/oauth"
	"github.com/wenji-forum/wenji/bootstrap/config"
	"github.com/wenji-forum/wenji/domain/identity"
)

// LoginProvider is a provider whose configuration can be checked.
type LoginProvider interface {
	identity.Provider
	// Check asks the provider as much as can be asked without a person who logs in, and returns the first failure.
	Check(ctx context.Context) error
}

// NewLoginProviders returns the configured providers, in the order of the log-in page. It makes no request.
func NewLoginProviders(cfg *config.Config, log *zap.Logger) []LoginProvider {
	login := cfg.Login
	var providers []LoginProvider
	if login.GitHub.ClientID != "" {
		providers = append(providers, oauth.NewGitHub(login.GitHub, login.GitHubOptions, login.HTTP))
	}
	if login.OIDC.Issuer.URL != "" {
		providers = append(providers, oauth.NewOIDC(login.OIDC.Credentials, login.OIDC.Issuer, login.HTTP, log))
	}
	for _, named := range login.NamedOIDC {
		providers = append(providers, oauth.NewOIDC(named.Credentials, named.Issuer, login.HTTP, log))
	}
	if login.WeCom.Secret != "" {
		providers = append(providers, wecom.New(login.WeCom, login.HTTP))
	}
	if login.DingTalk.ClientSecret != "" {
		providers = append(providers, dingtalk.New(login.DingTalk, login.HTTP))
	}
	if login.Feishu.ClientSecret != "" {
		providers = append(providers, feishu.New(login.Feishu, login.HTTP))
	}
	if login.LDAP.URL != nil {
		providers = append(providers, ldap.New(login.LDAP))
	}
	return providers
}

func provideLoginProviders(cfg *config.Config, log *zap.Logger) identity.Providers {
	var providers identity.Providers
	for _, provider := range NewLoginProviders(cfg, log) {
		providers = append(providers, provider)
	}
	return providers
}
