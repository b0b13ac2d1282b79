package config

import (
	"errors"
	"fmt"
	"net"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"time"

	goldap "github.com/go-ldap/ldap/v3"

	"github.com/wenji-forum/wenji/adapters/auth/ldap"
)

var (
	ldapAttributePattern = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9-]*$`)
	errInvalidLDAPURL    = errors.New("want an address such as ldaps://ldap.example.com, with no path or credentials")
)

func (l *LoginProviders) ldapOptions() []option {
	return slices.Concat(l.ldapServerOptions(), l.ldapSearchOptions(), []option{
		ldapAttributeOption("ldap_id_attribute", &l.LDAP.Attributes.ID, "entryUUID", "permanent id"),
		ldapAttributeOption("ldap_username_attribute", &l.LDAP.Attributes.Username, "uid", "username"),
		ldapAttributeOption("ldap_display_name_attribute", &l.LDAP.Attributes.DisplayName, "displayName", "full name"),
		ldapAttributeOption("ldap_email_attribute", &l.LDAP.Attributes.Email, "mail", "e-mail address"),
		linkDomainsOption("ldap_link_domains", &l.LDAP.LinkDomains, emptyList),
		{
			key:          "ldap_name",
			defaultValue: "LDAP",
			help:         "name of the directory on the log-in page",
			set:          setString(&l.LDAP.Label),
		},
	})
}

// ldapServerOptions returns the options of the connection. ldap_start_tls must come after ldap_url, because it
// overrides the value that setLDAPURL infers.
func (l *LoginProviders) ldapServerOptions() []option {
	return []option{
		{
			key:      "ldap_url",
			help:     "ldaps://… or ldap://…, to sign in with LDAP or Active Directory (default none)",
			isSecret: true, // An invalid one may hold a password.
			set:      l.setLDAPURL,
		},
		{
			key:  "ldap_start_tls",
			help: "false sends passwords to an ldap:// server in clear text (default true, except on loopback)",
			set:  setParsed(&l.LDAP.StartTLS, parseBool),
		},
		{
			key:  "ldap_ca_file",
			help: "CA certificate, if a private authority signed the directory's certificate",
			set:  setParsed(&l.LDAP.Authorities, readExtraAuthorities),
		},
		{
			key:          "ldap_timeout",
			defaultValue: "10s",
			help:         "how long one log-in at the directory may take",
			set:          setDuration(&l.LDAP.Timeout, 100*time.Millisecond, 30*time.Second),
		},
		{
			key:  "ldap_bind_dn",
			help: "service account that searches the directory",
			set:  setString(&l.LDAP.BindDN),
		},
		{
			key:      "ldap_bind_password",
			help:     "password of the service account",
			isSecret: true,
			set:      setString(&l.LDAP.BindPassword),
		},
	}
}

func (l *LoginProviders) ldapSearchOptions() []option {
	return []option{
		{
			key:  "ldap_base_dn",
			help: "entry below which the people are",
			set:  setParsed(&l.LDAP.BaseDN, parseDN),
		},
		{
			key:          "ldap_user_filter",
			defaultValue: "(objectClass=person)",
			help:         "filter that matches everybody who may log in",
			set:          setParsed(&l.LDAP.UserFilter, parseUserFilter),
		},
		{
			key:  "ldap_group_base_dn",
			help: "entry below which to search for groups (default none, to read memberOf)",
			set:  setParsed(&l.LDAP.GroupBaseDN, parseDN),
		},
		{
			key:          "ldap_group_filter",
			defaultValue: "(|(member={dn})(uniqueMember={dn})(memberUid={username}))",
			help:         "filter that matches a person's groups below ldap_group_base_dn",
			set:          setParsed(&l.LDAP.GroupFilter, parseGroupFilter),
		},
	}
}

func ldapAttributeOption(key string, field *string, defaultValue, meaning string) option {
	return option{
		key:          key,
		defaultValue: defaultValue,
		help:         "attribute that holds a person's " + meaning,
		set:          setMatching(field, ldapAttributePattern, "the name of an attribute"),
	}
}

// setLDAPURL stores the directory's address, and turns StartTLS on if passwords would cross a network in clear text.
func (l *LoginProviders) setLDAPURL(value string) error {
	address, err := url.Parse(strings.TrimSuffix(value, "/"))
	if err != nil {
		return errInvalidLDAPURL // The parser's error would show any password.
	}
	hasOnlyHost := address.Hostname() != "" && address.User == nil && address.Path == "" && address.RawQuery == ""
	if !hasOnlyHost || !slices.Contains([]string{"ldap", "ldaps"}, address.Scheme) {
		return errInvalidLDAPURL
	}
	isLoopback := address.Hostname() == "localhost" || net.ParseIP(address.Hostname()).IsLoopback()
	l.LDAP.URL = address
	l.LDAP.StartTLS = address.Scheme == "ldap" && !isLoopback
	return nil
}

func (l *LoginProviders) validateLDAP() error {
	isSet := []bool{l.LDAP.URL != nil, l.LDAP.BindDN != "", l.LDAP.BindPassword != "", l.LDAP.BaseDN != nil}
	if !slices.Contains(isSet, true) {
		return nil
	}
	if slices.Contains(isSet, false) {
		return errors.New("ldap_url, ldap_bind_dn, ldap_bind_password and ldap_base_dn must be set together")
	}
	if l.LDAP.StartTLS && l.LDAP.URL.Scheme == "ldaps" {
		return errors.New("ldap_start_tls is for an ldap:// address; ldaps:// uses TLS from the start")
	}
	return nil
}

func parseDN(value string) (*goldap.DN, error) {
	dn, err := goldap.ParseDN(value)
	if err != nil {
		return nil, fmt.Errorf("want a DN such as ou=people,dc=example,dc=com: %w", err)
	}
	return dn, nil
}

func parseUserFilter(value string) (string, error) {
	if strings.Contains(value, "{username}") || strings.Contains(value, "%s") {
		return "", errors.New("leave the username out; ldap_username_attribute says where it is")
	}
	if _, err := goldap.CompileFilter(value); err != nil {
		return "", fmt.Errorf("want a filter such as (objectClass=person): %w", err)
	}
	return value, nil
}

func parseGroupFilter(value string) (string, error) {
	expanded := ldap.ExpandGroupFilter(value, "cn=name", "name")
	if expanded == value {
		return "", errors.New("without {dn} or {username}, it would give everybody the same groups")
	}
	if _, err := goldap.CompileFilter(expanded); err != nil {
		return "", fmt.Errorf("want a filter such as (member={dn}): %w", err)
	}
	return value, nil
}
