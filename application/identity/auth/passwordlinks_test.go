package auth_test

import (
	"testing"

	"github.com/wenji-forum/wenji/application/platform/edit"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
	. "github.com/wenji-forum/wenji/test/apptest"
)

func TestAnAccountWithoutAPasswordGetsOneFromALink(t *testing.T) {
	const name = "小明"
	a := New(t)
	names := []string{name}
	added := Must(a.Accounts.CreateAccountsWithAPITokensAsSystem(a.Ctx, names, domain.RoleMember, domain.ScopeAdmin))
	const emptyPassword = ""
	a.ErrorIs(Err(logIn(a, name, emptyPassword)), identity.ErrInvalidCredentials)

	link := issuePasswordLink(a, name)
	a.Equal(name, Must(a.Auth.SetPasswordWithLink(a.Ctx, link, "long enough", anyClient)).Viewer.Name)
	a.ErrorIs(Err(a.Auth.SetPasswordWithLink(a.Ctx, link, "another one", anyClient)), identity.ErrLinkInvalidOrExpired)

	a.NoError(Err(logIn(a, name, "long enough")))
	a.True(isAccepted(a, identity.PurposeAPI, added[0].Token), "a first password keeps the API token")
}

func TestAPasswordLinkExpires(t *testing.T) {
	a := New(t)
	a.Member("bob", domain.RoleMember)
	link := issuePasswordLink(a, "bob")

	a.AdvanceClock(identity.OneTimeLinkTTL)
	a.ErrorIs(Err(a.Auth.SetPasswordWithLink(a.Ctx, link, "long enough", anyClient)), identity.ErrLinkInvalidOrExpired)
}

func TestAModeratorIssuesNoPasswordLink(t *testing.T) {
	a := New(t)
	a.Member("bob", domain.RoleMember)
	moderator := a.Member("mod", domain.RoleModerator)
	a.ErrorIs(Err(a.Auth.IssuePasswordLink(a.Ctx, moderator, "bob")), domain.ErrForbidden)
}

func TestAnAdminWhoHasJustBeenDemotedIssuesNoPasswordLink(t *testing.T) {
	a := New(t)
	a.Member("bob", domain.RoleMember)
	admin := a.Member("root", domain.RoleAdmin)
	demote := func() { Must(a.Accounts.SetRole(a.Ctx, a.Admin(), "root", domain.RoleMember, edit.NoVersionCheck)) }
	a.ErrorIs(Err(newInterruptedService(a, demote).IssuePasswordLink(a.Ctx, admin, "bob")), domain.ErrForbidden)
}

func TestAnAccountThatHasJustBeenErasedGetsNoPasswordLink(t *testing.T) {
	a := New(t)
	bob := a.Member("bob", domain.RoleMember)
	erase := func() { a.NoError(a.Accounts.EraseOwnAccount(a.Ctx, bob)) }
	a.ErrorIs(Err(newInterruptedService(a, erase).IssuePasswordLinkAsSystem(a.Ctx, "bob")), domain.ErrNotFound)
}
