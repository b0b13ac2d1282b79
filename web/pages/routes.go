package pages

import (
	"net/http"

	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/web/routing"
)

// routeTable collects the routes of the pages.
type routeTable struct {
	entries []routeEntry
}

type routeEntry struct {
	routing.Route
	handler handlerFunc
}

func (t *routeTable) add(method, path string, handler handlerFunc, traits ...routing.Traits) {
	route := routing.Route{Method: method, Path: path}
	for _, trait := range traits {
		route.Traits |= trait
	}
	t.entries = append(t.entries, routeEntry{Route: route, handler: handler})
}

func (t *routeTable) get(path string, handler handlerFunc, traits ...routing.Traits) {
	t.add(http.MethodGet, path, handler, traits...)
}

func (t *routeTable) post(path string, handler handlerFunc, traits ...routing.Traits) {
	t.add(http.MethodPost, path, handler, traits...)
}

// form adds one handler for both GET, which shows a form, and POST, which submits it.
func (t *routeTable) form(path string, handler handlerFunc, traits ...routing.Traits) {
	t.get(path, handler, traits...)
	t.post(path, handler, traits...)
}

// permalink adds the address of a post. Anything may follow the id, so that links with slugs work.
func (t *routeTable) permalink(path string, handler handlerFunc) {
	t.get(path, handler)
	t.get(path+"/*", handler)
}

func (h *handlers) routeTable() *routeTable {
	t := new(routeTable)
	h.addIdentityRoutes(t)
	h.addContentRoutes(t)
	h.addSpaceRoutes(t)
	h.addModerationRoutes(t)
	h.addSocialRoutes(t)
	h.addRankingRoutes(t)
	h.addSalesRoutes(t)
	h.addSiteRoutes(t)
	return t
}

func (h *handlers) addIdentityRoutes(t *routeTable) {
	t.form("/login", h.logIn, routing.OpenOnPrivateSite, routing.UsesLoginConcurrencyLimit)
	t.form("/register", h.register, routing.OpenOnPrivateSite, routing.UsesLoginConcurrencyLimit)
	t.form("/setup", h.setUp, routing.OpenOnPrivateSite, routing.UsesLoginConcurrencyLimit)
	t.form("/password", h.setPassword, routing.OpenOnPrivateSite, routing.UsesLoginConcurrencyLimit)
	t.form("/forgot", h.requestPasswordLink, routing.OpenOnPrivateSite, routing.UsesLoginConcurrencyLimit)
	t.get("/auth/:name", h.startOAuth, routing.OpenOnPrivateSite, routing.SkipsConcurrencyLimits)
	t.get("/auth/:name/callback", h.finishOAuth, routing.OpenOnPrivateSite, routing.SkipsConcurrencyLimits)
	t.post("/logout", h.logOut, routing.OpenOnPrivateSite, routing.AllowsSignedOutWrite)
	t.post("/preferences", h.setPreferences, routing.OpenOnPrivateSite, routing.AllowsSignedOutWrite)

	t.form("/settings", h.editProfile)
	t.form("/settings/account", h.editAccount, routing.OpenOnPrivateSite)
	t.get("/settings/address", h.showVerifyEmail)
	t.post("/settings/address", h.verifyEmail)
	t.form("/settings/codes", h.editTwoFactor)
	t.form("/settings/access", h.manageTokens, routing.OpenOnPrivateSite)
	t.get("/settings/data", h.eraseAccount, routing.OpenOnPrivateSite)
	t.post("/settings/data", h.eraseAccount)
	t.get("/settings/export", h.exportUserData,
		routing.OpenOnPrivateSite, routing.StreamsResponse, routing.SkipsConcurrencyLimits)

	t.get("/admin/members", h.listMembersForStaff)
	t.form("/admin/members/:name", h.manageMember)
	t.form("/admin/invitations", h.manageInvitations)
	t.form("/admin/groups", h.manageGroups)
	t.form("/admin/groups/:name", h.manageGroup)
}

func (h *handlers) addContentRoutes(t *routeTable) {
	t.get("/", h.cached(h.topicListBuilder(content.Question)))
	t.get("/questions", h.cached(h.topicListBuilder(content.Question)))
	t.get("/articles", h.cached(h.topicListBuilder(content.Article)))
	t.get("/search", h.search)
	t.form("/admin/search", h.editSynonyms)
	t.get("/tags", h.listTags)
	t.get("/tags/:name", h.cached(h.buildTagPage))
	t.get("/questions/tagged/:name", redirectToTag)
	t.form("/tags/:name/edit", h.editTag)
	t.get("/users", h.listMembers)
	t.get("/users/:name", h.showProfile)

	t.permalink("/questions/:id", h.showThread(content.Question))
	t.permalink("/articles/:id", h.showThread(content.Article))
	t.permalink("/q/:id", h.redirectToPost)
	t.permalink("/a/:id", h.redirectToPost)
	t.get("/c/:id", h.redirectToComment)

	t.form("/ask", h.createTopic(content.Question))
	t.form("/write", h.createTopic(content.Article))
	t.form("/posts/:id/answer", h.createAnswer)
	t.form("/posts/:id/edit", h.editPost)
	t.post("/posts/:id/vote", h.vote)
	t.post("/posts/:id/bookmark", h.setBookmark)
	t.post("/posts/:id/accept", h.setAccepted)
	t.post("/posts/:id/delete", h.removePost)
	t.post("/posts/:id/restore", h.restorePost)
	t.get("/posts/:id/revisions", h.listRevisions)
	t.post("/posts/:id/revisions/:number/rollback", h.rollBackPost)
	t.form("/posts/:id/revisions/:number/delete", h.deleteRevision)

	t.get("/posts/:id/comments", h.listComments)
	t.form("/posts/:id/comment", h.createComment)
	t.form("/comments/:id/edit", h.editComment)
	t.post("/comments/:id/like", h.setLike)
	t.post("/comments/:id/delete", h.removeComment)
	t.post("/comments/:id/restore", h.restoreComment)

	t.get("/uploads/:key", h.serveUpload, routing.OpenOnPrivateSite, routing.StreamsResponse,
		routing.SkipsConcurrencyLimits)
	t.get("/feed.atom", h.serveSiteFeed)
	t.get("/tags/:name/feed.atom", h.serveTagFeed)
	t.get("/sitemap.xml", h.serveSitemap)
	t.get("/robots.txt", serveRobots, routing.OpenOnPrivateSite)
}

func (h *handlers) addModerationRoutes(t *routeTable) {
	t.form("/posts/:id/report", h.reportPost)
	t.form("/comments/:id/report", h.reportComment)
	t.form("/posts/:id/close", h.closeQuestion)
	t.post("/posts/:id/reopen", h.reopenQuestion)
	t.post("/posts/:id/pin", h.setPinned)
	t.post("/posts/:id/lock", h.setLocked)
	t.get("/admin/review", h.listReviewQueue)
	t.post("/admin/review", h.resolveReviewItem)
	t.get("/admin/review/messages", h.listReportedMessages)
	t.post("/admin/review/messages", h.resolveReportedMessage)
	t.get("/admin/deleted", h.listRemovedPosts)
	t.get("/admin/log", h.listAuditLog)
	t.form("/admin/words", h.editWordFilter)
}

func (h *handlers) addSocialRoutes(t *routeTable) {
	t.get("/notifications", h.listNotifications)
	t.post("/notifications", h.markAllNotificationsRead)
	t.get("/settings/mail", h.showMailPreferences)
	t.post("/settings/mail", h.saveMailPreferences)
	t.form("/unsubscribe", h.unsubscribe, routing.OpenOnPrivateSite, routing.AllowsSignedOutWrite)

	t.get("/messages", h.listConversations)
	t.get("/messages/:name", h.showConversation)
	t.post("/messages/:name", h.sendMessage)
	t.form("/messages/:name/:id/report", h.reportMessage)
	t.post("/users/:name/block", h.setBlocked)
	t.get("/settings/blocked", h.listBlockedMembers)

	t.get("/feed", h.showFeed)
	t.get("/feed/posts", h.listFollowedTopics)
	t.get("/feed/tags", h.listFollowedTags)
	t.get("/users/:name/followers", h.listFollowers)
	t.get("/users/:name/following", h.listFollowedMembers)
	t.post("/users/:name/follow", h.setMemberFollowed)
	t.post("/posts/:id/follow", h.setTopicFollowed)
	t.post("/tags/:name/follow", h.setTagFollowed)
}

func (h *handlers) addRankingRoutes(t *routeTable) {
	t.get("/hot", h.listHotTopics)
	t.get("/leaderboard", h.showLeaderboard)
	t.get("/users/:name/ledger", h.showLedger)
	t.form("/admin/points", h.managePoints)
}

func (h *handlers) addSalesRoutes(t *routeTable) {
	t.get("/drops", h.listDrops)
	t.get("/drops/:id", h.showDrop)
	t.form("/drops/:id/enter", h.requestPass)
	t.get("/drops/:id/buy/:pass", h.buy)
	t.get("/orders", h.listOrders)
	t.get("/orders/:id", h.showOrder)
	t.post("/orders/:id", h.updateOrder)

	t.get("/admin/drops", h.listDropsForAdmin)
	t.form("/admin/drops/new", h.editDrop)
	t.get("/admin/drops/:id", h.showDropDashboard)
	t.post("/admin/drops/:id", h.updateDrop)
	t.form("/admin/drops/:id/edit", h.editDrop)
	t.form("/admin/drops/:id/codes", h.addRedeemCodes)
}
