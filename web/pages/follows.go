package pages

import (
	"context"

	"github.com/a-h/templ"

	"github.com/wenji-forum/wenji/application/reading"
	"github.com/wenji-forum/wenji/ports"
	"github.com/wenji-forum/wenji/web/views"
)

func (p pages) feed(r request) error {
	return paged(r, ports.DefaultLimit, mine(r, p.Following.Feed), views.Feed)
}

func (p pages) followedTopics(r request) error {
	return paged(r, ports.DefaultLimit, mine(r, p.Reading.FollowedTopics), views.FollowedTopics)
}

func (p pages) followedTags(r request) error {
	return paged(r, gridSize, mine(r, p.Reading.FollowedTags), views.FollowedTags)
}

// circle shows one side of a member's follows: "followers" or "following".
func (p pages) circle(side string, list func(context.Context, string, ports.Page) (ports.List[reading.Profile], error)) func(request) error {
	return func(r request) error {
		profile, err := p.Reading.Profile(r.ctx, r.by, r.Param("name"))
		if err != nil {
			return err
		}
		return paged(r, gridSize,
			func(page ports.Page) (ports.List[reading.Profile], error) { return list(r.ctx, profile.Name, page) },
			func(members ports.List[reading.Profile]) templ.Component { return views.Circle(profile, side, members) })
	}
}

func (p pages) followMember(r request) error {
	return r.back(p.Following.FollowMember(r.ctx, r.by, r.Param("name"), r.on()), "")
}

func (p pages) followTopic(r request) error {
	return r.back(p.Following.FollowTopic(r.ctx, r.by, r.id(), r.on()), "")
}

func (p pages) followTag(r request) error {
	return r.back(p.Following.FollowTag(r.ctx, r.by, r.Param("name"), r.on()), "")
}
