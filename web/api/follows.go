package api

import (
	"context"

	"github.com/wenji-forum/wenji/application/following"
	"github.com/wenji-forum/wenji/application/reading"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/ports"
)

func (a routes) follows() {
	list(a, a.op("get-feed", "GET /feed", "List what has come of your follows"),
		func(ctx context.Context, by domain.Actor, _ *Paging, page ports.Page) (ports.List[following.Item], error) {
			return a.Following.Feed(ctx, by, page)
		})

	toggle(a, "follow-user", "/users/{name}/follow", "Follow a member", "Unfollow a member",
		func(ctx context.Context, by domain.Actor, in *ByName, on bool) error {
			return a.Following.FollowMember(ctx, by, in.Name, on)
		})

	toggle(a, "follow-post", "/posts/{id}/follow", "Follow a question or article", "Unfollow a question or article",
		func(ctx context.Context, by domain.Actor, in *ByID, on bool) error {
			return a.Following.FollowTopic(ctx, by, in.ID, on)
		})

	toggle(a, "follow-tag", "/tags/{name}/follow", "Follow a tag", "Unfollow a tag",
		func(ctx context.Context, by domain.Actor, in *ByName, on bool) error {
			return a.Following.FollowTag(ctx, by, in.Name, on)
		})

	list(a, a.op("list-followers", "GET /users/{name}/followers", "List a member's followers"),
		func(ctx context.Context, _ domain.Actor, in *PagedByName, page ports.Page) (ports.List[reading.Profile], error) {
			return a.Reading.Followers(ctx, in.Name, page)
		})

	list(a, a.op("list-following", "GET /users/{name}/following", "List the members whom one follows"),
		func(ctx context.Context, _ domain.Actor, in *PagedByName, page ports.Page) (ports.List[reading.Profile], error) {
			return a.Reading.Following(ctx, in.Name, page)
		})

	list(a, a.op("list-followed-posts", "GET /me/following/posts", "List the questions and articles that you follow"),
		func(ctx context.Context, by domain.Actor, _ *Paging, page ports.Page) (ports.List[reading.Summary], error) {
			return a.Reading.FollowedTopics(ctx, by, page)
		})

	list(a, a.op("list-followed-tags", "GET /me/following/tags", "List the tags that you follow"),
		func(ctx context.Context, by domain.Actor, _ *Paging, page ports.Page) (ports.List[reading.Tag], error) {
			return a.Reading.FollowedTags(ctx, by, page)
		})
}
