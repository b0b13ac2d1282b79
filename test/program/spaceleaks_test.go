package program_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/wenji-forum/wenji/test/harness"
	"github.com/wenji-forum/wenji/test/testenv"
)

// The crawler names the space and its tag in requests, so neither has the marker, which a response might repeat.
const (
	secretSlug = "hr"
	secretTag  = "needle-plans"
	// lastSecretID is at least the ID of every post and comment of these tests.
	lastSecretID = 8
)

// restrictedSite has the space "hr", which only ann and cat may read, and one public question.
type restrictedSite struct {
	*harness.Site
	crawler                        routeCrawler
	root, moderator, ann, cat, bob *harness.Client
	publicQuestion                 int64
}

func newRestrictedSite(s *harness.Site) restrictedSite {
	site := restrictedSite{
		Site:      s,
		crawler:   newRouteCrawler(s),
		root:      s.RegisterStaff("root", "admin"),
		moderator: s.RegisterStaff("mod", "moderator"),
		ann:       s.Register("ann"),
		cat:       s.Register("cat"),
		bob:       s.Register("bob"),
	}
	site.root.Create(`POST /admin/groups {"name": "people"}`)
	site.root.Call("PUT /admin/groups/people/members/ann").Is(204)
	site.root.Call("PUT /admin/groups/people/members/cat").Is(204)

	// The question links to where the first restricted question will be.
	site.publicQuestion = site.bob.Ask("A needle", fmt.Sprint(s.URL, "/questions/2"))
	site.bob.Call("PUT /users/ann/follow").Is(204)
	site.bob.Call("PUT /tags/go/follow").Is(204)
	site.bob.AwaitSearch("needle", "[1]")
	site.ann.AwaitJSON("/unread", "notifications", "1")
	return site
}

// fillSpace creates the space, and uses every feature in it that does not change anybody's reputation. It returns the
// first question, and the path of an upload.
func (s restrictedSite) fillSpace() (question int64, upload string) {
	const text = "needle @bob @mod @cat " + marker
	s.root.Create(`POST /admin/spaces {"slug": %q, "name": %q, "description": %[2]q, "readers": ["people"]}`,
		secretSlug, marker)
	s.cat.Call("PUT /spaces/hr/watch").Is(204)
	post := func(author *harness.Client, kind, body string) int64 {
		return author.Create(`POST /%s {"title": %q, "body": %q, "tags": ["go", %q, %q], "space": "hr"}`,
			kind, text, body, secretTag, marker)
	}

	upload = s.ann.Upload(uploadRequest, "a.txt", []byte(marker)).Is(201).JSON("url").Str
	question = post(s.ann, "questions", text+" [file]("+upload+")")
	article := post(s.cat, "articles", text+" in an article")
	answer := s.cat.Answer(question, text+" in an answer")
	comment := s.ann.Comment(answer, text+" in a comment")
	s.cat.Call("PUT /comments/%d/like", comment).IsSuccess()
	s.cat.Call("PUT /posts/%d/bookmark", question).IsSuccess()
	s.cat.Call("PUT /posts/%d/follow", question).IsSuccess()
	s.cat.Call("PUT /tags/%s/follow", marker).IsSuccess()
	s.cat.Call(`PUT /posts/%d {"revision": 1, "body": %q, "note": %q}`, answer, text+" edited", marker).IsSuccess()
	s.ann.Call(`POST /posts/%d/report {"reason": "spam", "note": %q}`, answer, marker).IsSuccess()
	s.root.Call("PUT /posts/%d/pin", question).IsSuccess()
	s.root.Call(`PUT /tags/%s {"description": %q}`, secretTag, marker).IsError(409, "restricted_tag")
	s.root.Call(`POST /tags/%s/rename {"name": "%[1]s-2"}`, marker).IsSuccess()
	s.root.Call("DELETE /posts/%d", article).IsSuccess()
	s.root.Call("DELETE /posts/%d", post(s.cat, "questions", text+" held and rejected: doubt")).IsSuccess()
	post(s.cat, "questions", text+" held: doubt")
	s.ann.AwaitSearch(marker, fmt.Sprintf("[%d]", question))
	s.cat.AwaitJSON("/notifications", `items.#(kind=="review").outcome`, `"rejected"`)
	return question, upload
}

// crawl passes on the response of every GET route, for every post and comment, and for both authors and both tags.
func (s restrictedSite) crawl(client *harness.Client, inspect func(harness.Response)) {
	s.crawler.readAll(client, pathValues{"users": "ann", "tags": "go", "spaces": secretSlug}, lastSecretID, inspect)
	const noID = 0
	s.crawler.readAll(client, pathValues{"users": "cat", "tags": secretTag}, noID, inspect)

	// The last two are a prefix and a misspelling of the marker.
	for _, text := range []string{"space:hr", "[" + secretTag + "]", "user:ann", "-[go]", marker[:7], "zqmarkorzq"} {
		for _, path := range []string{"/search", "/api/v1/search", "/api/v1/search/suggestions"} {
			inspect(client.Get(path + "?q=" + text))
		}
	}
	paths := []string{"/sitemap.xml?part=0", "/api/v1/questions?space=hr", "/api/v1/tags", "/ask?space=hr"}
	for _, path := range paths {
		inspect(client.Get(path))
	}
}

// findLeaks returns the addresses at which a client finds the marker. A member's data export does not count.
func (s restrictedSite) findLeaks(client *harness.Client, upload string) []string {
	var leaks []string
	inspect := func(response harness.Response) {
		if strings.Contains(response.Body, marker) && !strings.HasSuffix(response.URL.Path, "/export") {
			leaks = append(leaks, response.URL.String())
		}
	}
	s.crawl(client, inspect)
	inspect(client.Get(upload))
	return leaks
}

// changesBetweenRequests matches the parts of a response that differ each time, and the addresses that do.
var (
	changesBetweenRequests = regexp.MustCompile(
		`"request_id":"\w+"|name="key" value="\w+"|"views":\d+|<span><b>\d+</b> views?</span>|` +
			`"last_visit": \[[^]]*\]|<time[^>]*>[^<]*</time>|"exported_at":"[^"]*"|"userInteractionCount":\d+`)
	alwaysDifferent = regexp.MustCompile(`/(captcha|codes|codes/key|verify|sessions|access|events)$`)
)

// snapshot returns all that a client can read, by address.
func (s restrictedSite) snapshot(client *harness.Client) map[string]string {
	responses := map[string]string{}
	s.crawl(client, func(response harness.Response) {
		if !alwaysDifferent.MatchString(response.URL.Path) {
			body := changesBetweenRequests.ReplaceAllString(response.Body, "")
			tagPerLine := strings.ReplaceAll(body, "><", ">\n<") // so that a failure shows a short difference
			responses[response.URL.String()] = fmt.Sprint(response.Status, tagPerLine)
		}
	})
	return responses
}

// This is stronger than looking for the marker, because it covers counts, cursors and statuses too.
func TestFillingARestrictedSpaceChangesNoResponseToOutsiders(t *testing.T) {
	harness.EachDeployment(t, func(s *harness.Site) {
		site := newRestrictedSite(s)
		site.root.Call(`POST /admin/words {"words": ["doubt"], "action": "review"}`).Is(204)
		site.cat.Get("/questions/1/a-needle").Is(200) // Otherwise the first crawl would make the question hot.
		site.bob.AwaitJSON("/hot", "items.#.id", "[1]")
		outsiders := map[string]*harness.Client{
			"a visitor":   s.Visitor(),
			"a member":    site.bob,
			"a moderator": site.moderator,
		}
		before := map[string]map[string]string{}
		for name, client := range outsiders {
			before[name] = site.snapshot(client)
		}

		_, upload := site.fillSpace()
		s.Case("a reader finds it, and fills the caches", func() { s.NotEmpty(site.findLeaks(site.cat, upload)) })
		for name, client := range outsiders {
			s.Case(name, func() {
				after := site.snapshot(client)
				s.Len(after, len(before[name]))
				for address, response := range after {
					s.Equal(before[name][address], response, address)
				}
				client.Get(upload).Is(404)
			})
		}
	})
}

func TestNoWriteReachesARestrictedSpace(t *testing.T) {
	s := harness.Start(t)
	site := newRestrictedSite(s)
	site.root.Call(`POST /admin/words {"words": ["doubt"], "action": "review"}`).Is(204)
	question, _ := site.fillSpace()
	const comment, firstReviewItem, missing = 1, 1, 999
	namesSecret := regexp.MustCompile(`/(posts|questions|comments|review|spaces|tags)/:`)

	hidden := pathValues{
		"posts": question, "questions": question, "comments": comment, "review": firstReviewItem,
		"spaces": secretSlug, "tags": secretTag,
	}
	absent := pathValues{
		"posts": missing, "questions": missing, "comments": missing, "review": missing, "spaces": "no", "tags": "no",
	}
	for _, route := range harness.Routes() {
		if strings.HasPrefix(route, "GET") || !namesSecret.MatchString(route) {
			continue
		}
		for _, client := range []*harness.Client{site.bob, site.moderator} {
			want := site.crawler.call(client, route, absent, "").Status
			s.Equal(want, site.crawler.call(client, route, hidden, "").Lacks(marker).Status, route)
		}
	}

	const closeAsDuplicate = `PUT /posts/%d/close {"reason": "duplicate", "duplicate_of": %d}`
	site.moderator.Call(closeAsDuplicate, site.publicQuestion, question).IsError(422, "bad_original")
	site.moderator.Call(`PUT /posts/%d/space {"space": "hr"}`, site.publicQuestion).Is(404)
	site.bob.Call(`POST /questions {"title": "A title", "body": "text", "tags": ["go"], "space": "hr"}`).Is(404)
	site.bob.Call(`POST /preview {"body": "%s/questions/%d"}`, s.URL, question).Is(200).Lacks(marker)
}

func TestAHiddenTagsNewNameStaysHidden(t *testing.T) {
	harness.EachDeployment(t, func(s *harness.Site) {
		site := newRestrictedSite(s)
		site.root.Create(`POST /admin/spaces {"slug": "hr", "name": "HR", "readers": ["people"]}`)
		const ask = `POST /questions {"title": "A title", "body": "text", "tags": ["plans"], "space": %q}`
		site.ann.Call("DELETE /posts/%d", site.ann.Create(ask, "hr")).Is(204)
		site.root.Call(`POST /tags/plans/rename {"name": %q}`, marker).Is(200)

		site.moderator.Call("GET /tags/%s", marker).Is(404)
		site.bob.Call(ask, "").IsError(422, "tag_unavailable").Lacks(marker)
		site.moderator.Call(`POST /tags/go/rename {"name": "plans"}`).IsError(422, "tag_unavailable").Lacks(marker)
		site.cat.Call("GET /posts/%d", site.cat.Create(ask, "hr")).Has(marker)
	})
}

func TestAPurgeReachesOnlyTheSpacesThatItsModeratorReads(t *testing.T) {
	s := harness.Start(t)
	site := newRestrictedSite(s)
	site.root.Call(`POST /admin/words {"words": ["doubt"], "action": "review"}`).Is(204)
	question, upload := site.fillSpace()
	publicSpam := site.ann.Ask("Spam", "text")
	const purge = `POST /admin/users/ann/purge {"reason": "Spam"}`

	site.moderator.Call(purge).Is(204)
	site.cat.Call("GET /posts/%d", publicSpam).Is(404)
	site.cat.Call("GET /posts/%d", question).Is(200)
	site.cat.Get(upload).Is(200)

	site.root.Call(purge).Is(204)
	site.cat.Call("GET /posts/%d", question).Is(404)
	site.root.Get(upload).Is(404)
}

func TestAnExportHasNoneOfWhatOthersWriteInARestrictedSpace(t *testing.T) {
	harness.EachDeployment(t, func(s *harness.Site) {
		site := newRestrictedSite(s)
		site.root.Create(`POST /admin/spaces {"slug": "hr", "name": "HR", "readers": ["people"]}`)
		const ask = `POST /questions {"title": "Pay", "body": "My words", "tags": ["go"], "space": "hr"}`
		question := site.ann.Create(ask)
		site.root.Call("DELETE /admin/groups/people/members/ann").Is(204)

		const edit = `PUT /posts/%d {"revision": %d, "title": %[3]q, "body": "%[3]s %[2]d",
			"tags": [%[3]q], "note": %[3]q}`
		site.root.Call(edit, question, 1, marker).Is(200)
		site.root.Call(edit, question, 2, marker).Is(200)

		site.ann.Call("GET /me/export").Is(200).Has("My words").Lacks(marker)
	})
}

func TestMovingATopicOutOfARestrictedSpaceTakesAConfirmation(t *testing.T) {
	s := harness.Start(t)
	root := s.RegisterStaff("root", "admin")
	root.Create(`POST /admin/spaces {"slug": "hr", "name": "HR", "restricted": true}`)
	root.Create(`POST /questions {"title": "Pay", "body": "text", "tags": ["go"], "space": "hr"}`)

	root.Submit("/posts/1/space", "space", "").Is(422)
	s.Visitor().Call("GET /posts/1").Is(404)
	root.Submit("/posts/1/space", "space", "", "sure", "true").Is(200)
	s.Visitor().Call("GET /posts/1").Is(200)
}

func TestLosingAccessHidesEvenAMembersOwnPosts(t *testing.T) {
	harness.EachDeployment(t, func(s *harness.Site) {
		site := newRestrictedSite(s)
		site.root.Call(`POST /admin/words {"words": ["doubt"], "action": "review"}`).Is(204)
		question, upload := site.fillSpace()
		const catsAnswer = 4
		site.ann.Call(`PUT /posts/%d/vote {"value": 1}`, catsAnswer).Is(200)
		site.ann.Call("PUT /posts/%d/accept", catsAnswer).Is(204)
		const closeAsDuplicate = `PUT /posts/%d/close {"reason": "duplicate", "duplicate_of": %d}`
		site.root.Call(closeAsDuplicate, site.publicQuestion, question).
			Is(204)

		s.Step("a member who leaves the group sees nothing, but can export their own words", func() {
			site.root.Call("DELETE /admin/groups/people/members/cat").Is(204)
			s.Empty(site.findLeaks(site.cat, upload))
			site.cat.AwaitJSON("/unread", "notifications", "0")
			site.cat.Get("/settings/export").Has(marker + " edited").Lacks("in a comment")
		})
		s.Step("a topic that is moved out is public", func() {
			site.root.Call(`PUT /posts/%d/space {"space": null}`, question).Is(204)
			site.bob.AwaitSearch(marker, fmt.Sprintf("[%d]", question))
			s.NotEmpty(site.findLeaks(s.Visitor(), upload))
		})
		s.Step("and is hidden again, from every cache, when it is moved back", func() {
			site.root.Call(`PUT /posts/%d/space {"space": "hr"}`, question).Is(204)
			site.bob.AwaitSearch(marker, "[]")
			for _, client := range []*harness.Client{s.Visitor(), site.cat, site.moderator} {
				s.Empty(site.findLeaks(client, upload))
			}
		})
	})
}

func TestUnsentMailAboutARestrictedSpaceIsDroppedWhenAccessEnds(t *testing.T) {
	mailbox := testenv.NewMailbox(t)
	s := harness.Start(t, mailbox.Env()...)
	root := s.AddAdmin("root")
	ann := s.Register("ann")
	verifyEmail(s, mailbox, ann)
	root.Create(`POST /admin/groups {"name": "people"}`)
	root.Call("PUT /admin/groups/people/members/ann").Is(204)
	root.Create(`POST /admin/spaces {"slug": "hr", "name": "HR", "readers": ["people"]}`)

	root.Create(`POST /questions {"title": %q, "body": "@ann", "tags": ["go"], "space": "hr"}`, marker)
	s.Contains((<-mailbox.Received).Text, marker, "a reader is mailed")

	// The same mail is queued again, as if its first attempt had failed.
	root.Call("DELETE /admin/groups/people/members/ann").Is(204)
	execSQL(s, `INSERT INTO outbox (subscriber, event, payload, due_at)
		SELECT 'mail', 'member.notified', '{"notification_id": ' || id || ', "actor_id": ' || actor_id || '}', at
		FROM notifications`)
	root.Ask("Lunch", "@ann")
	s.Contains((<-mailbox.Received).Text, "Lunch")
	harness.Await(func() bool { return queryValue[int](s, "SELECT COUNT(*) FROM outbox") == 0 })
	s.Empty(mailbox.Received)
}
