package config_test

import (
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/spf13/pflag"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wenji-forum/wenji/application/platform/events"
	"github.com/wenji-forum/wenji/bootstrap/config"
	"github.com/wenji-forum/wenji/web/urls"
)

// sources are the three places where an operator sets the configuration: flags, environment variables, and the text of
// wenji.yaml.
type sources struct {
	flags     []string
	variables []string
	file      string
}

func (s sources) load(t *testing.T, warnings io.Writer) (*config.Config, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "wenji.yaml")
	require.NoError(t, os.WriteFile(path, []byte(s.file), 0o600))

	flags := pflag.NewFlagSet("wenji", pflag.ContinueOnError)
	config.DeclareFlags(flags)
	require.NoError(t, flags.Parse(append([]string{"--config", path}, s.flags...)))
	return config.Load(flags, s.variables, warnings)
}

func (s sources) mustLoad(t *testing.T) *config.Config {
	t.Helper()
	cfg, err := s.load(t, io.Discard)
	require.NoError(t, err)
	return cfg
}

func TestTheDefaultsNeedNoServices(t *testing.T) {
	cfg := sources{}.mustLoad(t)

	assert.Equal(t, "./wenji-data", cfg.DescribeDataLocation())
	assert.Equal(t, "embedded", cfg.SearchEngineID())
	assert.Equal(t, events.LeaseDuration(20*time.Second), cfg.EventLease)
	assert.False(t, cfg.Site.SendsMail)
	assert.Equal(t, []string{"database_url", "redis_url", "s3_url", "search_url"}, cfg.MissingClusterOptions())
}

func TestTheFirstSourceWithAValueWins(t *testing.T) {
	flags := []string{"--site-name", "flag"}
	variables := []string{"WENJI_SITE_NAME=variable"}
	const file = "site_name: file"
	tests := map[string]struct {
		given sources
		want  string
	}{
		"a flag beats a variable":    {given: sources{flags: flags, variables: variables, file: file}, want: "flag"},
		"a variable beats the file":  {given: sources{variables: variables, file: file}, want: "variable"},
		"the file beats the default": {given: sources{file: file}, want: "file"},
		"a blank value is skipped": {
			given: sources{variables: []string{"WENJI_SITE_NAME= "}, file: file},
			want:  "file",
		},
		"a key may have hyphens and capitals": {given: sources{file: "Site-Name: file"}, want: "file"},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, test.want, test.given.mustLoad(t).Site.Name)
		})
	}
}

func TestOnlyUnknownVariablesOfWenjiAreReported(t *testing.T) {
	// WENJI_LISEN is misspelt. Variables that start with WENJI_TEST_ belong to the tests, and are never reported.
	given := sources{variables: []string{"WENJI_LISEN=x", "WENJI_TEST_REDIS=x", "WENJI_LANGUAGE=en", "HOME=/"}}
	var warnings strings.Builder

	_, err := given.load(t, &warnings)

	require.NoError(t, err)
	assert.Equal(t, "wenji: warning: WENJI_LISEN is not a setting, and is ignored\n", warnings.String())
}

func TestInvalidFilesAreRejected(t *testing.T) {
	tests := map[string]struct {
		file string
		want string
	}{
		"an unknown key":              {file: "language: en\nlisen: x", want: "line 2: lisen is not a setting"},
		"an unknown key in a section": {file: "tls: {cert: x}", want: "tls.cert is not a setting"},
		"a key in two forms":          {file: "tls_key_file: a\ntls: {key_file: b}", want: "is set twice"},
		"a list for a single value":   {file: "site_name: [a]", want: "takes one plain value"},
		"a port out of range":         {file: "listen: ':70000'", want: "want an address and a port"},
		"a base URL with a query":     {file: "base_url: https://example.com/?a", want: "want an address such as"},
		"a sub-path with a space":     {file: "base_url: https://example.com/a b", want: "a sub-path may hold"},
		"too short a lease":           {file: "event_lease: 1s", want: "want a time from 2s to 10m"},
		"too long a pause":            {file: "throttle_pause: 2h", want: "want a time from 100ms to 1h"},
		"too many hot days":           {file: "hot_days: 91", want: "from 1 to 90"},
		"a log level above error":     {file: "log_level: fatal", want: "want debug, info, warn or error"},
		"a CA file without its URL":   {file: "redis_ca_file: ca.pem", want: "it needs redis_url"},
		"mail without a sender":       {file: "smtp_url: smtp://mail.example.com", want: "mail_from must say"},
		"XOAUTH2 without a server":    {file: "smtp_oauth: {scope: a}", want: "need smtp_url"},
		"half of Stripe's keys":       {file: "stripe_secret_key: sk_1", want: "must be set together"},
		"half of GitHub's keys":       {file: "github_client_id: a", want: "must be set together"},
		"an issuer without a client":  {file: "oidc_issuer: https://example.com", want: "must be set together"},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			_, err := sources{file: test.file}.load(t, io.Discard)
			assert.ErrorContains(t, err, test.want)
		})
	}
}

func TestAnInvalidSecretIsNotShown(t *testing.T) {
	for _, variable := range []string{"WENJI_DATABASE_URL", "WENJI_OAUTH_PROXY", "WENJI_STRIPE_SECRET_KEY"} {
		t.Run(variable, func(t *testing.T) {
			// The lone % makes the URL invalid.
			given := sources{variables: []string{variable + "=postgres://ann:my-password%@example.com/db"}}

			_, err := given.load(t, io.Discard)

			require.ErrorContains(t, err, variable+" is not valid")
			assert.NotContains(t, err.Error(), "my-password")
		})
	}
}

func TestTheBaseURLIsGivenOrComesFromTheListenAddress(t *testing.T) {
	tests := map[string]struct {
		file string
		want urls.BaseURL
	}{
		"from the listen address": {file: "", want: urls.BaseURL{Origin: "http://127.0.0.1:8080"}},
		"on all interfaces":       {file: "listen: 0.0.0.0:80", want: urls.BaseURL{Origin: "http://localhost:80"}},
		"with a certificate":      {file: "tls_cert_file: a.pem", want: urls.BaseURL{Origin: "https://127.0.0.1:8080"}},
		"given with a sub-path": {
			file: "base_url: https://Example.com/qa/",
			want: urls.BaseURL{Origin: "https://example.com", Prefix: "/qa"},
		},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, test.want, sources{file: test.file}.mustLoad(t).BaseURL())
		})
	}
}

func TestTrustedProxiesAreParsedAsNetworks(t *testing.T) {
	tests := map[string]struct {
		value string
		want  []string
	}{
		"the default":     {value: "", want: []string{"127.0.0.0/8", "::1/128"}},
		"none":            {value: "none", want: nil},
		"an empty list":   {value: "[]", want: nil},
		"a list":          {value: "[10.0.0.1, 10.1.0.0/16]", want: []string{"10.0.0.1/32", "10.1.0.0/16"}},
		"a Chinese comma": {value: "10.0.0.1，10.0.0.2", want: []string{"10.0.0.1/32", "10.0.0.2/32"}},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			cfg := sources{file: "trusted_proxies: " + test.value}.mustLoad(t)

			var networks []string
			for _, network := range cfg.TrustedProxies {
				networks = append(networks, network.String())
			}
			assert.Equal(t, test.want, networks)
		})
	}
}

func TestTheClusterIDListsTheSharedServicesWithoutSecrets(t *testing.T) {
	services := []string{
		"WENJI_REDIS_URL=redis://:my-password@redis.example.com:6379/1",
		"WENJI_SEARCH_URL=https://search.example.com/",
		"WENJI_S3_URL=https://key:my-password@s3.example.com/bucket?region=a",
	}
	assert.Empty(t, sources{variables: services}.mustLoad(t).SharedServicesFingerprint(), "a node on SQLite runs alone")

	cfg := sources{variables: services, file: "database_url: postgres://db.example.com/wenji"}.mustLoad(t)
	// A space follows each service. The database is not listed.
	assert.Equal(t, "redis.example.com:6379/1 search.example.com s3.example.com/bucket ",
		cfg.SharedServicesFingerprint())
}

func TestTheOperatorCanOverrideWhetherAnIssuerIsPublic(t *testing.T) {
	const google = "oidc: {issuer: 'https://accounts.google.com', client_id: a, client_secret: b}\n"

	assert.True(t, sources{file: google}.mustLoad(t).Login.OIDC.Issuer.IsPublic)
	assert.False(t, sources{file: google + "oidc_public: no"}.mustLoad(t).Login.OIDC.Issuer.IsPublic)
}
