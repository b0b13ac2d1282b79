package queries

import (
	"context"
	"fmt"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
)

// Tag is the view of a tag. In a list, it has only Name, PostCount and Excerpt.
type Tag struct {
	Name            string             `json:"name"`
	PostCount       int                `json:"post_count"`
	Excerpt         string             `json:"excerpt"`
	Description     string             `json:"description,omitempty"`
	DescriptionHTML string             `json:"description_html,omitempty"`
	Source          *ImportAttribution `json:"source,omitempty"`
	Followed        bool               `json:"followed,omitempty" doc:"Whether the caller follows it."`
}

func (s *Service) buildTag(tag content.Tag, audience domain.Audience) Tag {
	return Tag{
		Name:            tag.Name,
		PostCount:       tag.PostCountFor(audience),
		Excerpt:         tag.Excerpt,
		Description:     tag.Description,
		DescriptionHTML: s.urls.RewriteLinksInHTML(tag.DescriptionHTML),
	}
}

// ListTags lists the tags whose names start with prefix, most used first. It returns a validation error for a prefix
// that is too long, or is not valid text.
func (s *Service) ListTags(
	ctx context.Context, viewer domain.Actor, prefix string, page ports.Page,
) (ports.List[Tag], error) {
	audience, err := s.AudienceOf(viewer)
	if err != nil {
		return ports.List[Tag]{}, err
	}
	prefix, err = prefixField.ParseLine(prefix)
	if err != nil {
		return ports.List[Tag]{}, err
	}

	return s.listTags(ctx, audience.WithoutUnpublished(), content.NormalizeTag(prefix), page)
}

func (s *Service) listTags(
	ctx context.Context, audience domain.Audience, prefix string, page ports.Page,
) (ports.List[Tag], error) {
	tags, err := s.read.Lists.ListTags(ctx, audience, prefix, page)
	if err != nil {
		return ports.List[Tag]{}, fmt.Errorf("list tags: %w", err)
	}
	return ports.MapList(tags, func(tag content.Tag) Tag { return s.buildTag(tag, audience) }), nil
}

// GetTagsByID returns the tags with these IDs as a list shows them, in the same order. A tag that is unknown, or is
// not [content.Tag.VisibleTo] the viewer, gives the zero Tag.
func (s *Service) GetTagsByID(ctx context.Context, viewer domain.Actor, ids []domain.ID) ([]Tag, error) {
	audience, err := s.AudienceOf(viewer)
	if err != nil {
		return nil, err
	}
	tags, err := s.read.Tags.GetMany(ctx, ids)
	if err != nil {
		return nil, fmt.Errorf("load tags: %w", err)
	}

	views := make([]Tag, len(ids))
	for i, id := range ids {
		tag := tags[id]
		// A follow matters only for a tag that has no topics, so the other tags cost no query.
		var isFollower bool
		if tag.PostCountFor(audience) == 0 {
			isFollower, err = s.isTagFollower(ctx, viewer, id)
			if err != nil {
				return nil, err
			}
		}
		if tag.VisibleTo(audience, isFollower) {
			views[i] = s.buildTag(tag, audience)
		}
	}
	return views, nil
}

// GetTag returns the tag that has this current or former name, with its description. It returns [domain.ErrNotFound]
// unless the tag exists and is [content.Tag.VisibleTo] the viewer.
func (s *Service) GetTag(ctx context.Context, viewer domain.Actor, name string) (Tag, error) {
	audience, err := s.AudienceOf(viewer)
	if err != nil {
		return Tag{}, err
	}
	tag, err := s.read.Tags.Get(ctx, content.NormalizeTag(name))
	if err != nil {
		return Tag{}, fmt.Errorf("load tag: %w", err)
	}
	isFollower, err := s.isTagFollower(ctx, viewer, tag.ID)
	if err != nil {
		return Tag{}, err
	}
	if !tag.VisibleTo(audience, isFollower) {
		return Tag{}, domain.ErrNotFound
	}

	view := s.buildTag(tag, audience)
	view.Followed = isFollower
	hasImportedDescription := tag.SourceID != 0
	if hasImportedDescription {
		sources, err := s.loadImportSources(ctx)
		if err != nil {
			return Tag{}, err
		}
		view.Source = sources.attributeTag(tag)
	}
	return view, nil
}

func (s *Service) isTagFollower(ctx context.Context, viewer domain.Actor, tagID domain.ID) (bool, error) {
	if !viewer.IsSignedIn() {
		return false, nil
	}
	isFollower, err := s.read.Relations.FollowsTag(ctx, viewer.ID, tagID)
	if err != nil {
		return false, fmt.Errorf("find follow: %w", err)
	}
	return isFollower, nil
}
