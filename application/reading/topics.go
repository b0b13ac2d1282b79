package reading

import (
	"cmp"
	"context"
	"slices"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
)

// prefixField is the start of a name that a list is narrowed to.
var prefixField = domain.Field{Name: "q", Max: 100}

// Topics lists questions or articles, or both under a tag.
func (s *Service) Topics(ctx context.Context, q ports.TopicQuery, page ports.Page) (ports.List[Summary], error) {
	q.Sort, q.Tag = cmp.Or(q.Sort, ports.Newest), content.TagName(q.Tag)
	if !slices.Contains(ports.Sorts(), q.Sort) {
		return ports.List[Summary]{}, domain.ErrBadChoice.In("sort").With(ports.Sorts())
	}
	if q.Tag != "" {
		present, err := s.db.Tags.Successors(ctx, content.Tags{q.Tag})
		if err != nil {
			return ports.List[Summary]{}, err
		}
		q.Tag = cmp.Or(present[q.Tag], q.Tag)
	}
	list, err := s.db.Lists.Topics(ctx, q, page)
	if err != nil {
		return ports.List[Summary]{}, err
	}
	return s.summariseList(ctx, domain.Actor{}, list)
}

// Pinned lists the questions or articles that stand above the others.
func (s *Service) Pinned(ctx context.Context, kind content.Kind) ([]Summary, error) {
	posts, err := s.db.Lists.Pinned(ctx, kind)
	if err != nil || len(posts) == 0 {
		return []Summary{}, err
	}
	return s.Summarise(ctx, domain.Actor{}, posts)
}

func (s *Service) summariseList(ctx context.Context, viewer domain.Actor, list ports.List[content.Post]) (ports.List[Summary], error) {
	items, err := s.Summarise(ctx, viewer, list.Items)
	return ports.List[Summary]{Items: items, Next: list.Next}, err
}

// Summarise makes the summaries of those of the posts that viewer may see.
func (s *Service) Summarise(ctx context.Context, viewer domain.Actor, posts []content.Post) ([]Summary, error) {
	placed, err := s.place(ctx, posts)
	if err != nil {
		return nil, err
	}
	placed = slices.DeleteFunc(placed, func(p content.Placed) bool { return !p.VisibleTo(viewer) })
	people := make([]domain.ID, len(placed))
	for i, p := range placed {
		people[i] = p.AuthorID
	}
	sc, err := s.peopleScene(ctx, people)
	summaries := make([]Summary, len(placed))
	for i, p := range placed {
		summaries[i] = sc.summary(p)
	}
	return summaries, err
}

// place finds the topic of each post.
func (s *Service) place(ctx context.Context, posts []content.Post) (placed []content.Placed, err error) {
	var parents []domain.ID
	for _, p := range posts {
		if p.Kind == content.Answer {
			parents = append(parents, p.ParentID)
		}
	}
	var questions map[domain.ID]content.Post
	if len(parents) > 0 {
		questions, err = s.db.Lists.Heads(ctx, parents)
	}
	for _, p := range posts {
		topic := p
		if p.Kind == content.Answer {
			topic = questions[p.ParentID]
		}
		placed = append(placed, content.Placed{Post: p, Topic: topic})
	}
	return placed, err
}

// Removed lists everybody's removed posts, for the staff.
func (s *Service) Removed(ctx context.Context, viewer domain.Actor, page ports.Page) (ports.List[Summary], error) {
	if err := viewer.RequireStaff(); err != nil {
		return ports.List[Summary]{}, err
	}
	list, err := s.db.Lists.Removed(ctx, 0, page)
	if err != nil {
		return ports.List[Summary]{}, err
	}
	return s.summariseList(ctx, viewer, list)
}
