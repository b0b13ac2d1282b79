package program_test

import (
	"encoding/csv"
	"encoding/xml"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"github.com/wenji-forum/wenji/test/apptest"
	"github.com/wenji-forum/wenji/test/harness"
	"github.com/wenji-forum/wenji/test/testenv"
)

// marker is part of every text that must stay hidden.
const marker = "zqmarkerzq"

func TestHeldDeletedAndPrivateTextIsOnNoRoute(t *testing.T) {
	harness.EachDeployment(t, func(s *harness.Site) {
		crawler := newRouteCrawler(s)
		ann := s.Register("ann")
		reader := s.Register("reader")
		root := s.RegisterStaff("root", "admin")
		s.AddMember("bob")
		// The crawler searches for "needle", and the mention notifies the reader.
		const secret = "needle @reader " + marker
		question := reader.Ask("A needle", "text")
		reader.Call("PUT /users/ann/follow").Is(204)
		reader.Call("PUT /tags/go/follow").Is(204)
		writeEverywhere := func(text string) (posts []int64, annsQuestion, comment int64) {
			// The texts differ, because a newcomer's repeated text is held.
			answer := ann.Answer(question, text+" in an answer")
			annsQuestion = ann.Ask(text, text+" in a question")
			article := ann.WriteArticle(text, text+" in an article")
			return []int64{answer, annsQuestion, article}, annsQuestion, ann.Comment(question, text)
		}

		// Deleted text, which was first notified, indexed, pinned, linked to, voted on, bookmarked and followed.
		posts, annsQuestion, comment := writeEverywhere(secret)
		ann.Answer(annsQuestion, secret+" in another answer")
		reader.AwaitJSON("/unread", "notifications", "5")
		reader.AwaitSearch("needle sort:newest", "[4,3,1]")
		root.Call("PUT /posts/%d/pin", annsQuestion).Is(204)
		duplicate := reader.Ask("Again", "text")
		root.Call(`PUT /posts/%d/close {"reason": "duplicate", "duplicate_of": %d}`, duplicate, annsQuestion).Is(204)
		for _, id := range posts {
			reader.Call(`PUT /posts/%d/vote {"value": 1}`, id).Is(200)
			reader.Call("PUT /posts/%d/bookmark", id).Is(204)
			reader.Call("PUT /posts/%d/follow", id).Is(204)
			ann.Call("DELETE /posts/%d", id).Is(204)
		}
		ann.Call("DELETE /comments/%d", comment).Is(204)

		// Held text.
		root.Call(`POST /admin/words {"words": [%q], "action": "review"}`, "doubt").Is(204)
		writeEverywhere(secret + " doubt")

		// Private text.
		ann.Create(`POST /messages/bob {"body": %q}`, secret)
		ann.Call(`POST /posts/%d/report {"reason": "spam", "note": %q}`, question, marker).Is(204)

		findLeaks := func(client *harness.Client) []string {
			var leaks []string
			const lastID = 9 // of the posts above
			names := pathValues{"users": "ann", "members": "ann", "messages": "bob", "tags": "go"}
			crawler.readAll(client, names, lastID, func(response harness.Response) {
				if strings.Contains(response.Body, marker) {
					leaks = append(leaks, response.URL.String())
				}
			})
			return leaks
		}
		s.Case("a signed-out visitor sees none of it", func() { s.Empty(findLeaks(s.Visitor())) })
		s.Case("another member sees none of it", func() { s.Empty(findLeaks(reader)) })
		s.Case("the author sees it, so the crawler can find it", func() { s.NotEmpty(findLeaks(ann)) })
	})
}

func TestAPrivateSiteShowsOutsidersNothing(t *testing.T) {
	s := harness.Start(t)
	crawler := newRouteCrawler(s)
	root := s.RegisterStaff("root", "admin")
	suspended := s.Register("banned")
	author := s.AddMember(marker)
	author.Create(`POST /questions {"title": "needle %s", "body": "text", "tags": [%[1]q]}`, marker)
	upload := author.Upload(uploadRequest, "a.txt", []byte(marker)).Is(201).JSON("url").String()
	root.Buy(root.CreateDrop(`"stock": 1, "description": %q`, marker))
	root.Call(`PUT /admin/users/banned/suspension {"reason": "Rude"}`).Is(204)
	root.Call(`PATCH /admin/site {"private": true, "announcement": %q}`, marker).Is(204)

	s.Step("a member's download is not for shared caches", func() {
		s.Contains(author.Get(upload).Has(marker).Header.Get("Cache-Control"), "private")
	})
	s.Step("only the routes for logging in are open", func() {
		ownAccountRoute := regexp.MustCompile(`/(data|export|account|password|access|sessions|tokens)$`)
		values := pathValues{"uploads": strings.TrimPrefix(upload, "/uploads/")}
		for _, client := range []*harness.Client{suspended, s.Visitor()} {
			var openPaths []string
			for _, route := range harness.Routes() {
				if strings.HasSuffix(route, "/logout") {
					continue
				}
				response := crawler.call(client, route, values, "?q=needle")
				response.Lacks(marker)
				isServed := !isAccessDenied(route, response) && response.Status != 404
				if isServed && !strings.HasPrefix(route, "POST") && !ownAccountRoute.MatchString(route) {
					openPaths = append(openPaths, strings.Fields(route)[1])
				}
			}
			s.Equal("/api/v1/captcha /api/v1/site /forgot /healthz /login /readyz /robots.txt /verify",
				strings.Join(openPaths, " "))
		}
	})
	s.Step("a visitor can neither buy nor sign up", func() {
		s.Visitor().Call("POST /drops/1/pass").Is(401)
		s.Visitor().Call(`POST /register {"name": "anybody", "email": "a@example.com", "password": %q}`,
			harness.Password).IsError(403, "invitation_only")
	})
	s.Step("a suspended member can still change their password", func() {
		suspended.Call(`PUT /me/password {"current_password": %q, "password": "another password"}`, harness.Password).
			Is(204)
	})
	s.Step("crawlers are kept out", func() {
		s.Visitor().Get("/robots.txt").Has("Disallow: /\n")
	})
	s.Step("a member who logs in sees the content", func() {
		s.Visitor().Submit("/login", "login", "root", "password", harness.Password).Is(200).Has(marker)
	})
}

// hostileMarkup would run if it were treated as HTML or as a formula, and would add a header to a mail.
const hostileMarkup = "=1\"'></textarea></script><script>x</script><img src=x onerror=x>[a](javascript:x)\r\nBcc: x"

func requireNoScript(s *harness.Site, address string, page io.Reader) {
	for node := range apptest.Must(html.Parse(page)).Descendants() {
		attributes := map[string]string{}
		for _, attribute := range node.Attr {
			attributes[attribute.Key] = attribute.Val
			isScriptLink := attribute.Key == "href" && strings.HasPrefix(attribute.Val, "javascript:")
			isEventHandler := strings.HasPrefix(attribute.Key, "on")
			s.False(isScriptLink || isEventHandler, "%s has %v", address, attribute)
		}
		// The site's own scripts all have a type, and the one in hostileMarkup has none.
		isScript := node.Type == html.ElementNode && node.Data == "script"
		s.False(isScript && attributes["type"] == "", address)
	}
}

// requireInert requires that a browser, a feed reader or a spreadsheet would run nothing in a response.
func requireInert(s *harness.Site, mediaType string, response harness.Response) {
	switch mediaType {
	case "text/html":
		requireNoScript(s, response.URL.String(), strings.NewReader(response.Body))
	case "application/atom+xml", "application/xml":
		s.NoError(xml.Unmarshal([]byte(response.Body), new(any)))
		s.NotRegexp(`<script|<img|type="x?html"`, response.Body)
	case "text/csv":
		table := csv.NewReader(strings.NewReader(strings.TrimPrefix(response.Body, "\ufeff")))
		for _, row := range apptest.Must(table.ReadAll()) {
			// A cell that starts with one of these characters is a formula. NUL marks where a cell starts.
			s.NotRegexp(`\x00[=+@-]`, strings.Join(row, "\x00"))
		}
	}
}

func TestMarkupIsInertWhereverItIsWritten(t *testing.T) {
	mailbox := testenv.NewMailbox(t)
	s := harness.Start(t, mailbox.Env()...)
	crawler := newRouteCrawler(s)
	root := s.RegisterStaff("root", "admin")
	verifyEmail(s, mailbox, root)
	ann := s.AddMember("ann")
	s.Visitor().Call(`POST /register {"name": %q, "email": %[1]q, "phone": %[1]q, "password": %[1]q}`, hostileMarkup).
		Is(422)
	ann.Call(`POST /questions {"title": "A title", "body": "text", "tags": [%q]}`, hostileMarkup).Is(422)
	text := "needle @root " + hostileMarkup
	question := ann.Ask(text, text)
	comment := ann.Comment(ann.Answer(question, text), text)
	ann.Buy(root.CreateDrop(`"stock": 1, "goods": "shipped"`))
	calls := []string{
		`POST /articles {"title": %[1]q, "body": %[1]q, "tags": ["go"]}`,
		`POST /messages/root {"body": %q}`,
		`PUT /me/about {"about": %q}`,
		`PUT /posts/1 {"revision": 1, "title": %[1]q, "body": %[1]q, "tags": ["go"], "note": %[1]q}`,
		`POST /posts/1/report {"reason": "spam", "note": %q}`,
		fmt.Sprint("POST /comments/", comment, `/report {"reason": "spam", "note": %q}`),
		`PUT /orders/1/parcel {"recipient": %[1]q, "phone": "+1 202 555 0100", "address": %[1]q}`,
	}
	for _, call := range calls {
		ann.Call(call, hostileMarkup).IsSuccess()
	}
	const maxLabelLength = 60
	label := hostileMarkup[:maxLabelLength]
	root.Create(`POST /me/tokens {"label": %q, "current_password": %q}`, label, harness.Password)
	userAgent := strings.Fields(hostileMarkup)[0] // a header cannot have the line break
	root.With("User-Agent", userAgent).Submit("/login", "login", "root", "password", harness.Password).Is(200)
	upload := ann.Upload(uploadRequest, `"><img src=x onerror=x>.html`, []byte(hostileMarkup)).Is(201).JSON("url").
		String()
	s.Equal("application/octet-stream", ann.Get(upload).Header.Get("Content-Type"))
	root.Call(`PUT /admin/users/ann/suspension {"reason": %q}`, hostileMarkup).Is(204)

	s.Case("in HTML, JSON, Atom, the sitemap and CSV", func() {
		countByMediaType := map[string]int{}
		const lastID = 3
		names := pathValues{"users": "ann", "members": "ann", "messages": "ann", "tags": "go"}
		crawler.readAll(root, names, lastID, func(response harness.Response) {
			mediaType, _, _ := strings.Cut(response.Header.Get("Content-Type"), ";")
			if strings.Contains(response.Body, "onerror") {
				countByMediaType[mediaType]++
			}
			requireInert(s, mediaType, response)
		})
		s.Len(countByMediaType, 5, "HTML, JSON, Atom, the sitemap and CSV: %v", countByMediaType)
	})
	s.Case("in mail", func() {
		const mailCount = 4
		harness.Await(func() bool { return len(mailbox.Received) >= mailCount })
		s.Len(mailbox.Received, mailCount)
		for range mailCount {
			mail := <-mailbox.Received
			s.Contains(mail.Text, "Bcc")
			s.Equal("", mail.Header.Get("Bcc"))
			s.Equal("text/plain; charset=UTF-8", mail.Header.Get("Content-Type"))
		}
	})
}
