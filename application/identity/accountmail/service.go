// Package accountmail sends the mail that concerns an account: one-time links, and the notice of a changed address.
package accountmail

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/application/identity/members"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/ports"
)

const (
	// kindEmailChanged is the [MailData.Kind] of the notice of a changed address.
	kindEmailChanged = "replaced"
	// noticeIDLength is how many characters of a hash identify such a notice.
	noticeIDLength = 16
)

// MailData is what a mail about an account has to say.
type MailData struct {
	// Kind is the purpose of the mail's link, or "replaced" for the notice of a changed address.
	Kind     string
	Language string
	SiteName string
	URL      string
}

// ComposeFunc returns the subject and the text of a message.
type ComposeFunc func(MailData) (subject, text string)

// Service has the event handlers that send mail about accounts.
type Service struct {
	store    identityapp.Store
	mailer   ports.Mailer
	compose  ComposeFunc
	settings identityapp.Settings
	urls     identityapp.URLs
	now      domain.Clock
}

// New returns the service. The mailer is nil on a site that sends no mail.
func New(
	store identityapp.Store,
	mailer ports.Mailer,
	compose ComposeFunc,
	settings identityapp.Settings,
	urls identityapp.URLs,
	now domain.Clock,
) *Service {
	return &Service{store: store, mailer: mailer, compose: compose, settings: settings, urls: urls, now: now}
}

// storedLink is a one-time link that has been stored, and is yet to be mailed.
type storedLink struct {
	token    identity.Token
	secret   string
	language string
}

// errNothingToSend means that the address no longer qualifies for the link that was requested.
var errNothingToSend = errors.New("nothing to send")

// OnLinkMailRequestedAsSystem makes a link and mails it. If the mail server does not accept the mail, the link is
// revoked, so that it is never listed as sent. A retry makes another link.
func (s *Service) OnLinkMailRequestedAsSystem(ctx context.Context, request identity.OneTimeLinkMailRequested) error {
	var link storedLink
	err := s.store.Update(ctx, func(repos identityapp.Repos) (err error) {
		link, err = s.storeLink(ctx, repos, request)
		return err
	})
	if errors.Is(err, errNothingToSend) {
		return nil
	}
	if err != nil {
		return fmt.Errorf("issue link: %w", err)
	}

	message := MailData{
		Kind:     string(link.token.Purpose),
		Language: link.language,
		URL:      members.OneTimeLinkURL(s.urls, link.token, link.secret),
	}
	mailID := fmt.Sprintf("link.%d", link.token.ID)
	if err := s.send(ctx, mailID, request.Email, message); err != nil {
		return s.revokeUnsentLink(context.WithoutCancel(ctx), link.token, err)
	}
	return nil
}

// storeLink stores the link that an event asks for, or returns errNothingToSend.
func (s *Service) storeLink(
	ctx context.Context, repos identityapp.Repos, request identity.OneTimeLinkMailRequested,
) (storedLink, error) {
	owner, err := members.ZeroIfNotFound(repos.Users.Find(ctx, identity.LoginIdentifier{Email: request.Email}))
	if err != nil {
		return storedLink{}, fmt.Errorf("find member by address: %w", err)
	}
	token, secret, ok := request.NewLinkToken(owner.ID, s.now())
	if !ok {
		return storedLink{}, errNothingToSend
	}

	if token.UserID != identity.NoTokenOwner {
		user, err := repos.Users.Lock(ctx, token.UserID)
		if err != nil {
			return storedLink{}, fmt.Errorf("lock account: %w", err)
		}
		if user.Erased || user.HasLeft() {
			return storedLink{}, errNothingToSend
		}
	}
	if err := repos.Tokens.Add(ctx, &token); err != nil {
		return storedLink{}, fmt.Errorf("store link: %w", err)
	}
	return storedLink{token: token, secret: secret, language: cmp.Or(owner.Language, request.Language)}, nil
}

// revokeUnsentLink revokes a link whose mail has failed with sendErr. It returns an error if the mail is to be retried.
func (s *Service) revokeUnsentLink(ctx context.Context, link identity.Token, sendErr error) error {
	err := s.store.Update(ctx, func(repos identityapp.Repos) error {
		return repos.Tokens.Revoke(ctx, link.UserID, link.ID)
	})
	if errors.Is(err, domain.ErrNotFound) {
		// The mail arrived after all and its link has been used, or the link has been revoked meanwhile.
		return nil
	}
	if err != nil {
		return fmt.Errorf("revoke the link of an unsent mail (%w): %w", sendErr, err)
	}
	return ports.IgnoreUndeliverableMail(sendErr)
}

// OnEmailChangedAsSystem mails a notice to a member's former address, so that they find out if their account is taken
// over.
func (s *Service) OnEmailChangedAsSystem(ctx context.Context, event identity.EmailChanged) error {
	user, err := s.store.Read.Users.Get(ctx, event.UserID)
	if err != nil {
		return fmt.Errorf("load account: %w", err)
	}

	// A retry of the same change gets the same mail ID.
	formerEmail := event.Email
	changeHash := identity.HashSecret(formerEmail + " " + user.Email)
	mailID := kindEmailChanged + "." + changeHash[:noticeIDLength]
	message := MailData{Kind: kindEmailChanged, Language: user.Language, URL: s.urls.URL("/")}
	return ports.IgnoreUndeliverableMail(s.send(ctx, mailID, formerEmail, message))
}

// send completes a message with the site's name and default language, and mails it. The mailID must be unique within
// the site. The site's key is appended to make it unique everywhere.
func (s *Service) send(ctx context.Context, mailID, recipient string, message MailData) error {
	keys, err := s.store.Read.Site.KeyAndSecret(ctx)
	if err != nil {
		return fmt.Errorf("load site keys: %w", err)
	}

	message.SiteName = s.settings.Name()
	message.Language = cmp.Or(message.Language, s.settings.Language())
	subject, text := s.compose(message)
	return s.mailer.Send(ctx, ports.Mail{ID: mailID + "." + keys.Key, To: recipient, Subject: subject, Text: text})
}
