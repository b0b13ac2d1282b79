package bootstrap

import (
	"github.com/wenji-forum/wenji/adapters/oauth"
	"github.com/wenji-forum/wenji/bootstrap/config"
	"github.com/wenji-forum/wenji/domain/identity"
)

func provideLoginProviders(cfg *config.Config) identity.Providers {
	login := cfg.Login
	var providers identity.Providers
	if login.GitHub.ClientID != "" {
		github := oauth.NewGitHub(login.GitHub, login.GitHubURL, login.HTTP, login.GitHubOrganizations...)
		providers = append(providers, github)
	}
	if login.Issuer.URL != "" {
		providers = append(providers, oauth.NewOIDC(login.OIDC, login.Issuer, login.HTTP))
	}
	return providers
}
