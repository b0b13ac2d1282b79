package pages

import (
	"fmt"
	"net/url"
	"slices"

	"github.com/a-h/templ"

	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/application/content/queries"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/web/views"
)

func (h *handlers) addSpaceRoutes(t *routeTable) {
	t.get("/spaces", h.cached(h.buildSpaceListPage))
	t.get("/spaces/:slug", h.cached(h.buildSpacePage))
	t.get("/spaces/:slug/feed.atom", h.serveSpaceFeed)
	t.post("/spaces/:slug/watch", h.setSpaceWatched)
	t.post("/spaces/:slug/mute", h.setSpaceMuted)
	t.form("/posts/:id/space", h.moveTopic)
	t.form("/admin/spaces", h.createSpace)
	t.form("/admin/spaces/:slug", h.editSpace)
}

func (r request) spacePath(slug string) string { return r.Site.Path(views.SpacePath(slug)) }

func (h *handlers) buildSpaceListPage(r request) (templ.Component, error) {
	spaces, err := h.Queries.ListSpaces(r.ctx, r.actor)
	if err != nil {
		return nil, fmt.Errorf("list spaces: %w", err)
	}
	return views.SpaceListPage(spaces), nil
}

func (h *handlers) buildSpacePage(r request) (templ.Component, error) {
	space, err := h.Queries.GetSpace(r.ctx, r.actor, r.Param("slug"))
	if err != nil {
		return nil, fmt.Errorf("load space: %w", err)
	}
	listing, err := h.loadListing(r, contentapp.TopicQuery{SpaceID: space.ID})
	if err != nil {
		return nil, err
	}
	return views.SpacePage(space, listing), nil
}

func (h *handlers) serveSpaceFeed(r request) error {
	space, err := h.Queries.GetSpace(r.ctx, r.actor, r.Param("slug"))
	if err != nil {
		return fmt.Errorf("load space: %w", err)
	}
	title := space.Name + " - " + r.Site.Name()
	return h.serveAtomFeed(r, title, views.SpacePath(space.Slug), contentapp.TopicQuery{SpaceID: space.ID})
}

func (h *handlers) setSpaceWatched(r request) error {
	change := h.Follows.UnwatchSpace
	if r.isSwitchedOn() {
		change = h.Follows.WatchSpace
	}
	if err := change(r.ctx, r.actor, r.Param("slug")); err != nil {
		return fmt.Errorf("set watch of space: %w", err)
	}
	return r.redirect(r.spacePath(r.Param("slug")))
}

func (h *handlers) setSpaceMuted(r request) error {
	change := h.Follows.UnmuteSpace
	message := flashSaved
	if r.isSwitchedOn() {
		change = h.Follows.MuteSpace
		message = flashSpaceMuted
	}
	if err := change(r.ctx, r.actor, r.Param("slug")); err != nil {
		return fmt.Errorf("set mute of space: %w", err)
	}
	return r.redirectWithFlash(r.spacePath(r.Param("slug")), message)
}

// moveTopic shows and handles the form that moves a topic to another space.
func (h *handlers) moveTopic(r request) error {
	topic, err := h.Queries.GetPost(r.ctx, r.actor, r.pathID())
	if err != nil {
		return fmt.Errorf("load post: %w", err)
	}
	spaces, err := h.Queries.ListSpaces(r.ctx, r.actor)
	if err != nil {
		return fmt.Errorf("list spaces: %w", err)
	}
	view := func(form views.FormState) templ.Component {
		return views.MoveTopicPage(topic.PostSummary, spaces, form)
	}

	if !r.isPost() {
		if err := r.actor.ForbidUnless(topic.Can.Moderate); err != nil {
			return err
		}
		initial := url.Values{}
		if topic.Space != nil {
			initial.Set(content.SpaceInput, topic.Space.Slug)
		}
		return r.show(view(views.FormState{Values: initial}))
	}
	if topic.Space != nil && topic.Space.Restricted {
		if err := r.requireConfirmation(); err != nil {
			return r.showFormError(err, view)
		}
	}
	if err := h.Moderation.MoveTopic(r.ctx, r.actor, topic.ID, r.FormValue(content.SpaceInput)); err != nil {
		return r.showFormError(err, view)
	}
	return r.redirectWithFlash(topic.URL, flashSaved)
}

// offerSpaces gives the editor of a new topic the spaces that the member may post in. If the address names a space, it
// also sets that space and its template in the initial values.
func (h *handlers) offerSpaces(r request, editor *views.PostEditorData, initial url.Values) error {
	if !r.actor.IsSignedIn() {
		return nil
	}
	spaces, err := h.Queries.ListSpaces(r.ctx, r.actor)
	if err != nil {
		return fmt.Errorf("list spaces: %w", err)
	}
	editor.Spaces = slices.DeleteFunc(spaces, func(space queries.Space) bool { return !space.CanPost })

	slug := r.QueryParam(content.SpaceInput)
	if slug == "" {
		return nil
	}
	// Drafts are kept by the form's address, so each space then has its own.
	editor.ActionPath += "?" + url.Values{content.SpaceInput: {slug}}.Encode()
	if r.isPost() {
		return nil
	}
	space, err := h.Queries.GetSpace(r.ctx, r.actor, slug)
	if err != nil {
		return fmt.Errorf("load space: %w", err)
	}
	if !space.CanPost {
		return domain.ErrCannotPostInSpace
	}
	initial.Set(content.SpaceInput, space.Slug)
	if editor.Kind == content.Question {
		initial.Set("body", space.Template)
	}
	return nil
}
