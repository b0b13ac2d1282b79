package elastic_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/content/fulltext"
	"github.com/wenji-forum/wenji/ports/porttest"
	. "github.com/wenji-forum/wenji/test/apptest"
	"github.com/wenji-forum/wenji/test/testenv"
)

const (
	// owner identifies the site that an index belongs to.
	owner = "site"
	// anyCheckpoint is for calls of MarkComplete that are needed only to make the written documents searchable.
	anyCheckpoint = 1
)

func openIndex(t *testing.T) fulltext.Index {
	return OpenElasticIndex(t, testenv.Search(t))
}

// newQuestions returns a batch with a question for each title. Their IDs start at 1.
func newQuestions(titles ...string) fulltext.Batch {
	var batch fulltext.Batch
	for i, title := range titles {
		id := domain.ID(i + 1)
		batch.Topics = append(batch.Topics, fulltext.Topic{ID: id, IsPublished: true, Kind: content.Question})
		part := fulltext.Part{PartID: fulltext.PartID{PostID: id}, TopicID: id, IsPublished: true, Title: title}
		batch.Parts = append(batch.Parts, part)
	}
	return batch
}

// newPlainQuery returns a query for some words in all published questions.
func newPlainQuery(words string) fulltext.Query {
	return fulltext.Planner{Audience: domain.PublishedAudience()}.PlanSimilarQuestions(words)
}

// searchFirstPage returns the first ten hits for a query.
func searchFirstPage(t *testing.T, index fulltext.Index, query fulltext.Query) []fulltext.Hit {
	const offset, limit = 0, 10
	return Must(index.Search(t.Context(), query, offset, limit)).Hits
}

func TestSearchIndexContract(t *testing.T) {
	porttest.SearchIndex(t, openIndex)
}

func TestIKRanksAWholeWordAboveItsSeparatePairs(t *testing.T) {
	ctx := t.Context()
	index := openIndex(t)
	engine := Must(index.DescribeEngine(ctx))
	if !strings.Contains(engine, "with IK") {
		require.Empty(t, os.Getenv("WENJI_TEST_IK"), "IK is required, but the engine is %s", engine)
		t.Skip(engine)
	}

	// Both titles have the query's characters, and its pairs 研究 and 究生. Only the older title has the whole word.
	// Without IK they tie, and the newer topic comes first.
	const older, newer domain.ID = 1, 2
	Must(index.ResetUnlessOwnedBy(ctx, owner))
	require.NoError(t, index.Put(ctx, newQuestions("研究生，究", "研究，究生")))
	require.NoError(t, index.MarkComplete(ctx, anyCheckpoint))

	query := newPlainQuery("研究生")
	assert.Equal(t, older, searchFirstPage(t, index, query)[0].TopicID, "with text for IK")

	query.FoldedText = ""
	assert.Equal(t, newer, searchFirstPage(t, index, query)[0].TopicID, "without text for IK")
}

func TestPutDoesNotCreateAMissingIndex(t *testing.T) {
	err := openIndex(t).Put(t.Context(), newQuestions("word"))

	require.ErrorIs(t, err, fulltext.ErrSearchDown)
}

func TestPutReportsARejectedDocumentAndStoresTheOthers(t *testing.T) {
	ctx := t.Context()
	index := openIndex(t)
	Must(index.ResetUnlessOwnedBy(ctx, owner))
	batch := newQuestions("word", "word")
	batch.Topics[0].Tags = []string{strings.Repeat("x", 40_000)} // This is over the engine's limit for one term.

	err := index.Put(ctx, batch)

	require.ErrorContains(t, err, "document 1")
	require.NotErrorIs(t, err, fulltext.ErrSearchDown)
	require.NoError(t, index.MarkComplete(ctx, anyCheckpoint))
	require.Len(t, searchFirstPage(t, index, newPlainQuery("word")), 1)
}
