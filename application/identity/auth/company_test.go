package auth_test

import (
	"strings"
	"testing"
	"time"

	"github.com/wenji-forum/wenji/application/identity/accounts"
	"github.com/wenji-forum/wenji/application/identity/auth"
	siteapp "github.com/wenji-forum/wenji/application/site"
	"github.com/wenji-forum/wenji/application/site/settings"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/domain/throttling/challenge"
	"github.com/wenji-forum/wenji/ports"
	. "github.com/wenji-forum/wenji/test/apptest"
)

// company is a site whose members log in through a directory named "ldap". A second directory is named "hr".
type company struct {
	*App
	directory, hr *Directory
}

func newCompany(a *App) company {
	directory, hr := NewDirectory("ldap"), NewDirectory("hr")
	return company{App: a.WithLoginProviders(directory, hr), directory: directory, hr: hr}
}

func (c company) logIn(name string) (auth.LogInResult, error) {
	return c.Auth.LogIn(c.Ctx, auth.Credentials{Provider: "ldap", Login: name, Password: DirectoryPassword}, anyClient)
}

// hire puts a person in the directory, and logs them in for 30 days.
func (c company) hire(name string, groups ...string) auth.LogInResult {
	c.directory.Put(identity.ExternalIdentity{Name: name, Groups: groups})
	credentials := auth.Credentials{Provider: "ldap", Login: name, Password: DirectoryPassword, Remember: true}
	return Must(c.Auth.LogIn(c.Ctx, credentials, anyClient))
}

// logInWithLink logs a person in with the account link that has this URL.
func (c company) logInWithLink(name, url string) (auth.LogInResult, error) {
	_, secret, _ := strings.Cut(url, "?token=")
	credentials := auth.Credentials{Provider: "ldap", Login: name, Password: DirectoryPassword, Invitation: secret}
	return c.Auth.LogIn(c.Ctx, credentials, anyClient)
}

// requireSignIn links the admin, and requires company sign-in.
func (c company) requireSignIn() {
	c.directory.Put(identity.ExternalIdentity{Name: "boss"})
	Must(c.logInWithLink("boss", Must(c.Auth.IssueAccountLink(c.Ctx, c.Admin(), AdminName)).URL))
	c.UpdateSettings(func(s *siteapp.Settings) { s.RequireCompanySignIn = true })
}

func (c company) mapGroup(group, provider, externalID string) {
	Must(c.Groups.AddMapping(c.Ctx, c.Admin(), group, provider, externalID))
}

func (c company) groupsOf(session auth.LogInResult) []domain.ID {
	return Must(c.Auth.Authenticate(c.Ctx, identity.PurposeSession, session.Secret, anyClient.Address)).Groups.IDs()
}

func (c company) checkDirectoriesAfter(delay time.Duration) error {
	c.AdvanceClock(delay)
	return c.Auth.CheckDirectoriesAsSystem(c.Ctx)
}

func TestGroupsFollowTheMappedGroupsOfAProvider(t *testing.T) {
	EachDeployment(t, func(a *App) {
		c := newCompany(a)
		sales, ops := c.Group("sales"), c.Group("ops")
		session := c.hire("ann", "sales", "ops")
		c.Empty(c.groupsOf(session), "a matching name should join nobody")
		c.Len(Must(c.Groups.ListProviderGroups(c.Ctx, c.Admin(), "")), 2)
		c.Equal("ann", Must(c.Groups.ListProviderGroups(c.Ctx, c.Admin(), "ALE"))[0].SampleMember)

		c.mapGroup("sales", "ldap", "sales")
		c.mapGroup("ops", "ldap", "7")
		c.mapGroup("ops", "hr", "ops")
		c.Equal([]domain.ID{sales}, c.groupsOf(session))

		c.hire("ann", "7")
		c.Equal([]domain.ID{ops}, c.groupsOf(session), "after a log-in")

		c.directory.Put(identity.ExternalIdentity{Name: "ann", Groups: []string{"sales"}})
		c.NoError(c.checkDirectoriesAfter(time.Hour))
		c.Equal([]domain.ID{sales}, c.groupsOf(session), "after a check")

		mapping := Must(c.Groups.Get(c.Ctx, c.Admin(), "sales")).Mappings[0]
		c.NoError(c.Groups.RemoveMapping(c.Ctx, c.Admin(), "sales", mapping.ID))
		c.Empty(c.groupsOf(session))
	})
}

func TestAProviderTakesAwayOnlyTheMembershipsThatItHasGiven(t *testing.T) {
	EachDeployment(t, func(a *App) {
		c := newCompany(a)
		session := c.hire("ann", "1")
		manual, shared := c.Group("manual", "ann"), c.Group("shared")
		c.Group("own")
		for _, group := range []string{"manual", "shared", "own"} {
			c.mapGroup(group, "ldap", "1")
		}
		c.mapGroup("shared", "hr", "A")
		c.hr.Put(identity.ExternalIdentity{Name: "e1", Groups: []string{"A"}})
		atHR := auth.Credentials{Provider: "hr", Login: "e1", Password: DirectoryPassword}
		c.NoError(c.Auth.LinkAccountWithPassword(c.Ctx, session.Viewer.Actor, atHR, DirectoryPassword))

		c.hire("ann")
		c.Equal([]domain.ID{manual, shared}, c.groupsOf(session))

		c.NoError(c.Auth.UnlinkProvider(c.Ctx, session.Viewer.Actor, "hr"))
		c.Equal([]domain.ID{manual}, c.groupsOf(session))
	})
}

func TestALogInAtADirectoryIsLimitedLikeAnyOther(t *testing.T) {
	c := newCompany(New(t).WithRateLimits())
	c.directory.Put(identity.ExternalIdentity{Name: "ann"})

	var err error
	for range 20 {
		guess := auth.Credentials{Provider: "ldap", Login: " ANN", Password: "a guess"}
		_, err = c.Auth.LogIn(c.Ctx, guess, anyClient)
	}

	c.ErrorIs(err, challenge.ErrCaptchaRequired)
	c.ErrorIs(Err(c.logIn("ann")), challenge.ErrCaptchaRequired)
}

func TestADirectorysPasswordConfirmsAMembersIdentity(t *testing.T) {
	c := newCompany(New(t))
	session := c.hire("ann")
	ann := session.Viewer.Actor
	c.AdvanceClock(time.Hour)

	c.ErrorIs(Err(c.Auth.ConfirmPassword(c.Ctx, ann, "")), identity.ErrRecentSignInRequired)
	c.ErrorIs(Err(c.Auth.ConfirmPassword(c.Ctx, ann, "a guess")), identity.ErrWrongPassword)
	c.NoError(Err(c.Auth.ConfirmPassword(c.Ctx, ann, DirectoryPassword)))

	elsewhere := auth.ClientInfo{Address: "203.0.113.1", Session: session.Secret}
	confirmed := Must(c.Auth.LogIn(c.Ctx, auth.Credentials{Password: DirectoryPassword}, elsewhere))
	c.Equal(ann.ID, confirmed.Viewer.ID)
}

func TestAColleagueIsNoNewcomerAndIsShownUnderTheirName(t *testing.T) {
	c := newCompany(New(t))
	c.UpdateSettings(func(s *siteapp.Settings) { s.HoldNewcomers = true })
	c.directory.Put(identity.ExternalIdentity{Name: "E10423", DisplayName: "王小明"})
	colleague := Must(c.logIn("E10423")).Viewer.Actor

	question := Must(c.Queries.GetPost(c.Ctx, domain.Actor{}, c.Ask(colleague, "A first question")))

	c.Equal("王小明", question.Author.DisplayName)
	_, err := c.Accounts.EditProfile(c.Ctx, colleague, accounts.ProfileEdit{DisplayName: new("老板")})
	c.ErrorIs(err, identity.ErrDisplayNameFromProvider)
}

func TestAPersonWhoseAddressIsTakenIsLinkedOnlyByATrustedProvider(t *testing.T) {
	c := newCompany(New(t))
	ann := registerAnn(c.App).Viewer.Actor
	c.VerifyEmail(ann)
	person := identity.ExternalIdentity{Name: "e1", Email: "ann@example.com"}

	c.directory.Put(person)
	c.ErrorIs(Err(c.logIn("e1")), identity.ErrMustSignInToLinkProvider)
	c.requireSignIn()
	c.ErrorIs(Err(c.logIn("e1")), identity.ErrAccountLinkRequired)

	person.CanLinkByEmail = true
	c.directory.Put(person)
	c.Equal(ann.ID, Must(c.logIn("e1")).Viewer.ID)
}

func TestAnAddressFromAnUntrustedProviderIsNotVerified(t *testing.T) {
	c := newCompany(New(t))
	c.directory.Put(identity.ExternalIdentity{Name: "e1", Email: "ceo@example.com"})

	account := Must(c.Accounts.GetOwnAccount(c.Ctx, Must(c.logIn("e1")).Viewer.Actor))

	c.Equal("ceo@example.com", account.Email)
	c.False(account.EmailVerified)
}

func TestAnAdminWhoIsNotLinkedCannotRequireCompanySignIn(t *testing.T) {
	c := newCompany(New(t))
	require := func(s *siteapp.Settings) error {
		s.RequireCompanySignIn = true
		return nil
	}
	_, err := c.Settings.Edit(c.Ctx, c.Admin(), settings.EditRequest{Fill: require})
	c.ErrorIs(err, identity.ErrWouldLockAdminOut)
}

func TestRequiredCompanySignInTurnsPasswordsOff(t *testing.T) {
	c := newCompany(New(t))
	ann := registerAnn(c.App)
	token := Must(c.Auth.CreateToken(c.Ctx, ann.Viewer.Actor, scriptToken, annsPassword))
	earlierLink := issuePasswordLink(c.App, "ann")
	bob := c.hire("bob")
	c.True(isAccepted(c.App, identity.PurposeSession, ann.Secret))

	c.requireSignIn()

	c.False(isAccepted(c.App, identity.PurposeSession, ann.Secret))
	c.False(isAccepted(c.App, identity.PurposeAPI, token.Token))
	c.True(isAccepted(c.App, identity.PurposeSession, bob.Secret))
	signUp := accounts.Registration{Name: "cy", Email: "cy@example.com", Password: annsPassword}
	for name, err := range map[string]error{
		"log in":         Err(logIn(c.App, "ann", annsPassword)),
		"sign up":        Err(c.Accounts.Register(c.Ctx, signUp, anyClient)),
		"set a password": c.Auth.ChangePassword(c.Ctx, bob.Viewer.Actor, "", annsPassword),
		"unlink":         c.Auth.UnlinkProvider(c.Ctx, bob.Viewer.Actor, "ldap"),
		"ask for a link": c.Auth.RequestPasswordReset(c.Ctx, "ann@example.com", anyClient),
		"issue a link":   Err(c.Auth.IssuePasswordLink(c.Ctx, c.Admin(), "ann")),
		"open a link":    Err(c.Auth.CheckPasswordLink(c.Ctx, earlierLink)),
		"use a link":     Err(c.Auth.SetPasswordWithLink(c.Ctx, earlierLink, secondPassword, anyClient)),
	} {
		c.ErrorIs(err, identity.ErrCompanySignInRequired, name)
	}

	c.directory.Put(identity.ExternalIdentity{Name: "e1"})
	link := Must(c.Auth.IssueAccountLink(c.Ctx, c.Admin(), "ann"))
	c.Equal(ann.Viewer.ID, Must(c.logInWithLink("e1", link.URL)).Viewer.ID)
	c.True(isAccepted(c.App, identity.PurposeAPI, token.Token), "once its member is linked")
	c.directory.Put(identity.ExternalIdentity{Name: "e2"})
	c.ErrorIs(Err(c.logInWithLink("e2", link.URL)), identity.ErrLinkInvalidOrExpired)
}

func TestAProviderThatDoesNotProveMembershipLetsNobodyInWhileCompanySignInIsRequired(t *testing.T) {
	c := newCompany(New(t))
	service := newServiceWithProviders(c.App, fakeProvider{name: "public", server: "sso"})
	logInThrough(c.App, service, "public")
	c.requireSignIn()

	redirect := Must(service.StartOAuth(c.Ctx, "public", anyClient))
	_, err := service.FinishOAuth(c.Ctx, domain.Actor{}, newCallback("public", redirect), anyClient)

	c.ErrorIs(err, identity.ErrNotInOrganization)
}

func TestTheOperatorsLinkLetsAnAdminBackIn(t *testing.T) {
	c := newCompany(New(t))
	c.requireSignIn()
	c.directory.Remove("boss")
	c.NoError(c.checkDirectoriesAfter(48 * time.Hour))

	session := Must(c.Auth.SetPasswordWithLink(c.Ctx, issuePasswordLink(c.App, AdminName), annsPassword, anyClient))

	c.True(isAccepted(c.App, identity.PurposeSession, session.Secret))
	c.ErrorIs(Err(logIn(c.App, AdminName, annsPassword)), identity.ErrCompanySignInRequired)
}

func TestALeaverLosesTheirAccessAtTheNextCheck(t *testing.T) {
	EachDeployment(t, func(a *App) {
		c := newCompany(a)
		c.requireSignIn()
		sales := c.Group("sales")
		c.mapGroup("sales", "ldap", "1")
		ann, bob := c.hire("ann", "1"), c.hire("bob", "1")
		token := Must(c.Auth.CreateToken(c.Ctx, ann.Viewer.Actor, scriptToken, DirectoryPassword))
		c.True(isAccepted(c.App, identity.PurposeAPI, token.Token))

		c.directory.Remove("ann")
		c.NoError(c.checkDirectoriesAfter(time.Hour))

		c.False(isAccepted(c.App, identity.PurposeSession, ann.Secret))
		c.False(isAccepted(c.App, identity.PurposeAPI, token.Token))
		c.Equal([]domain.ID{sales}, c.groupsOf(bob))
		c.Len(Must(c.Groups.ListMembers(c.Ctx, c.Admin(), "sales", ports.FirstPage(9))).Items, 1)

		c.Equal([]domain.ID{sales}, c.groupsOf(c.hire("ann", "1")), "after coming back")
		c.False(isAccepted(c.App, identity.PurposeAPI, token.Token))
	})
}

func TestALeaverDoesNotComeBackThroughAnotherProvider(t *testing.T) {
	c := newCompany(New(t))
	c.requireSignIn()
	ann := c.hire("ann").Viewer.Actor
	c.hr.Put(identity.ExternalIdentity{Name: "e1"})
	atHR := auth.Credentials{Provider: "hr", Login: "e1", Password: DirectoryPassword}
	c.NoError(c.Auth.LinkAccountWithPassword(c.Ctx, ann, atHR, DirectoryPassword))

	c.directory.Remove("ann")
	c.NoError(c.checkDirectoriesAfter(time.Hour))

	c.ErrorIs(Err(c.Auth.LogIn(c.Ctx, atHR, anyClient)), identity.ErrMemberHasLeft)
	c.Equal(identity.DepartureReported, Must(c.Accounts.GetMemberAccount(c.Ctx, c.Admin(), "ann")).Departure)
	Must(c.Accounts.ReadmitLeaver(c.Ctx, c.Admin(), "ann"))
	c.Equal(ann.ID, Must(c.Auth.LogIn(c.Ctx, atHR, anyClient)).Viewer.ID)
}

func TestWhoeverGetsALeaversAddressDoesNotGetTheirAccount(t *testing.T) {
	c := newCompany(New(t))
	c.requireSignIn()
	c.directory.Put(identity.ExternalIdentity{Name: "ann", Email: "ann@example.com", CanLinkByEmail: true})
	Must(c.logIn("ann"))
	c.directory.Remove("ann")
	c.NoError(c.checkDirectoriesAfter(time.Hour))

	c.hr.Put(identity.ExternalIdentity{Name: "e2", Email: "ann@example.com", CanLinkByEmail: true})
	_, err := c.Auth.LogIn(c.Ctx, auth.Credentials{Provider: "hr", Login: "e2", Password: DirectoryPassword}, anyClient)

	c.ErrorIs(err, identity.ErrAccountLinkRequired)
}

func TestAnAccountLinkEndsTheAccessOfThePersonItReplaces(t *testing.T) {
	EachDeployment(t, func(a *App) {
		c := newCompany(a)
		c.requireSignIn()
		former := c.hire("ann")
		token := Must(c.Auth.CreateToken(c.Ctx, former.Viewer.Actor, scriptToken, DirectoryPassword))
		c.True(isAccepted(c.App, identity.PurposeSession, former.Secret))
		c.True(isAccepted(c.App, identity.PurposeAPI, token.Token))

		c.directory.Put(identity.ExternalIdentity{Name: "e2"})
		present := Must(c.logInWithLink("e2", Must(c.Auth.IssueAccountLink(c.Ctx, c.Admin(), "ann")).URL))

		c.False(isAccepted(c.App, identity.PurposeSession, former.Secret))
		c.False(isAccepted(c.App, identity.PurposeAPI, token.Token))
		c.True(isAccepted(c.App, identity.PurposeSession, present.Secret))
	})
}

func TestAnAccountLinkTurnsOffTwoFactorOnlyForThePersonWhoIsAlreadyLinked(t *testing.T) {
	c := newCompany(New(t))
	enableTwoFactor(c.App, registerAnn(c.App).Viewer.Actor)
	c.requireSignIn()
	c.directory.Put(identity.ExternalIdentity{Name: "e1"})
	logInWithNewLink := func() auth.LogInResult {
		return Must(c.logInWithLink("e1", Must(c.Auth.IssueAccountLink(c.Ctx, c.Admin(), "ann")).URL))
	}

	c.Empty(logInWithNewLink().Secret, "the link that links the person should ask for a code")
	c.NotEmpty(logInWithNewLink().Secret, "a further link should ask for none")
	c.NotEmpty(Must(c.logIn("e1")).Secret, "nor should a later log-in")
}

func TestANewPasswordRevokesAnAccountLink(t *testing.T) {
	c := newCompany(New(t))
	ann := registerAnn(c.App).Viewer.Actor
	link := Must(c.Auth.IssueAccountLink(c.Ctx, c.Admin(), "ann"))
	c.directory.Put(identity.ExternalIdentity{Name: "e1"})

	c.NoError(c.Auth.ChangePassword(c.Ctx, ann, annsPassword, secondPassword))

	c.ErrorIs(Err(c.logInWithLink("e1", link.URL)), identity.ErrLinkInvalidOrExpired)
}

func TestAReplyWithoutGroupsTakesNobodyOutOfAGroup(t *testing.T) {
	EachDeployment(t, func(a *App) {
		c := newCompany(a)
		sales := c.Group("sales")
		c.mapGroup("sales", "ldap", "1")
		ann := c.hire("ann", "1")
		c.hire("bob", "unmapped")
		c.directory.Put(identity.ExternalIdentity{Name: "ann", AreGroupsUnknown: true})
		c.directory.Put(identity.ExternalIdentity{Name: "bob", AreGroupsUnknown: true})

		c.ErrorIs(Err(c.logIn("ann")), identity.ErrProviderDown)
		c.ErrorIs(c.checkDirectoriesAfter(time.Hour), identity.ErrProviderDown)

		c.Equal([]domain.ID{sales}, c.groupsOf(ann))
		c.NoError(Err(c.logIn("bob")), "a member who has no group to lose should log in")
	})
}

func TestALeaverKeepsTheirSessionWhereCompanySignInIsOptional(t *testing.T) {
	c := newCompany(New(t))
	c.Group("sales")
	c.mapGroup("sales", "ldap", "1")
	ann := c.hire("ann", "1")

	c.directory.Remove("ann")
	c.NoError(c.checkDirectoriesAfter(time.Hour))

	c.Empty(c.groupsOf(ann))
}

func TestAnOutageIsToleratedForTheInterval(t *testing.T) {
	EachDeployment(t, func(a *App) {
		c := newCompany(a)
		c.requireSignIn()
		ann := c.hire("ann")
		c.True(isAccepted(c.App, identity.PurposeSession, ann.Secret))
		c.NoError(c.checkDirectoriesAfter(20 * time.Hour))

		c.directory.SetDown(true)
		c.ErrorIs(c.checkDirectoriesAfter(23*time.Hour), identity.ErrProviderDown)
		c.True(isAccepted(c.App, identity.PurposeSession, ann.Secret))
		c.ErrorIs(c.checkDirectoriesAfter(time.Hour), identity.ErrProviderDown)
		c.False(isAccepted(c.App, identity.PurposeSession, ann.Secret))

		c.directory.SetDown(false)
		c.NoError(c.checkDirectoriesAfter(time.Hour))
		c.True(isAccepted(c.App, identity.PurposeSession, ann.Secret))
	})
}

func TestAMemberWhomAnAdminHasRemovedStaysOut(t *testing.T) {
	EachDeployment(t, func(a *App) {
		c := newCompany(a)
		session := registerAnn(c.App)
		c.directory.Put(identity.ExternalIdentity{Name: "e1"})
		atProvider := auth.Credentials{Provider: "ldap", Login: "e1", Password: DirectoryPassword}
		c.NoError(c.Auth.LinkAccountWithPassword(c.Ctx, session.Viewer.Actor, atProvider, annsPassword))
		c.Group("sales", "ann")
		c.True(isAccepted(c.App, identity.PurposeSession, session.Secret))

		c.True(Must(c.Accounts.RemoveLeaver(c.Ctx, c.Admin(), "ann")))

		c.False(isAccepted(c.App, identity.PurposeSession, session.Secret))
		c.ErrorIs(Err(logIn(c.App, "ann", annsPassword)), identity.ErrMemberHasLeft)
		c.ErrorIs(Err(c.logIn("e1")), identity.ErrMemberHasLeft)
		c.ErrorIs(Err(c.Accounts.RemoveLeaver(c.Ctx, c.Admin(), AdminName)), identity.ErrCannotRemoveSelf)

		c.True(Must(c.Accounts.ReadmitLeaver(c.Ctx, c.Admin(), "ann")))
		c.Empty(c.groupsOf(Must(c.logIn("e1"))))
	})
}

func TestARequestThatARemovedAdminHasBegunChangesNothing(t *testing.T) {
	c := newCompany(New(t))
	removed := c.Member("second", domain.RoleAdmin)
	Must(c.Accounts.RemoveLeaver(c.Ctx, c.Admin(), "second"))

	c.ErrorIs(Err(c.Accounts.ReadmitLeaver(c.Ctx, removed, "second")), domain.ErrSignInRequired)
	c.ErrorIs(Err(c.Accounts.RemoveLeaver(c.Ctx, removed, AdminName)), domain.ErrSignInRequired)
	c.ErrorIs(Err(c.Auth.IssuePasswordLink(c.Ctx, removed, AdminName)), domain.ErrSignInRequired)
}

func TestMailGoesOnlyToConfirmedMembers(t *testing.T) {
	c := newCompany(New(t))
	c.requireSignIn()
	join := func(name string) {
		c.directory.Put(identity.ExternalIdentity{Name: name, Email: name + "@example.com", CanLinkByEmail: true})
		Must(c.logIn(name))
	}
	join("lapsed")
	c.AdvanceClock(24 * time.Hour)
	join("removed")
	join("present")
	Must(c.Accounts.RemoveLeaver(c.Ctx, c.Admin(), "removed"))

	c.Answer(c.Admin(), c.Ask(c.Admin(), "A question"), "Hello, @lapsed @removed @present")
	c.Deliver("notifications", "mail")

	c.Len(c.Mailbox.Received, 1)
	c.Equal("present@example.com", (<-c.Mailbox.Received).To)
}
