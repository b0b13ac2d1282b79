package program_test

import (
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wenji-forum/wenji/test/harness"
	"github.com/wenji-forum/wenji/test/testenv"
)

// formTest says how to fill in one form, with valid and with invalid values.
type formTest struct {
	// route is where the form posts.
	route string
	// form finds the form on its page, as in [harness.Client.FormIn].
	form string
	// fill prepares the site, and returns the form with a valid change in every field.
	fill func(*formSite) harness.Form
	// bad has an invalid value for each field. The value of "file" is the content of an attached picture.
	bad map[string]string
	// keepsFile marks a form that stores its attachment as an unsent draft, so that an error does not lose it.
	keepsFile bool
	// storesNothing marks a form that leaves the database alone even when it is accepted.
	storesNothing bool
	needsMail     bool
}

// formsWithoutInput lists the routes of buttons and other forms that have no invalid value.
// For a route with several forms, it has the names of those forms.
var formsWithoutInput = map[string][]string{
	"/logout":                             nil,
	"/admin/checklist/hide":               nil,
	"/preferences":                        nil,
	"/settings/mail":                      nil,
	"/unsubscribe":                        nil,
	"/notifications":                      nil,
	"/users/:name/block":                  nil,
	"/users/:name/follow":                 nil,
	"/tags/:name/follow":                  nil,
	"/spaces/:slug/watch":                 nil,
	"/spaces/:slug/mute":                  nil,
	"/posts/:id/follow":                   nil,
	"/posts/:id/bookmark":                 nil,
	"/posts/:id/accept":                   nil,
	"/posts/:id/delete":                   nil,
	"/posts/:id/restore":                  nil,
	"/posts/:id/reopen":                   nil,
	"/posts/:id/pin":                      nil,
	"/posts/:id/lock":                     nil,
	"/posts/:id/revisions/:number/delete": nil,
	"/comments/:id/like":                  nil,
	"/comments/:id/delete":                nil,
	"/comments/:id/restore":               nil,
	"/admin/review":                       nil,
	"/admin/review/messages":              nil,
	"/admin/events":                       nil,
	"/settings/account":                   {"providers"},
	"/admin/members/:name":                {"link", "reinstate", "remove_leaver"},
	"/admin/groups/:name":                 {"remove_member"},
	"/orders/:id":                         {"pay", "cancel", "confirm", "refund", "repaid"},
}

// tablesWrittenByTimers may change at any time. Even a refused request counts as a visit.
var tablesWrittenByTimers = []string{"jobs", "last_visits", "active_member_counts"}

// lastUsePattern matches the column of an API token that a timer writes.
var lastUsePattern = regexp.MustCompile(`last_used_at:.* origin:`)

func TestARefusedFormChangesNothing(t *testing.T) {
	t.Parallel()
	require.Subset(t, tableNames(t), tablesWrittenByTimers)
	tests := slices.Concat(logInForms, settingsForms, contentForms, adminForms, spaceForms, salesForms)
	formsByRoute := maps.Clone(formsWithoutInput)
	for _, test := range tests {
		formsByRoute[test.route] = append(slices.Clone(formsByRoute[test.route]), test.form)
	}
	assert.ElementsMatch(t, formRoutes(), slices.Collect(maps.Keys(formsByRoute)),
		"every route that takes a form needs a formTest, or a line in formsWithoutInput")

	for _, test := range tests {
		t.Run(strings.ReplaceAll(test.route[1:], "/", ".")+" "+test.form, func(t *testing.T) {
			site := startFormSite(t, test, formsByRoute[test.route])
			valid := test.fill(site)
			site.requireEachBadFieldRejected(valid)

			// The valid form must succeed, or a rejection could have had another cause.
			before := site.settledState()
			response := site.submit(valid)
			site.Less(response.Status, http.StatusBadRequest, "the valid form: %s", alerts(response))
			storedNothing := len(diffLines(before, site.state())) == 0
			site.Equal(test.storesNothing, storedNothing, "whether the valid form stored nothing")
		})
	}
}

// formRoutes returns the paths of the pages that take a POST.
func formRoutes() []string {
	var paths []string
	for _, route := range harness.Routes() {
		pattern, isPost := strings.CutPrefix(route, "POST ")
		if isPost && !strings.HasPrefix(pattern, "/api/") {
			paths = append(paths, pattern)
		}
	}
	return paths
}

// formSite is the site of one formTest. Its members are made on first use.
type formSite struct {
	*harness.Site
	test formTest
	// knownForms names the forms of the test's route that are accounted for.
	knownForms []string
	mailbox    *testenv.Mailbox
	admin      func() *harness.Client
	ann        func() *harness.Client
}

func startFormSite(t *testing.T, test formTest, knownForms []string) *formSite {
	site := &formSite{test: test, knownForms: knownForms}
	var env []string
	if test.needsMail {
		site.mailbox = testenv.NewMailbox(t)
		env = site.mailbox.Env()
	}
	site.Site = harness.Start(t, env...)
	site.admin = sync.OnceValue(func() *harness.Client { return site.RegisterStaff("root", "admin") })
	site.ann = sync.OnceValue(func() *harness.Client { return site.Register("ann") })
	return site
}

var formNamePattern = regexp.MustCompile(`name="form" value="(\w+)"`)

// open returns the test's form on a page, and requires the page's other named forms to be accounted for.
func (s *formSite) open(client *harness.Client, page string) harness.Form {
	s.T.Helper()
	response := client.Get(page).Is(http.StatusOK)
	for _, match := range formNamePattern.FindAllStringSubmatch(response.Body, -1) {
		s.Contains(s.knownForms, match[1], "a form on %s has no formTest", page)
	}
	return client.FormIn(response, s.test.form)
}

// submit sends a form, and confirms the preview if it gets one.
func (s *formSite) submit(form harness.Form) harness.Response {
	response := form.Submit()
	if response.Status == http.StatusOK && strings.Contains(response.Body, `name="confirm"`) {
		return form.Client().FormIn(response, "confirm").Press("confirm")
	}
	return response
}

// requireEachBadFieldRejected sends the form once for each bad field.
func (s *formSite) requireEachBadFieldRejected(valid harness.Form) {
	s.NotEmpty(s.test.bad)
	for _, field := range slices.Sorted(maps.Keys(s.test.bad)) {
		form := valid.Set(field, s.test.bad[field])
		if field == "file" {
			form = valid.Attach("bad.png", []byte(s.test.bad[field]))
		}
		before := s.settledState()
		response := s.submit(form)
		changed := diffLines(before, s.state())
		if s.test.keepsFile && field != "file" {
			changed = s.withoutKeptFile(changed, response)
		}
		assert.Contains(s.T, []int{401, 403, 404, 409, 422}, response.Status, "a bad %s must be refused", field)
		assert.Empty(s.T, changed, "a bad %s must change nothing", field)
	}
}

// withoutKeptFile leaves out the file and the row of a new upload, if the refused form offers it for the next try.
func (s *formSite) withoutKeptFile(changed []string, rejected harness.Response) []string {
	key := s.Find(`/uploads/([\w.]+)`, rejected.Body)
	return slices.DeleteFunc(changed, func(change string) bool {
		isItsFile := change == "+ file "+key
		isItsRow := strings.HasPrefix(change, "+ uploads ") && strings.Contains(change, key)
		return isItsFile || isItsRow
	})
}

// settledState is the state once the events of earlier requests have been handled.
func (s *formSite) settledState() []string {
	awaitEmptyOutbox(s.Site)
	return s.state()
}

// state has a line for each row of the database, and for each uploaded file.
func (s *formSite) state() []string {
	// A handled event is deleted from the outbox, so only the outbox's sequence shows that it was recorded.
	const lastEvent = "SELECT COALESCE(MAX(seq), 0) FROM sqlite_sequence WHERE name = 'outbox'"
	lines := []string{fmt.Sprint("events ", queryValue[int](s.Site, lastEvent))}

	for table, rows := range dumpDatabase(s.Site) {
		if slices.Contains(tablesWrittenByTimers, table) {
			continue
		}
		for _, row := range rows {
			lines = append(lines, table+" "+lastUsePattern.ReplaceAllString(row, ""))
		}
	}
	uploads := os.DirFS(filepath.Join(s.Data, "uploads"))
	s.NoError(fs.WalkDir(uploads, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if !entry.IsDir() {
			lines = append(lines, "file "+path.Base(name))
		}
		return nil
	}))
	return lines
}
