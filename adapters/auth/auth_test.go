package auth_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/wenji-forum/wenji/adapters/auth"
)

func TestLinkDomainsCoverOnlyTheirOwnAddresses(t *testing.T) {
	company := auth.LinkDomains{"corp.example"}
	tests := map[string]struct {
		domains auth.LinkDomains
		email   string
		want    bool
	}{
		"a listed domain":            {domains: company, email: "ann@Corp.Example", want: true},
		"a subdomain":                {domains: company, email: "ann@mail.corp.example"},
		"a longer domain":            {domains: company, email: "ann@notcorp.example"},
		"two at signs":               {domains: company, email: "ann@corp.example@else.example"},
		"no domains":                 {email: "ann@corp.example"},
		"any domain":                 {domains: auth.LinkDomains{auth.AnyDomain}, email: "a@b.example", want: true},
		"any domain, but no address": {domains: auth.LinkDomains{auth.AnyDomain}},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			assert.Equal(t, test.want, test.domains.Covers(test.email))
		})
	}
}

func TestADisplayNameRevealsNoAddress(t *testing.T) {
	for name, want := range map[string]string{
		"张伟":                         "张伟",
		"ann@corp.example":           "",
		"Ann Lee <ann@corp.example>": "Ann Lee",
	} {
		assert.Equal(t, want, auth.DisplayName(name))
	}
}
