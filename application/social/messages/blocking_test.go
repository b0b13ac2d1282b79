package messages_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/wenji-forum/wenji/adapters/memory"
	"github.com/wenji-forum/wenji/application/content/textprep"
	"github.com/wenji-forum/wenji/application/identity/accounts"
	"github.com/wenji-forum/wenji/application/identity/auth"
	"github.com/wenji-forum/wenji/application/platform/edit"
	socialapp "github.com/wenji-forum/wenji/application/social"
	"github.com/wenji-forum/wenji/application/social/messages"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/social"
	"github.com/wenji-forum/wenji/ports"
	. "github.com/wenji-forum/wenji/test/apptest"
)

// noParent is the parent of a comment that is not a reply.
const noParent domain.ID = 0

// blockSite is a site on which ann is about to block bob. She has asked a question, and does not block cy.
type blockSite struct {
	*App
	ann      domain.Actor
	bob      domain.Actor
	cy       domain.Actor
	question domain.ID
}

const (
	password      = "long enough"
	noFormKey     = ""
	noEditNote    = ""
	firstRevision = 1
)

func register(a *App, name string) domain.Actor {
	registration := accounts.Registration{Name: name, Email: name + "@example.com", Password: password}
	return Must(a.Accounts.Register(a.Ctx, registration, auth.ClientInfo{})).Viewer.Actor
}

func newBlockSite(a *App) blockSite {
	ann := register(a, "ann")
	a.VerifyEmail(ann)
	return blockSite{
		App:      a,
		ann:      ann,
		bob:      a.Member("bob", domain.RoleModerator),
		cy:       a.Member("cy", domain.RoleModerator),
		question: a.Ask(ann, "Ann's title"),
	}
}

// blockBob delivers the notifications that are due, and then has ann block bob.
func (s blockSite) blockBob() {
	s.Deliver("notifications")
	s.NoError(s.Messages.BlockMember(s.Ctx, s.ann, "bob"))
}

func (s blockSite) unblockBob() {
	s.NoError(s.Messages.UnblockMember(s.Ctx, s.ann, "bob"))
}

func (s blockSite) editAnswer(actor domain.Actor, id domain.ID, body string) {
	s.NoError(s.Posts.Edit(s.Ctx, actor, id, firstRevision, content.Draft{Body: body}, noEditNote))
}

// notifications returns ann's notifications, each as "kind actor count|title|excerpt".
func (s blockSite) notifications() []string {
	s.Deliver("notifications")
	var lines []string
	for _, n := range Must(s.Notifications.List(s.Ctx, s.ann, ports.FirstPage(ports.MaxPageLimit))).Items {
		lines = append(lines, fmt.Sprintf("%s %s %d|%s|%s", n.Kind, n.Actor.Name, n.Actors, n.Title, n.Excerpt))
	}
	return lines
}

func (s blockSite) unread() socialapp.UnreadCounts {
	return Must(s.Notifications.CountUnreadNotificationsAndMessages(s.Ctx, s.ann))
}

// feed returns ann's feed, each item as its excerpt or as "follows NAME".
func (s blockSite) feed() []string {
	s.Deliver("timelines")
	var lines []string
	for _, item := range Must(s.Feed.List(s.Ctx, s.ann, ports.FirstPage(ports.MaxPageLimit))).Items {
		if item.Post != nil {
			lines = append(lines, item.Post.Excerpt)
		} else {
			lines = append(lines, "follows "+item.Member.Name)
		}
	}
	return lines
}

func TestABlockHidesEarlierNotificationsUntilItIsLifted(t *testing.T) {
	EachDeployment(t, func(a *App) {
		s := newBlockSite(a)
		comment := a.Comment(s.bob, s.question, noParent, "Polite")
		a.Answer(s.bob, s.question, "An answer")
		Must(a.Reactions.Vote(a.Ctx, s.bob, s.question, social.VoteUp))
		a.NoError(a.Follows.FollowMember(a.Ctx, s.bob, "ann"))
		Must(a.Messages.Send(a.Ctx, s.bob, "ann", "A message", noFormKey))

		s.blockBob()
		a.NoError(a.Posts.EditComment(a.Ctx, s.bob, comment, "Rude", edit.NoVersionCheck))

		a.Empty(s.notifications())
		a.Zero(s.unread())
		a.Zero(Must(a.MessageQueries.ListConversations(a.Ctx, s.ann, ports.FirstPage(1))).Items[0].Unread)
		a.Deliver("mail")
		a.Empty(a.Mailbox.Received)

		s.unblockBob()
		a.Len(s.notifications(), 4)
		a.Equal(socialapp.UnreadCounts{Notifications: 4, Messages: 1}, s.unread())
	})
}

func TestABlockedMemberIsNotNamedOrCountedAmongLikes(t *testing.T) {
	for name, bobIsLast := range map[string]bool{"he liked last": true, "he liked first": false} {
		t.Run(name, func(t *testing.T) {
			EachDeployment(t, func(a *App) {
				s := newBlockSite(a)
				likers := []domain.Actor{s.bob, s.cy}
				wantUnread := 1
				if bobIsLast {
					likers = []domain.Actor{s.cy, s.bob}
					wantUnread = 0
				}
				for _, liker := range likers {
					a.NoError(a.Notifications.MarkAllRead(a.Ctx, s.ann))
					Must(a.Reactions.Vote(a.Ctx, liker, s.question, social.VoteUp))
					a.Deliver("notifications")
					a.AdvanceClock(time.Second)
				}

				s.blockBob()

				a.Equal([]string{"like cy 1|Ann's title|Details."}, s.notifications())
				a.Equal(wantUnread, s.unread().Notifications)
			})
		})
	}
}

func TestAnotherMembersActionDoesNotQuoteABlockedMember(t *testing.T) {
	tests := []struct {
		name   string
		action func(s blockSite)
		want   []string
	}{
		{
			name: "a moderator adds a mention to his answer",
			action: func(s blockSite) {
				s.editAnswer(s.cy, s.Answer(s.bob, s.Ask(s.cy, "Cy's title"), "Rude"), "Rude @ann")
			},
		},
		{
			name: "a comment on her answer to his question",
			action: func(s blockSite) {
				s.Comment(s.cy, s.Answer(s.ann, s.Ask(s.bob, "Rude"), "Hers"), noParent, "Thanks")
			},
			want: []string{"comment cy 1||Thanks"},
		},
		{
			name: "he edits an answer that she was notified of",
			action: func(s blockSite) {
				s.editAnswer(s.bob, s.Answer(s.cy, s.question, "Polite"), "Rude")
			},
			want: []string{"answer cy 1|Ann's title|"},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			EachDeployment(t, func(a *App) {
				s := newBlockSite(a)
				s.blockBob()
				test.action(s)

				a.Equal(test.want, s.notifications())
				a.Equal(len(test.want), s.unread().Notifications)
				a.Deliver("mail")
				a.Len(a.Mailbox.Received, len(test.want))
				for range test.want {
					mail := <-a.Mailbox.Received
					a.NotContains(mail.Subject+mail.Text, "Rude")
				}
			})
		})
	}
}

func TestNothingOfABlockedMemberIsInTheFeed(t *testing.T) {
	EachDeployment(t, func(a *App) {
		s := newBlockSite(a)
		a.Member("dee", domain.RoleMember)
		a.NoError(a.Follows.FollowMember(a.Ctx, s.ann, "bob"))
		a.NoError(a.Follows.FollowMember(a.Ctx, s.ann, "cy"))
		a.NoError(a.Follows.FollowTopic(a.Ctx, s.ann, s.question))
		a.NoError(a.Follows.FollowTag(a.Ctx, s.ann, "go"))
		a.Answer(s.cy, s.question, "Cy's own")
		a.Answer(s.bob, s.question, "His answer")
		a.Answer(s.cy, a.Ask(s.bob, "His title"), "Under his title")
		s.editAnswer(s.bob, a.Answer(s.cy, s.question, "Polite"), "His edit")
		a.NoError(a.Follows.FollowMember(a.Ctx, s.bob, "dee"))
		a.NoError(a.Follows.FollowMember(a.Ctx, s.cy, "bob"))
		everything := s.feed()
		a.Len(everything, 7)

		s.blockBob()
		a.Equal([]string{"Cy's own"}, s.feed())

		s.unblockBob()
		a.Equal(everything, s.feed())
	})
}

func TestABlockedMemberCanBeUnfollowedButNotFollowed(t *testing.T) {
	s := newBlockSite(New(t))
	s.NoError(s.Follows.FollowMember(s.Ctx, s.ann, "bob"))
	s.blockBob()

	s.NoError(s.Follows.UnfollowMember(s.Ctx, s.ann, "bob"))
	s.ErrorIs(s.Follows.FollowMember(s.Ctx, s.ann, "bob"), social.ErrActorHasBlockedPeer)
	s.NoError(s.Follows.FollowMember(s.Ctx, s.bob, "ann"), "an error would reveal the block to him")
	s.Empty(s.notifications())
}

func TestABlockUpdatesTheCountsOfOpenPages(t *testing.T) {
	s := newBlockSite(New(t))
	broadcaster := memory.NewBroadcaster()
	signals := broadcaster.Subscribe(s.Ctx, s.ann.ID)
	newcomers := textprep.New(s.Stores.ContentStore().Read, Renderer, s.Site, s.Site, s.Now)
	service := messages.New(s.Stores.SocialStore(), s.Limits, Renderer, broadcaster, newcomers, s.Now)

	s.NoError(service.BlockMember(s.Ctx, s.ann, "bob"))

	s.Len(signals.Direct, 1)
}
