package pages

import (
	"context"
	"errors"
	"fmt"
	"net/url"

	"github.com/a-h/templ"

	"github.com/wenji-forum/wenji/application/identity/accounts"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/ports"
	"github.com/wenji-forum/wenji/web/views"
)

func (h *handlers) listMembersForStaff(r request) error {
	query := r.QueryParam("q")
	members, err := loadPage(r, ports.DefaultPageLimit, h.Queries.ListMembersForStaff, query)
	if err != nil {
		return fmt.Errorf("list members: %w", err)
	}
	return r.show(views.AdminMembersPage(query, members))
}

// manageMember shows and handles the forms with which the staff manage one member.
func (h *handlers) manageMember(r request) error {
	page, err := h.loadManagedMember(r)
	if err != nil {
		return err
	}
	r.forbidCaching()
	member := page.Member
	view := func(form views.FormState) templ.Component { return views.ManageMemberPage(page, form) }

	switch {
	case !r.isPost():
		return r.show(view(views.FormState{}))
	case r.formName() == "link":
		return h.issuePasswordLink(r, member, view)
	case r.formName() == "account_link":
		return h.issueAccountLink(r, member, view)
	case r.formName() == "purge":
		return h.purgeMember(r, member.Name, view)
	case r.formName() == "merge":
		return h.mergeMember(r, member.Name, view)
	}

	changed, err := h.saveMemberForm(r, member.Name)
	if err != nil {
		return r.showFormError(err, view)
	}
	// After a rename, the former name in this address still leads to the member.
	return r.redirectWithFlash(r.Site.Path(r.Request().URL.EscapedPath()), savedFlash(changed))
}

// loadManagedMember loads what the viewer may see of the member whom they manage.
func (h *handlers) loadManagedMember(r request) (page views.ManageMemberData, err error) {
	page.Member, err = h.Accounts.GetMemberAccount(r.ctx, r.actor, r.Param("name"))
	if err != nil {
		return page, fmt.Errorf("load account: %w", err)
	}
	if r.actor.Role != domain.RoleAdmin {
		return page, nil
	}

	page.NewPasswordLink, err = linkToShow(r, page.Member, h.Auth.CheckPasswordLink)
	if err != nil {
		return page, err
	}
	page.NewAccountLink, err = linkToShow(r, page.Member, h.Auth.CheckAccountLink)
	if err != nil {
		return page, err
	}
	page.Providers, err = h.Auth.ListProviders(r.ctx, r.actor)
	if err != nil {
		return page, fmt.Errorf("list providers: %w", err)
	}
	page.AllGroups, err = h.Groups.List(r.ctx, r.actor)
	if err != nil {
		return page, fmt.Errorf("list groups: %w", err)
	}
	page.MemberGroups, err = h.Groups.ListGroupsOf(r.ctx, r.actor, page.Member.Name)
	if err != nil {
		return page, fmt.Errorf("list the member's groups: %w", err)
	}
	return page, nil
}

func (h *handlers) issuePasswordLink(r request, member accounts.Account, view formView) error {
	link, err := h.Auth.IssuePasswordLink(r.ctx, r.actor, member.Name)
	if err != nil {
		return r.showFormError(err, view)
	}
	return r.redirectToSecret(newSecret{id: member.ID, text: link.URL})
}

func (h *handlers) issueAccountLink(r request, member accounts.Account, view formView) error {
	link, err := h.Auth.IssueAccountLink(r.ctx, r.actor, member.Name)
	if err != nil {
		return r.showFormError(err, view)
	}
	return r.redirectToSecret(newSecret{id: member.ID, text: link.URL})
}

// linkToShow returns the URL of the link that the viewer has just issued for the member. It is empty if there is none,
// or if check does not accept its token: because it is of another kind, or has been used or replaced since.
func linkToShow(
	r request, member accounts.Account, check func(context.Context, string) (string, error),
) (string, error) {
	secret := r.secretToShow()
	if secret.id != member.ID {
		return "", nil
	}
	link, err := url.Parse(secret.text)
	if err != nil {
		return "", errors.New("the sealed link is not a URL") // err would quote the secret.
	}

	_, err = check(r.ctx, link.Query().Get("token"))
	if errors.Is(err, identity.ErrLinkInvalidOrExpired) || errors.Is(err, identity.ErrCompanySignInRequired) {
		return "", nil
	}
	if err != nil {
		return "", fmt.Errorf("check link: %w", err)
	}
	return secret.text, nil
}

func (h *handlers) purgeMember(r request, name string, view formView) error {
	if err := r.requireConfirmation(); err != nil {
		return r.showFormError(err, view)
	}
	if err := h.UserData.PurgeSpammer(r.ctx, r.actor, name, r.FormValue("reason")); err != nil {
		return r.showFormError(err, view)
	}
	return r.redirectWithFlash(r.Site.Path(reviewQueuePath), flashPurged)
}

// mergeMember merges an account into another, and leads to the page of that one.
func (h *handlers) mergeMember(r request, name string, view formView) error {
	if err := r.requireConfirmation(); err != nil {
		return r.showFormError(err, view)
	}
	if err := h.UserData.Merge(r.ctx, r.actor, name, r.FormValue("into")); err != nil {
		return r.showFormError(err, view)
	}
	target, err := h.Accounts.GetMemberAccount(r.ctx, r.actor, name)
	if err != nil {
		return fmt.Errorf("load the target: %w", err)
	}
	return r.redirectWithFlash(r.Site.Path("/admin/members/"+url.PathEscape(target.Name)), flashMerged)
}

// saveMemberForm handles the forms that lead back to the member's page. It takes a form that it does not know as the
// one that suspends the member.
func (h *handlers) saveMemberForm(r request, name string) (changed bool, err error) {
	switch r.formName() {
	case "role":
		return h.Accounts.SetRole(r.ctx, r.actor, name, domain.Role(r.FormValue("role")), r.formVersion())
	case "rename":
		return h.Accounts.Rename(r.ctx, r.actor, name, r.FormValue("name"))
	case "join_group":
		return h.Groups.AddMember(r.ctx, r.actor, r.FormValue("group"), name)
	case "leave_group":
		return h.Groups.RemoveMember(r.ctx, r.actor, r.FormValue("group"), name)
	case "remove_leaver":
		return h.Accounts.RemoveLeaver(r.ctx, r.actor, name)
	case "readmit":
		return h.Accounts.ReadmitLeaver(r.ctx, r.actor, name)
	case "reinstate":
		return h.Accounts.LiftSuspension(r.ctx, r.actor, name, r.formVersion())
	}

	days, err := r.formNumber("days")
	if err != nil {
		return false, err
	}
	err = h.Accounts.SuspendIfUnchanged(r.ctx, r.actor, name, days, r.FormValue("reason"), r.formVersion())
	if err != nil {
		return false, fmt.Errorf("suspend member: %w", err)
	}
	return true, nil
}
