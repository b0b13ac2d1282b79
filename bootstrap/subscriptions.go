package bootstrap

import (
	"context"

	"github.com/wenji-forum/wenji/application"
	"github.com/wenji-forum/wenji/application/events"
	"github.com/wenji-forum/wenji/domain/content"
)

// subscribe is the one list of who reacts to which event. Commands make
// these too, so that their events reach the outbox for the server to deliver.
func subscribe(bus *events.Bus, app application.Services) subscribed {
	events.Subscribe(bus, "search", func(ctx context.Context, e content.PostPublished) error { return app.Search.Sync(ctx, e.PostID) })
	events.Subscribe(bus, "search", func(ctx context.Context, e content.PostChanged) error { return app.Search.Sync(ctx, e.PostID) })
	return subscribed{}
}

// subscribed is what a program asks wire for to have its subscriptions made.
type subscribed struct{}
