package api

import (
	"context"

	"github.com/wenji-forum/wenji/application/content/spaces"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/ports"
)

func (h *handlers) spaceAdminOperations() []operation {
	return []operation{
		{
			route: "GET /admin/spaces", id: "list-space-settings", handler: replyOK(h.listSpaceSettings),
			summary: "List the settings of all spaces",
		},
		{
			route: "POST /admin/spaces", id: "create-space", handler: replyCreated(h.createSpace),
			summary: "Create a space",
		},
		{
			route: "GET /admin/spaces/{slug}", id: "get-space-settings",
			handler: replyVersioned(h.getSpaceSettings, (*spaces.SpaceSettings).FormFields),
			summary: "Read a space's settings",
		},
		{
			route: "PATCH /admin/spaces/{slug}", id: "edit-space", handler: replyNoContent(h.editSpace),
			summary: "Change some of a space's settings",
		},
		{
			route: "DELETE /admin/spaces/{slug}", id: "delete-space", handler: replyNoContent(h.deleteSpace),
			summary: "Delete a space; the topics of a restricted one are then for admins alone",
		},
	}
}

// OptionalSpaceSettings are the settings that a request may leave out. They then stay as they are.
type OptionalSpaceSettings struct {
	Description       *string  `json:"description,omitempty"`
	Template          *string  `json:"template,omitempty" doc:"The Markdown that a new question in the space starts with."`
	Readers           []string `json:"readers,omitempty" doc:"Group names. Sending this, even empty, sets restricted."`
	Restricted        *bool    `json:"restricted,omitempty" doc:"Whether only admins and the readers may read it. False, without readers, opens the space and clears its readers."`
	Posters           []string `json:"posters,omitempty" doc:"Group names. Sending this, even empty, sets posting_restricted."`
	PostingRestricted *bool    `json:"posting_restricted,omitempty" doc:"Whether only the staff, its moderators and the posters may add topics and answers. False, without posters, clears them."`
	Moderators        []string `json:"moderators,omitempty" doc:"Member names."`
}

// CreateSpaceRequest is a new space.
type CreateSpaceRequest struct {
	Slug string `json:"slug" doc:"Letters and digits, with hyphens between words. It cannot be changed later."`
	Name string `json:"name"`
	OptionalSpaceSettings
}

// SpacePatch has the settings to change.
type SpacePatch struct {
	Name *string `json:"name,omitempty"`
	OptionalSpaceSettings
}

type editSpaceInput struct {
	SlugParam
	EditVersionHeader
	Body SpacePatch
}

func (o OptionalSpaceSettings) applyTo(settings *spaces.SpaceSettings) {
	if o.Description != nil {
		settings.Description = *o.Description
	}
	if o.Template != nil {
		settings.Template = *o.Template
	}
	if o.Moderators != nil {
		settings.Moderators = o.Moderators
	}
	applyRestriction(o.Restricted, o.Readers, &settings.Restricted, &settings.Readers)
	applyRestriction(o.PostingRestricted, o.Posters, &settings.PostingRestricted, &settings.Posters)
}

// applyRestriction changes a restriction and its groups, given what a request has sent of the two.
func applyRestriction(sentFlag *bool, sentGroups []string, isRestricted *bool, groups *[]string) {
	if sentGroups != nil {
		*isRestricted = true
		*groups = sentGroups
	}
	if sentFlag == nil {
		return
	}
	*isRestricted = *sentFlag
	if !*sentFlag {
		*groups = sentGroups
	}
}

func (h *handlers) listSpaceSettings(
	ctx context.Context, viewer domain.Actor, _ *noInput,
) (ports.List[spaces.SpaceSettings], error) {
	return wholeList(h.Spaces.List(ctx, viewer))
}

func (h *handlers) createSpace(
	ctx context.Context, actor domain.Actor, in *bodyInput[CreateSpaceRequest],
) (spaces.SpaceSettings, error) {
	settings := spaces.SpaceSettings{Slug: in.Body.Slug, Name: in.Body.Name}
	in.Body.applyTo(&settings)
	return h.Spaces.Create(ctx, actor, settings)
}

func (h *handlers) getSpaceSettings(
	ctx context.Context, viewer domain.Actor, in *SlugParam,
) (spaces.SpaceSettings, error) {
	return h.Spaces.Get(ctx, viewer, in.Slug)
}

func (h *handlers) editSpace(ctx context.Context, actor domain.Actor, in *editSpaceInput) error {
	change := func(settings *spaces.SpaceSettings) {
		if in.Body.Name != nil {
			settings.Name = *in.Body.Name
		}
		in.Body.applyTo(settings)
	}
	return ignoreChanged(h.Spaces.Edit(ctx, actor, in.Slug, in.Version, change))
}

func (h *handlers) deleteSpace(ctx context.Context, actor domain.Actor, in *SlugParam) error {
	return h.Spaces.Delete(ctx, actor, in.Slug)
}
