package identity_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

func TestValidateNormalisesMailDomains(t *testing.T) {
	longestList := slices.Repeat([]string{"a.cn"}, 100)
	tests := []struct {
		name  string
		typed []string
		want  []string
	}{
		{name: "none", want: []string{}},
		{
			name:  "several in one text",
			typed: []string{"@Example.com，b.org\r\n"}, want: []string{"example.com", "b.org"},
		},
		{name: "a Chinese keyboard", typed: []string{"＠a。cn、b.cn", "c.cn"}, want: []string{"a.cn", "b.cn", "c.cn"}},
		{name: "the longest list", typed: longestList, want: longestList},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			settings := identity.Settings{
				Registration:   identity.RegistrationPolicy{Mode: identity.RegistrationOpen, MailDomains: test.typed},
				SessionBinding: identity.BindToIPAddress,
				CompanySignIn:  identity.CompanySignIn{IntervalHours: identity.DefaultSignInIntervalHours},
			}
			got, err := settings.Validate()
			require.NoError(t, err)

			settings.Registration.MailDomains = test.want
			assert.Equal(t, settings, got)
		})
	}
}

func TestInvalidRegistrationPolicies(t *testing.T) {
	const byDomain = identity.RegistrationByDomain
	tests := []struct {
		name    string
		mode    identity.RegistrationMode
		domains string
		want    error
	}{
		{name: "an unknown mode", mode: "closed", want: domain.ErrInvalidChoice},
		{name: "by domain without a domain", mode: byDomain, domains: " , ", want: domain.ErrRequired},
		{name: "no dot", mode: byDomain, domains: "example", want: identity.ErrInvalidMailDomain},
		{name: "a wildcard", mode: byDomain, domains: "*.example.com", want: identity.ErrInvalidMailDomain},
		{name: "an address", mode: byDomain, domains: "ann@example.com", want: identity.ErrInvalidMailDomain},
		{name: "too many", mode: byDomain, domains: strings.Repeat("a.cn ", 101), want: domain.ErrOutOfRange},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			_, err := identity.RegistrationPolicy{Mode: test.mode, MailDomains: []string{test.domains}}.Validate()
			assert.ErrorIs(t, err, test.want)
		})
	}
}

func TestValidateReportsEachInvalidSetting(t *testing.T) {
	_, err := identity.Settings{}.Validate()

	var fields []string
	for _, fieldErr := range domain.UnwrapErrors(err) {
		fields = append(fields, fieldErr.Field)
	}
	assert.Equal(t, []string{"registration", "session_binding", "sign_in_interval_hours"}, fields)
}

func TestMakingASitePrivateClosesOnlyOpenRegistration(t *testing.T) {
	modeAfter := map[identity.RegistrationMode]identity.RegistrationMode{
		identity.RegistrationOpen:         identity.RegistrationByInvitation,
		identity.RegistrationByInvitation: identity.RegistrationByInvitation,
		identity.RegistrationByDomain:     identity.RegistrationByDomain,
		identity.RegistrationByProvider:   identity.RegistrationByProvider,
	}
	for before, want := range modeAfter {
		t.Run(string(before), func(t *testing.T) {
			assert.Equal(t, want, identity.RegistrationPolicy{Mode: before}.ForNewlyPrivateSite().Mode)
		})
	}
}

func TestARegistrationModeNeedsAWayToVerifyApplicants(t *testing.T) {
	mailOnly := identity.SignUpCapabilities{HasMailServer: true}
	providerOnly := identity.SignUpCapabilities{HasProvider: true}
	impossible := identity.ErrRegistrationModeUnsupported
	tests := []struct {
		name string
		mode identity.RegistrationMode
		site identity.SignUpCapabilities
		want error
	}{
		{name: "open needs nothing", mode: identity.RegistrationOpen},
		{name: "invitations need nothing", mode: identity.RegistrationByInvitation},
		{name: "domains with mail", mode: identity.RegistrationByDomain, site: mailOnly},
		{name: "domains with a provider", mode: identity.RegistrationByDomain, site: providerOnly},
		{name: "domains with neither", mode: identity.RegistrationByDomain, want: impossible},
		{name: "by provider with a provider", mode: identity.RegistrationByProvider, site: providerOnly},
		{
			name: "by provider with only mail",
			mode: identity.RegistrationByProvider, site: mailOnly, want: impossible,
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			assert.ErrorIs(t, identity.RegistrationPolicy{Mode: test.mode}.CheckModeSupported(test.site), test.want)
		})
	}
}
