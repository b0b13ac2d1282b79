// Package pages serves the site to browsers. A handler reads the request,
// calls a use case and picks a view; everything works without JavaScript.
package pages

import (
	"github.com/labstack/echo/v4"

	"github.com/wenji-forum/wenji/application"
	"github.com/wenji-forum/wenji/domain/content"
)

type pages struct {
	application.Services
	cache Cache
}

// Route adds the pages to e.
func Route(e *echo.Echo, app application.Services, cache Cache) {
	p := pages{app, cache}
	get := func(path string, h func(request) error) { e.GET(path, p.handle(h)) }
	post := func(path string, h func(request) error) { e.POST(path, p.handle(h)) }
	form := func(path string, h func(request) error) { get(path, h); post(path, h) }
	// Whatever follows a post's id is ignored, so that links with slugs work.
	link := func(path string, h func(request) error) { get(path, h); get(path+"/*", h) }

	get("/", p.common(p.topics(content.Question)))
	get("/questions", p.common(p.topics(content.Question)))
	get("/articles", p.common(p.topics(content.Article)))
	get("/search", p.search)
	get("/tags", p.tags)
	get("/tags/:name", p.common(p.tag))
	get("/questions/tagged/:name", p.tagged)
	form("/tags/:name/edit", p.describeTag)
	get("/users", p.members)
	get("/users/:name", p.common(p.profile))

	link("/questions/:id", p.thread(content.Question))
	link("/articles/:id", p.thread(content.Article))
	link("/q/:id", p.postLink)
	link("/a/:id", p.postLink)
	get("/c/:id", p.commentLink)
	get("/posts/:id/revisions", p.revisions)
	get("/posts/:id/comments", p.comments)

	form("/ask", p.publish(content.Question))
	form("/write", p.publish(content.Article))
	form("/posts/:id/answer", p.answer)
	form("/posts/:id/edit", p.edit)
	post("/posts/:id/vote", p.vote)
	post("/posts/:id/bookmark", p.bookmark)
	post("/posts/:id/accept", p.accept)
	post("/posts/:id/delete", p.remove)
	post("/posts/:id/restore", p.restore)

	form("/posts/:id/report", p.reportPost)
	form("/posts/:id/close", p.close)
	post("/posts/:id/reopen", p.reopen)
	post("/posts/:id/pin", p.pin)
	post("/posts/:id/lock", p.lock)
	form("/posts/:id/comment", p.comment)
	form("/comments/:id/report", p.reportComment)
	form("/comments/:id/edit", p.editComment)
	post("/comments/:id/like", p.like)
	post("/comments/:id/delete", p.removeComment)
	post("/comments/:id/restore", p.restoreComment)

	form("/notifications", p.notifications)
	get("/messages", p.conversations)
	form("/messages/:name", p.dialogue)
	post("/users/:name/block", p.block)

	get("/feed", p.feed)
	get("/feed/posts", p.followedTopics)
	get("/feed/tags", p.followedTags)
	get("/users/:name/followers", p.circle("followers", p.Reading.Followers))
	get("/users/:name/following", p.circle("following", p.Reading.Following))
	post("/users/:name/follow", p.followMember)
	post("/posts/:id/follow", p.followTopic)
	post("/tags/:name/follow", p.followTag)

	get("/hot", p.hot)
	get("/leaderboard", p.leaderboard)
	get("/users/:name/ledger", p.ledger)

	get("/drops", p.drops)
	get("/drops/:id", p.drop)
	form("/drops/:id/enter", p.enterDrop)
	get("/drops/:id/buy/:pass", p.buy)
	get("/orders", p.orders)
	form("/orders/:id", p.order)

	form("/login", p.logIn)
	form("/register", p.register)
	form("/setup", p.setup)
	form("/password", p.setPassword)
	form("/forgot", p.forgot)
	get("/auth/:name", p.depart)
	get("/auth/:name/callback", p.arrive)
	form("/verify", p.verify)
	post("/logout", p.logOut)
	post("/preferences", p.preferences)
	form("/settings", p.profileSettings)
	form("/settings/account", p.accountSettings)
	form("/settings/address", p.confirmAddress)
	form("/settings/codes", p.codeSettings)
	form("/settings/data", p.dataSettings)
	get("/settings/export", p.export)
	form("/settings/access", p.accessSettings)
	form("/settings/mail", p.mailSettings)
	get("/settings/blocked", p.blocked)
	form("/unsubscribe", p.unsubscribe)

	get("/admin", p.dashboard)
	get("/admin/members", p.roster)
	form("/admin/members/:name", p.manage)
	form("/admin/invitations", p.invitations)
	form("/admin/review", p.review)
	get("/admin/log", p.auditLog)
	form("/admin/site", p.charter)
	form("/admin/words", p.words)
	get("/admin/status", p.status)
	form("/admin/points", p.points)
	get("/admin/drops", p.organise)
	form("/admin/drops/new", p.editDrop)
	form("/admin/drops/:id", p.runDrop)
	form("/admin/drops/:id/edit", p.editDrop)
	form("/admin/search", p.synonyms)
	form("/admin/events", p.parked)
	get("/admin/deleted", p.deleted)

	get("/uploads/:key", p.download)
	get("/logo", p.logo)
	get("/terms", document("terms"))
	get("/privacy", document("privacy"))
	get("/feed.atom", p.atom)
	get("/tags/:name/feed.atom", p.atom)
	get("/sitemap.xml", p.sitemap)
	get("/robots.txt", robots)
}
