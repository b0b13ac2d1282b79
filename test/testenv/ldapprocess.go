package testenv

import (
	_ "embed"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/go-ldap/ldap/v3"
	"github.com/stretchr/testify/require"
)

// The entries that every [LDAPProcess] starts with.
const (
	LDAPPeopleDN = "ou=people," + ldapSuffix
	LDAPGroupsDN = "ou=groups," + ldapSuffix
	// LDAPServiceDN is the only account that may read the directory.
	LDAPServiceDN       = "cn=service," + ldapSuffix
	LDAPServicePassword = "service password"
)

const (
	ldapSuffix  = "dc=corp,dc=example"
	debianSlapd = "/usr/sbin/slapd"
)

//go:embed slapd.conf
var slapdConfig string

// LDAPPerson is an account in a directory. DisplayName and Email may be empty.
type LDAPPerson struct {
	Username    string
	Password    string
	DisplayName string
	Email       string
}

// LDAPProcess is an OpenLDAP that belongs to one test. Its methods name a person by the username that they were added
// with.
type LDAPProcess struct {
	// URL starts with ldap://, and offers StartTLS. TLSURL starts with ldaps://.
	URL    string
	TLSURL string
	// CAFile has the authority that signed the server's certificate.
	CAFile string

	t       testing.TB
	running *exec.Cmd
	admin   *ldap.Conn
}

// StartLDAP starts a private OpenLDAP that has no people or groups. It is killed when the test ends.
func StartLDAP(t testing.TB) *LDAPProcess {
	program := findSlapd(t)
	certificates, _ := Certificate(t)
	process := &LDAPProcess{
		URL:    "ldap://127.0.0.1:" + FreePort(t),
		TLSURL: "ldaps://127.0.0.1:" + FreePort(t),
		CAFile: filepath.Join(certificates, certificateFile),
		t:      t,
	}
	paths := map[string]string{
		"CERTIFICATE": process.CAFile,
		"KEY":         filepath.Join(certificates, privateKeyFile),
		"DATA":        t.TempDir(),
	}
	config := os.Expand(slapdConfig, func(name string) string { return paths[name] })
	configFile := filepath.Join(Folder(t, map[string]string{"slapd.conf": config}), "slapd.conf")

	// With -d, the server stays in the foreground. The level "none" prints only its most important messages.
	//nolint:noctx // It must outlast the site.
	process.running = exec.Command(program, "-d", "none", "-f", configFile, "-h", process.URL+" "+process.TLSURL)
	process.running.Stderr = t.Output()
	require.NoError(t, process.running.Start())
	t.Cleanup(process.Kill)

	process.connectAsAdmin()
	process.addFirstEntries()
	return process
}

func findSlapd(t testing.TB) string {
	const variable = "WENJI_TEST_SLAPD"
	_, err := os.Stat(debianSlapd)
	isInstalled := err == nil
	if isInstalled && os.Getenv(variable) == "" {
		return debianSlapd
	}
	return requireService(t, variable)
}

func (l *LDAPProcess) connectAsAdmin() {
	connect := func() bool {
		var err error
		l.admin, err = ldap.DialURL(l.URL)
		return err == nil
	}
	require.Eventually(l.t, connect, time.Minute, 20*time.Millisecond, "slapd should listen")
	l.t.Cleanup(func() { _ = l.admin.Close() }) // the server may be dead already
	require.NoError(l.t, l.admin.Bind("cn=admin,"+ldapSuffix, "admin"))
}

func (l *LDAPProcess) addFirstEntries() {
	l.add(ldapSuffix, ldapAttributes{"objectClass": {"domain"}})
	l.add(LDAPPeopleDN, ldapAttributes{"objectClass": {"organizationalUnit"}})
	l.add(LDAPGroupsDN, ldapAttributes{"objectClass": {"organizationalUnit"}})
	l.add("cn=policy,"+ldapSuffix, ldapAttributes{
		"objectClass": {"device", "pwdPolicy"}, "pwdAttribute": {"userPassword"}, "pwdLockout": {"TRUE"},
	})
	l.add(LDAPServiceDN, ldapAttributes{
		"objectClass": {"inetOrgPerson"}, "sn": {"service"}, "uid": {"service"}, "userPassword": {LDAPServicePassword},
	})
}

type ldapAttributes map[string][]string

// add adds an entry, without the attributes whose value is empty.
func (l *LDAPProcess) add(dn string, attributes ldapAttributes) {
	request := ldap.NewAddRequest(dn, nil)
	for name, values := range attributes {
		if values[0] != "" {
			request.Attribute(name, values)
		}
	}
	require.NoError(l.t, l.admin.Add(request))
}

// Env returns the variables that make the server a site's provider "ldap".
func (l *LDAPProcess) Env() []string {
	return []string{
		"WENJI_LDAP_URL=" + l.URL,
		"WENJI_LDAP_BIND_DN=" + LDAPServiceDN,
		"WENJI_LDAP_BIND_PASSWORD=" + LDAPServicePassword,
		"WENJI_LDAP_BASE_DN=" + LDAPPeopleDN,
	}
}

// PersonDN returns the DN of a person's entry.
func (*LDAPProcess) PersonDN(username string) string {
	return "cn=" + ldap.EscapeDN(username) + "," + LDAPPeopleDN
}

// AddPerson adds an account.
func (l *LDAPProcess) AddPerson(person LDAPPerson) {
	l.add(l.PersonDN(person.Username), ldapAttributes{
		"objectClass":  {"inetOrgPerson", "extensibleObject"},
		"sn":           {person.Username},
		"uid":          {person.Username},
		"userPassword": {person.Password},
		"displayName":  {person.DisplayName},
		"mail":         {person.Email},
	})
}

// SetAttribute replaces the values of a person's attribute. With no values, it removes the attribute.
func (l *LDAPProcess) SetAttribute(username, attribute string, values ...string) {
	request := ldap.NewModifyRequest(l.PersonDN(username), nil)
	request.Replace(attribute, values)
	require.NoError(l.t, l.admin.Modify(request))
}

// Disable locks a person's account permanently, as an admin does when somebody leaves.
func (l *LDAPProcess) Disable(username string) {
	l.SetAttribute(username, "pwdAccountLockedTime", "000001010000Z")
}

// RemovePerson deletes an account.
func (l *LDAPProcess) RemovePerson(username string) {
	require.NoError(l.t, l.admin.Del(ldap.NewDelRequest(l.PersonDN(username), nil)))
}

// AddGroup adds a group of at least one person, and returns its DN.
func (l *LDAPProcess) AddGroup(name string, usernames ...string) string {
	var members []string
	for _, username := range usernames {
		members = append(members, l.PersonDN(username))
	}
	dn := "cn=" + ldap.EscapeDN(name) + "," + LDAPGroupsDN
	l.add(dn, ldapAttributes{"objectClass": {"groupOfNames"}, "member": members})
	return dn
}

// RemoveGroup deletes the group that has a DN.
func (l *LDAPProcess) RemoveGroup(dn string) {
	require.NoError(l.t, l.admin.Del(ldap.NewDelRequest(dn, nil)))
}

// Kill ends the server as a crash would.
func (l *LDAPProcess) Kill() {
	_ = l.running.Process.Kill() // it may be dead already
	_ = l.running.Wait()         // the error only says that it was killed
}
