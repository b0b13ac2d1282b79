// Package search has the use cases of searching. [Service] answers queries and manages synonyms, and [Indexer] keeps
// the search index up to date.
package search

import (
	"cmp"
	"context"
	"fmt"
	"sync/atomic"
	"time"

	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/application/content/queries"
	"github.com/wenji-forum/wenji/application/throttling/limits"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content/fulltext"
	"github.com/wenji-forum/wenji/ports"
)

// Service answers search queries, and manages the synonym list.
type Service struct {
	index    fulltext.Index
	store    contentapp.Store
	limits   *limits.Service
	queries  *queries.Service
	results  *ResultLoader
	settings contentapp.Settings

	synonymCache atomic.Pointer[cachedSynonyms]
}

// New returns the search service.
func New(
	index fulltext.Index,
	store contentapp.Store,
	limits *limits.Service,
	queries *queries.Service,
	results *ResultLoader,
	settings contentapp.Settings,
) *Service {
	return &Service{
		index:    index,
		store:    store,
		limits:   limits,
		queries:  queries,
		results:  results,
		settings: settings,
	}
}

// Search returns one result for each topic that matches a request. They include only published posts, even for the
// staff. Anyone who may read the site may call it.
//
// It returns the errors of [domain.AccessPolicy.Audience], of the rate limit and of [domain.TextField.ParseLine],
// [domain.ErrInvalidChoice] for an unknown order, or [fulltext.ErrSearchDown].
func (s *Service) Search(
	ctx context.Context, viewer domain.Actor, request fulltext.Request, page ports.Page,
) (ResultsPage, error) {
	planner, err := s.newPlanner(ctx, viewer, limits.RuleSearch)
	if err != nil {
		return ResultsPage{}, err
	}
	if request.Order != "" {
		if err := request.Order.Validate(); err != nil {
			return ResultsPage{}, err
		}
	}
	request.Text, err = fulltext.TextField.ParseLine(request.Text)
	if err != nil {
		return ResultsPage{}, err
	}

	plan, err := planner.PlanSearch(ctx, request)
	if err != nil {
		return ResultsPage{}, fmt.Errorf("plan the search: %w", err)
	}
	found, err := s.runQuery(ctx, plan.Query, page)
	if err != nil {
		return ResultsPage{}, err
	}
	if found.Total == 0 {
		plan.Operators, err = planner.ExplainNoResults(ctx, plan)
		if err != nil {
			return ResultsPage{}, fmt.Errorf("try each operator: %w", err)
		}
	}

	found.CorrectedQuery = plan.CorrectedText
	found.Operators = newOperators(plan.Operators)
	return found, nil
}

// newPlanner checks that the viewer may search, and counts the request against a rate limit.
func (s *Service) newPlanner(ctx context.Context, viewer domain.Actor, rateLimit string) (fulltext.Planner, error) {
	audience, err := s.settings.AccessPolicy().Audience(viewer)
	if err != nil {
		return fulltext.Planner{}, err
	}
	if err := s.limits.Allow(ctx, viewer, rateLimit); err != nil {
		return fulltext.Planner{}, err
	}
	synonyms, err := s.loadSynonyms(ctx)
	if err != nil {
		return fulltext.Planner{}, err
	}

	planner := fulltext.Planner{
		Index:    s.index,
		Names:    nameResolver{read: &s.store.Read, spaces: s.settings.Spaces(), audience: audience},
		Audience: audience.WithoutUnpublished(),
		Zone:     cmp.Or(s.settings.TimeZone(), time.UTC),
		Synonyms: synonyms,
	}
	if s.settings.UsesSearchDictionary() {
		planner.Dictionary = fulltext.BuiltInDictionary()
	}
	return planner, nil
}

// runQuery returns one page of a query's results. The key of a search cursor is an offset.
func (s *Service) runQuery(ctx context.Context, query fulltext.Query, page ports.Page) (ResultsPage, error) {
	offset := 0
	if page.After != nil {
		offset = int(min(max(page.After.Key, 0), fulltext.MaxHits))
	}
	limit := min(page.Limit, fulltext.MaxHits-offset)

	found, err := s.index.Search(ctx, query, offset, limit)
	if err != nil {
		return ResultsPage{}, fmt.Errorf("search the index: %w", err)
	}
	results, err := s.results.load(ctx, query, found.Hits)
	if err != nil {
		return ResultsPage{}, err
	}

	list := ports.List[Result]{Items: results}
	if nextOffset := offset + limit; nextOffset < found.Total {
		list.Next = new(ports.Cursor{Key: int64(nextOffset)}.Encode())
	}
	// The index may still count hits that have just been removed.
	total := found.Total - (len(found.Hits) - len(results))
	return ResultsPage{List: list, Total: total, Order: query.Order}, nil
}
