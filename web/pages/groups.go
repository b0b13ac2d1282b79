package pages

import (
	"errors"
	"fmt"
	"strings"

	"github.com/a-h/templ"

	"github.com/wenji-forum/wenji/application/identity/groups"
	"github.com/wenji-forum/wenji/application/ranking/points"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/ports"
	"github.com/wenji-forum/wenji/web/views"
)

// manageGroups lists the groups, with a form that creates one.
func (h *handlers) manageGroups(r request) error {
	list, err := h.Groups.List(r.ctx, r.actor)
	if err != nil {
		return fmt.Errorf("list groups: %w", err)
	}
	view := func(form views.FormState) templ.Component { return views.GroupsPage(list, form) }
	if !r.isPost() {
		return r.show(view(views.FormState{}))
	}

	details := groups.Details{Name: r.FormValue("name"), Description: r.FormValue("description")}
	group, err := h.Groups.Create(r.ctx, r.actor, details)
	if err != nil {
		return r.showFormError(err, view)
	}
	return r.redirectWithFlash(r.Site.Path(views.GroupPath(group.Name)), flashSaved)
}

// manageGroup shows and handles the forms for one group's details, members and mappings.
func (h *handlers) manageGroup(r request) error {
	page, err := h.loadGroupPage(r)
	if err != nil {
		return err
	}
	name := page.Group.Name
	view := func(form views.FormState) templ.Component { return views.GroupPage(page, form) }

	switch {
	case !r.isPost():
		return r.show(view(views.FormState{}))
	case r.formName() == "details":
		return h.editGroup(r, name, view)
	case r.formName() == "delete":
		return h.deleteGroup(r, name, view)
	}

	changed, err := h.saveMemberOrMapping(r, name)
	if err != nil {
		return r.showFormError(err, view)
	}
	return r.redirectWithFlash(r.Site.Path(views.GroupPath(name)), savedFlash(changed))
}

func (h *handlers) loadGroupPage(r request) (page views.GroupData, err error) {
	page.Group, err = h.Groups.Get(r.ctx, r.actor, r.Param("name"))
	if err != nil {
		return page, fmt.Errorf("load group: %w", err)
	}
	page.Members, err = loadPage(r, ports.DefaultPageLimit, h.Groups.ListMembers, page.Group.Name)
	if err != nil {
		return page, fmt.Errorf("list members: %w", err)
	}
	page.Providers, err = h.Auth.ListProviders(r.ctx, r.actor)
	if err != nil {
		return page, fmt.Errorf("list providers: %w", err)
	}
	page.Search = r.QueryParam("q")
	page.ProviderGroups, err = h.Groups.ListProviderGroups(r.ctx, r.actor, page.Search)
	if err != nil {
		return page, fmt.Errorf("list groups at providers: %w", err)
	}
	return page, nil
}

func (h *handlers) editGroup(r request, name string, view formView) error {
	change := groups.EditRequest{
		Base:        r.formVersion(),
		Name:        new(r.FormValue("name")),
		Description: new(r.FormValue("description")),
	}
	newName, changed, err := h.Groups.Edit(r.ctx, r.actor, name, change)
	if err != nil {
		return r.showFormError(err, view)
	}
	return r.redirectWithFlash(r.Site.Path(views.GroupPath(newName)), savedFlash(changed))
}

func (h *handlers) deleteGroup(r request, name string, view formView) error {
	if err := r.requireConfirmation(); err != nil {
		return r.showFormError(err, view)
	}
	if err := h.Groups.Delete(r.ctx, r.actor, name); err != nil {
		return r.showFormError(err, view)
	}
	return r.redirectWithFlash(r.Site.Path("/admin/groups"), flashGroupDeleted)
}

// saveMemberOrMapping handles the forms that add or remove a member or a mapping.
func (h *handlers) saveMemberOrMapping(r request, group string) (changed bool, err error) {
	switch r.formName() {
	case "add_mapping":
		externalID := strings.TrimSpace(r.FormValue("external_id"))
		return h.Groups.AddMapping(r.ctx, r.actor, group, r.FormValue("provider"), externalID)
	case "remove_mapping":
		return true, h.Groups.RemoveMapping(r.ctx, r.actor, group, r.formID("mapping"))
	case "remove_member":
		return h.Groups.RemoveMember(r.ctx, r.actor, group, r.FormValue("member"))
	}

	member := strings.TrimLeft(strings.TrimSpace(r.FormValue("member")), "@")
	changed, err = h.Groups.AddMember(r.ctx, r.actor, group, member)
	if errors.Is(err, domain.ErrNotFound) {
		quoted := domain.TruncateText(member, identity.NameField.Max)
		return false, points.ErrUnknownMember.WithField("member").WithArgs(quoted)
	}
	return changed, err
}
