package email

import (
	"context"
	"errors"
	"fmt"

	socialapp "github.com/wenji-forum/wenji/application/social"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/social"
	"github.com/wenji-forum/wenji/ports"
)

// Sender mails notifications and private messages. Its methods are event handlers, and check no permission. An event
// may have waited for a long time, so each handler decides from the current state whether the mail is still wanted.
type Sender struct {
	read    socialapp.Reader
	mailer  ports.Mailer
	builder *Builder
	now     domain.Clock
}

// NewSender returns a sender. The mailer is nil on a site that sends no mail.
func NewSender(store socialapp.Store, mailer ports.Mailer, builder *Builder, now domain.Clock) *Sender {
	return &Sender{read: store.Read, mailer: mailer, builder: builder, now: now}
}

// recipient is a member who is about to be mailed.
type recipient struct {
	// viewer decides what the mail may quote.
	viewer  domain.Actor
	address string
	// language is empty if the member has chosen none.
	language string
}

// OnNotified mails a notification, unless it has been read, withdrawn or deleted in the meantime.
func (s *Sender) OnNotified(ctx context.Context, event social.MemberNotified) error {
	notification, err := s.read.Inboxes.GetNotification(ctx, event.NotificationID)
	if errors.Is(err, domain.ErrNotFound) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("load notification: %w", err)
	}
	if !notification.NeedsMailAboutActor(event.ActorID) {
		return nil
	}

	to, wantsMail, err := s.loadRecipient(ctx, notification.UserID, notification.ActorID, notification.Kind)
	if err != nil {
		return err
	}
	if !wantsMail {
		return nil
	}

	mail, isVisible, err := s.builder.buildForNotification(ctx, to, notification)
	if err != nil {
		return err
	}
	if !isVisible {
		return nil
	}
	return s.send(ctx, mail)
}

// OnNotifiedInBulk does what [Sender.OnNotified] does, for one of many members who were notified together.
func (s *Sender) OnNotifiedInBulk(ctx context.Context, event social.MembersNotifiedInBulk) error {
	return s.OnNotified(ctx, social.MemberNotified(event))
}

// OnMessageSent mails a private message, unless it has been read or deleted in the meantime.
func (s *Sender) OnMessageSent(ctx context.Context, event social.MessageSent) error {
	found, err := s.read.Messages.GetMany(ctx, []domain.ID{event.MessageID})
	if err != nil {
		return fmt.Errorf("load message: %w", err)
	}
	message, exists := found[event.MessageID]
	if !exists {
		return nil
	}
	conversation, err := s.read.Messages.GetConversationSide(ctx, message.RecipientID, message.SenderID)
	if err != nil {
		return fmt.Errorf("load conversation: %w", err)
	}
	if conversation.HasRead(message.ID) {
		return nil
	}

	to, wantsMail, err := s.loadRecipient(ctx, message.RecipientID, message.SenderID, social.NotifyMessage)
	if err != nil {
		return err
	}
	if !wantsMail {
		return nil
	}

	mail, err := s.builder.buildForMessage(ctx, to, message)
	if err != nil {
		return err
	}
	return s.send(ctx, mail)
}

// loadRecipient loads a member, and reports whether they want mail of this kind about the actor.
func (s *Sender) loadRecipient(
	ctx context.Context, member, actor domain.ID, kind social.NotificationKind,
) (to recipient, wantsMail bool, err error) {
	user, err := s.read.Users.Get(ctx, member)
	if err != nil {
		return recipient{}, false, fmt.Errorf("load member: %w", err)
	}
	now := s.now()
	candidate := social.MailRecipient{IsAddressVerified: user.EmailVerified, IsSuspended: user.IsSuspendedAt(now)}
	isStillMember := s.builder.settings.IdentitySettings().CompanySignIn.AllowsMailTo(user, now)
	if !isStillMember || !candidate.CanReceiveMail() {
		return recipient{}, false, nil
	}

	candidate.Preferences, err = s.read.MailPreferences.Get(ctx, member)
	if err != nil {
		return recipient{}, false, fmt.Errorf("load mail preferences: %w", err)
	}
	candidate.HasBlockedActor, err = social.HasBlocked(ctx, s.read.Blocks, member, actor)
	if err != nil {
		return recipient{}, false, err
	}

	actors, err := s.read.Actors.GetActors(ctx, []domain.ID{member}, now)
	if err != nil {
		return recipient{}, false, fmt.Errorf("load the member's groups: %w", err)
	}
	to = recipient{viewer: actors[member], address: user.Email, language: user.Language}
	return to, candidate.ShouldBeMailed(kind), nil
}

// send sends a mail. It returns no error for a mail that can never be delivered, so that its event is not retried.
func (s *Sender) send(ctx context.Context, mail ports.Mail) error {
	if err := ports.IgnoreUndeliverableMail(s.mailer.Send(ctx, mail)); err != nil {
		return fmt.Errorf("send mail: %w", err)
	}
	return nil
}
