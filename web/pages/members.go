package pages

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"

	"github.com/a-h/templ"

	"github.com/wenji-forum/wenji/application/content/queries"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/ports"
	"github.com/wenji-forum/wenji/web/views"
)

func (h *handlers) listMembers(r request) error {
	prefix := r.QueryParam("q")
	members, err := loadPage(r, gridPageSize, h.Queries.ListMembers, prefix)
	if err != nil {
		return fmt.Errorf("list members: %w", err)
	}
	return r.show(views.MemberListPage(prefix, members))
}

// renamedMemberError means that a profile was asked for by a former username.
type renamedMemberError struct {
	currentName string
}

func (e *renamedMemberError) Error() string { return "the member is now named " + e.currentName }

// showProfile shows a member's page, or redirects to it from a former username.
func (h *handlers) showProfile(r request) error {
	err := h.showCached(r, anyTopic, h.buildProfilePage)
	renamed, isRenamed := errors.AsType[*renamedMemberError](err)
	if !isRenamed {
		return err
	}
	target := url.URL{Path: r.Site.Path("/users/" + renamed.currentName), RawQuery: r.QueryString()}
	r.forbidCaching() // The member may get the name back, and a cached redirect would then make a loop.
	return r.Redirect(http.StatusMovedPermanently, target.String())
}

func (h *handlers) buildProfilePage(r request) (templ.Component, error) {
	activityPage, err := r.page(ports.DefaultPageLimit)
	if err != nil {
		return nil, err
	}
	profile, err := h.Queries.GetProfile(r.ctx, r.actor, r.Param("name"))
	if err != nil {
		return nil, fmt.Errorf("load profile: %w", err)
	}
	if !identity.IsSameName(profile.Name, r.Param("name")) {
		return nil, &renamedMemberError{currentName: profile.Name}
	}

	tab := queries.ActivityTab(r.QueryParam("shelf"))
	activity, err := h.Queries.ListMemberActivity(r.ctx, r.actor, profile.Name, tab, activityPage)
	if err != nil {
		return nil, fmt.Errorf("list activity: %w", err)
	}

	page := views.ProfileData{Member: profile, RequestedTab: tab, Activity: activity}
	if isOverview := tab == "" && activityPage.After == nil; isOverview {
		page.Expertise, err = h.Queries.GetExpertise(r.ctx, r.actor, profile.Name)
		if err != nil {
			return nil, fmt.Errorf("load expertise: %w", err)
		}
	}
	return views.ProfilePage(page), nil
}
