package browser_test

import (
	"flag"
	"fmt"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/proto"
	"github.com/stretchr/testify/assert"

	"github.com/wenji-forum/wenji/test/harness"
	"github.com/wenji-forum/wenji/test/testenv"
)

var screenshotFolder = flag.String("shots", "", "folder for a screenshot of each page")

// longName is the name of a member and of a tag. It is as wide as a name can be, and has no place to break a line.
var longName = strings.Repeat("w", 30)

// missingPath is the only path below that should show the error page.
const missingPath = "/nowhere"

// visitorPaths are the pages of the demo site that are checked as a signed-out visitor.
var visitorPaths = []string{
	"/", "/articles", "/questions/2", "/hot", "/tags", "/tags/go", "/users", "/users/sample-member", "/leaderboard",
	"/search", "/search?q=go", "/search?q=zzzz", "/drops", "/drops/1", "/login", "/register", "/forgot", missingPath,
}

// adminPaths are the pages of the demo site that are checked as its admin.
var adminPaths = []string{
	"/", "/questions/2", "/ask", "/write",
	"/posts/2/close", "/posts/2/report",
	"/tags/go/edit", "/tags/" + longName,
	"/feed", "/feed/posts", "/feed/tags", "/notifications", "/messages", "/messages/" + longName,
	"/users/" + longName, "/users/sample-admin", "/users/sample-admin/ledger", "/users/sample-admin/following",
	"/drops/1", "/drops/2", "/orders", "/orders/1",
	"/settings", "/settings/account", "/settings/access", "/settings/codes", "/settings/mail", "/settings/blocked",
	"/settings/data",
	"/admin", "/admin/review", "/admin/members", "/admin/members/sample-member", "/admin/deleted", "/admin/log",
	"/admin/site", "/admin/appearance", "/admin/invitations", "/admin/words", "/admin/points",
	"/admin/drops", "/admin/drops/new", "/admin/drops/3", "/admin/drops/3/edit",
	"/admin/search", "/admin/events", "/admin/status", "/admin/review/messages", "/admin/groups",
}

// displays cover every combination of any two of language, theme and width.
var displays = []struct {
	language string
	theme    string
	width    int
}{
	{language: "en", theme: "light", width: phoneWidth},
	{language: "zh-CN", theme: "dark", width: phoneWidth},
	{language: "zh-CN", theme: "light", width: desktopWidth},
	{language: "en", theme: "dark", width: desktopWidth},
}

func TestEveryPageIsAccessibleFitsAndIsTranslated(t *testing.T) {
	t.Parallel()
	for _, display := range displays {
		name := fmt.Sprint(display.language, "-", display.theme, "-", display.width)
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			site := harness.Install(t, harness.SQLite).Serve("--demo")
			adminPassword := site.Stdout.Await(`sample-admin (\S+)`)
			addedPaths := addSampleContent(site, adminPassword)

			browser := openBrowser(site, display.language, display.width)
			browser.emulateSystemTheme(display.theme)
			browser.MustEvalOnNewDocument(testenv.Axe(t))
			for _, path := range visitorPaths {
				browser.checkPage(path, filepath.Join(name, "visitor"))
			}

			browser = browser.withNewTimeout()
			browser.visit("/login")
			browser.logIn("sample-admin", adminPassword)
			for _, path := range slices.Concat(adminPaths, addedPaths) {
				browser.checkPage(path, filepath.Join(name, "admin"))
			}

			browser = browser.withNewTimeout()
			// A picture with no alt text proves that the accessibility check can fail.
			browser.MustEval(`() => document.querySelector("main").append(document.createElement("img"))`)
			site.Contains(browser.accessibilityViolations(), "image-alt", "axe-core should be able to find a violation")
		})
	}
}

// addSampleContent fills the pages that the demo site leaves empty. Some of its texts are too long to fit on a line.
// It returns the paths that have the IDs of what it has added.
func addSampleContent(site *harness.Site, adminPassword string) []string {
	member := site.AddMember(longName)
	admin := site.Visitor()
	admin.Submit("/login", "login", "sample-admin", "password", adminPassword).Is(http.StatusOK)

	longWord := strings.Repeat(longName, 5)
	paragraphCodeAndTable := fmt.Sprintf("%[1]s\n\n    %[1]s\n\n|%[1]s|\n|-|", longWord)
	questionID := member.Create(`POST /questions {"title": %q, "body": %q, "tags": [%q]}`,
		longWord, paragraphCodeAndTable, longName)
	member.Create(`POST /messages/sample-admin {"body": %q}`, longWord)
	member.Call(`POST /posts/2/report {"reason": "spam", "note": "A sample note"}`).Is(http.StatusNoContent)

	admin.Call("PUT /posts/%d/follow", questionID).Is(http.StatusNoContent)
	admin.Call("DELETE /posts/%d", member.Ask("A sample to delete", "text")).Is(http.StatusNoContent)
	admin.Call(`POST /admin/words {"words": ["sample-word"], "action": "mask"}`).Is(http.StatusNoContent)
	orderID := admin.Buy(admin.CreateDrop(`"stock": 5, "goods": "shipped", "choices": ["S", "M"]`))

	post := fmt.Sprint("/posts/", questionID)
	return []string{
		fmt.Sprint("/questions/", questionID), post + "/edit", post + "/revisions", post + "/revisions/1/delete",
		fmt.Sprint("/orders/", orderID),
	}
}

// emulateSystemTheme makes the browser report that the operating system's theme is "light" or "dark".
func (t tab) emulateSystemTheme(theme string) {
	features := []*proto.EmulationMediaFeature{{Name: "prefers-color-scheme", Value: theme}}
	t.site.NoError(proto.EmulationSetEmulatedMedia{Features: features}.Call(t))
}

// withNewTimeout returns the same tab with the whole of pageTimeout ahead of it.
func (t tab) withNewTimeout() tab {
	t.Page = t.Context(t.site.T.Context()).Timeout(pageTimeout)
	return t
}

// checkPage visits a page and reports all that is wrong with it, without stopping the test. If screenshots are wanted,
// it saves one under a name that starts with screenshotPrefix.
func (t tab) checkPage(path, screenshotPrefix string) {
	// A missing message shows as its key, and a message with the wrong arguments shows fmt's "%!".
	const findBrokenMessages = `() => [...document.querySelectorAll("body *:not(.prose *, code)")]
		.map((element) => element.textContent.trim())
		.filter((text) => /^[a-z_]+\.[a-z_]*$|%!/.test(text))
		.join()`

	page := t.withNewTimeout()
	page.visit(path)
	assert.Equal(t.site.T, path == missingPath, page.MustHas(".error-page"), "whether %s is the error page", path)
	assert.Zero(t.site.T, page.horizontalOverflow(), "%s is too wide", path)
	assert.Empty(t.site.T, page.accessibilityViolations(), "%s is not accessible", path)
	assert.Empty(t.site.T, page.MustEval(findBrokenMessages).Str(), "%s has broken messages", path)

	if *screenshotFolder != "" {
		fileName := screenshotPrefix + strings.NewReplacer("/", "-", "?", "-").Replace(path) + ".png"
		page.MustScreenshotFullPage(filepath.Join(*screenshotFolder, fileName))
	}
}

// horizontalOverflow returns by how many pixels the page is wider than the window.
func (t tab) horizontalOverflow() int {
	return t.MustEval(`() => document.documentElement.scrollWidth - document.documentElement.clientWidth`).Int()
}

// accessibilityViolations returns a line for each violation that axe-core finds on the page, however minor.
func (t tab) accessibilityViolations() string {
	return t.MustEval(`async () => {
		const { violations } = await axe.run({ resultTypes: ["violations"] });
		return violations.map(({ id, nodes }) => id + ": " + nodes.map((node) => node.target)).join("\n");
	}`).Str()
}
