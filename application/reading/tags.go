package reading

import (
	"context"
	"net/url"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/social"
	"github.com/wenji-forum/wenji/ports"
)

// Tag is a tag. Lists leave out the description and all after it.
type Tag struct {
	Name            string  `json:"name"`
	PostCount       int     `json:"post_count"`
	Excerpt         string  `json:"excerpt"`
	Description     string  `json:"description,omitempty"`
	DescriptionHTML string  `json:"description_html,omitempty"`
	Source          *Credit `json:"source,omitempty"`
	Followed        bool    `json:"followed,omitempty" doc:"Whether the caller follows it."`
}

func (s *Service) tag(t content.Tag) Tag {
	return Tag{
		Name: t.Name, PostCount: t.PostCount, Excerpt: t.Excerpt,
		Description: t.Description, DescriptionHTML: s.site.Rebase(t.DescriptionHTML),
	}
}

// Tags lists the tags that start with prefix, most used first.
func (s *Service) Tags(ctx context.Context, prefix string, page ports.Page) (ports.List[Tag], error) {
	prefix, err := prefixField.Line(prefix)
	if err != nil {
		return ports.List[Tag]{}, err
	}
	list, err := s.db.Lists.Tags(ctx, content.TagName(prefix), page)
	return ports.Map(list, s.tag), err
}

// Tag returns one tag.
func (s *Service) Tag(ctx context.Context, viewer domain.Actor, name string) (Tag, error) {
	tag, err := s.db.Tags.Get(ctx, content.TagName(name))
	view := s.tag(tag)
	if err == nil {
		view.Followed, err = s.follows(ctx, viewer, social.Tag, tag.ID)
	}
	if err == nil && tag.PostCount == 0 && tag.Description == "" && !view.Followed && !viewer.Staff() {
		return Tag{}, domain.ErrNotFound // or the name would outlive the deleted post that made it
	}
	if err == nil && tag.SourceID != 0 {
		var sc scene
		sc.sources, err = s.db.Imports.Sources(ctx)
		view.Source = sc.creditAt(tag.SourceID, "/tags/"+url.PathEscape(tag.Name)+"/info", 0, "")
	}
	return view, err
}
