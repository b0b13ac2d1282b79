package apptest

import (
	"cmp"

	"github.com/wenji-forum/wenji/application/content/spaces"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

// Space adds a space, and returns its ID. Its name defaults to its slug.
func (a *App) Space(settings spaces.SpaceSettings) domain.ID {
	a.T.Helper()
	settings.Name = cmp.Or(settings.Name, settings.Slug)
	Must(a.Spaces.Create(a.Ctx, a.Admin(), settings))
	return Must(a.Queries.GetSpace(a.Ctx, a.Admin(), settings.Slug)).ID
}

// AskIn publishes a question in the space with this slug. Its tags are "go" and any that are given.
func (a *App) AskIn(author domain.Actor, slug, title string, tags ...string) domain.ID {
	draft := content.Draft{Title: title, Body: "Details.", Tags: append([]string{"go"}, tags...), Space: slug}
	return Must(a.Posts.CreateTopic(a.Ctx, author, content.Question, draft, noIdempotencyKey))
}
