package browser_test

import (
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"testing"

	"github.com/wenji-forum/wenji/test/harness"
	"github.com/wenji-forum/wenji/test/oidcmock"
	"github.com/wenji-forum/wenji/test/testenv"
)

// The demo site has no providers, so these pages get a tour of their own.
func TestEveryPageOfACompanyIsAccessibleFitsAndIsTranslated(t *testing.T) {
	t.Parallel()
	for _, display := range displays {
		name := fmt.Sprint(display.language, "-", display.theme, "-", display.width)
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			provider := oidcmock.Start(t)
			env := slices.Concat(provider.Env(), testenv.StartLDAP(t).Env())
			site := harness.Install(t, harness.SQLite, env...).Serve()
			admin := addCompanyContent(site, provider)
			browser := openBrowser(site, display.language, display.width)
			browser.emulateSystemTheme(display.theme)
			browser.MustEvalOnNewDocument(testenv.Axe(t))

			browser.checkPage("/login", filepath.Join(name, "company-optional"))
			admin.Call(`PATCH /admin/site {"require_company_sign_in": true}`).Is(http.StatusNoContent)
			prefix := filepath.Join(name, "company")
			browser.checkPage("/login", prefix)

			browser.withNewTimeout().visit("/auth/oidc")
			for _, path := range []string{
				"/admin/groups", "/admin/groups/sales", "/admin/groups/sales?q=ou", "/admin/members/E10423",
				"/admin/members/leaver", "/admin/site", "/admin/log", "/settings", "/settings/account",
				"/settings/access", "/users", "/questions/1", "/messages/E10423", "/admin/members",
				"/", "/spaces", "/spaces/sales", "/spaces/news", "/ask?space=sales", "/posts/1/space", "/admin/spaces",
				"/admin/spaces/sales",
			} {
				browser.checkPage(path, prefix)
			}
		})
	}
}

// addCompanyContent adds colleagues, groups and spaces. It returns the admin, who stays logged in at the provider.
func addCompanyContent(site *harness.Site, provider *oidcmock.Server) *harness.Client {
	logInAs := func(user oidcmock.User) *harness.Client {
		provider.LogIn(user)
		client := site.Visitor()
		client.Get("/auth/oidc").Is(http.StatusOK)
		return client
	}
	department := "cn=sales,ou=departments,ou=groups,dc=" + longName
	colleague := logInAs(oidcmock.User{Subject: "1", Username: "E10423", Name: "王小明", Groups: []string{department}})
	colleague.Comment(colleague.Ask("How do I claim expenses?", "text"), "A comment")
	logInAs(oidcmock.User{Subject: "2", Username: "leaver"})
	admin := logInAs(oidcmock.User{Subject: "3", Username: "E1", Name: "Ann Lee", Groups: []string{"ou=board"}})
	site.AddAdmin("robot").Call(`PUT /admin/users/E1/role {"role": "admin"}`).Is(http.StatusNoContent)

	admin.Create(`POST /admin/groups {"name": "sales", "description": "Sales and marketing"}`)
	admin.Create(`POST /me/tokens {"label": "Reports", "scope": "read", "expires_in_days": 30}`)
	admin.Call("PUT /admin/groups/sales/members/E1").Is(http.StatusNoContent)
	admin.Call(`POST /admin/groups/sales/mappings {"provider": "oidc", "external_id": %q}`, department).
		Is(http.StatusNoContent)
	admin.Call("PUT /admin/users/leaver/departure").Is(http.StatusNoContent)
	admin.Create(`POST /admin/spaces {"slug": "sales", "name": "Sales 销售部", "description": "Customers and contracts",
		"template": "Customer:", "readers": ["sales"], "moderators": ["E10423"]}`)
	admin.Create(`POST /admin/spaces {"slug": "news", "name": %q, "posting_restricted": true}`, longName)
	admin.Call(`PUT /posts/1/space {"space": "sales"}`).IsSuccess()
	return admin
}
