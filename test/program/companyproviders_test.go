package program_test

import (
	"slices"
	"testing"

	"github.com/wenji-forum/wenji/test/companymock"
	"github.com/wenji-forum/wenji/test/githubmock"
	"github.com/wenji-forum/wenji/test/harness"
	"github.com/wenji-forum/wenji/test/oidcmock"
	"github.com/wenji-forum/wenji/test/testenv"
)

func TestOnlyEmployeesEnterAPrivateSiteThroughACompanysApp(t *testing.T) {
	starters := map[string]func(testing.TB) *companymock.Server{
		"WeCom":    companymock.StartWeCom,
		"DingTalk": companymock.StartDingTalk,
		"Feishu":   companymock.StartFeishu,
	}
	for label, start := range starters {
		t.Run(label, func(t *testing.T) {
			company := start(t)
			s := harness.Start(t, company.Env()...)
			s.AddAdmin("root").Call(makePrivateWithProviderSignUp).Is(204)
			s.Visitor().Get("/login").Has(label, "/auth/"+company.Name)
			logIn := func(person companymock.Person) (*harness.Client, harness.Response) {
				company.LogIn(person)
				browser := s.Visitor()
				return browser, browser.Get("/auth/" + company.Name)
			}

			employee, _ := logIn(companymock.Person{ID: "e10423", Name: "张伟"})
			s.Equal("张伟", employee.Call("GET /me").Is(200).JSON("name").Str)

			for _, status := range []companymock.Status{companymock.Outsider, companymock.Partner, companymock.Left} {
				browser, page := logIn(companymock.Person{ID: "e10423", Name: "张伟", Status: status})
				page.Is(403)
				browser.Call("GET /me").Is(401)
			}

			company.SetFault(companymock.NoPermission)
			_, page := logIn(companymock.Person{ID: "e10423", Name: "张伟"})
			page.Is(503).Has("Try again")
		})
	}
}

func TestALogInInsideWeComNeedsNoQRCode(t *testing.T) {
	company := companymock.StartWeCom(t)
	company.LogIn(companymock.Person{ID: "lina", Name: "李娜"})
	s := harness.Start(t, company.Env()...)
	browser := s.Visitor().With("User-Agent", companymock.WeComUserAgent)

	browser.Get("/auth/wecom").Is(200)

	s.Equal("李娜", browser.Call("GET /me").Is(200).JSON("name").Str)
	s.Zero(company.CallCount(companymock.WeComQRCodePath))
}

func TestAFurtherIssuerLinksAccountsOnlyInItsListedDomains(t *testing.T) {
	first, trusted, partner := oidcmock.Start(t), oidcmock.Start(t), oidcmock.Start(t)
	s := harness.Start(t, slices.Concat(
		first.Env(), trusted.NamedEnv("trusted"), partner.NamedEnv("partner"),
		[]string{"WENJI_OIDC_PROVIDERS_TRUSTED_LINK_DOMAINS=corp.example"},
	)...)
	s.Visitor().Get("/login").Has("/auth/oidc", "/auth/trusted", "/auth/partner")
	memberNameOf := func(issuer *oidcmock.Server, name string, user oidcmock.User) string {
		issuer.LogIn(user)
		browser := s.Visitor()
		browser.Get("/auth/" + name)
		return browser.Call("GET /me").JSON("name").Str
	}
	const email = "ann@corp.example"

	s.Equal("ann", memberNameOf(first, "oidc", oidcmock.User{Subject: "1", Username: "ann", Email: email}))
	s.Equal("bob", memberNameOf(partner, "partner", oidcmock.User{Subject: "1", Username: "bob"}))
	s.Equal("ann", memberNameOf(trusted, "trusted", oidcmock.User{Subject: "2", Username: "lee", Email: email}))
	s.NotEqual("ann", memberNameOf(partner, "partner", oidcmock.User{Subject: "3", Username: "eve", Email: email}))
}

func TestOnlyEnabledAccountsEnterThroughLDAPOverTLS(t *testing.T) {
	directory := testenv.StartLDAP(t)
	directory.AddPerson(testenv.LDAPPerson{Username: "ann", Password: harness.Password})
	startTLS := []string{"WENJI_LDAP_START_TLS=true", "WENJI_LDAP_CA_FILE=" + directory.CAFile}
	s := harness.Start(t, append(directory.Env(), startTLS...)...)
	s.AddAdmin("root").Call(makePrivateWithProviderSignUp).Is(204)
	logIn := func() harness.Response {
		return s.Visitor().Call(`POST /login {"provider": "ldap", "login": "ann", "password": %q}`, harness.Password)
	}

	s.Equal("ann", logIn().Is(201).JSON("name").Str)

	directory.SetAttribute("ann", "userAccountControl", "514") // Active Directory's value for a disabled account
	logIn().IsError(403, "not_in_organization")

	directory.Kill()
	logIn().IsError(503, "sign_in_down")
}

func TestDoctorChecksEachProvider(t *testing.T) {
	github, issuer, directory := githubmock.Start(t), oidcmock.Start(t), testenv.StartLDAP(t)
	directory.AddPerson(testenv.LDAPPerson{Username: "ann", Password: harness.Password})
	env := slices.Concat(gitHubEnv(github), issuer.Env(), issuer.NamedEnv("okta"), directory.Env())
	companies := []*companymock.Server{
		companymock.StartWeCom(t), companymock.StartDingTalk(t), companymock.StartFeishu(t),
	}
	for _, company := range companies {
		env = append(env, company.Env()...)
	}
	s := harness.Start(t, env...)
	healthy := s.Run("doctor")

	github.GoDown()
	issuer.GoDown()
	directory.Kill()
	for _, company := range companies {
		company.SetFault(companymock.SecretReset)
	}
	broken := s.TryRun("doctor").Stdout

	for _, name := range []string{"github", "oidc", "okta", "wecom", "dingtalk", "feishu", "ldap"} {
		s.Contains(healthy, "ok    the log-in provider "+name+" ")
		s.Contains(broken, "WRONG the log-in provider "+name+" ")
	}
	s.NotContains(broken, companymock.AppSecret)
}
