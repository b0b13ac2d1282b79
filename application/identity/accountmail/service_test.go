package accountmail_test

import (
	"strings"
	"testing"
	"time"

	"github.com/wenji-forum/wenji/application/identity/accounts"
	"github.com/wenji-forum/wenji/application/identity/auth"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
	. "github.com/wenji-forum/wenji/test/apptest"
)

// addAnn adds a member whose address, ann@example.com, is verified.
func addAnn(a *App) domain.Actor {
	registration := accounts.Registration{Name: "ann", Email: "ann@example.com", Password: "long enough"}
	ann := Must(a.Accounts.Register(a.Ctx, registration, auth.ClientInfo{Language: "zh-CN"})).Viewer.Actor
	a.VerifyEmail(ann)
	return ann
}

func TestAnInvitationThatCannotBeDeliveredIsNotListed(t *testing.T) {
	a := New(t)
	// The test's mail server rejects this address.
	invitation := identity.OneTimeLinkMailRequested{Purpose: identity.PurposeInvitation, Email: "unknown@example.com"}

	a.NoError(a.AccountMail.OnLinkMailRequestedAsSystem(a.Ctx, invitation))

	a.Empty(Must(a.Accounts.ListInvitations(a.Ctx, a.Admin())))
}

func TestAQueuedInvitationIsNotSentOnceItsAddressBelongsToAMember(t *testing.T) {
	a := New(t)
	addAnn(a)
	invitation := identity.OneTimeLinkMailRequested{Purpose: identity.PurposeInvitation, Email: "ann@example.com"}
	a.NoError(a.AccountMail.OnLinkMailRequestedAsSystem(a.Ctx, invitation))
	a.Empty(a.Mailbox.Received)

	invitation.Label = identity.SelfRequestedInvitationLabel
	a.NoError(a.AccountMail.OnLinkMailRequestedAsSystem(a.Ctx, invitation))
	mail := <-a.Mailbox.Received
	a.Contains(mail.Text, "/password?token=", "a member who asks to sign up has forgotten their account")
}

func TestALeaverGetsNoResetLink(t *testing.T) {
	a := New(t)
	addAnn(a)
	Must(a.Accounts.RemoveLeaver(a.Ctx, a.Admin(), "ann"))
	request := identity.OneTimeLinkMailRequested{Purpose: identity.PurposeResetPassword, Email: "ann@example.com"}

	a.NoError(a.AccountMail.OnLinkMailRequestedAsSystem(a.Ctx, request))

	a.Empty(a.Mailbox.Received)
}

func TestAnErasedMemberGetsNoVerificationLink(t *testing.T) {
	a := New(t)
	ann := addAnn(a)
	a.NoError(a.Accounts.EraseOwnAccount(a.Ctx, ann))
	request := identity.OneTimeLinkMailRequested{
		Purpose: identity.PurposeVerifyEmail,
		Email:   "new@example.com",
		UserID:  ann.ID,
	}

	a.NoError(a.AccountMail.OnLinkMailRequestedAsSystem(a.Ctx, request))

	a.Empty(a.Mailbox.Received)
	a.Empty(Must(a.Stores.IdentityStore().Read.Tokens.List(a.Ctx, ann.ID, identity.PurposeVerifyEmail)))
}

func TestAResetLinkLastsAnHour(t *testing.T) {
	a := New(t)
	addAnn(a)
	request := identity.OneTimeLinkMailRequested{Purpose: identity.PurposeResetPassword, Email: "ann@example.com"}
	a.NoError(a.AccountMail.OnLinkMailRequestedAsSystem(a.Ctx, request))
	mail := <-a.Mailbox.Received
	_, secret, _ := strings.Cut(strings.TrimSpace(mail.Text), "token=")

	a.AdvanceClock(identity.ResetLinkTTL - time.Nanosecond)
	a.Equal("ann", Must(a.Auth.CheckPasswordLink(a.Ctx, secret)))

	a.AdvanceClock(time.Nanosecond)
	a.ErrorIs(Err(a.Auth.CheckPasswordLink(a.Ctx, secret)), identity.ErrLinkInvalidOrExpired)
}
