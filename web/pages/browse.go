package pages

import (
	"errors"
	"net/http"

	"github.com/a-h/templ"

	"github.com/wenji-forum/wenji/application/reading"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
	"github.com/wenji-forum/wenji/web/views"
)

// gridSize fills the rows of a grid that has two, three or four columns.
const gridSize = 36

func (p pages) topics(kind content.Kind) func(request) error {
	return func(r request) error {
		listing, err := p.listing(r, ports.TopicQuery{Kind: kind})
		if err != nil {
			return err
		}
		return r.show(views.Topics(listing))
	}
}

func (p pages) listing(r request, q ports.TopicQuery) (l views.Listing, err error) {
	page, err := r.page(ports.DefaultLimit)
	if err != nil {
		return l, err
	}
	q.Sort = ports.Sort(r.QueryParam("sort"))
	var errs [5]error
	l.Query = q
	l.Topics, errs[0] = p.Reading.Topics(r.ctx, q, page)
	l.Totals, errs[1] = p.Reading.Totals(r.ctx)
	l.Tags, errs[2] = p.Reading.Tags(r.ctx, "", ports.First(15))
	if q.Kind == content.Question {
		l.Articles, errs[3] = p.Reading.Topics(r.ctx, ports.TopicQuery{Kind: content.Article}, ports.First(5))
	}
	if q.Kind != "" && page.After == nil && (q.Sort == "" || q.Sort == ports.Newest || q.Sort == ports.Active) {
		l.Pinned, errs[4] = p.Reading.Pinned(r.ctx, q.Kind)
	}
	return l, errors.Join(errs[:]...)
}

func (p pages) tag(r request) error {
	tag, err := p.Reading.Tag(r.ctx, r.by, r.Param("name"))
	if err != nil {
		return err
	}
	listing, err := p.listing(r, ports.TopicQuery{Tag: tag.Name})
	if err != nil {
		return err
	}
	return r.show(views.Tag(tag, listing))
}

// tagged keeps Stack Exchange's links to tags working.
func (pages) tagged(r request) error {
	return r.Redirect(http.StatusMovedPermanently, r.Site.Path(views.TagPath(r.Param("name"))))
}

func (p pages) tags(r request) error {
	return paged(r, gridSize, named(r, p.Reading.Tags),
		func(tags ports.List[reading.Tag]) templ.Component { return views.Tags(r.QueryParam("q"), tags) })
}

func (p pages) describeTag(r request) error {
	tag, err := p.Reading.Tag(r.ctx, r.by, r.Param("name"))
	if err != nil {
		return err
	}
	page := func(f views.Form) templ.Component { return views.DescribeTag(tag, f) }
	switch name := tag.Name; {
	case !r.posted():
		if err := r.by.RequireStaff(); err != nil {
			return err
		}
		return r.show(page(views.Form{}))
	case r.FormValue("form") == "rename":
		if name, err = p.Moderating.RenameTag(r.ctx, r.by, name, r.FormValue("tags")); err == nil {
			tag.Name = name
		}
	default:
		err = p.Writing.DescribeTag(r.ctx, r.by, name, r.FormValue("description"))
	}
	if err != nil {
		return r.refused(err, page)
	}
	return r.done(r.Site.Path(views.TagPath(tag.Name)), "saved")
}

func (p pages) members(r request) error {
	return paged(r, gridSize, named(r, p.Reading.Members),
		func(members ports.List[reading.Profile]) templ.Component {
			return views.Members(r.QueryParam("q"), members)
		})
}

func (p pages) profile(r request) error {
	page, err := r.page(ports.DefaultLimit)
	if err != nil {
		return err
	}
	profile, err := p.Reading.Profile(r.ctx, r.by, r.Param("name"))
	if err != nil {
		return err
	}
	shelf := reading.Shelf(r.QueryParam("shelf"))
	activity, err := p.Reading.Activity(r.ctx, r.by, profile.Name, shelf, page)
	if err != nil {
		return err
	}
	return r.show(views.Profile(profile, shelf, activity))
}
