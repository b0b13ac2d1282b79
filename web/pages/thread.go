package pages

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"path"

	"github.com/wenji-forum/wenji/application/reading"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/ranking"
	"github.com/wenji-forum/wenji/ports"
	"github.com/wenji-forum/wenji/web/views"
)

func (p pages) thread(kind content.Kind) func(request) error {
	return func(r request) error {
		page, err := r.page(ports.DefaultLimit)
		if err != nil {
			return err
		}
		// Stack Exchange's links to answers are "/questions/ID/slug/ANSWER".
		focus := parseID(cmp.Or(r.QueryParam("answer"), path.Base(r.Param("*"))))
		thread, err := p.Reading.Thread(r.ctx, r.by, kind, r.id(), page, focus)
		if errors.Is(err, domain.ErrNotFound) {
			return p.postLink(r) // the id may be that of another kind of post
		}
		if err == nil && thread.State == content.Published {
			err = p.Trending.View(r.ctx, thread.ID, ranking.Reader{MemberID: r.by.ID, Address: r.Client.Address, Browser: r.Client.Browser})
		}
		if err != nil {
			return err
		}
		return r.show(views.Thread(thread))
	}
}

func (p pages) postLink(r request) error {
	at, err := p.Reading.LocatePost(r.ctx, r.by, r.id())
	if err != nil {
		return err
	}
	target := r.topicPath(at)
	if at.PostID != at.TopicID {
		target += fmt.Sprint("#answer-", at.PostID)
	}
	return r.Redirect(http.StatusFound, target)
}

func (p pages) commentLink(r request) error {
	at, err := p.Reading.LocateComment(r.ctx, r.by, r.id())
	if err != nil {
		return err
	}
	target := r.topicPath(at)
	if at.Cursor != "" {
		target = r.Site.Path(fmt.Sprint("/posts/", at.PostID, "/comments?cursor=", at.Cursor))
	}
	return r.Redirect(http.StatusFound, fmt.Sprint(target, "#comment-", r.id()))
}

// topicPath is the topic's page, made to show the post whichever page of answers that is on.
func (r request) topicPath(at reading.Landing) string {
	page := r.Site.PostPath(at.TopicKind, at.TopicID)
	if at.PostID != at.TopicID {
		page += fmt.Sprint("?answer=", at.PostID)
	}
	return page
}

// postPath leads to a post of any kind.
func (r request) postPath(id domain.ID) string { return r.Site.Path(fmt.Sprint("/q/", id)) }

func (p pages) revisions(r request) error {
	post, page, err := p.postAndPage(r)
	if err != nil {
		return err
	}
	revisions, err := p.Reading.Revisions(r.ctx, r.by, post.ID, page)
	if err != nil {
		return err
	}
	return r.show(views.Revisions(post, revisions))
}

func (p pages) comments(r request) error {
	post, page, err := p.postAndPage(r)
	if err != nil {
		return err
	}
	if post.Comments, err = p.Reading.Comments(r.ctx, r.by, post.ID, page); err != nil {
		return err
	}
	return r.show(views.Comments(post))
}

func (p pages) postAndPage(r request) (reading.Post, ports.Page, error) {
	page, pageErr := r.page(ports.DefaultLimit)
	post, err := p.Reading.Post(r.ctx, r.by, r.id())
	return post, page, errors.Join(err, pageErr)
}
