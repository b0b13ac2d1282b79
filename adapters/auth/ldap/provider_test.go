package ldap_test

import (
	"crypto/x509"
	"net/url"
	"testing"
	"time"

	goldap "github.com/go-ldap/ldap/v3"
	"github.com/stretchr/testify/require"

	"github.com/wenji-forum/wenji/adapters/auth"
	"github.com/wenji-forum/wenji/adapters/auth/ldap"
	"github.com/wenji-forum/wenji/domain/identity"
	. "github.com/wenji-forum/wenji/test/apptest"
	"github.com/wenji-forum/wenji/test/testenv"
)

const password = "正确的 password"

var ann = testenv.LDAPPerson{Username: "ann", Password: password, DisplayName: "安 Lee", Email: "ann@corp.example"}

func configFor(address string) ldap.Config {
	return ldap.Config{
		URL:          Must(url.Parse(address)),
		Timeout:      time.Minute,
		BindDN:       testenv.LDAPServiceDN,
		BindPassword: testenv.LDAPServicePassword,
		BaseDN:       Must(goldap.ParseDN(testenv.LDAPPeopleDN)),
		UserFilter:   "(objectClass=person)",
		Attributes:   ldap.Attributes{ID: "entryUUID", Username: "uid", DisplayName: "displayName", Email: "mail"},
	}
}

// startWithAnn starts a directory, and returns it with a provider for it and with Ann's subject.
func startWithAnn(t *testing.T) (*testenv.LDAPProcess, *ldap.Provider, string) {
	server := testenv.StartLDAP(t)
	server.AddPerson(ann)
	provider := ldap.New(configFor(server.URL))
	external, err := provider.Authenticate(t.Context(), "ann", password)
	require.NoError(t, err)
	return server, provider, external.Subject
}

func TestAuthenticateAndLookUpDescribeAPerson(t *testing.T) {
	server, provider, subject := startWithAnn(t)
	sales := server.AddGroup("Sales", "ann")
	require.Regexp(t, `^dc=corp,dc=example [0-9a-f-]{36}$`, subject)
	want := identity.ExternalIdentity{
		Subject: subject, Name: "ann", DisplayName: "安 Lee", Email: ann.Email,
		Groups: []string{sales}, InOrganization: true,
	}

	require.Equal(t, want, Must(provider.Authenticate(t.Context(), "ANN", password)))
	require.Equal(t, want, Must(provider.LookUp(t.Context(), subject)))

	config := configFor(server.URL)
	config.LinkDomains = auth.LinkDomains{"corp.example"}
	require.True(t, Must(ldap.New(config).LookUp(t.Context(), subject)).CanLinkByEmail)
}

func TestASubjectBelongsToAnEntryAndNotToItsUsername(t *testing.T) {
	server, provider, subject := startWithAnn(t)

	server.SetAttribute("ann", "uid", "ann.lee")
	require.Equal(t, "ann.lee", Must(provider.LookUp(t.Context(), subject)).Name)

	server.RemovePerson("ann")
	server.AddPerson(ann)
	require.NotEqual(t, subject, Must(provider.Authenticate(t.Context(), "ann", password)).Subject)
	_, err := provider.LookUp(t.Context(), subject)
	require.ErrorIs(t, err, identity.ErrNotInOrganization)
}

func TestAuthenticateRefusesWrongCredentials(t *testing.T) {
	server, provider, _ := startWithAnn(t)
	for _, name := range []string{"twin1", "twin2", "twin3"} {
		server.AddPerson(testenv.LDAPPerson{Username: name, Password: password})
		server.SetAttribute(name, "uid", "twin")
	}
	tests := map[string]struct{ username, password string }{
		"a wrong password":    {"ann", "wrong"},
		"an empty password":   {"ann", ""},
		"a NUL as password":   {"ann", "\x00"},
		"an unknown username": {"bob", password},
		"an empty username":   {"", password},
		"a wildcard":          {"an*", password},
		"a piece of a filter": {"ann)(uid=ann", password},
		"invalid UTF-8":       {"ann\xff", password},
		"a username of three": {"twin", password},
		"the service account": {"service", testenv.LDAPServicePassword},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			_, err := provider.Authenticate(t.Context(), test.username, test.password)
			require.ErrorIs(t, err, identity.ErrInvalidCredentials)
		})
	}
}

func TestOnlyAnAccountThatAdminsHaveEndedIsOutOfTheOrganization(t *testing.T) {
	server, provider, subject := startWithAnn(t)
	left, refused := identity.ErrNotInOrganization, identity.ErrInvalidCredentials
	tests := map[string]struct {
		attribute, value      string
		wantLogIn, wantLookUp error
	}{
		"enabled in Active Directory":  {"userAccountControl", "512", nil, nil},
		"disabled in Active Directory": {"userAccountControl", "514", left, left},
		"expired in 2019":              {"accountExpires", "132000000000000000", left, left},
		"never expires":                {"accountExpires", "9223372036854775807", nil, nil},
		"locked by an admin":           {"pwdAccountLockedTime", "000001010000Z", refused, left},
		"locked after wrong passwords": {"pwdAccountLockedTime", "20240101000000Z", refused, nil},
		"locked in 389":                {"nsAccountLock", "TRUE", left, left},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			server.SetAttribute("ann", test.attribute, test.value)
			defer server.SetAttribute("ann", test.attribute)

			_, err := provider.Authenticate(t.Context(), "ann", password)
			require.ErrorIs(t, err, test.wantLogIn)
			_, err = provider.LookUp(t.Context(), subject)
			require.ErrorIs(t, err, test.wantLookUp)
			_, err = provider.Authenticate(t.Context(), "ann", "wrong")
			require.ErrorIs(t, err, refused, "a wrong password should reveal nothing")
		})
	}
}

func TestTheAttributesOfActiveDirectory(t *testing.T) {
	server, _, _ := startWithAnn(t)
	server.SetAttribute("ann", "objectGUID", "\x00\xff()*\\0123456789")
	server.SetAttribute("ann", "sAMAccountName", "E10423")
	config := configFor(server.URL)
	config.Attributes.ID = "objectGUID"
	config.Attributes.Username = "sAMAccountName"
	provider := ldap.New(config)

	external := Must(provider.Authenticate(t.Context(), "e10423", password))

	require.Equal(t, "dc=corp,dc=example 00ff28292a5c30313233343536373839", external.Subject)
	require.Equal(t, external, Must(provider.LookUp(t.Context(), external.Subject)))
}

func TestGroupsCanBeSearchedFor(t *testing.T) {
	server := testenv.StartLDAP(t)
	server.AddPerson(ann)
	server.AddPerson(testenv.LDAPPerson{Username: "bob (销售), jr", Password: password})
	sales := server.AddGroup("sales", "ann", "bob (销售), jr")
	server.AddGroup("hr", "ann")
	config := configFor(server.URL)
	config.GroupBaseDN = Must(goldap.ParseDN(testenv.LDAPGroupsDN))
	config.GroupFilter = "(|(member={dn})(cn={username}))"
	require.NoError(t, ldap.New(config).Check(t.Context()))

	external := Must(ldap.New(config).Authenticate(t.Context(), "bob (销售), jr", password))

	require.Equal(t, []string{sales}, external.Groups)
}

func TestTLSNeedsATrustedCertificate(t *testing.T) {
	server, _, _ := startWithAnn(t)
	authorities := x509.NewCertPool()
	require.True(t, authorities.AppendCertsFromPEM(testenv.Read(t, server.CAFile)))
	startTLS := configFor(server.URL)
	startTLS.StartTLS = true

	for name, config := range map[string]ldap.Config{"ldaps": configFor(server.TLSURL), "StartTLS": startTLS} {
		t.Run(name, func(t *testing.T) {
			_, err := ldap.New(config).Authenticate(t.Context(), "ann", password)
			require.ErrorIs(t, err, identity.ErrProviderDown)
			require.ErrorContains(t, err, "certificate")

			config.Authorities = authorities
			_, err = ldap.New(config).Authenticate(t.Context(), "ann", password)
			require.NoError(t, err)
		})
	}
}

func TestAFailureOrAWrongSettingNeverLooksLikeALeaver(t *testing.T) {
	server, provider, subject := startWithAnn(t)
	require.NoError(t, provider.Check(t.Context()))
	missing := Must(goldap.ParseDN("ou=missing,dc=corp,dc=example"))
	tests := map[string]func(*ldap.Config){
		"a wrong service password": func(c *ldap.Config) { c.BindPassword = "wrong" },
		"a missing base":           func(c *ldap.Config) { c.BaseDN = missing },
		"a filter for nobody":      func(c *ldap.Config) { c.UserFilter = "(objectClass=user)" },
		"a wrong id attribute":     func(c *ldap.Config) { c.Attributes.ID = "nsUniqueId" },
		"a missing base of groups": func(c *ldap.Config) { c.GroupBaseDN, c.GroupFilter = missing, "(member={dn})" },
		"an account that may not read people": func(c *ldap.Config) {
			c.BindDN, c.BindPassword = server.PersonDN("ann"), password
		},
		"a server that never answers": func(c *ldap.Config) {
			c.URL.Host = testenv.Listen(t).Addr().String()
			c.Timeout = 50 * time.Millisecond
		},
	}
	for name, change := range tests {
		t.Run(name, func(t *testing.T) {
			config := configFor(server.URL)
			change(&config)

			_, err := ldap.New(config).LookUp(t.Context(), subject)

			require.ErrorIs(t, err, identity.ErrProviderDown)
			require.Error(t, ldap.New(config).Check(t.Context()))
		})
	}

	_, err := provider.LookUp(t.Context(), "dc=other,dc=example 7")
	require.ErrorIs(t, err, identity.ErrProviderDown, "the subject is of another directory")

	server.Kill()
	_, err = provider.Authenticate(t.Context(), "ann", password)
	require.ErrorIs(t, err, identity.ErrProviderDown)
}

func TestTheServerIsTheRootOfTheBaseDN(t *testing.T) {
	for base, want := range map[string]string{
		"OU=Staff, DC=Corp, DC=Example": "dc=corp,dc=example",
		"dc=corp,dc=example":            "dc=corp,dc=example",
		"ou=people,o=Example Co":        "o=example%20co",
	} {
		require.Equal(t, want, ldap.New(ldap.Config{BaseDN: Must(goldap.ParseDN(base))}).Server())
	}
}
