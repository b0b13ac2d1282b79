package program_test

import (
	"net/url"
	"testing"

	"github.com/wenji-forum/wenji/test/harness"
	"github.com/wenji-forum/wenji/test/testenv"
)

func TestAnAdminMergesAnImportedAccountOnItsPage(t *testing.T) {
	harness.EachDeployment(t, func(s *harness.Site) {
		s.Run("import", "stackexchange", testenv.Folder(s.T, testenv.SampleDumpFiles(s.T)))
		root := s.RegisterStaff("root", "admin")
		ann := s.Register("ann")
		imported := ann.Call("GET /questions/10").JSON("author.name").Str
		s.Visitor().Get("/users/" + imported).Is(200)

		root.Get("/admin/members/ann").Lacks("Merge into another account")
		form := root.OpenForm("/admin/members/"+imported, "merge").Set("into", "ann")
		form.Submit().Is(422)
		form.Set("sure", "true").Submit().Has("The accounts have been merged.")

		visitor := s.Visitor().WithoutRedirects()
		s.Equal("/users/ann", visitor.Get("/users/"+imported).Is(301).Header.Get("Location"))
		s.Equal("ann", ann.Call("GET /questions/10").JSON("author.name").Str)
		s.Equal(int64(101), ann.Call("GET /users/ann").JSON("reputation").Int())
		s.True(harness.Await(func() bool {
			return ann.Call("GET /search?q=%s", url.QueryEscape("user:ann")).JSON("items.#").Int() > 0
		}), "search finds the posts by their new author")
		ann.Call("GET /me/export").Has(imported)
		root.Get("/admin/log").Has("merged an account into")

		root.Call(`POST /admin/users/%s/merge {"into": "ann"}`, imported).IsError(422, "merge_into_self")
		root.Call(`POST /admin/users/ann/merge {"into": "root"}`).IsError(409, "merge_source_signed_in")
		s.Run("doctor")
	})
}

func TestASiteCanKeepThePostsOfErasedAccounts(t *testing.T) {
	harness.EachDeployment(t, func(s *harness.Site) {
		root := s.RegisterStaff("root", "admin")
		ann := s.Register("ann")
		question := ann.Ask("A title that stays", "text")
		earlierForm := ann.OpenForm("/settings/data", "erase")

		root.OpenForm("/admin/site", "site").Set("erasure_keeps_posts", "true").Submit().Is(200)

		s.True(ann.Call("GET /site").JSON("erasure_keeps_posts").Bool())
		ann.Get("/settings/data").Has("This site keeps your published posts").Lacks(`name="posts"`)
		earlierForm.Set("posts", "true", "sure", "true", "current_password", harness.Password).
			Submit().Is(409).Has("but not your posts with it")
		ann.Call(`POST /me/erase {"posts": true, "current_password": %q}`, harness.Password).
			IsError(409, "erasure_keeps_posts")

		ann.Call(`POST /me/erase {"current_password": %q}`, harness.Password).Is(204)
		root.Get("/q/", question).Has("A title that stays").Lacks("/users/ann")
	})
}

func TestAnUpgradeKnowsWhoHasSignedInBeforeIt(t *testing.T) {
	t.Parallel()
	testenv.EachDatabase(t, func(t *testing.T, databaseURL string) {
		s := harness.Install(t, databaseURL)
		s.Run("restore", releaseOneBackup)
		// Without its password, only the migration's record shows that this account has been used.
		execSQL(s, "UPDATE users SET password_hash = '' WHERE name = 'sample-bob'")
		admin := s.Serve().AddAdmin("merger")
		imported := admin.Call("GET /questions/10").JSON("author.name").Str

		admin.Call(`POST /admin/users/sample-bob/merge {"into": "sample-ann"}`).IsError(409, "merge_source_signed_in")
		admin.Call(`POST /admin/users/%s/merge {"into": "sample-ann"}`, imported).Is(204)
		s.NotContains(s.Run("doctor"), "WRONG")
	})
}
