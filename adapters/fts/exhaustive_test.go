package fts

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/content/fulltext"
)

// vocabularySize is how many different words the generated texts have.
const vocabularySize = 30_000

// modelledIndex is an index, with a plain copy of its parts that can be ranked without any shortcut.
type modelledIndex struct {
	tb     testing.TB
	random *rand.Rand
	words  *rand.Zipf
	// writer and reader share one file, as two processes do.
	writer *Index
	reader *Index

	version int64
	// frequencies has the weighted frequency of each term in each topic's only part.
	frequencies map[domain.ID]map[termHash]float32
}

func newModelledIndex(tb testing.TB) *modelledIndex {
	path := filepath.Join(tb.TempDir(), "search.db")
	open := func() *Index {
		index, err := Open(tb.Context(), path)
		require.NoError(tb, err)
		tb.Cleanup(func() { require.NoError(tb, index.Close()) })
		return index
	}
	random := rand.New(rand.NewPCG(1, 2))
	return &modelledIndex{
		tb:          tb,
		random:      random,
		words:       rand.NewZipf(random, 1.05, 3, vocabularySize),
		writer:      open(),
		reader:      open(),
		frequencies: map[domain.ID]map[termHash]float32{},
	}
}

// randomText returns up to maxWords words. A few words are in most texts, and most words are rare.
func (m *modelledIndex) randomText(maxWords int) string {
	words := make([]string, 1+m.random.IntN(maxWords))
	for i := range words {
		words[i] = fmt.Sprint(m.words.Uint64())
	}
	return strings.Join(words, " ")
}

// put gives some topics new texts.
func (m *modelledIndex) put(ids []domain.ID) {
	m.version++
	var batch fulltext.Batch
	for _, id := range ids {
		part := fulltext.Part{
			PartID:      fulltext.PartID{PostID: id},
			TopicID:     id,
			Version:     m.version,
			IsPublished: true,
			Title:       m.randomText(12),
			Body:        m.randomText(200),
		}
		batch.Parts = append(batch.Parts, part)
		batch.Topics = append(batch.Topics, fulltext.Topic{ID: id, IsPublished: true, Kind: content.Question})

		m.frequencies[id] = map[termHash]float32{}
		for _, occurrence := range listOccurrences(part.Terms()) {
			m.frequencies[id][occurrence.term] += float32(occurrence.weight)
		}
	}
	require.NoError(m.tb, m.writer.Put(m.tb.Context(), batch))
}

// grow adds topics, and edits one older topic for every fifty new ones.
func (m *modelledIndex) grow(count int) {
	const newTopicsPerEdit = 50
	var ids []domain.ID
	for i := range count {
		ids = append(ids, domain.ID(len(m.frequencies)+i+1))
	}
	for range min(count/newTopicsPerEdit, len(m.frequencies)) {
		ids = append(ids, domain.ID(1+m.random.IntN(len(m.frequencies))))
	}
	m.put(ids)
}

func (m *modelledIndex) randomQuery() fulltext.Query {
	planner := fulltext.Planner{Audience: domain.PublishedAudience()}
	query := planner.PlanSimilarQuestions(m.randomText(5))
	query.TitleKeys = nil // The contract suite tests exact titles.
	return query
}

// rankExhaustively computes BM25F for every topic, without rounding, and returns all that match, best first.
func (m *modelledIndex) rankExhaustively(query fulltext.Query) []domain.ID {
	relevance := map[domain.ID]float64{}
	groups := map[domain.ID]fulltext.GroupSet{}
	for _, clause := range query.Clauses {
		term := hashTerm(clause.Terms[0])
		saturations := map[domain.ID]float64{}
		for id, frequencies := range m.frequencies {
			if frequency := float64(frequencies[term]); frequency > 0 {
				saturations[id] = frequency / (frequency + termSaturation)
			}
		}
		for id, saturation := range saturations {
			relevance[id] += clause.Weight * inverseDocumentFrequency(len(saturations), len(m.frequencies)) * saturation
			groups[id] |= clause.Groups
		}
	}

	var ranked []domain.ID
	for id, matched := range groups {
		const fullMatchBonus = 1000
		if matched == query.AllGroups() {
			relevance[id] += fullMatchBonus
		}
		if matched != 0 {
			ranked = append(ranked, id)
		}
	}
	slices.SortFunc(ranked, func(a, b domain.ID) int {
		return cmp.Or(cmp.Compare(relevance[b], relevance[a]), cmp.Compare(b, a))
	})
	return ranked
}

// measureAgreement checks the totals of some random queries, and returns the share of their true top ten that the
// index has in its top ten.
func (m *modelledIndex) measureAgreement(queries int) float64 {
	const offset, limit = 0, 10
	agreed := 0
	wanted := 0
	for range queries {
		query := m.randomQuery()
		ranked := m.rankExhaustively(query)
		results, err := m.reader.Search(m.tb.Context(), query, offset, limit)
		require.NoError(m.tb, err)
		require.Equal(m.tb, min(len(ranked), fulltext.MaxHits), results.Total, query.FoldedText)

		topTen := ranked[:min(len(ranked), limit)]
		wanted += len(topTen)
		for _, hit := range results.Hits {
			if slices.Contains(topTen, hit.TopicID) {
				agreed++
			}
		}
	}
	return float64(agreed) / float64(wanted)
}

func TestResultsAgreeWithExhaustiveRankingInEveryStateOfTheIndex(t *testing.T) {
	m := newModelledIndex(t)
	// The ordinals start just before the end of a block, so that the lists cross into the next.
	const skipOrdinals = "INSERT INTO parts (ordinal, change, topic_id) VALUES (?, 1, 0)"
	_, err := m.writer.file.Writer.ExecContext(t.Context(), skipOrdinals, blockSize-1500)
	require.NoError(t, err)

	steps := []struct {
		name         string
		newTopics    int
		isOptimized  bool
		wantInBlocks bool
	}{
		{name: "all parts are recent", newTopics: 1000},
		{name: "there are no common terms yet", newTopics: 1000},
		{name: "the lists have been computed", newTopics: 200, isOptimized: true, wantInBlocks: true},
		{name: "parts have been appended to the lists", newTopics: 2000, wantInBlocks: true},
		{name: "recent parts follow the lists", newTopics: 100, wantInBlocks: true},
	}
	for _, step := range steps {
		m.grow(step.newTopics)
		if step.isOptimized {
			require.NoError(t, m.writer.Optimize(t.Context()))
		}
		require.GreaterOrEqual(t, m.measureAgreement(30), 0.98, step.name)
		require.Equal(t, step.wantInBlocks, len(m.reader.catalog.commonTerms) > 0, step.name)
	}
	require.Greater(t, m.reader.catalog.state.precomputedThrough, m.reader.catalog.state.optimizedThrough)
}

// BenchmarkAgreement runs once, whatever the benchtime. It prints how well the top ten agree with exhaustive ranking on
// 100,000 questions of generated text.
func BenchmarkAgreement(b *testing.B) {
	const batches, topicsPerBatch, queries = 100, 1000, 300
	m := newModelledIndex(b)
	for range batches {
		m.grow(topicsPerBatch)
		require.NoError(b, m.writer.Optimize(b.Context()))
	}
	b.ReportMetric(100*m.measureAgreement(queries), "%-agreement")
}
