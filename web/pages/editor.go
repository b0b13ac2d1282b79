package pages

import (
	"errors"
	"fmt"
	"net/url"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/wenji-forum/wenji/application/content/posts"
	"github.com/wenji-forum/wenji/application/content/queries"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/web/views"
)

// createTopic returns the handler of the editor for a new question or article.
func (h *handlers) createTopic(kind content.PostKind) handlerFunc {
	return func(r request) error {
		// A submitted form goes on to the use case, so that its text is shown again with the error.
		if !r.isPost() {
			if err := h.Posts.CheckKindEnabled(kind); err != nil {
				return err
			}
		}
		editor := views.PostEditorData{Kind: kind, ActionPath: r.Request().URL.Path}
		initial := url.Values{"tags": {r.QueryParam("tags")}, "title": {r.QueryParam("title")}}
		if err := h.offerSpaces(r, &editor, initial); err != nil {
			return err
		}
		return h.runEditor(r, &editor, initial, func(draft content.Draft) (domain.ID, error) {
			return h.Posts.CreateTopic(r.ctx, r.actor, kind, draft, r.idempotencyKey())
		})
	}
}

func (h *handlers) createAnswer(r request) error {
	question, err := h.loadPostForForm(r)
	if err != nil {
		return err
	}
	editor := views.NewAnswerEditorData(question)
	var noInitialValues url.Values
	return h.runEditor(r, &editor, noInitialValues, func(draft content.Draft) (domain.ID, error) {
		return h.Posts.CreateAnswer(r.ctx, r.actor, r.pathID(), draft.Body, r.idempotencyKey())
	})
}

func (h *handlers) editPost(r request) error {
	post, err := h.loadPostForForm(r)
	if err != nil {
		return err
	}
	if !r.isPost() {
		if err := r.actor.ForbidUnless(post.Can.Edit); err != nil {
			return err
		}
	}

	editor := views.PostEditorData{
		Kind:       content.PostKind(post.Kind),
		ActionPath: fmt.Sprintf("/posts/%d/edit", post.ID),
		Post:       post.PostSummary,
		IsEdit:     true,
	}
	initial := url.Values{
		"title":    {post.Title},
		"body":     {post.Body},
		"tags":     {strings.Join(post.Tags, " ")},
		"revision": {strconv.Itoa(post.Revision)},
	}
	return h.runEditor(r, &editor, initial, func(draft content.Draft) (domain.ID, error) {
		if err := h.saveEdit(r, &editor, draft); err != nil {
			return 0, err
		}
		return post.ID, nil
	})
}

// saveEdit saves an edit of a post. After a conflict, it sets the editor to show the differences.
func (h *handlers) saveEdit(r request, editor *views.PostEditorData, draft content.Draft) error {
	// The field "revision" keeps the revision that the edit started from, even after a conflict. So neither submitting
	// the form again nor restoring its draft overwrites the other edit. That takes the checkbox "resolves", whose value
	// is the conflicting revision that the member has been shown.
	baseRevision := parseRevision(r.FormValue("revision"))
	resolvedRevision := parseRevision(r.FormValue("resolves"))
	note := r.FormValue("note")

	err := h.Posts.ResolveEditConflict(r.ctx, r.actor, editor.Post.ID, baseRevision, resolvedRevision, draft, note)
	if conflict, ok := errors.AsType[*posts.EditConflictError](err); ok {
		editor.ConflictRevision = conflict.Latest.Revision
		editor.Conflict = queries.DiffTexts(joinDraft(conflict.Latest.ToDraft()), joinDraft(conflict.Proposed))
	}
	return err
}

// joinDraft joins a draft's fields, so that one diff shows them all.
func joinDraft(draft content.Draft) string {
	if draft.Title == "" {
		return draft.Body
	}
	return draft.Title + "\n" + strings.Join(draft.Tags, " ") + "\n\n" + draft.Body
}

// loadPostForForm loads the post that a form is about. If the post was removed while somebody was typing, it returns
// a placeholder, so that the form can be shown again with their text.
func (h *handlers) loadPostForForm(r request) (queries.Post, error) {
	post, err := h.Queries.GetPost(r.ctx, r.actor, r.pathID())
	if r.isPost() && errors.Is(err, domain.ErrNotFound) {
		return queries.Post{PostSummary: queries.PostSummary{ID: r.pathID(), Kind: string(content.Question)}}, nil
	}
	if err != nil {
		return queries.Post{}, fmt.Errorf("load post: %w", err)
	}
	return post, nil
}

// runEditor shows the editor with the initial values, or handles its form. Without JavaScript, a preview is a
// submission that shows the form again.
func (h *handlers) runEditor(
	r request, editor *views.PostEditorData, initial url.Values, save func(content.Draft) (domain.ID, error),
) error {
	view := func(form views.FormState) templ.Component { return views.PostEditorPage(*editor, form) }
	if !r.isPost() {
		if err := r.actor.RequireUnsuspendedMember(); err != nil {
			return err
		}
		return r.show(view(views.FormState{Values: initial}))
	}

	if err := h.attachFile(r); err != nil {
		return r.showFormError(err, view)
	}
	values := r.postedValues()
	if values.Has("preview") {
		html, err := h.previewPost(r, *editor)
		if err != nil {
			return r.showFormError(err, view)
		}
		editor.PreviewHTML = html
		return r.show(view(r.postedForm()))
	}

	postID, err := save(content.Draft{
		Title: values.Get("title"),
		Body:  values.Get("body"),
		Tags:  values["tags"],
		Space: values.Get(content.SpaceInput),
	})
	if err != nil {
		return r.showFormError(err, view)
	}
	if editor.IsEdit {
		return r.redirectWithFlash(r.postPath(postID), flashEdited)
	}
	return r.redirectWithFlash(r.postPath(postID), flashPosted)
}

func (h *handlers) previewPost(r request, editor views.PostEditorData) (string, error) {
	body := r.postedValues().Get("body")
	if editor.IsEdit {
		return h.Posts.PreviewEdit(r.ctx, r.actor, editor.Post.ID, body)
	}
	return h.Posts.Preview(r.ctx, r.actor, body)
}

// attachFile uploads the form's file, if it has one, and links to it at the end of the text.
func (h *handlers) attachFile(r request) error {
	if r.file == nil {
		return nil
	}
	upload, err := h.Uploads.Upload(r.ctx, r.actor, r.file.name, r.file)
	if err != nil {
		return fmt.Errorf("upload file: %w", err)
	}
	body := r.postedValues().Get("body") + "\n\n" + upload.Markdown + "\n"
	r.postedValues().Set("body", strings.TrimLeft(body, "\n"))
	return nil
}
