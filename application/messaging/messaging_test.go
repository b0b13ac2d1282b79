package messaging_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/wenji-forum/wenji/application/messaging"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/social"
	"github.com/wenji-forum/wenji/ports"
	. "github.com/wenji-forum/wenji/test/apptest"
)

func TestAConversation(t *testing.T) {
	Each(t, func(a *App) {
		pair, names, admin := []domain.Actor{a.Member("ann", domain.Member), a.Member("bob", domain.Member)}, []string{"bob", "ann"}, a.Member("root", domain.Admin)
		ann, unread := pair[0], func(by domain.Actor) int { return Must(a.Notifying.Unread(a.Ctx, by)).Messages }
		// Both write at once, and each message is sent twice.
		a.NoError(errors.Join(Together(20, func(i int) error {
			return Err(a.Messaging.Send(a.Ctx, pair[i%2], names[i%2], fmt.Sprint(i/4), "key"))
		})...))
		Must(a.Messaging.Send(a.Ctx, admin, "ann", "**Last**", ""))
		a.Equal([]int{6, 5}, []int{unread(ann), unread(pair[1])})

		list := Must(a.Messaging.Conversations(a.Ctx, ann, ports.First(1)))
		a.Equal([]any{"root", "Last", 1}, []any{list.Items[0].Peer.Name, list.Items[0].Excerpt, list.Items[0].Unread})
		a.Equal(5, Must(a.Messaging.Conversations(a.Ctx, ann, Must(ports.ParsePage(*list.Next, 1)))).Items[0].Unread)

		newer := Must(a.Messaging.Dialogue(a.Ctx, ann, "BOB", ports.First(7)))
		older := Must(a.Messaging.Dialogue(a.Ctx, ann, "bob", Must(ports.ParsePage(*newer.Next, 7))))
		all := ports.Map(ports.List[messaging.Message]{Items: append(newer.Items, older.Items...)}, func(m messaging.Message) int64 { return int64(m.ID) })
		a.Len(all.Items, 10)
		a.IsDecreasing(all.Items)
		a.Empty(Must(a.Messaging.Dialogue(a.Ctx, admin, "bob", ports.First(10))).Items)

		a.NoError(a.Messaging.MarkRead(a.Ctx, ann, "bob"))
		a.Equal([]int{1, 5}, []int{unread(ann), unread(pair[1])})
	})
}

func TestABlockStopsBothSides(t *testing.T) {
	Each(t, func(a *App) {
		ann, bob := a.Member("ann", domain.Member), a.Member("bob", domain.Member)
		a.ErrorIs(Err(a.Messaging.Send(a.Ctx, ann, "ann", "text", "")), social.ErrOneself)
		a.NoError(a.Messaging.Block(a.Ctx, ann, "bob", true))
		a.ErrorIs(Err(a.Messaging.Send(a.Ctx, bob, "ann", "text", "")), social.ErrBlocked)
		a.ErrorIs(Err(a.Messaging.Send(a.Ctx, ann, "bob", "text", "")), social.ErrBlocking)
		a.Equal("bob", Must(a.Messaging.Blocked(a.Ctx, ann, ports.First(10))).Items[0].Name)

		a.NoError(a.Messaging.Block(a.Ctx, bob, "ann", false))
		a.ErrorIs(Err(a.Messaging.Send(a.Ctx, bob, "ann", "text", "")), social.ErrBlocked, "only who blocked can unblock")
		a.NoError(a.Messaging.Block(a.Ctx, ann, "bob", false))
		a.NoError(Err(a.Messaging.Send(a.Ctx, bob, "ann", "text", "")))
	})
}
