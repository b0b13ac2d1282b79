package follows

import (
	"context"
	"fmt"

	"github.com/wenji-forum/wenji/application/content/queries"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/domain/social"
	"github.com/wenji-forum/wenji/ports"
)

// ListFollowers lists the members who follow the member with this name, latest first. Anybody who may read the site may
// call it. It returns [domain.ErrNotFound] if there is no such member.
func (s *Service) ListFollowers(
	ctx context.Context, viewer domain.Actor, name string, page ports.Page,
) (ports.List[queries.Profile], error) {
	member, err := s.findMember(ctx, viewer, name)
	if err != nil {
		return ports.List[queries.Profile]{}, err
	}
	list, err := s.store.Read.Feeds.ListFollowers(ctx, member, page)
	if err != nil {
		return ports.List[queries.Profile]{}, fmt.Errorf("list followers: %w", err)
	}

	ids := ports.MapList(list, func(follow social.Follow) domain.ID { return follow.UserID })
	return s.loadProfiles(ctx, viewer, ids)
}

// ListFollowedMembers lists the members whom the member with this name follows, latest first. Anybody who may read the
// site may call it. It returns [domain.ErrNotFound] if there is no such member.
func (s *Service) ListFollowedMembers(
	ctx context.Context, viewer domain.Actor, name string, page ports.Page,
) (ports.List[queries.Profile], error) {
	member, err := s.findMember(ctx, viewer, name)
	if err != nil {
		return ports.List[queries.Profile]{}, err
	}
	list, err := s.store.Read.Feeds.ListFollowsOfMember(ctx, member, social.FollowMember, page)
	if err != nil {
		return ports.List[queries.Profile]{}, fmt.Errorf("list follows: %w", err)
	}
	return s.loadProfiles(ctx, viewer, targetsOf(list))
}

// ListFollowedTopics lists the published topics that the viewer follows, latest first. Nobody else can list them.
// It returns the errors of [domain.Actor.RequireUnsuspendedMember].
func (s *Service) ListFollowedTopics(
	ctx context.Context, viewer domain.Actor, page ports.Page,
) (ports.List[queries.PostSummary], error) {
	ids, err := s.listOwnTargets(ctx, viewer, s.store.Read.FollowLists.ListFollowedTopics, page)
	if err != nil {
		return ports.List[queries.PostSummary]{}, err
	}

	topics, err := s.queries.GetPostSummaries(ctx, viewer, ids.Items)
	if err != nil {
		return ports.List[queries.PostSummary]{}, fmt.Errorf("load topics: %w", err)
	}
	return ports.List[queries.PostSummary]{Items: topics, Next: ids.Next}, nil
}

// ListFollowedTags lists the tags that the viewer follows, latest first. Nobody else can list them.
// It returns the errors of [domain.Actor.RequireUnsuspendedMember].
func (s *Service) ListFollowedTags(
	ctx context.Context, viewer domain.Actor, page ports.Page,
) (ports.List[queries.Tag], error) {
	ids, err := s.listOwnTargets(ctx, viewer, s.store.Read.FollowLists.ListFollowedTags, page)
	if err != nil {
		return ports.List[queries.Tag]{}, err
	}

	tags, err := s.queries.GetTagsByID(ctx, viewer, ids.Items)
	if err != nil {
		return ports.List[queries.Tag]{}, fmt.Errorf("load tags: %w", err)
	}
	return ports.List[queries.Tag]{Items: tags, Next: ids.Next}, nil
}

// findMember returns the ID of the member with this name. It first checks that the viewer may read the site, so that a
// private site does not reveal which names exist.
func (s *Service) findMember(ctx context.Context, viewer domain.Actor, name string) (domain.ID, error) {
	if _, err := s.queries.AudienceOf(viewer); err != nil {
		return 0, err
	}
	member, err := s.store.Read.Users.Find(ctx, identity.LoginIdentifierFromName(name))
	if err != nil {
		return 0, fmt.Errorf("find member: %w", err)
	}
	return member.ID, nil
}

// visibleFollowQuery is a method of [socialapp.VisibleFollowQueries].
type visibleFollowQuery func(context.Context, domain.Audience, domain.ID, ports.Page) (ports.List[social.Follow], error)

// listOwnTargets lists the IDs of the topics or tags that the viewer follows and may still see.
func (s *Service) listOwnTargets(
	ctx context.Context, viewer domain.Actor, query visibleFollowQuery, page ports.Page,
) (ports.List[domain.ID], error) {
	if err := viewer.RequireUnsuspendedMember(); err != nil {
		return ports.List[domain.ID]{}, err
	}
	audience, err := s.queries.AudienceOf(viewer)
	if err != nil {
		return ports.List[domain.ID]{}, err
	}
	list, err := query(ctx, audience.WithoutUnpublished(), viewer.ID, page)
	if err != nil {
		return ports.List[domain.ID]{}, fmt.Errorf("list follows: %w", err)
	}
	return targetsOf(list), nil
}

func targetsOf(follows ports.List[social.Follow]) ports.List[domain.ID] {
	return ports.MapList(follows, func(follow social.Follow) domain.ID { return follow.TargetID })
}

func (s *Service) loadProfiles(
	ctx context.Context, viewer domain.Actor, ids ports.List[domain.ID],
) (ports.List[queries.Profile], error) {
	profiles, err := s.queries.GetProfilesByID(ctx, viewer, ids.Items)
	if err != nil {
		return ports.List[queries.Profile]{}, fmt.Errorf("load profiles: %w", err)
	}
	return ports.List[queries.Profile]{Items: profiles, Next: ids.Next}, nil
}
