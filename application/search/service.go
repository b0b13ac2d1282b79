// Package search has the use case of searching, and keeps the index fed.
package search

import (
	"context"
	"slices"

	"github.com/wenji-forum/wenji/application/guarding"
	"github.com/wenji-forum/wenji/application/reading"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/content/terms"
	"github.com/wenji-forum/wenji/ports"
)

const (
	// maxHits is how many matching posts a reader can page through.
	maxHits      = 1000
	snippetBytes = 260
)

// Service holds the use cases.
type Service struct {
	guard    *guarding.Service
	index    content.Index
	db       ports.Tx
	renderer content.Renderer
	reading  *reading.Service
	site     ports.Site
}

// New returns the service.
func New(index content.Index, store ports.Store, guard *guarding.Service, renderer content.Renderer, reading *reading.Service, site ports.Site) *Service {
	return &Service{guard: guard, index: index, db: store.Read(), renderer: renderer, reading: reading, site: site}
}

// Result is a question or an article that matches, by itself or by an answer.
type Result struct {
	reading.Summary
	TitleHTML   string    `json:"title_html" doc:"The title, with matches in <mark>."`
	SnippetHTML string    `json:"snippet_html" doc:"A stretch of the post that matched best, with matches in <mark>."`
	AnswerID    domain.ID `json:"answer_id,omitempty" doc:"Set if that post is an answer; url then leads to it."`
}

// Search returns one result for each matching topic, best first.
func (s *Service) Search(ctx context.Context, by domain.Actor, query string, page ports.Page) (ports.List[Result], error) {
	if err := s.guard.Spend(ctx, by, guarding.Search); err != nil {
		return ports.List[Result]{}, err
	}
	query, err := content.QueryField.Line(query)
	if err != nil {
		return ports.List[Result]{}, err
	}
	hits, err := s.index.Search(ctx, query, maxHits)
	if err != nil {
		return ports.List[Result]{}, err
	}
	matches, err := s.confirm(ctx, hits, page)
	if err != nil {
		return ports.List[Result]{}, err
	}
	list := ports.Cut(matches, page.Limit, func(m match) ports.Cursor { return ports.Cursor{Key: m.rank} })
	summaries, err := s.reading.Summarise(ctx, domain.Actor{}, ports.Map(list, func(m match) content.Post { return m.Topic }).Items)
	if err != nil {
		return ports.List[Result]{}, err
	}
	highlighter := terms.NewHighlighter(query)
	return ports.Map(list, func(m match) Result {
		result := Result{
			Summary:     summaries[slices.IndexFunc(summaries, func(s reading.Summary) bool { return s.ID == m.Topic.ID })],
			TitleHTML:   highlighter.Mark(m.Topic.Title),
			SnippetHTML: highlighter.Snippet(s.renderer.Plain(m.BodyHTML), snippetBytes),
		}
		if m.Kind == content.Answer {
			result.AnswerID, result.URL = m.ID, s.site.PostPath(m.Kind, m.ID)
		}
		return result
	}), nil
}

// match is a hit that SQL has confirmed, and its place among the hits, from 1.
type match struct {
	content.Placed
	rank int64
}

// confirm loads hits until it has a page and one more. It keeps only each
// topic's best, and only what is public now, whatever the index believes.
func (s *Service) confirm(ctx context.Context, hits []content.Hit, page ports.Page) ([]match, error) {
	var rank int64
	if page.After != nil {
		rank = min(max(page.After.Key, 0), int64(len(hits)))
	}
	shown := map[domain.ID]bool{}
	for _, hit := range hits[:rank] {
		shown[hit.TopicID] = true
	}
	var matches []match
	for batch := range slices.Chunk(hits[rank:], 2*page.Limit+1) {
		var ids []domain.ID
		for _, hit := range batch {
			if !shown[hit.TopicID] {
				ids = append(ids, hit.ID, hit.TopicID)
			}
		}
		posts, err := s.db.Posts.Many(ctx, ids)
		if err != nil {
			return nil, err
		}
		for _, hit := range batch {
			rank++
			post := posts[hit.ID]
			placed := content.Placed{Post: post, Topic: posts[post.TopicID()]}
			if !shown[hit.TopicID] && placed.VisibleTo(domain.Actor{}) {
				shown[hit.TopicID], matches = true, append(matches, match{placed, rank})
			}
		}
		if len(matches) > page.Limit {
			break
		}
	}
	return matches, nil
}
