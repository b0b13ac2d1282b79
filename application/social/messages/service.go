// Package messages has the use cases of private messages and of blocking. [Service] writes, and [QueryService] reads.
// Only its two members can read a conversation: not even an admin can. The staff see a single message, and only while
// its recipient's report of it waits for them.
//
// Unless its comment says otherwise, any member may call a use case, which returns the errors of
// [domain.Actor.RequireUnsuspendedMember]. Those that take the name of a peer return [domain.ErrNotFound] if there is
// no such member, and [social.ErrTargetIsSelf] for the caller's name. An erased peer is known by their [PeerName]. They
// cannot be written to or blocked, but their conversation can be read, and their block lifted.
package messages

import (
	"context"
	"fmt"

	socialapp "github.com/wenji-forum/wenji/application/social"
	"github.com/wenji-forum/wenji/application/throttling/limits"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/social"
)

// Service holds the use cases that send messages, mark them as read, and block members.
type Service struct {
	store       socialapp.Store
	limits      *limits.Service
	renderer    content.MarkdownRenderer
	broadcaster social.Broadcaster
	newcomers   NewcomerChecker
	now         domain.Clock
}

// New returns the service.
func New(
	store socialapp.Store,
	limits *limits.Service,
	renderer content.MarkdownRenderer,
	broadcaster social.Broadcaster,
	newcomers NewcomerChecker,
	now domain.Clock,
) *Service {
	return &Service{
		store:       store,
		limits:      limits,
		renderer:    renderer,
		broadcaster: broadcaster,
		newcomers:   newcomers,
		now:         now,
	}
}

// Send sends a message to a peer, and returns its ID. Sending the same text with the same formKey again returns the
// ID of the first message. It returns [social.ErrActorHasBlockedPeer] or [social.ErrBlockedByPeer] if either member has
// blocked the other, [social.ErrNewcomerMessageLimit], and the errors of the rate limit, of [social.MessageField] and
// of the word filter.
func (s *Service) Send(ctx context.Context, actor domain.Actor, peerName, body, formKey string) (domain.ID, error) {
	if err := s.limits.AllowWrite(ctx, actor, limits.RuleMessage); err != nil {
		return 0, err
	}
	peer, err := findPeer(ctx, s.store.Read.Users, actor, peerName)
	if err != nil {
		return 0, err
	}
	markdown, html, err := s.renderBody(body)
	if err != nil {
		return 0, err
	}

	message := social.Message{
		SenderID:       actor.ID,
		RecipientID:    peer,
		Body:           markdown,
		BodyHTML:       html,
		CreatedAt:      s.now(),
		IdempotencyKey: content.DeriveIdempotencyKey(formKey, peer, body),
	}
	isNewcomer, err := s.newcomers.IsNewcomer(ctx, actor)
	if err != nil {
		return 0, err
	}
	err = s.store.Update(ctx, func(repos socialapp.Repos) error {
		if err := repos.Members.LockActorAndPeers(ctx, actor.ID, peer); err != nil {
			return fmt.Errorf("lock members: %w", err)
		}
		if isNewcomer {
			if err := s.checkNewcomerLimit(ctx, repos, actor.ID, peer); err != nil {
				return err
			}
		}
		return addMessage(ctx, repos, actor, &message)
	})
	if err != nil {
		return 0, err
	}

	s.broadcaster.Publish(ctx, peer)
	return message.ID, nil
}

// renderBody checks the text of a message, and returns it as Markdown and as HTML.
func (s *Service) renderBody(input string) (markdown, html string, err error) {
	markdown, err = social.MessageField.ParseMultiline(input)
	if err != nil {
		return "", "", err
	}

	check := &content.WordFilterCheck{Filter: s.store.Read.Settings.WordFilter(), Renderer: s.renderer}
	markdown, html, err = check.MaskAndRenderMarkdown(social.MessageField.Name, markdown, s.renderer.RenderComment)
	if err != nil {
		return "", "", err
	}
	// No moderator may read a message before it is sent. So a word that would hold a post for review is an error here.
	if err := check.RejectBlockedOrReviewWords(); err != nil {
		return "", "", err
	}
	return markdown, html, nil
}

// checkNewcomerLimit returns [social.ErrNewcomerMessageLimit] if a newcomer may not start a conversation with a peer.
// They may always write to the staff.
func (s *Service) checkNewcomerLimit(ctx context.Context, repos socialapp.Repos, newcomer, peer domain.ID) error {
	recipient, err := repos.Users.Get(ctx, peer)
	if err != nil {
		return fmt.Errorf("load recipient: %w", err)
	}
	if recipient.Actor(s.now()).IsStaff() {
		return nil
	}
	conversation, err := repos.Messages.GetConversationSide(ctx, newcomer, peer)
	if err != nil {
		return fmt.Errorf("load conversation: %w", err)
	}
	if hasStarted := conversation.LastID != 0; hasStarted {
		return nil
	}
	unanswered, err := repos.Messages.CountUnansweredPeers(ctx, newcomer)
	if err != nil {
		return fmt.Errorf("count unanswered conversations: %w", err)
	}
	if unanswered >= social.MaxNewcomerUnansweredPeers {
		return social.ErrNewcomerMessageLimit
	}
	return nil
}

// addMessage stores a message and sets its ID, if the sender may write to the recipient. The caller has locked both.
func addMessage(ctx context.Context, repos socialapp.Repos, sender domain.Actor, message *social.Message) error {
	blocks, err := loadBlockState(ctx, repos.Blocks, message.SenderID, message.RecipientID)
	if err != nil {
		return err
	}
	if err := blocks.CheckCanSendMessage(); err != nil {
		return err
	}

	isNew, err := repos.Messages.Add(ctx, message)
	if err != nil {
		return fmt.Errorf("add message: %w", err)
	}
	if !isNew {
		return nil
	}

	referrer := content.UploadReferrer{Kind: content.UploadInMessage, ID: message.ID}
	if err := repos.UploadRefs.Add(ctx, sender, referrer, message.Body, message.BodyHTML); err != nil {
		return fmt.Errorf("record upload references: %w", err)
	}
	return queueMail(ctx, repos, *message)
}

// queueMail records the event that causes a new message to be mailed, if it is to be mailed.
func queueMail(ctx context.Context, repos socialapp.Repos, message social.Message) error {
	conversation, err := repos.Messages.GetConversationSide(ctx, message.RecipientID, message.SenderID)
	if err != nil {
		return fmt.Errorf("load conversation: %w", err)
	}
	if !conversation.ShouldMailNewestMessage() {
		return nil
	}

	if err := repos.Events.Add(ctx, social.MessageSent{MessageID: message.ID}); err != nil {
		return fmt.Errorf("queue mail: %w", err)
	}
	return nil
}

// MarkRead marks all the actor's messages from a peer as read. If none is unread, it writes nothing.
func (s *Service) MarkRead(ctx context.Context, actor domain.Actor, peerName string) error {
	peer, err := findPeer(ctx, s.store.Read.Users, actor, peerName)
	if err != nil {
		return err
	}
	conversation, err := s.store.Read.Messages.GetConversationSide(ctx, actor.ID, peer)
	if err != nil {
		return fmt.Errorf("load conversation: %w", err)
	}
	if conversation.Unread == 0 {
		return nil
	}

	err = s.store.Update(ctx, func(repos socialapp.Repos) error {
		return repos.Messages.MarkRead(ctx, actor.ID, peer)
	})
	if err != nil {
		return fmt.Errorf("mark messages as read: %w", err)
	}

	s.broadcaster.Publish(ctx, actor.ID)
	return nil
}

// findPeer checks that the caller is a member, and returns the ID of the other member, who has this name.
// That member may be erased.
func findPeer(ctx context.Context, users socialapp.UserReader, caller domain.Actor, name string) (domain.ID, error) {
	if err := caller.RequireUnsuspendedMember(); err != nil {
		return 0, err
	}
	byName, err := users.FindByNames(ctx, []string{name})
	if err != nil {
		return 0, fmt.Errorf("find member: %w", err)
	}
	peer, exists := byName[name]
	if !exists {
		return 0, domain.ErrNotFound
	}
	if caller.Is(peer.ID) {
		return 0, social.ErrTargetIsSelf
	}
	return peer.ID, nil
}
