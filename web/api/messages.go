package api

import (
	"context"

	"github.com/wenji-forum/wenji/application/messaging"
	"github.com/wenji-forum/wenji/application/reading"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/ports"
)

func (a routes) messages() {
	list(a, a.op("list-conversations", "GET /messages", "List your conversations"),
		func(ctx context.Context, by domain.Actor, _ *Paging, page ports.Page) (ports.List[messaging.Conversation], error) {
			return a.Messaging.Conversations(ctx, by, page)
		})

	list(a, a.op("list-messages", "GET /messages/{name}", "List your messages with a member, newest first"),
		func(ctx context.Context, by domain.Actor, in *PagedByName, page ports.Page) (messaging.Dialogue, error) {
			return a.Messaging.Dialogue(ctx, by, in.Name, page)
		})

	create(a, a.op("send-message", "POST /messages/{name}", "Send a private message"),
		func(ctx context.Context, by domain.Actor, in *struct {
			ByName
			Once
			Body Markdown
		}) (Created, error) {
			id, err := a.Messaging.Send(ctx, by, in.Name, in.Body.Body, in.Key)
			return Created{id}, err
		})

	do(a, a.op("read-messages", "POST /messages/{name}/read", "Mark a member's messages as read"),
		func(ctx context.Context, by domain.Actor, in *ByName) error {
			return a.Messaging.MarkRead(ctx, by, in.Name)
		})

	toggle(a, "block", "/users/{name}/block", "Block a member", "Unblock a member",
		func(ctx context.Context, by domain.Actor, in *ByName, on bool) error {
			return a.Messaging.Block(ctx, by, in.Name, on)
		})

	list(a, a.op("list-blocked", "GET /me/blocked", "List the members whom you have blocked"),
		func(ctx context.Context, by domain.Actor, _ *Paging, page ports.Page) (ports.List[reading.Author], error) {
			return a.Messaging.Blocked(ctx, by, page)
		})
}
