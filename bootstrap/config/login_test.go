package config_test

import (
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wenji-forum/wenji/adapters/auth"
	"github.com/wenji-forum/wenji/adapters/oauth"
	"github.com/wenji-forum/wenji/bootstrap/config"
)

func TestNamedIssuersComeFromTheFileAndTheEnvironment(t *testing.T) {
	given := sources{
		file: `
oidc_providers:
  okta:
    issuer: https://corp.okta.example
    client_id: a
    name: Example Co
    scopes: [groups]
    groups_claim: teams
    link_domains: [Corp.example]`,
		variables: []string{
			"WENJI_OIDC_PROVIDERS_OKTA_CLIENT_SECRET=b",
			"WENJI_OIDC_PROVIDERS_GOOGLE_ISSUER=https://accounts.google.com",
			"WENJI_OIDC_PROVIDERS_GOOGLE_CLIENT_ID=c",
			"WENJI_OIDC_PROVIDERS_GOOGLE_CLIENT_SECRET=d",
			"WENJI_OIDC_PROVIDERS_GOOGLE_SCOPE=misspelt",
			"WENJI_OIDC_PROVIDERS_UNUSED_ISSUER=",
		},
	}
	var warnings strings.Builder

	cfg, err := given.load(t, &warnings)

	require.NoError(t, err)
	assert.Equal(t, []*config.OIDCProvider{
		{
			Credentials: oauth.ClientCredentials{ClientID: "c", ClientSecret: "d"},
			Issuer: oauth.OIDCIssuer{
				Name: "google", URL: "https://accounts.google.com", Label: "google", IsPublic: true,
			},
		},
		{
			Credentials: oauth.ClientCredentials{ClientID: "a", ClientSecret: "b"},
			Issuer: oauth.OIDCIssuer{
				Name: "okta", URL: "https://corp.okta.example", Label: "Example Co",
				ExtraScopes: []string{"groups"}, GroupsClaim: "teams", LinkDomains: auth.LinkDomains{"corp.example"},
			},
		},
	}, cfg.Login.NamedOIDC)
	assert.Equal(t, "wenji: warning: WENJI_OIDC_PROVIDERS_GOOGLE_SCOPE is not a setting, and is ignored\n",
		warnings.String())
}

func TestGitHubAndTheFirstIssuerLinkInAnyDomainUnlessSomeAreListed(t *testing.T) {
	for value, want := range map[string]auth.LinkDomains{
		"":             {auth.AnyDomain},
		"corp.example": {"corp.example"},
		"none":         nil,
		"[]":           nil,
	} {
		login := sources{file: "github_link_domains: " + value + "\noidc_link_domains: " + value}.mustLoad(t).Login

		assert.Equal(t, want, login.GitHubOptions.LinkDomains, value)
		assert.Equal(t, want, login.OIDC.Issuer.LinkDomains, value)
	}
}

const ldapAccount = "ldap_bind_dn: cn=a\nldap_bind_password: b\nldap_base_dn: dc=c\n"

func TestPasswordsReachADirectoryInClearTextOnlyOnLoopbackOrIfTheOperatorSaysSo(t *testing.T) {
	for settings, wantStartTLS := range map[string]bool{
		"url: 'ldap://ldap.example'":                   true,
		"url: 'ldap://localhost.example'":              true,
		"url: 'ldap://ldap.example', start_tls: false": false,
		"url: 'ldap://127.0.0.1:389'":                  false,
		"url: 'ldaps://ldap.example'":                  false,
	} {
		cfg := sources{file: ldapAccount + "ldap: {" + settings + "}"}.mustLoad(t)

		assert.Equal(t, wantStartTLS, cfg.Login.LDAP.StartTLS, settings)
	}
}

func TestInvalidProvidersAreRejected(t *testing.T) {
	tests := map[string]struct {
		file string
		want string
	}{
		"a named issuer without a client": {
			file: "oidc: {providers: {okta: {issuer: 'https://a.example'}}}",
			want: "oidc_providers_okta_client_secret must all be set",
		},
		"a built-in name":          {file: "oidc_providers: {ldap: {name: a}}", want: "belongs to a built-in provider"},
		"a hyphen in a name":       {file: "oidc_providers: {my-sso: {name: a}}", want: "letters and digits"},
		"an unknown key":           {file: "oidc_providers: {okta: {isuer: a}}", want: "okta.isuer is not a setting"},
		"any domain":               {file: "oidc_providers: {okta: {link_domains: '*'}}", want: "* is not a domain"},
		"WeCom without its app":    {file: "wecom: {corp_id: ww1, secret: a}", want: "must be set together"},
		"half of DingTalk's keys":  {file: "dingtalk: {client_id: a}", want: "must be set together"},
		"half of Feishu's keys":    {file: "feishu: {app_secret: a}", want: "must be set together"},
		"a name as the agent's id": {file: "wecom_agent_id: wenji", want: "want a number"},
		"a URL with no scheme":     {file: "feishu_url: feishu.example", want: "want an address"},
		"LDAP without an account":  {file: "ldap_url: ldaps://ldap.example", want: "must be set together"},
		"a DN in the LDAP URL":     {file: "ldap_url: ldap://ldap.example/dc=a", want: "with no path"},
		"an invalid base DN":       {file: "ldap_base_dn: people", want: "want a DN"},
		"an invalid user filter":   {file: "ldap_user_filter: uid=*", want: "want a filter"},
		"a username in the filter": {file: "ldap_user_filter: (uid=%s)", want: "leave the username out"},
		"a group filter for all":   {file: "ldap_group_filter: (cn=*)", want: "the same groups"},
		"an invalid attribute":     {file: "ldap_id_attribute: a=b", want: "the name of an attribute"},
		"TLS twice": {
			file: ldapAccount + "ldap: {url: 'ldaps://ldap.example', start_tls: true}",
			want: "uses TLS from the start",
		},
		"an address as domain": {file: "oidc_link_domains: a@corp.example", want: "is not a domain"},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			_, err := sources{file: test.file}.load(t, io.Discard)
			assert.ErrorContains(t, err, test.want)
		})
	}
}
