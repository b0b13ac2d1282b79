// Package application gathers the use cases. Each module has a folder of packages, and each package has a Service
// whose methods load data, ask the domain, save the result and record events. The pages and the API both call these
// methods, so permissions are checked here or in the domain, not only in a handler.
package application

import (
	"github.com/wenji-forum/wenji/application/content/moderation"
	"github.com/wenji-forum/wenji/application/content/posts"
	"github.com/wenji-forum/wenji/application/content/queries"
	"github.com/wenji-forum/wenji/application/content/search"
	"github.com/wenji-forum/wenji/application/content/spaces"
	"github.com/wenji-forum/wenji/application/content/uploads"
	"github.com/wenji-forum/wenji/application/identity/accountmail"
	"github.com/wenji-forum/wenji/application/identity/accounts"
	"github.com/wenji-forum/wenji/application/identity/auth"
	"github.com/wenji-forum/wenji/application/identity/groups"
	"github.com/wenji-forum/wenji/application/identity/userdata"
	"github.com/wenji-forum/wenji/application/ranking/points"
	"github.com/wenji-forum/wenji/application/ranking/stats"
	"github.com/wenji-forum/wenji/application/ranking/trending"
	"github.com/wenji-forum/wenji/application/sales/drops"
	"github.com/wenji-forum/wenji/application/sales/orders"
	"github.com/wenji-forum/wenji/application/sales/purchase"
	"github.com/wenji-forum/wenji/application/site/atom"
	"github.com/wenji-forum/wenji/application/site/audit"
	"github.com/wenji-forum/wenji/application/site/health"
	"github.com/wenji-forum/wenji/application/site/maintenance"
	"github.com/wenji-forum/wenji/application/site/settings"
	"github.com/wenji-forum/wenji/application/site/wordlist"
	"github.com/wenji-forum/wenji/application/social/email"
	"github.com/wenji-forum/wenji/application/social/follows"
	"github.com/wenji-forum/wenji/application/social/messages"
	"github.com/wenji-forum/wenji/application/social/notifications"
	"github.com/wenji-forum/wenji/application/social/reactions"
	"github.com/wenji-forum/wenji/application/throttling/captcha"
	"github.com/wenji-forum/wenji/application/throttling/limits"
)

// Services holds the services that the pages, the API and the commands call.
//
// A method whose name ends in AsSystem is a system operation: it has no actor, and checks no permission. It is for
// commands, jobs, event handlers and other use cases. The tests in test/style forbid its use under web/.
type Services struct {
	// The throttling module.
	Limits  *limits.Service
	Captcha *captcha.Service

	// The identity module.
	Auth        *auth.Service
	Accounts    *accounts.Service
	AccountMail *accountmail.Service
	Groups      *groups.Service
	UserData    *userdata.Service

	// The content module.
	Posts         *posts.Service
	Queries       *queries.Service
	Spaces        *spaces.Service
	Search        *search.Service
	SearchIndexer *search.Indexer
	Uploads       *uploads.Service
	Avatars       *uploads.AvatarService
	Moderation    *moderation.Service

	// The ranking module.
	Points   *points.Service
	Trending *trending.Service
	Stats    *stats.Service

	// The sales module.
	Drops    *drops.Service
	Purchase *purchase.Service
	Orders   *orders.Service

	// The social module.
	Reactions      *reactions.Service
	Follows        *follows.Service
	Feed           *follows.FeedService
	Messages       *messages.Service
	MessageQueries *messages.QueryService
	Notifications  *notifications.Service
	Email          *email.Service

	// The site module.
	Settings       *settings.Service
	SettingsLoader *settings.Loader
	WordList       *wordlist.Service
	Atom           *atom.Service
	Audit          *audit.Service
	Maintenance    *maintenance.Service
	Health         *health.Service
}
