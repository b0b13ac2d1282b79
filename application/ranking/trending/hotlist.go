package trending

import (
	"context"
	"crypto/sha256"
	"fmt"
	"slices"
	"time"

	"github.com/wenji-forum/wenji/application/content/queries"
	"github.com/wenji-forum/wenji/application/platform/pacing"
	rankingapp "github.com/wenji-forum/wenji/application/ranking"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/ranking"
	"github.com/wenji-forum/wenji/ports"
)

// hotListSpec has a board rebuilt every ten minutes. That brings back a topic which dropped off the board before
// others lost heat, and corrects a score that two nodes wrote in the wrong order.
var hotListSpec = ranking.BoardCacheSpec{Size: 300, TTL: 10 * time.Minute}

// audienceHotListSpec is for the board of the readers of one set of spaces. No event updates it, so it is kept briefly.
var audienceHotListSpec = ranking.BoardCacheSpec{Size: hotListSpec.Size, TTL: time.Minute}

// boardName is the name under which the hot list of a range of days is cached.
func boardName(days ranking.DayRange, generation int64) string {
	return fmt.Sprintf("hot:%s:%s:%d", days.First, days.Last, generation)
}

// ListHotTopics lists the topics with the most heat in a period, by default [ranking.Rolling]. Anybody who may read the
// site may call it. It returns [domain.ErrInvalidChoice] for a period that has no hot list.
func (s *Service) ListHotTopics(
	ctx context.Context, viewer domain.Actor, period ranking.Period, page ports.Page,
) (ports.List[queries.PostSummary], error) {
	audience, err := s.settings.AccessPolicy().Audience(viewer)
	if err != nil {
		return ports.List[queries.PostSummary]{}, err
	}
	if period == "" {
		period = ranking.Rolling
	}
	if err := domain.CheckOneOf("period", period, ranking.HotListPeriods()); err != nil {
		return ports.List[queries.PostSummary]{}, err
	}

	board, err := s.loadBoard(ctx, audience.WithoutUnpublished(), s.currentDays(period))
	if err != nil {
		return ports.List[queries.PostSummary]{}, err
	}
	return s.visibleTopics(ctx, viewer, rankingapp.BoardEntriesAfterCursor(board, page), page.Limit)
}

// loadBoard returns the board to show to an audience. All readers share one, which ranks every space. If that is full,
// hidden topics may have pushed out those that the audience sees, and so the audience gets a board of its own.
func (s *Service) loadBoard(
	ctx context.Context, audience domain.Audience, days ranking.DayRange,
) ([]ranking.BoardEntry, error) {
	generation, err := s.store.Read.Site.CacheGeneration(ctx)
	if err != nil {
		return nil, fmt.Errorf("load generation: %w", err)
	}
	board, err := s.boards.Read(ctx, boardName(days, generation), hotListSpec, func() ([]ranking.BoardEntry, error) {
		return s.store.Read.Heat.Hottest(ctx, domain.PublishedAudience(), days, hotListSpec.Size)
	})
	if err != nil {
		return nil, fmt.Errorf("load hot list: %w", err)
	}
	spaces := s.settings.AccessPolicy().Spaces
	if len(board) < hotListSpec.Size || !spaces.HasRestrictedSpaces() || audience.CanSeeEverySpace() {
		return board, nil
	}

	name := fmt.Sprintf("%s:%x", boardName(days, generation), sha256.Sum256(fmt.Append(nil, audience.Spaces().IDs())))
	board, err = s.boards.Read(ctx, name, audienceHotListSpec, func() ([]ranking.BoardEntry, error) {
		return s.store.Read.Heat.Hottest(ctx, audience, days, audienceHotListSpec.Size)
	})
	if err != nil {
		return nil, fmt.Errorf("load the audience's hot list: %w", err)
	}
	return board, nil
}

// visibleTopics returns a page of those ranked topics that the viewer may see. Some may be hidden, so it loads them
// in batches until it has one more than the page holds.
func (s *Service) visibleTopics(
	ctx context.Context, viewer domain.Actor, ranks []ranking.BoardEntry, limit int,
) (ports.List[queries.PostSummary], error) {
	var topics []queries.PostSummary
	heat := map[domain.ID]int64{}
	for batch := range slices.Chunk(ranks, limit+1) {
		for _, rank := range batch {
			heat[rank.ID] = rank.Score
		}
		visible, err := s.queries.GetPostSummaries(ctx, viewer, rankingapp.BoardEntryIDs(batch))
		if err != nil {
			return ports.List[queries.PostSummary]{}, fmt.Errorf("load topics: %w", err)
		}
		topics = append(topics, visible...)
		if len(topics) > limit {
			break
		}
	}
	return ports.NewList(topics, limit, func(topic queries.PostSummary) ports.Cursor {
		return ports.Cursor{Key: heat[topic.ID], ID: topic.ID}
	}), nil
}

// UpdateHotListsAsSystem updates, in every cached hot list, the heat of the topics that these posts belong to.
// System operation: event handlers call it.
func (s *Service) UpdateHotListsAsSystem(ctx context.Context, posts []domain.ID) error {
	generation, err := s.store.Read.Site.CacheGeneration(ctx)
	if err != nil {
		return fmt.Errorf("load generation: %w", err)
	}
	for _, period := range ranking.HotListPeriods() {
		days := s.currentDays(period)
		ranks, err := s.store.Read.Heat.SumByTopic(ctx, domain.PublishedAudience(), posts, days)
		if err != nil {
			return fmt.Errorf("sum heat: %w", err)
		}
		name := boardName(days, generation)
		for _, rank := range ranks {
			s.boards.Put(ctx, rank, hotListSpec, name)
		}
	}
	return nil
}

// DeleteOldHeatAsSystem deletes the heat of days that no hot list covers any more, in short transactions.
// System operation: a nightly job calls it.
func (s *Service) DeleteOldHeatAsSystem(ctx context.Context) error {
	const batchSize = 500
	oldestNeeded := min(s.currentDays(ranking.Weekly).First, s.currentDays(ranking.Rolling).First)

	return pacing.RepeatUntilDone(ctx, func() (bool, error) {
		var deletedAny bool
		err := s.store.Update(ctx, func(repos rankingapp.Repos) (err error) {
			deletedAny, err = repos.Heat.DeleteBefore(ctx, oldestNeeded, batchSize)
			return err
		})
		if err != nil {
			return false, fmt.Errorf("delete old heat: %w", err)
		}
		return deletedAny, nil
	})
}
