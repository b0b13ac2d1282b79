package pages

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/a-h/templ"

	"github.com/wenji-forum/wenji/application/content/spaces"
	"github.com/wenji-forum/wenji/web/views"
)

const adminSpacesPath = "/admin/spaces"

// createSpace lists the spaces, and shows and handles the form that creates one.
func (h *handlers) createSpace(r request) error {
	all, err := h.Spaces.List(r.ctx, r.actor)
	if err != nil {
		return fmt.Errorf("list spaces: %w", err)
	}
	groups, err := h.listGroupNames(r)
	if err != nil {
		return err
	}
	view := func(form views.FormState) templ.Component { return views.AdminSpaceListPage(all, groups, form) }
	if !r.isPost() {
		return r.show(view(views.FormState{}))
	}

	if _, err := h.Spaces.Create(r.ctx, r.actor, r.postedSpaceSettings()); err != nil {
		return r.showFormError(err, view)
	}
	return r.redirectWithFlash(r.Site.Path(adminSpacesPath), flashSaved)
}

// editSpace shows and handles the two forms that edit and delete a space.
func (h *handlers) editSpace(r request) error {
	space, err := h.Spaces.Get(r.ctx, r.actor, r.Param("slug"))
	if err != nil {
		return fmt.Errorf("load space: %w", err)
	}
	groups, err := h.listGroupNames(r)
	if err != nil {
		return err
	}
	view := func(form views.FormState) templ.Component { return views.AdminSpacePage(space, groups, form) }
	if !r.isPost() {
		return r.show(view(views.FormState{}))
	}
	if r.formName() == "delete" {
		return h.deleteSpace(r, space.Slug, view)
	}

	fill := func(settings *spaces.SpaceSettings) { *settings = r.postedSpaceSettings() }
	changed, err := h.Spaces.Edit(r.ctx, r.actor, space.Slug, r.formVersion(), fill)
	if err != nil {
		return r.showFormError(err, view)
	}
	return r.redirectWithFlash(r.Site.Path(adminSpacesPath), savedFlash(changed))
}

func (h *handlers) deleteSpace(r request, slug string, view formView) error {
	if err := r.requireConfirmation(); err != nil {
		return r.showFormError(err, view)
	}
	if err := h.Spaces.Delete(r.ctx, r.actor, slug); err != nil {
		return r.showFormError(err, view)
	}
	return r.redirectWithFlash(r.Site.Path(adminSpacesPath), flashSpaceDeleted)
}

func (h *handlers) listGroupNames(r request) ([]string, error) {
	groups, err := h.Groups.List(r.ctx, r.actor)
	if err != nil {
		return nil, fmt.Errorf("list groups: %w", err)
	}
	return views.GroupNames(groups), nil
}

// postedSpaceSettings reads the form of a space. Its lists are sorted as the stored ones are, so that a list which the
// admin has not touched counts as unchanged.
func (r request) postedSpaceSettings() spaces.SpaceSettings {
	values := r.postedValues()
	isSeparator := func(char rune) bool { return unicode.IsSpace(char) || strings.ContainsRune(",;，；、@＠", char) }
	return spaces.SpaceSettings{
		Slug:              values.Get("slug"),
		Name:              values.Get("name"),
		Description:       values.Get("description"),
		Template:          values.Get("template"),
		Restricted:        r.isChecked("restricted"),
		Readers:           slices.Sorted(slices.Values(values["readers"])),
		PostingRestricted: r.isChecked("posting_restricted"),
		Posters:           slices.Sorted(slices.Values(values["posters"])),
		Moderators:        slices.Sorted(strings.FieldsFuncSeq(values.Get("moderators"), isSeparator)),
	}
}
