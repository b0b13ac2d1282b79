package program_test

import (
	"net/url"
	"testing"

	"github.com/wenji-forum/wenji/test/harness"
	"github.com/wenji-forum/wenji/test/oidcmock"
	"github.com/wenji-forum/wenji/test/testenv"
)

func TestACompanyRequiresItsSignIn(t *testing.T) {
	provider := oidcmock.Start(t)
	s := harness.Start(t, provider.Env()...)
	logInAs := func(user oidcmock.User, query string) *harness.Client {
		provider.LogIn(user)
		browser := s.Visitor()
		browser.Get("/auth/oidc?", query).Is(200)
		return browser
	}
	withPassword := s.RegisterStaff("root", "admin")
	s.Register("ann")
	const require = `PATCH /admin/site {"require_company_sign_in": true}`
	withPassword.Call(require).IsError(409, "would_lock_out")

	accountLink := s.Find(tokenPattern, withPassword.Submit("/admin/members/root", "form", "account_link").Body)
	s.Visitor().Get("/login?token=", accountLink).Is(200).Has("link it to the member root")
	admin := logInAs(oidcmock.User{Subject: "1", Username: "E1"}, "token="+accountLink)
	admin.Call(require).Is(204)

	s.Case("passwords are off", func() {
		withPassword.Call("GET /me").Is(401)
		s.NotContains(s.Visitor().Get("/register").Is(200).Has("/auth/oidc").Body, `type="password"`)
		s.NotContains(admin.Get("/settings/account").Is(200).Body, `type="password"`)
		s.Visitor().Get("/forgot").Is(403)
		s.Visitor().Submit("/login", "login", "ann", "password", harness.Password).Is(403)
	})
	s.Case("the command line links a member, and lets an admin in", func() {
		ann := logInAs(oidcmock.User{Subject: "2"}, "token="+s.Find(tokenPattern, s.Run("user", "link", "ann")))
		s.Equal("ann", ann.Call("GET /me").JSON("name").Str)

		token := s.Find(tokenPattern, s.Run("user", "link", "root"))
		recovered := s.Visitor()
		recovered.Submit("/password", "token", token, "password", "another password").Is(200)
		recovered.Get("/admin/site").Is(200).Has("Require company sign-in")
		admin = logInAs(oidcmock.User{Subject: "1"}, "")
	})
	s.Case("a colleague joins a mapped group, and is removed as a leaver", func() {
		person := oidcmock.User{Subject: "3", Username: "E10423", Name: "王小明", Groups: []string{"dept-7"}}
		colleague := logInAs(person, "")
		admin.Submit("/admin/groups", "name", "sales").Is(200).Has("dept-7")
		admin.Submit("/admin/groups/sales", "form", "add_mapping", "provider", "oidc", "external_id", "dept-7").
			Is(200).Has("王小明").Has("Synchronised")

		admin.Submit("/admin/members/E10423", "form", "remove_leaver").Is(200).Has("Has left")
		colleague.Call("GET /me").Is(401)
		colleague.Get("/auth/oidc").Is(403).Has("has left the organisation")
		s.Zero(admin.Call("GET /admin/groups/sales").JSON("member_count").Int())
	})
}

func TestLoggingInThroughLDAP(t *testing.T) {
	directory := testenv.StartLDAP(t)
	directory.AddPerson(testenv.LDAPPerson{Username: "e1", Password: "first secret", DisplayName: "王小明"})
	directory.AddPerson(testenv.LDAPPerson{Username: "e2", Password: "second secret"})
	s := harness.Start(t, directory.Env()...)

	s.Case("the form creates an account, whose identity the same password confirms", func() {
		browser := s.Visitor()
		form := browser.FormIn(browser.Get("/login"), "login").Set("login", "e1")
		form.Set("password", "a guess").Submit().Is(401)
		form.Set("password", "first secret").Submit().Is(200)
		s.Equal("王小明", browser.Call("GET /me").JSON("display_name").Str)

		const createToken = `POST /me/tokens {"label": "script", "current_password": %q}`
		browser.Call(createToken, "a guess").IsError(422, "wrong_password")
		browser.Call(createToken, "first secret").Is(201)
	})
	s.Case("a member links their account, and logs in with it through the API", func() {
		ann := s.Register("ann")
		const link = `POST /me/providers/ldap {"login": "e2", "password": %q, "current_password": %q}`
		ann.Call(link, "a guess", harness.Password).IsError(422, "wrong_provider_password")
		form := ann.FormIn(ann.Get("/settings/account"), "provider_password")
		form.Set("login", "e2", "password", "second secret", "current_password", harness.Password).Submit().Is(200)
		ann.Call(link, "second secret", harness.Password).IsError(409, "link_taken")

		loggedIn := s.Visitor().Call(`POST /login {"provider": "ldap", "login": "e2", "password": "second secret"}`)
		s.Equal("ann", loggedIn.Is(201).JSON("name").Str)
	})
}

func TestAFormerUsernameRedirectsToTheProfile(t *testing.T) {
	s := harness.Start(t)
	s.AddMember("ann")
	s.AddAdmin("root").Call(`PUT /admin/users/ann/name {"name": "安妮"}`).Is(204)
	visitor := s.Visitor().WithoutRedirects()
	profile := "/users/" + url.PathEscape("安妮")

	s.Equal(profile+"?shelf=answers", visitor.Get("/users/ann?shelf=answers").Is(301).Header.Get("Location"))
	s.Equal("/api/v1"+profile, visitor.Call("GET /users/ann").Is(301).Header.Get("Location"))
	visitor.Get(profile).Is(200)
	visitor.Get("/users/ann/followers").Is(200)
}

func TestTheCommandLineMakesATokenThatCannotWrite(t *testing.T) {
	s := harness.Start(t)
	reader := s.AddMember("reader", "--scope", "read")

	reader.Call(`PUT /me/language {"language": "en"}`).IsError(403, "insufficient_scope")
	s.True(harness.Await(func() bool { return reader.Call("GET /me/tokens").JSON("items.0.last_used_at").Exists() }))
	s.Contains(s.TryRun("user", "add", "other", "--token", "--scope", "all").Stderr, "read write admin")
}

func TestMembersFromBeforeAnUpgradeAreFoundByPinyin(t *testing.T) {
	t.Parallel()
	s := harness.Install(t, harness.SQLite)
	s.Run("user", "add", "张三")
	execSQL(s, "DELETE FROM member_search_keys; INSERT INTO member_search_keys SELECT '', id FROM users")

	s.Serve().Visitor().AwaitJSON("/users?q=zhangs", "items.#.name", `["张三"]`)
}
