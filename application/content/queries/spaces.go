package queries

import (
	"context"
	"fmt"
	"slices"

	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

// SpaceLabel names the space that a topic is in.
type SpaceLabel struct {
	Slug       string `json:"slug" doc:"Empty for a restricted space that has been deleted, whose topics only admins see."`
	Name       string `json:"name"`
	Restricted bool   `json:"restricted" doc:"Whether only admins and some groups may read it."`
}

// newSpaceLabel returns nil for no space, and for a deleted space that hides nothing.
func newSpaceLabel(space content.Space) *SpaceLabel {
	if space.IsDeleted() && !space.Restricted {
		return nil
	}
	return &SpaceLabel{Slug: space.Slug, Name: space.Name, Restricted: space.Restricted}
}

// Space is a space as one of its readers sees it.
type Space struct {
	ID domain.ID `json:"-"`
	SpaceLabel
	Description string `json:"description"`
	Template    string `json:"template,omitempty" doc:"The Markdown that a new question in it starts with."`
	TopicCount  int    `json:"topic_count"`
	CanPost     bool   `json:"can_post" doc:"Whether its rules let the caller add topics and answers."`
	Muted       bool   `json:"muted" doc:"Whether the caller has muted it."`
}

// SpaceDetails is what a space's own page shows.
type SpaceDetails struct {
	Space
	Watched    bool     `json:"watched" doc:"Whether the caller is notified of its new topics."`
	Moderators []Author `json:"moderators"`
}

// ListSpaces returns the spaces that the viewer may read, oldest first.
func (s *Service) ListSpaces(ctx context.Context, viewer domain.Actor) ([]Space, error) {
	audience, err := s.AudienceOf(viewer)
	if err != nil {
		return nil, err
	}
	return s.loadSpaceViews(ctx, viewer, audience, s.settings.Spaces().ListVisibleTo(audience))
}

// GetSpace returns the space with this slug. It returns [domain.ErrNotFound] unless the viewer may read it.
func (s *Service) GetSpace(ctx context.Context, viewer domain.Actor, slug string) (SpaceDetails, error) {
	audience, err := s.AudienceOf(viewer)
	if err != nil {
		return SpaceDetails{}, err
	}
	space, err := s.settings.Spaces().Find(audience, slug)
	if err != nil {
		return SpaceDetails{}, err
	}
	views, err := s.loadSpaceViews(ctx, viewer, audience, []content.Space{space})
	if err != nil {
		return SpaceDetails{}, err
	}

	details := SpaceDetails{Space: views[0]}
	details.Moderators, err = s.loadModerators(ctx, space)
	if err != nil {
		return SpaceDetails{}, err
	}
	if viewer.IsSignedIn() {
		details.Watched, err = s.read.Relations.FollowsSpace(ctx, viewer.ID, space.ID)
		if err != nil {
			return SpaceDetails{}, fmt.Errorf("find follow: %w", err)
		}
	}
	return details, nil
}

func (s *Service) loadModerators(ctx context.Context, space content.Space) ([]Author, error) {
	if space.Moderators.Len() == 0 {
		return []Author{}, nil
	}
	shared, err := s.loadAuthors(ctx, space.Moderators.IDs())
	if err != nil {
		return nil, err
	}
	ids := slices.DeleteFunc(space.Moderators.IDs(), func(id domain.ID) bool { return shared.authors[id].Erased })
	return mapSlice(ids, func(id domain.ID) Author { return shared.buildAuthor(id, noAuthorLabel) }), nil
}

func (s *Service) loadSpaceViews(
	ctx context.Context, viewer domain.Actor, audience domain.Audience, spaces []content.Space,
) ([]Space, error) {
	if len(spaces) == 0 {
		return []Space{}, nil
	}
	topicCounts, err := s.read.Overview.CountTopicsBySpace(ctx, audience)
	if err != nil {
		return nil, fmt.Errorf("count topics: %w", err)
	}
	muted, err := s.loadMutedSpaces(ctx, viewer)
	if err != nil {
		return nil, err
	}

	policy := s.settings.AccessPolicy().Spaces
	return mapSlice(spaces, func(space content.Space) Space {
		return Space{
			ID:          space.ID,
			SpaceLabel:  *newSpaceLabel(space),
			Description: space.Description,
			Template:    space.Template,
			TopicCount:  topicCounts[space.ID],
			CanPost:     policy.CheckCanPost(viewer, space.ID) == nil,
			Muted:       muted.Contains(space.ID),
		}
	}), nil
}

// SelectSpaces returns the query narrowed to the space with this slug. With an empty slug, a query that has no tag
// leaves out the spaces that the viewer has muted. It returns [domain.ErrNotFound] for a space that they may not read.
func (s *Service) SelectSpaces(
	ctx context.Context, viewer domain.Actor, query contentapp.TopicQuery, slug string,
) (contentapp.TopicQuery, error) {
	audience, err := s.AudienceOf(viewer)
	if err != nil {
		return contentapp.TopicQuery{}, err
	}
	query.SpaceID, err = s.settings.Spaces().FindID(audience, slug)
	if err != nil {
		return contentapp.TopicQuery{}, err
	}
	if query.SpaceID != domain.NoSpace || query.Tag != "" {
		return query, nil
	}

	query.MutedSpaces, err = s.loadMutedSpaces(ctx, viewer)
	if err != nil {
		return contentapp.TopicQuery{}, err
	}
	return query, nil
}

// loadMutedSpaces makes no query on a site without spaces.
func (s *Service) loadMutedSpaces(ctx context.Context, viewer domain.Actor) (domain.IDSet, error) {
	if !viewer.IsSignedIn() || !s.settings.AccessPolicy().Spaces.HasSpaces() {
		return domain.IDSet{}, nil
	}
	muted, err := s.read.Relations.ListMutedSpaces(ctx, viewer.ID)
	if err != nil {
		return domain.IDSet{}, fmt.Errorf("load muted spaces: %w", err)
	}
	return muted, nil
}
