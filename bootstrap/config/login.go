package config

import (
	"errors"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/wenji-forum/wenji/adapters/auth"
	"github.com/wenji-forum/wenji/adapters/auth/dingtalk"
	"github.com/wenji-forum/wenji/adapters/auth/feishu"
	"github.com/wenji-forum/wenji/adapters/auth/ldap"
	"github.com/wenji-forum/wenji/adapters/auth/wecom"
	"github.com/wenji-forum/wenji/adapters/oauth"
)

var (
	organizationPattern = regexp.MustCompile(`^[\w-]+$`)
	domainPattern       = regexp.MustCompile(`^[\pL\pN-]+(\.[\pL\pN-]+)+$`)
	proxySchemes        = []string{"http", "https", "socks5", "socks5h"}
	errInvalidProxy     = errors.New("want an address such as http://127.0.0.1:7890 or socks5://127.0.0.1:1080")
)

// LoginProviders configures the providers through which members can log in.
type LoginProviders struct {
	// GitHub is empty if members cannot log in with GitHub.
	GitHub        oauth.ClientCredentials
	GitHubOptions oauth.GitHubOptions

	// OIDC is the OpenID Connect provider that is named "oidc". It has no issuer if there is none.
	OIDC OIDCProvider
	// NamedOIDC are the further OpenID Connect providers, in the order of their names.
	NamedOIDC []*OIDCProvider

	// WeCom, DingTalk and Feishu have no secret if they are not used.
	WeCom    wecom.Config
	DingTalk dingtalk.Config
	Feishu   feishu.Config

	// LDAP has no URL if there is no directory.
	LDAP ldap.Config

	// HTTP says how to reach all providers but LDAP.
	HTTP oauth.HTTPOptions
}

func (l *LoginProviders) options() []option {
	return slices.Concat(
		l.gitHubOptions(),
		l.OIDC.firstIssuerOptions(),
		l.weComOptions(),
		l.dingTalkOptions(),
		l.feishuOptions(),
		l.ldapOptions(),
		l.httpOptions(),
	)
}

func (l *LoginProviders) gitHubOptions() []option {
	return []option{
		{
			key:  "github_client_id",
			help: "client ID of a GitHub OAuth app, to sign in with GitHub (default none)",
			set:  setString(&l.GitHub.ClientID),
		},
		{
			key:      "github_client_secret",
			help:     "client secret of the GitHub OAuth app",
			isSecret: true,
			set:      setString(&l.GitHub.ClientSecret),
		},
		{
			key:  "github_url",
			help: "address of a GitHub Enterprise Server (default github.com)",
			set:  setPrefixed(&l.GitHubOptions.URL, "https://", "http://"),
		},
		{
			key:    "github_organizations",
			isList: true,
			help:   "organisations whose members may join a private site (default none)",
			set:    setParsed(&l.GitHubOptions.Organizations, parseOrganizations),
		},
		linkDomainsOption("github_link_domains", &l.GitHubOptions.LinkDomains, auth.AnyDomain),
	}
}

func (l *LoginProviders) httpOptions() []option {
	return []option{
		{
			key:  "oauth_ca_file",
			help: "CA certificate, if a private authority signed a provider's certificate",
			set:  setParsed(&l.HTTP.Authorities, readExtraAuthorities),
		},
		{
			key:      "oauth_proxy",
			help:     "http://… or socks5://…, to reach providers through (default HTTPS_PROXY)",
			isSecret: true,
			set:      setParsed(&l.HTTP.Proxy, parseProxyURL),
		},
		{
			key:          "oauth_timeout",
			defaultValue: "5s",
			help:         "how long one request to a provider may take",
			set:          setDuration(&l.HTTP.Timeout, 100*time.Millisecond, 30*time.Second),
		},
	}
}

// linkDomainsOption returns the option that lists the domains in which a provider may link accounts by e-mail address.
// Only a provider that may link in any domain by default can be told to.
func linkDomainsOption(key string, field *auth.LinkDomains, defaultValue string) option {
	return option{
		key:          key,
		defaultValue: defaultValue,
		help:         "e-mail domains in which the provider's users are linked to members by address, or none",
		isList:       true,
		set: func(value string) error {
			if value == auth.AnyDomain && defaultValue == auth.AnyDomain {
				*field = auth.LinkDomains{auth.AnyDomain}
				return nil
			}
			return setParsed(field, parseLinkDomains)(value)
		},
	}
}

func parseLinkDomains(value string) (auth.LinkDomains, error) {
	if value == emptyList {
		return nil, nil
	}
	domains := splitList(strings.ToLower(value))
	for _, domain := range domains {
		if !domainPattern.MatchString(domain) {
			return nil, fmt.Errorf("%s is not a domain such as example.com", domain)
		}
	}
	return domains, nil
}

func (l *LoginProviders) validate() error {
	if !areAllOrNoneSet(l.GitHub.ClientID, l.GitHub.ClientSecret) {
		return errors.New("github_client_id and github_client_secret must be set together")
	}
	for _, provider := range l.NamedOIDC {
		if err := provider.validateNamed(); err != nil {
			return err
		}
	}
	return errors.Join(l.OIDC.validateFirst(), l.validateCompanyApps(), l.validateLDAP())
}

func parseOrganizations(value string) ([]string, error) {
	names := splitList(value)
	for _, name := range names {
		if !organizationPattern.MatchString(name) {
			return nil, fmt.Errorf("%s is not an organisation's name as it appears in its address", name)
		}
	}
	return names, nil
}

func parseProxyURL(value string) (*url.URL, error) {
	proxy, err := url.Parse(value)
	if err != nil {
		return nil, errInvalidProxy // The parser's error would show any password.
	}
	if proxy.Host == "" || !slices.Contains(proxySchemes, proxy.Scheme) {
		return nil, errInvalidProxy
	}
	return proxy, nil
}
