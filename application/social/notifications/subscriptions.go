package notifications

import "github.com/wenji-forum/wenji/application/platform/events"

// The subscribers' names are stored with each delivery, so they must never change.
const (
	// directSubscriber handles the events that concern a few members each.
	directSubscriber = "notifications"
	// fanOutSubscriber handles the events that can concern any number of members. Its backlog does not slow writes,
	// because one popular question would then slow the whole site.
	fanOutSubscriber = "fanout"
)

// RegisterEventHandlers registers the notifier's event handlers.
func (n *Notifier) RegisterEventHandlers(bus *events.Bus) {
	bus.SetSubscriberOptions(directSubscriber, events.SubscriberOptions{IsParallel: true, SlowsWrites: true})
	events.Subscribe(bus, directSubscriber, n.OnPostPublished)
	events.Subscribe(bus, directSubscriber, n.OnCommentPublished)
	events.Subscribe(bus, directSubscriber, n.OnMentionsEdited)
	events.Subscribe(bus, directSubscriber, n.OnAccessChanged)
	events.Subscribe(bus, directSubscriber, n.OnVoteChanged)
	events.Subscribe(bus, directSubscriber, n.OnCommentLikeChanged)
	events.Subscribe(bus, directSubscriber, n.OnAcceptanceChanged)
	events.Subscribe(bus, directSubscriber, n.OnMemberFollowChanged)
	events.Subscribe(bus, directSubscriber, n.OnHoldReviewed)
	events.Subscribe(bus, directSubscriber, n.OnOrdersChanged)

	bus.SetSubscriberOptions(fanOutSubscriber, events.SubscriberOptions{IsPaced: true})
	events.Subscribe(bus, fanOutSubscriber, n.OnFollowerNotificationsPending)
	events.Subscribe(bus, fanOutSubscriber, n.OnGroupMentionPending)
	events.Subscribe(bus, fanOutSubscriber, n.OnPostChanged)
	events.Subscribe(bus, fanOutSubscriber, n.OnCommentChanged)
	events.Subscribe(bus, fanOutSubscriber, n.OnDropInstructionsChanged)

	// An upgraded site's outbox may hold these two events for the direct subscriber.
	events.SubscribeToPendingOnly(bus, directSubscriber, n.OnPostChanged)
	events.SubscribeToPendingOnly(bus, directSubscriber, n.OnCommentChanged)
}
