package browser_test

import (
	"net/http"
	"testing"

	"github.com/wenji-forum/wenji/test/harness"
	"github.com/wenji-forum/wenji/test/oidcmock"
)

// department is a group at the provider, and one person in it.
type department struct {
	name       string
	externalID string
	person     oidcmock.User
}

func newDepartment(name, externalID, username, displayName string) department {
	person := oidcmock.User{Subject: username, Username: username, Name: displayName, Groups: []string{externalID}}
	return department{name: name, externalID: externalID, person: person}
}

func TestAnAdminSetsUpTwoDepartmentsAndRemovesALeaver(t *testing.T) {
	provider := oidcmock.Start(t)
	site := harness.Start(t, provider.Env()...)
	sales := newDepartment("sales", "dept-7", "E10423", "王小明")
	legal := newDepartment("legal", "dept-9", "E20517", "李华")
	logInAs := func(person oidcmock.User) tab {
		provider.LogIn(person)
		browser := openBrowser(site, "en", desktopWidth)
		browser.visit("/login")
		browser.clickAndWait("Continue with SSO")
		return browser
	}

	admin := openBrowser(site, "en", desktopWidth)
	admin.visit(site.Stdout.Await(`/setup\S+`))
	admin.fillSignUpForm("root", "root@example.com")
	admin.clickSelectorAndWait("main button.primary")
	provider.LogIn(oidcmock.User{Subject: "1", Username: "E1"})
	admin.requireCompanySignIn()
	admin.withNewTimeout().addDepartment(sales)
	admin.withNewTimeout().addDepartment(legal)

	seller := logInAs(sales.person)
	seller.askIn(sales.name, "What is our largest discount?")
	salesQuestion := seller.currentPath()
	lawyer := logInAs(legal.person)
	lawyer.askIn(legal.name, "Who signs a discount contract?")

	site.Case("each department finds only its own question", func() {
		lawyer.visit("/")
		site.Equal([]string{"Who signs a discount contract?"}, lawyer.listedTitles())
		seller.visit("/")
		site.Equal([]string{"What is our largest discount?"}, seller.listedTitles())
		lawyer.visit(salesQuestion)
		lawyer.waitForText("h1", "Not found")
	})
	site.Case("a mention completes by the pinyin of a display name", func() {
		lawyer.openEditor("/ask")
		lawyer.fill("body", "@wangx")
		lawyer.waitForText("[role=option]", sales.person.Name)
	})
	site.Case("a leaver is logged out and cannot return, and their question stays", func() {
		admin, seller := admin.withNewTimeout(), seller.withNewTimeout()
		admin.visit("/admin/members/" + sales.person.Username)
		admin.waitForText("summary", "Remove as a leaver").MustClick()
		admin.clickSelectorAndWait("[value=remove_leaver]")
		admin.waitForText(".badge", "Has left")

		seller.visit(salesQuestion)
		seller.waitForText("h1", "Not found")
		provider.LogIn(sales.person)
		seller.visit("/login")
		seller.clickAndWait("Continue with SSO")
		seller.waitForText("main", "has left the organisation")

		admin.visit("/spaces/sales")
		site.Equal([]string{"What is our largest discount?"}, admin.listedTitles())
		site.Visitor().Get(salesQuestion).Is(http.StatusNotFound)
	})
}

// requireCompanySignIn links the admin's account at the provider, turns passwords off, and logs in again.
func (t tab) requireCompanySignIn() {
	t.visit("/settings/account")
	t.fill("link-password", harness.Password)
	t.click("[name=link]")
	t.waitForText(".boxed-list li", "E1")

	t.visit("/admin/site")
	t.MustElement("#registration").MustSelect("Only through GitHub or a company account")
	t.click("[name=require_company_sign_in]")
	t.clickSelectorAndWait("main button.primary")

	t.visit("/login")
	t.site.False(t.MustHas("[type=password]"), "the log-in page should ask for no password")
	t.clickAndWait("Continue with SSO")
}

// addDepartment creates a group that follows the provider's, and a space that only this group may read.
func (t tab) addDepartment(department department) {
	t.visit("/admin/groups")
	t.fill("name", department.name)
	t.clickAndWait("Create group")
	t.fill("external_id", department.externalID)
	t.clickAndWait("Add mapping")

	t.visit("/admin/spaces")
	t.fill("slug", department.name)
	t.fill("name", department.name)
	t.fill("template", "Deadline: ")
	t.click("[name=restricted]")
	t.click("[name=readers][value=" + department.name + "]")
	t.clickAndWait("Create space")
}

// askIn asks a question from a space's page, whose template it must start with.
func (t tab) askIn(space, title string) {
	t.clickAndWait("Spaces")
	t.clickSelectorAndWait(`main a[href="/spaces/` + space + `"]`)
	t.clickSelectorAndWait(`main a[href="/ask?space=` + space + `"]`)
	t.site.Contains(t.fieldValue("body"), "Deadline:")
	t.fill("title", title)
	t.fill("body", " Friday")
	t.fill("tags", "contracts")
	t.clickSelectorAndWait("main button.primary")
	t.waitForText(".space-link", space)
}

// listedTitles returns the titles in the page's list of topics.
func (t tab) listedTitles() []string {
	var titles []string
	for _, link := range t.MustElements(".row h2 a") {
		titles = append(titles, link.MustText())
	}
	return titles
}
