// Package application gathers the use cases. Each area is a package with one
// Service, which loads, asks the domain, saves and records events. Pages and
// the API both call these, and permission is decided here or in the domain.
package application

import (
	"github.com/wenji-forum/wenji/application/accounts"
	"github.com/wenji-forum/wenji/application/events"
	"github.com/wenji-forum/wenji/application/following"
	"github.com/wenji-forum/wenji/application/governing"
	"github.com/wenji-forum/wenji/application/guarding"
	"github.com/wenji-forum/wenji/application/health"
	"github.com/wenji-forum/wenji/application/insights"
	"github.com/wenji-forum/wenji/application/keeping"
	"github.com/wenji-forum/wenji/application/mailing"
	"github.com/wenji-forum/wenji/application/messaging"
	"github.com/wenji-forum/wenji/application/moderating"
	"github.com/wenji-forum/wenji/application/notifying"
	"github.com/wenji-forum/wenji/application/ordering"
	"github.com/wenji-forum/wenji/application/organising"
	"github.com/wenji-forum/wenji/application/parting"
	"github.com/wenji-forum/wenji/application/reactions"
	"github.com/wenji-forum/wenji/application/reading"
	"github.com/wenji-forum/wenji/application/rewards"
	"github.com/wenji-forum/wenji/application/search"
	"github.com/wenji-forum/wenji/application/selling"
	"github.com/wenji-forum/wenji/application/trending"
	"github.com/wenji-forum/wenji/application/uploads"
	"github.com/wenji-forum/wenji/application/writing"
)

// Services is every area that a visitor can reach.
type Services struct {
	Accounts   *accounts.Service
	Writing    *writing.Service
	Reactions  *reactions.Service
	Reading    *reading.Service
	Search     *search.Service
	Uploads    *uploads.Service
	Notifying  *notifying.Service
	Mailing    *mailing.Service
	Messaging  *messaging.Service
	Following  *following.Service
	Trending   *trending.Service
	Rewards    *rewards.Service
	Insights   *insights.Service
	Selling    *selling.Service
	Ordering   *ordering.Service
	Organising *organising.Service
	Guarding   *guarding.Service
	Moderating *moderating.Service
	Governing  *governing.Service
	Parting    *parting.Service
	Keeping    *keeping.Service
	Health     *health.Service
	Events     *events.Service
}
