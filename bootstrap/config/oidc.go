package config

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/wenji-forum/wenji/adapters/auth"
	"github.com/wenji-forum/wenji/adapters/oauth"
)

const (
	// firstIssuerName is the name of the provider that the keys oidc_issuer, oidc_client_id and so on configure.
	firstIssuerName = "oidc"
	// namedIssuersKey starts the keys of further providers, such as oidc_providers_okta_issuer. The operator chooses
	// their names, so they have no flags.
	namedIssuersKey = "oidc_providers"
)

var (
	issuerNamePattern = regexp.MustCompile(`^[a-z][a-z0-9]{0,29}$`)
	// reservedProviderNames are the names of the built-in providers.
	reservedProviderNames = []string{firstIssuerName, "github", "wecom", "dingtalk", "feishu", "ldap"}
)

// OIDCProvider configures one OpenID Connect provider.
type OIDCProvider struct {
	Credentials oauth.ClientCredentials
	Issuer      oauth.OIDCIssuer
}

func (p *OIDCProvider) firstIssuerOptions() []option {
	const prefix = firstIssuerName + "_"
	p.Issuer.Name = firstIssuerName
	linkDomains := linkDomainsOption(prefix+"link_domains", &p.Issuer.LinkDomains, auth.AnyDomain)
	return append(p.options(prefix, "SSO"), linkDomains)
}

func (p *OIDCProvider) namedIssuerOptions() []option {
	prefix := p.namedIssuerPrefix()
	linkDomains := linkDomainsOption(prefix+"link_domains", &p.Issuer.LinkDomains, emptyList)
	return append(p.options(prefix, p.Issuer.Name), linkDomains)
}

func (p *OIDCProvider) namedIssuerPrefix() string {
	return namedIssuersKey + "_" + p.Issuer.Name + "_"
}

// options returns the options that all providers have. The key public must come after issuer, because it overrides the
// value that setIssuer infers.
func (p *OIDCProvider) options(prefix, defaultLabel string) []option {
	return []option{
		{
			key:  prefix + "issuer",
			help: "address of an OpenID Connect provider (default none)",
			set:  p.setIssuer,
		},
		{
			key:  prefix + "client_id",
			help: "this site's client ID at the OpenID Connect provider",
			set:  setString(&p.Credentials.ClientID),
		},
		{
			key:      prefix + "client_secret",
			help:     "this site's client secret at the OpenID Connect provider",
			isSecret: true,
			set:      setString(&p.Credentials.ClientSecret),
		},
		{
			key:          prefix + "name",
			defaultValue: defaultLabel,
			help:         "name of the OpenID Connect provider on the log-in page",
			set:          setString(&p.Issuer.Label),
		},
		{
			key:  prefix + "public",
			help: "whether anybody can get an account at that provider (default true for well-known ones)",
			set:  setParsed(&p.Issuer.IsPublic, parseBool),
		},
		{
			key:    prefix + "scopes",
			help:   "scopes to ask for besides openid, profile and email (default none)",
			isList: true,
			set:    setList(&p.Issuer.ExtraScopes),
		},
		{
			key:  prefix + "groups_claim",
			help: "claim that lists a user's groups (default groups)",
			set:  setString(&p.Issuer.GroupsClaim),
		},
	}
}

// setIssuer stores the issuer's address, and infers from it whether anybody can get an account there.
func (p *OIDCProvider) setIssuer(address string) error {
	setURL := setPrefixed(&p.Issuer.URL, "https://", "http://")
	if err := setURL(address); err != nil {
		return err
	}
	p.Issuer.IsPublic = oauth.IsIssuerOpenToAnyone(address)
	return nil
}

func (p *OIDCProvider) validateFirst() error {
	if !areAllOrNoneSet(p.Issuer.URL, p.Credentials.ClientID, p.Credentials.ClientSecret) {
		return errors.New("oidc_issuer, oidc_client_id and oidc_client_secret must be set together")
	}
	return nil
}

func (p *OIDCProvider) validateNamed() error {
	if slices.Contains([]string{p.Issuer.URL, p.Credentials.ClientID, p.Credentials.ClientSecret}, "") {
		return fmt.Errorf("%[1]sissuer, %[1]sclient_id and %[1]sclient_secret must all be set", p.namedIssuerPrefix())
	}
	return nil
}

// parseNamedIssuerKey returns the provider's name in a key such as oidc_providers_okta_issuer, and the key's option.
// That option only describes the key: what it sets is discarded.
func parseNamedIssuerKey(key string) (name string, opt option, isFound bool) {
	nameAndField, hasPrefix := strings.CutPrefix(key, namedIssuersKey+"_")
	if !hasPrefix {
		return "", option{}, false
	}
	for _, field := range new(OIDCProvider).namedIssuerOptions() {
		suffix := strings.TrimPrefix(field.key, namedIssuersKey+"_")
		if name, hasSuffix := strings.CutSuffix(nameAndField, suffix); hasSuffix {
			field.key = key
			return name, field, true
		}
	}
	return "", option{}, false
}

// addNamedIssuers adds a provider for each name in the keys that the operator has given, and returns their options.
func (l *LoginProviders) addNamedIssuers(givenKeys []string) ([]option, error) {
	var names []string
	for _, key := range givenKeys {
		if name, _, isFound := parseNamedIssuerKey(key); isFound {
			names = append(names, name)
		}
	}
	slices.Sort(names)

	var options []option
	for _, name := range slices.Compact(names) {
		if !issuerNamePattern.MatchString(name) {
			return nil, fmt.Errorf("%s: the name %q must be up to 30 letters and digits, and start with a letter",
				namedIssuersKey, name)
		}
		if slices.Contains(reservedProviderNames, name) {
			return nil, fmt.Errorf("%s: the name %q belongs to a built-in provider", namedIssuersKey, name)
		}
		provider := &OIDCProvider{Issuer: oauth.OIDCIssuer{Name: name}}
		l.NamedOIDC = append(l.NamedOIDC, provider)
		options = append(options, provider.namedIssuerOptions()...)
	}
	return options, nil
}
