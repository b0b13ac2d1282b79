package program_test

import (
	"strings"
	"time"

	"github.com/wenji-forum/wenji/test/harness"
	"github.com/wenji-forum/wenji/test/testenv"
)

// This file has the forms of TestARefusedFormChangesNothing.
// The hidden field "shown" has the version of the values that a form showed, so "stale" causes an edit conflict.

// tooLong is past the limit of every text.
var tooLong = strings.Repeat("long ", 40_000)

const notAPicture = `<svg xmlns="http://www.w3.org/2000/svg"/>`

var (
	newAccount = []string{"name", "cy", "email", "cy@example.com", "password", harness.Password}
	badAccount = map[string]string{"name": "no spaces", "email": "no address", "password": "short", "token": "wrong"}
)

var logInForms = []formTest{{
	route: "/setup", form: "name", bad: badAccount,
	fill: func(s *formSite) harness.Form {
		return s.open(s.Visitor(), s.Stdout.Await(setupLinkPattern)).Set(newAccount...)
	},
}, {
	route: "/register", form: "name", bad: badAccount,
	fill: func(s *formSite) harness.Form {
		s.admin().Call(`PATCH /admin/site {"registration": "invitation"}`).Is(204)
		invitation := s.Find(tokenPattern, s.admin().Submit("/admin/invitations", "note", "Cy").Body)
		return s.open(s.Visitor(), "/register?token="+invitation).Set(newAccount...)
	},
}, {
	route: "/login", form: "login", bad: map[string]string{"login": "nobody", "password": "wrong"},
	fill: func(s *formSite) harness.Form {
		s.ann() // creates the account
		return s.open(s.Visitor(), "/login").Set("login", "ann", "password", harness.Password)
	},
}, {
	route: "/login", form: "code", bad: map[string]string{"code": "12345", "token": "wrong"},
	fill: func(s *formSite) harness.Form {
		recoveryCode := enableTwoFactor(s.ann())
		visitor := s.Visitor()
		codePage := visitor.Submit("/login", "login", "ann", "password", harness.Password)
		return visitor.FormIn(codePage, "code").Set("code", recoveryCode)
	},
}, {
	route: "/forgot", form: "email", bad: map[string]string{"email": "no address"}, needsMail: true,
	fill: func(s *formSite) harness.Form {
		address := verifyEmail(s.Site, s.mailbox, s.ann())
		return s.open(s.Visitor(), "/forgot").Set("email", address)
	},
}, {
	route: "/password", form: "password", bad: map[string]string{"password": "short", "token": "wrong"},
	fill: func(s *formSite) harness.Form {
		s.ann() // creates the account
		token := s.Find(tokenPattern, s.admin().Submit("/admin/members/ann", "form", "link").Body)
		return s.open(s.Visitor(), "/password?token="+token).Set("password", "another password")
	},
}, {
	route: "/verify", form: "captcha_id", bad: map[string]string{"captcha_id": "wrong"}, storesNothing: true,
	fill: func(s *formSite) harness.Form {
		captchaPage := switchToTextCaptcha(s.ann(), "/verify")
		return s.ann().FormIn(captchaPage, "captcha_id").Set(captchaPage.SolveCaptcha()...)
	},
}}

var settingsForms = []formTest{
	{
		route: "/settings",
		form:  "profile",
		bad:   map[string]string{"about": tooLong, "display_name": tooLong, "file": notAPicture, "shown": "stale"},
		fill: func(s *formSite) harness.Form {
			return s.withPhoto(s.open(s.ann(), "/settings")).Set("about", "A sample")
		},
	},
	{
		route:     "/settings/account",
		form:      "contact",
		needsMail: true,
		bad: map[string]string{
			"email":            "no address",
			"phone":            "no number",
			"current_password": "wrong",
			"shown":            "stale",
		},
		fill: func(s *formSite) harness.Form {
			return s.open(s.ann(), "/settings/account").
				Set("email", "new@example.com", "phone", "13800138000", "current_password", harness.Password)
		},
	},
	{
		route: "/settings/account",
		form:  "password",
		bad:   map[string]string{"password": "short", "current_password": "wrong"},
		fill: func(s *formSite) harness.Form {
			return s.open(s.ann(), "/settings/account").
				Set("password", "another password", "current_password", harness.Password)
		},
	},
	{
		route: "/settings/address", form: "token", bad: map[string]string{"token": "wrong"}, needsMail: true,
		fill: func(s *formSite) harness.Form {
			token := mailedToken(s.Site, s.mailbox, s.ann().Call("GET /me").JSON("email").Str)
			return s.open(s.ann(), "/settings/address?token="+token)
		},
	},
	{
		route: "/settings/codes", form: "on", bad: map[string]string{"code": "12345", "current_password": "wrong"},
		fill: func(s *formSite) harness.Form {
			form := s.open(s.ann(), "/settings/codes")
			code := totpCode(form.Values.Get("key"), time.Now().Add(totpPeriod))
			return form.Set("code", code, "current_password", harness.Password)
		},
	},
	{
		route: "/settings/codes", form: "off", bad: map[string]string{"code": "12345"},
		fill: func(s *formSite) harness.Form {
			recoveryCode := enableTwoFactor(s.ann())
			return s.open(s.ann(), "/settings/codes").Set("code", recoveryCode)
		},
	},
	{
		route: "/settings/access", form: "label",
		bad: map[string]string{
			"label": tooLong, "scope": "unknown", "expires_in_days": "-1", "current_password": "wrong",
		},
		fill: func(s *formSite) harness.Form {
			return s.open(s.ann(), "/settings/access").Set("label", "A robot", "current_password", harness.Password)
		},
	},
	{
		route: "/settings/data", form: "erase", bad: map[string]string{"sure": "", "current_password": "wrong"},
		fill: func(s *formSite) harness.Form {
			s.writeQuestion()
			return s.open(s.ann(), "/settings/data").
				Set("sure", "true", "posts", "true", "current_password", harness.Password)
		},
	},
}

var (
	newTopic = []string{"title", "Another title", "body", "Hello @root", "tags", "new-tag"}
	badTopic = map[string]string{"title": "", "body": tooLong, "tags": "a b c d e f g h i j k", "file": notAPicture}
	badText  = map[string]string{"body": tooLong}
	badFlag  = map[string]string{"reason": "unknown", "note": tooLong}
)

var contentForms = []formTest{{
	route: "/ask", form: "body", bad: badTopic, keepsFile: true,
	fill: func(s *formSite) harness.Form { return s.withPhoto(s.open(s.admin(), "/ask")).Set(newTopic...) },
}, {
	route: "/write", form: "body", bad: badTopic, keepsFile: true,
	fill: func(s *formSite) harness.Form { return s.withPhoto(s.open(s.admin(), "/write")).Set(newTopic...) },
}, {
	route: "/posts/:id/answer", form: "body", keepsFile: true,
	bad: map[string]string{"body": tooLong, "file": notAPicture},
	fill: func(s *formSite) harness.Form {
		s.writeQuestion()
		return s.withPhoto(s.open(s.admin(), "/posts/1/answer")).Set("body", "An answer")
	},
}, {
	route: "/posts/:id/edit", form: "body", keepsFile: true,
	bad: map[string]string{
		"title": "", "body": tooLong, "tags": "", "note": tooLong, "revision": "9", "file": notAPicture,
	},
	fill: func(s *formSite) harness.Form {
		s.writeQuestion()
		return s.withPhoto(s.open(s.admin(), "/posts/1/edit")).Set(newTopic...).Set("note", "A note")
	},
}, {
	route: "/posts/:id/revisions/:number/rollback", form: "revision", bad: map[string]string{"revision": "1"},
	fill: func(s *formSite) harness.Form {
		s.writeQuestion()
		s.ann().Call(`PUT /posts/1 {"revision": 1, "title": "Another title", "body": "Other", "tags": ["go"]}`).Is(200)
		return s.open(s.ann(), "/posts/1/revisions").Set("revision", "2")
	},
}, {
	route: "/posts/:id/vote", form: "value", bad: map[string]string{"value": "2"},
	fill: func(s *formSite) harness.Form {
		s.writeQuestion()
		// A view would be stored later, and look like a change by the form. A crawler's view is not counted.
		return s.open(s.admin().With("User-Agent", "Googlebot"), "/questions/1").Set("value", "1")
	},
}, {
	route: "/posts/:id/comment", form: "body", bad: map[string]string{"body": tooLong, "parent_id": "9"},
	fill: func(s *formSite) harness.Form {
		s.writeComment()
		return s.open(s.admin(), "/posts/1/comment?parent_id=1").Set("body", "A reply")
	},
}, {
	route: "/comments/:id/edit", form: "body", bad: map[string]string{"body": tooLong, "shown": "stale"},
	fill: func(s *formSite) harness.Form {
		s.writeComment()
		return s.open(s.ann(), "/comments/1/edit").Set("body", "Edited")
	},
}, {
	route: "/posts/:id/report", form: "note", bad: badFlag,
	fill: func(s *formSite) harness.Form {
		s.writeQuestion()
		return s.open(s.Register("bob"), "/posts/1/report").Set("reason", "other", "note", "A note")
	},
}, {
	route: "/comments/:id/report", form: "note", bad: badFlag,
	fill: func(s *formSite) harness.Form {
		s.writeComment()
		return s.open(s.Register("bob"), "/comments/1/report").Set("reason", "other", "note", "A note")
	},
}, {
	route: "/posts/:id/close", form: "duplicate_of", bad: map[string]string{"reason": "unknown", "duplicate_of": "9"},
	fill: func(s *formSite) harness.Form {
		s.writeQuestion()
		s.admin().Ask("The original", "text")
		return s.open(s.admin(), "/posts/1/close").Set("reason", "duplicate", "duplicate_of", "2")
	},
}, {
	route: "/tags/:name/edit", form: "describe", bad: map[string]string{"description": tooLong, "shown": "stale"},
	fill: func(s *formSite) harness.Form {
		s.writeQuestion()
		return s.open(s.admin(), "/tags/go/edit").Set("description", "A language")
	},
}, {
	route: "/tags/:name/edit", form: "rename", bad: map[string]string{"tags": "two tags", "shown": "stale"},
	fill: func(s *formSite) harness.Form {
		s.writeQuestion()
		return s.open(s.admin(), "/tags/go/edit").Set("tags", "golang")
	},
}, {
	route: "/messages/:name/:id/report", form: "note", bad: badFlag,
	fill: func(s *formSite) harness.Form {
		ann := s.ann()
		s.admin().Create(`POST /messages/ann {"body": "Hello"}`)
		return s.open(ann, "/messages/root/1/report").Set("reason", "other", "note", "A note")
	},
}, {
	route: "/messages/:name", form: "body", bad: badText,
	fill: func(s *formSite) harness.Form {
		s.ann() // creates the account
		return s.open(s.admin(), "/messages/ann").Set("body", "Hello")
	},
}}

var adminForms = []formTest{
	{
		route: "/admin/appearance", form: "appearance",
		bad: map[string]string{
			"accent_color": "greenish",
			"header_links": "Docs javascript:alert(1)",
			"welcome":      tooLong,
			"file":         notAPicture,
			"shown":        "stale",
		},
		fill: func(s *formSite) harness.Form {
			return s.withPhoto(s.open(s.admin(), "/admin/appearance")).
				Set("accent_color", "#0b6b3a", "header_links", "Tags /tags", "welcome", "Hello", "custom_css", "a {}")
		},
	},
	{
		route: "/admin/site", form: "site",
		bad: map[string]string{
			"name":                    tooLong,
			"language":                "unknown",
			"time_zone":               "Nowhere",
			"footer":                  tooLong,
			"registration":            "unknown",
			"session_binding":         "unknown",
			"require_company_sign_in": "true",
			"sign_in_interval_hours":  "0",
			"mail_domains":            "no@domain@",
			"file":                    notAPicture,
			"shown":                   "stale",
		},
		fill: func(s *formSite) harness.Form {
			s.admin().Call(`PATCH /admin/site {"private": true}`).Is(204)
			return s.withPhoto(s.open(s.admin(), "/admin/site")).Untick("private", "true").
				Set("name", "Ours", "terms", "Be kind")
		},
	},
	{
		route: "/admin/words", form: "add",
		bad: map[string]string{"words": "fine\na,b", "file": "fine\n\xff", "action": "unknown", "encoding": "unknown"},
		fill: func(s *formSite) harness.Form {
			return s.open(s.admin(), "/admin/words").Set("words", "typed").Attach("a.csv", []byte("filed,block"))
		},
	},
	{
		route: "/admin/words", form: "try", bad: map[string]string{"text": tooLong}, storesNothing: true,
		fill: func(s *formSite) harness.Form { return s.openWords().Set("text", "A sample") },
	},
	{
		route: "/admin/words", form: "clear", bad: map[string]string{"sure": "", "shown": "stale"},
		fill: func(s *formSite) harness.Form { return s.openWords().Set("sure", "true") },
	},
	{
		route: "/admin/points", form: "tariff",
		bad:  map[string]string{"accepted.points": "many", "daily_cap.points": "99999999", "shown": "stale"},
		fill: func(s *formSite) harness.Form { return s.open(s.admin(), "/admin/points").Set("upvote.points", "7") },
	},
	{
		route: "/admin/points",
		form:  "grant",
		bad:   map[string]string{"name": "nobody", "points": "many", "reason": tooLong},
		fill: func(s *formSite) harness.Form {
			return s.open(s.admin(), "/admin/points").Set("name", "root", "points", "5", "reason", "A talk")
		},
	},
	{
		route: "/admin/points", form: "file",
		bad: map[string]string{"file": "root,5\nnobody,5", "reason": tooLong, "encoding": "unknown"},
		fill: func(s *formSite) harness.Form {
			return s.open(s.admin(), "/admin/points").Set("reason", "A talk").
				Attach("a.csv", []byte("root,5,Help\nroot,6"))
		},
	},
	{
		route: "/admin/search", form: "synonyms",
		bad: map[string]string{"synonyms": "js, javascript\n" + tooLong, "shown": "stale"},
		fill: func(s *formSite) harness.Form {
			return s.open(s.admin(), "/admin/search").Set("synonyms", "go, golang")
		},
	},
	{
		route: "/admin/invitations", form: "invite", needsMail: true,
		bad: map[string]string{"email": "no address", "note": tooLong},
		fill: func(s *formSite) harness.Form {
			return s.open(s.admin(), "/admin/invitations").Set("email", "cy@example.com", "note", "Cy")
		},
	},
	{
		route: "/admin/members/:name", form: "role", bad: map[string]string{"role": "unknown", "shown": "stale"},
		fill: func(s *formSite) harness.Form { return s.openMember().Set("role", "moderator") },
	},
	{
		route: "/admin/members/:name", form: "suspend",
		bad:  map[string]string{"days": "-1", "reason": tooLong, "shown": "stale"},
		fill: func(s *formSite) harness.Form { return s.openMember().Set("days", "3", "reason", "Rude") },
	},
	{
		route: "/admin/members/:name", form: "rename", bad: map[string]string{"name": "root"},
		fill: func(s *formSite) harness.Form { return s.openMember().Set("name", "anna") },
	},
	{
		route: "/admin/groups", form: "create", bad: map[string]string{"name": "root", "description": tooLong},
		fill: func(s *formSite) harness.Form { return s.open(s.admin(), "/admin/groups").Set("name", "sales") },
	},
	{
		route: "/admin/groups/:name", form: "details",
		bad:  map[string]string{"name": "no spaces", "description": tooLong, "shown": "stale"},
		fill: func(s *formSite) harness.Form { return s.openGroup().Set("name", "ops", "description", "Ours") },
	},
	{
		route: "/admin/groups/:name", form: "add_member", bad: map[string]string{"member": "nobody"},
		fill: func(s *formSite) harness.Form { return s.openGroup().Set("member", "root") },
	},
	{
		route: "/admin/groups/:name", form: "delete", bad: map[string]string{"sure": ""},
		fill: func(s *formSite) harness.Form { return s.openGroup().Set("sure", "true") },
	},
	{
		route: "/admin/members/:name", form: "merge", bad: map[string]string{"sure": "", "into": "nobody"},
		fill: func(s *formSite) harness.Form {
			s.Run("user", "add", "unused")
			return s.open(s.admin(), "/admin/members/unused").Set("into", "root", "sure", "true")
		},
	},
	{
		route: "/admin/members/:name", form: "purge", bad: map[string]string{"sure": "", "reason": tooLong},
		fill: func(s *formSite) harness.Form { return s.openMember().Set("sure", "true", "reason", "Spam") },
	},
}

var spaceForms = []formTest{{
	route: "/admin/spaces", form: "create",
	bad: map[string]string{
		"slug": "no spaces", "name": "", "description": tooLong, "template": tooLong,
		"readers": "nobody", "posters": "nobody", "moderators": "nobody",
	},
	fill: func(s *formSite) harness.Form {
		s.admin().Create(`POST /admin/groups {"name": "sales"}`)
		return s.open(s.admin(), "/admin/spaces").
			Set("slug", "hr", "name", "HR", "restricted", "true", "posting_restricted", "true", "moderators", "root")
	},
}, {
	route: "/admin/spaces/:slug", form: "edit",
	bad:  map[string]string{"name": "", "readers": "nobody", "shown": "stale"},
	fill: func(s *formSite) harness.Form { return s.openSpace().Set("name", "People", "restricted", "true") },
}, {
	route: "/admin/spaces/:slug", form: "delete", bad: map[string]string{"sure": ""},
	fill: func(s *formSite) harness.Form { return s.openSpace().Set("sure", "true") },
}, {
	route: "/posts/:id/space", form: "space", bad: map[string]string{"space": "unknown"},
	fill: func(s *formSite) harness.Form {
		s.admin().Create(`POST /admin/spaces {"slug": "hr", "name": "HR"}`)
		s.writeQuestion()
		return s.open(s.admin(), "/posts/1/space").Set("space", "hr")
	},
}}

// openSpace creates a space, and opens the test's form on its page for admins.
func (s *formSite) openSpace() harness.Form {
	s.admin().Create(`POST /admin/spaces {"slug": "hr", "name": "HR"}`)
	return s.open(s.admin(), "/admin/spaces/hr")
}

var (
	changedDrop = []string{"title", "Shirts", "instructions", "Room 2", "payment", "points", "price", "5"}
	badDrop     = map[string]string{
		"title": "", "description": tooLong, "instructions": tooLong, "goods": "unknown", "price": "1,200",
		"ends_at": "2000-01-01T00:00", "min_reputation": "many", "requires": "unknown", "file": notAPicture,
	}
)

var salesForms = []formTest{{
	route: "/admin/drops/new", form: "title", bad: badDrop, keepsFile: true,
	fill: func(s *formSite) harness.Form {
		return s.withPhoto(s.open(s.admin(), "/admin/drops/new")).Set(changedDrop...).Set("stock", "5")
	},
}, {
	route: "/admin/drops/:id/edit", form: "title", bad: badDrop, keepsFile: true,
	fill: func(s *formSite) harness.Form {
		s.admin().CreateDrop(`"stock": 5`)
		return s.withPhoto(s.open(s.admin(), "/admin/drops/1/edit")).Set(changedDrop...)
	},
}, {
	route: "/admin/drops/:id/codes", form: "codes",
	bad: map[string]string{"codes": "A1\nOLD", "file": "B2\nOLD", "encoding": "unknown"},
	fill: func(s *formSite) harness.Form {
		s.admin().CreateDrop(`"codes": "OLD"`)
		return s.open(s.admin(), "/admin/drops/1/codes").Set("codes", "A1").Attach("a.csv", []byte("B2"))
	},
}, {
	route: "/admin/drops/:id", form: "stock", bad: map[string]string{"stock": "0", "previous_stock": "4"},
	fill: func(s *formSite) harness.Form {
		s.placeOrder("pickup")
		return s.open(s.admin(), "/admin/drops/1").Set("stock", "9")
	},
}, {
	route: "/admin/drops/:id", form: "check_in", bad: map[string]string{"code": "wrong"},
	fill: func(s *formSite) harness.Form {
		s.placeOrder("pickup")
		return s.open(s.admin(), "/admin/drops/1").Set("code", s.ann().Call("GET /orders/1").JSON("code").Str)
	},
}, {
	route: "/admin/drops/:id", form: "cancel", bad: map[string]string{"reason": tooLong},
	fill: func(s *formSite) harness.Form {
		s.placeOrder("pickup")
		return s.open(s.admin(), "/admin/drops/1").Set("form", "cancel", "reason", "Out of shirts")
	},
}, {
	route: "/drops/:id/enter", form: "terms", bad: map[string]string{"terms": "stale"},
	fill: func(s *formSite) harness.Form {
		s.admin().CreateDrop(`"stock": 5`)
		return s.open(s.ann(), "/drops/1/enter")
	},
}, {
	route: "/orders/:id", form: "parcel",
	bad: map[string]string{"recipient": "", "phone": "", "address": tooLong, "delivery_version": "stale"},
	fill: func(s *formSite) harness.Form {
		s.placeOrder("shipped")
		return s.open(s.ann(), "/orders/1").Set("recipient", "Ann", "phone", "13800138000", "address", "1 Sample Road")
	},
}, {
	route: "/orders/:id", form: "ship", bad: map[string]string{"tracking": tooLong, "delivery_version": "stale"},
	fill: func(s *formSite) harness.Form {
		s.placeOrder("shipped")
		s.ann().Submit("/orders/1", addressForm(s.ann().Get("/orders/1"), "1 Sample Road")...).Is(200)
		return s.open(s.admin(), "/orders/1").Set("tracking", "SF123")
	},
}}

func (s *formSite) withPhoto(form harness.Form) harness.Form {
	return form.Attach("photo.jpg", testenv.UprightPhoto(s.T))
}

// writeQuestion has ann write post 1, with the tag go.
func (s *formSite) writeQuestion() { s.ann().Ask("A title", "text") }

// writeComment has ann write post 1 and comment 1.
func (s *formSite) writeComment() {
	s.writeQuestion()
	s.ann().Comment(1, "A comment")
}

// placeOrder gives ann order 1, of drop 1.
func (s *formSite) placeOrder(goods string) {
	s.admin().CreateDrop(`"stock": 5, "goods": %q`, goods)
	s.ann().Submit("/drops/1/enter").Is(200)
}

func (s *formSite) openWords() harness.Form {
	s.admin().Call(`POST /admin/words {"words": ["old"], "action": "mask"}`).Is(204)
	return s.open(s.admin(), "/admin/words")
}

func (s *formSite) openMember() harness.Form {
	s.writeQuestion()
	return s.open(s.admin(), "/admin/members/ann")
}

// openGroup returns the test's form on the page of a new group.
func (s *formSite) openGroup() harness.Form {
	s.admin().Create(`POST /admin/groups {"name": "sales"}`)
	return s.open(s.admin(), "/admin/groups/sales")
}
