package program_test

import (
	"fmt"
	"net/http"
	"net/url"
	"path"
	"strconv"
	"strings"
	"time"

	"github.com/wenji-forum/wenji/test/apptest"
	"github.com/wenji-forum/wenji/test/githubmock"
	"github.com/wenji-forum/wenji/test/harness"
	"github.com/wenji-forum/wenji/test/stripemock"
	"github.com/wenji-forum/wenji/test/testenv"
	"github.com/wenji-forum/wenji/web/static"
)

// fixtureFunc makes the thing that a {name} in routes/ stands for, and returns its ID, name or token.
type fixtureFunc func(*routeCall) any

// siteFixtures do not depend on the caller. GET requests share them, and every other request gets its own.
// The owner has written the posts and the comments, and has placed the orders.
func siteFixtures() map[string]fixtureFunc {
	return map[string]fixtureFunc{
		"slug": constant("a-title"),
		"tag": afterCall(`POST /questions {"title": "A title", "body": "text", "tags": ["{new_name}"]}`,
			"new_name"),
		"password": constant(harness.Password),
		"provider": constant("github"),
		"new_name": func(c *routeCall) any { return c.uniqueName() },
		"owner":    func(c *routeCall) any { return c.owner.name },
		"member": func(c *routeCall) any {
			name := c.uniqueName()
			c.AddMember(name)
			return name
		},
		"member_with_password": func(c *routeCall) any { return c.newAccount().name },
		"unused_member": func(c *routeCall) any {
			name := c.uniqueName()
			c.Run("user", "add", name)
			return name
		},
		"suspended_member": afterAdminCall(`PUT /admin/users/{member}/suspension {"reason": "Rude"}`, "member"),
		"password_token": func(c *routeCall) any {
			return c.call(c.robot, "POST /admin/users/{member}/password-link").Find(tokenPattern)
		},
		"invitation": func(c *routeCall) any {
			c.call(c.robot, "POST /admin/invitations {}")
			return c.call(c.robot, "GET /admin/invitations").JSON("items.0.id")
		},
		"group": func(c *routeCall) any {
			return c.robot.Call(`POST /admin/groups {"name": %q}`, c.uniqueName()).Is(201).JSON("name")
		},
		// group_mapping is a mapping of {group}.
		"group_mapping": func(c *routeCall) any {
			c.call(c.robot, `POST /admin/groups/{group}/mappings {"provider": "{provider}", "external_id": "acme"}`)
			return c.call(c.robot, "GET /admin/groups/{group}").JSON("mappings.0.id")
		},
		"unsubscribe_token": makeUnsubscribeToken,

		"space": func(c *routeCall) any {
			const create = `POST /admin/spaces {"slug": %q, "name": "A space"}`
			return c.robot.Call(create, c.uniqueName()).Is(201).JSON("slug")
		},
		"question": func(c *routeCall) any { return c.owner.Ask("A title", "text") },
		"article":  func(c *routeCall) any { return c.owner.WriteArticle("A title", "text") },
		"answer":   func(c *routeCall) any { return c.owner.Answer(c.id("question"), "text") },
		"comment":  func(c *routeCall) any { return c.owner.Comment(c.id("question"), "text") },
		"edited_question": afterCall(
			`PUT /posts/{question} {"revision": 1, "title": "A title", "body": "edited", "tags": ["go"]}`, "question"),
		"first_revision":   constant(1),
		"accepted_answer":  afterCall("PUT /posts/{answer}/accept", "answer"),
		"deleted_question": afterCall("DELETE /posts/{question}", "question"),
		"deleted_comment":  afterCall("DELETE /comments/{comment}", "comment"),
		"closed_question":  afterAdminCall(`PUT /posts/{question}/close {"reason": "unclear"}`, "question"),
		"locked_question":  afterAdminCall("PUT /posts/{question}/lock", "question"),
		"pinned_question":  afterAdminCall("PUT /posts/{question}/pin", "question"),
		"review_item":      makeReviewItem,
		"reported_message": makeReportedMessage,
		"upload": func(c *routeCall) any {
			upload := c.owner.Upload(uploadRequest, "a.txt", []byte("text")).Is(201)
			c.owner.Ask("A title", upload.JSON("markdown").Str)
			return path.Base(upload.JSON("url").Str)
		},
		"static_version": func(c *routeCall) any { return c.Visitor().Get("/").Find(`/static/([^/]+)/[\w.-]+\.css`) },
		"stylesheet":     func(c *routeCall) any { return c.Visitor().Get("/").Find(`/static/[^/]+/([\w.-]+\.css)`) },
		"chunk": func(c *routeCall) any {
			return c.Visitor().Get(static.VersionedPath("mermaid.mjs")).Find(`chunks/([\w.-]+)`)
		},

		"word": func(c *routeCall) any {
			c.call(c.robot, `POST /admin/words {"words": ["word{new_name}"], "action": "mask"}`)
			return c.call(c.robot, "GET /admin/words").JSON("items.0.id")
		},
		"failed_delivery": func(c *routeCall) any {
			// No subscriber has this name, so nothing handles the delivery once it is retried.
			const insert = `INSERT INTO outbox (subscriber, event, payload)
				VALUES ('sample', 'sample', '{}') RETURNING id`
			return queryValue[int](c.Site, insert)
		},

		"drop":       dropWith(`"stock": 9`),
		"codes_drop": dropWith(`"codes": "FIRST"`),
		"order":      func(c *routeCall) any { return c.owner.Buy(c.id("ordered_drop")) },
		// ordered_drop is the drop of {order}.
		"ordered_drop": dropWith(`"stock": 9`),
		"check_in_code": func(c *routeCall) any {
			return c.call(c.owner.Client, "GET /orders/{order}").JSON("code")
		},
		"shipping_order":   orderWith(`"goods": "shipped"`),
		"addressed_order":  afterCall("PUT /orders/{shipping_order}/parcel "+sampleShippingDetails, "shipping_order"),
		"unpaid_order":     orderWith(`"payment": "offline", "price": 990, "currency": "CNY"`),
		"paid_order":       afterAdminCall("POST /admin/orders/{unpaid_order}/confirm", "unpaid_order"),
		"order_owed_money": afterAdminCall("POST /admin/orders/{paid_order}/refund", "paid_order"),
		"stripe_order":     orderWith(`"payment": "stripe", "price": 500, "currency": "JPY"`),
	}
}

// callerFixtures belong to the caller, or are used up by any request. Every request gets its own.
func callerFixtures() map[string]fixtureFunc {
	return map[string]fixtureFunc{
		"my_session": func(c *routeCall) any { return c.call(c.self.Client, "GET /me/sessions").JSON("items.0.id") },
		"my_api_token": func(c *routeCall) any {
			c.call(c.self.Client, `POST /me/tokens {"label": "Sample", "current_password": "{password}"}`)
			return c.call(c.self.Client, "GET /me/tokens").JSON("items.0.id")
		},
		"my_email": func(c *routeCall) any { return c.call(c.self.Client, "GET /me").JSON("email") },
		"my_email_token": func(c *routeCall) any {
			return c.Find(tokenPattern, c.awaitMail(c.fixture("my_email")).Text)
		},
		"my_totp_key":      func(c *routeCall) any { return c.call(c.self.Client, "GET /me/codes/key").JSON("key") },
		"my_totp_code":     func(c *routeCall) any { return totpCode(c.fixture("my_totp_key"), time.Now()) },
		"my_recovery_code": func(c *routeCall) any { return enableTwoFactor(c.self.Client) },
		"my_provider":      linkGitHub,
		"my_notification": func(c *routeCall) any {
			c.robot.Ask("A title", "Hello, @"+c.self.name)
			c.self.AwaitJSON("/unread", "notifications", "1")
			return c.call(c.self.Client, "GET /notifications").JSON("items.0.id")
		},
		"my_correspondent": func(c *routeCall) any {
			name := c.uniqueName()
			c.AddMember(name).Create(`POST /messages/%s {"body": "text"}`, c.self.name)
			return name
		},
		// my_message is the message that {my_correspondent} has sent.
		"my_message": func(c *routeCall) any {
			return c.call(c.self.Client, "GET /messages/{my_correspondent}").JSON("items.0.id")
		},
		// my_drop is the drop of {my_pass}.
		"my_drop": dropWith(`"stock": 9`),
		"my_pass": func(c *routeCall) any {
			return path.Base(c.call(c.self.Client, "POST /drops/{my_drop}/pass").JSON("buy_url").Str)
		},

		"captcha": func(c *routeCall) any { return c.call(c.caller, "GET /captcha?purpose=unblock&text=true").Body },
		"captcha_id": func(c *routeCall) any {
			return c.Find(`"id":"(\w+)"`, c.fixture("captcha"))
		},
		"captcha_answer": func(c *routeCall) any { return testenv.SolveCaptcha(c.fixture("captcha")) },
		"oauth_result": func(c *routeCall) any {
			authorizeURL := c.caller.WithoutRedirects().Get("/auth/github").Header.Get("Location")
			return apptest.Must(url.Parse(c.authorizeAtGitHub(authorizeURL))).RawQuery
		},
		"setup_token":  startSiteWithoutAdmin,
		"stripe_event": makeStripeEvent,
	}
}

// routeSetups are the steps that a row can ask for with +name. They run before its fixtures are made.
var routeSetups = map[string]func(*routeCall){
	// The request changes the caller's account or session, or needs something that a suspended member cannot make.
	"new_account": func(c *routeCall) {
		c.self = c.newAccount()
		c.hasNewAccount = true
		if c.role != roleSignedOut {
			c.caller = c.self.Client
		}
	},
	// The request is a DELETE that undoes a PUT. For a role that may not PUT, there is nothing to undo.
	"put_first": func(c *routeCall) {
		if strings.ContainsRune(c.row.marks, rune(c.role)) {
			c.caller.Send(http.MethodPut, c.expand(c.row.target), "", nil).IsSuccess()
		}
	},
	"verified_email": func(c *routeCall) { c.call(c.self.Client, `POST /me/address {"token": "{my_email_token}"}`) },
	"avatar": func(c *routeCall) {
		c.self.Upload("PUT /api/v1/me/avatar", "a.jpg", testenv.UprightPhoto(c.T)).Is(204)
	},
	"logo": func(c *routeCall) {
		c.robot.Upload("PUT /api/v1/admin/logo", "a.jpg", testenv.UprightPhoto(c.T)).Is(204)
	},
	"favicon": func(c *routeCall) {
		c.robot.Upload("PUT /api/v1/admin/favicon", "a.jpg", testenv.UprightPhoto(c.T)).Is(204)
	},
	"styles": func(c *routeCall) {
		c.call(c.robot, `PATCH /admin/site {"accent_color": "#0b6b3a", "custom_css": "h1 { margin: 0 }"}`)
	},
	"checklist": func(c *routeCall) { c.call(c.robot, `PATCH /admin/site {"checklist_hidden": false}`) },
	"documents": func(c *routeCall) { c.call(c.robot, `PATCH /admin/site {"terms": "text", "privacy": "text"}`) },
	"registration_by_domain": func(c *routeCall) {
		c.call(c.robot, `PATCH /admin/site {"registration": "domains", "mail_domains": ["example.com"]}`)
		c.tearDown = func() { c.call(c.robot, `PATCH /admin/site {"registration": "open", "mail_domains": []}`) }
	},
}

// sampleFiles are the files that a row can upload with file=NAME.
var sampleFiles = map[string]func(*routeCall) []byte{
	"photo.jpg":  func(c *routeCall) []byte { return testenv.UprightPhoto(c.T) },
	"words.csv":  func(c *routeCall) []byte { return []byte(c.expand("word{new_name},mask")) },
	"grants.csv": func(c *routeCall) []byte { return []byte(c.expand("{member},5,Sample")) },
	"codes.csv":  func(*routeCall) []byte { return []byte("SECOND") },
}

func constant(value any) fixtureFunc { return func(*routeCall) any { return value } }

// afterCall returns a fixtureFunc that has the owner make an API call, and then returns the named fixture.
func afterCall(request, fixture string) fixtureFunc {
	return func(c *routeCall) any {
		c.call(c.owner.Client, request)
		return c.fixture(fixture)
	}
}

// afterAdminCall is like afterCall, but an admin makes the call.
func afterAdminCall(request, fixture string) fixtureFunc {
	return func(c *routeCall) any {
		c.call(c.robot, request)
		return c.fixture(fixture)
	}
}

func dropWith(terms string) fixtureFunc {
	return func(c *routeCall) any { return c.robot.CreateDrop("%s", terms) }
}

func orderWith(terms string) fixtureFunc {
	return func(c *routeCall) any { return c.owner.Buy(c.robot.CreateDrop(`"stock": 9, %s`, terms)) }
}

// id returns a fixture that is a number.
func (c *routeCall) id(name string) int64 {
	return apptest.Must(strconv.ParseInt(c.fixture(name), 10, 64))
}

func makeReviewItem(c *routeCall) any {
	c.call(c.robot, `POST /posts/{question}/report {"reason": "spam"}`)
	item := c.call(c.robot, "GET /admin/review?limit=100").JSON(c.expand("items.#(post_id=={question}).id"))
	c.True(item.Exists(), "the report should be on the first page of the review queue")
	return item
}

// makeReportedMessage has the owner report a message from a new member, and returns the message's ID.
func makeReportedMessage(c *routeCall) any {
	sender := c.uniqueName()
	message := c.AddMember(sender).Create(`POST /messages/%s {"body": "text"}`, c.owner.name)
	c.owner.Call(`POST /messages/%s/%d/report {"reason": "spam"}`, sender, message).Is(204)
	return message
}

// makeUnsubscribeToken has a notification mailed to a new member, and returns the token of its unsubscribe link.
func makeUnsubscribeToken(c *routeCall) any {
	member := c.newAccount()
	email := member.Call("GET /me").JSON("email").Str
	member.Call(`POST /me/address {"token": %q}`, c.Find(tokenPattern, c.awaitMail(email).Text)).Is(204)
	c.robot.Ask("A title", "Hello, @"+member.name)
	return c.Find(`token=([\w.-]+)`, c.awaitMail(email).Header.Get("List-Unsubscribe"))
}

// authorizeAtGitHub has a new user of GitHub approve the site, and returns the URL that GitHub sends them back to.
func (c *routeCall) authorizeAtGitHub(authorizeURL string) string {
	c.github.LogIn(githubmock.User{ID: int64(c.nextNumber()), Login: c.uniqueName()})
	return c.Visitor().WithoutRedirects().Get(authorizeURL).Is(302).Header.Get("Location")
}

func linkGitHub(c *routeCall) any {
	authorizeURL := startGitHubLink(c.Site, c.self.Client)
	c.self.Get(c.authorizeAtGitHub(authorizeURL)).Is(200)
	return "github"
}

// startSiteWithoutAdmin moves the call to a site that has not been set up, and returns the token of its set-up link.
// The exception is a caller with the admin role: their own account is then the first admin.
func startSiteWithoutAdmin(c *routeCall) any {
	site := harness.Install(c.T, harness.SQLite).Serve()
	token := site.Stdout.Await(tokenPattern)
	switch c.role {
	case roleSignedOut:
		c.caller = site.Visitor()
	case roleModerator:
		c.caller = site.AddModerator("caller")
	case roleAdmin:
		c.caller = site.AddAdmin("caller")
	default:
		c.caller = site.AddMember("caller")
	}
	if c.role == roleSuspended {
		suspend(site.AddModerator("moderator"), "caller")
	}
	return token
}

// makeStripeEvent has an order paid at Stripe. It returns the event, and makes the caller send its signature.
func makeStripeEvent(c *routeCall) any {
	c.call(c.owner.Client, "POST /orders/{stripe_order}/checkout")
	sessions := c.stripe.History().Sessions
	session := fmt.Sprint("cs_", len(sessions))
	c.stripe.Pay(session)

	payload, signature := stripemock.SessionWebhook("completed", session, "complete", "paid")
	c.caller = c.caller.With("Stripe-Signature", signature)
	return string(payload)
}
