package bench_test

import (
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/content/fulltext"
	"github.com/wenji-forum/wenji/test/apptest"
	"github.com/wenji-forum/wenji/test/testenv"
)

// reportedQueries is how many of a set's queries give its published scores. Only the remaining queries may be used to
// tune the ranking.
const reportedQueries = 400

var tuning = flag.Bool("tuning", false, "judge relevance by the queries that the reported figures leave out")

// record is a document or a query.
type record struct {
	ID string
	// Title and Body belong to a document.
	Title string
	Body  string
	// Text belongs to a query.
	Text string
}

// labelledSet is a set of documents, queries, and each query's grade for the documents that answer it.
type labelledSet struct {
	name    string
	corpus  []record
	queries []record
	// grades is keyed by a query's ID, and then by a document's ID.
	grades map[string]map[string]float64
}

func labelledSets(b testing.TB) (sets []labelledSet) {
	folder := testenv.OutsideDataPath(b, "relevance")
	for _, entry := range apptest.Must(os.ReadDir(folder)) {
		read := func(name string) []byte { return testenv.Read(b, filepath.Join(folder, entry.Name(), name)) }
		set := labelledSet{
			name:    entry.Name(),
			corpus:  parseRecords(b, read("corpus.jsonl")),
			queries: parseRecords(b, read("queries.jsonl")),
			grades:  map[string]map[string]float64{},
		}
		for row := range slices.Chunk(strings.Fields(string(read("qrels.tsv"))), 3) {
			query, document, grade := row[0], row[1], row[2]
			if set.grades[query] == nil {
				set.grades[query] = map[string]float64{}
			}
			set.grades[query][document] = apptest.Must(strconv.ParseFloat(grade, 64))
		}
		sets = append(sets, set)
	}
	return sets
}

func parseRecords(b testing.TB, lines []byte) (all []record) {
	for line := range bytes.Lines(lines) {
		var document record
		require.NoError(b, json.Unmarshal(line, &document))
		all = append(all, document)
	}
	return all
}

// indexCorpus indexes each record as a question, whose ID is its position counted from 1.
func indexCorpus(b testing.TB, index fulltext.Index, corpus []record) {
	apptest.Must(index.ResetUnlessOwnedBy(b.Context(), "bench"))
	const batchSize = 1000
	for start := 0; start < len(corpus); start += batchSize {
		var batch fulltext.Batch
		for i, document := range corpus[start:min(start+batchSize, len(corpus))] {
			id := domain.ID(start + i + 1)
			batch.Topics = append(batch.Topics, fulltext.Topic{ID: id, IsPublished: true, Kind: content.Question})
			batch.Parts = append(batch.Parts, fulltext.Part{
				PartID:      fulltext.PartID{PostID: id},
				TopicID:     id,
				IsPublished: true,
				Title:       document.Title,
				Body:        document.Body,
			})
		}
		require.NoError(b, index.Put(b.Context(), batch))
	}
	const anyCheckpoint = 1
	require.NoError(b, index.MarkComplete(b.Context(), anyCheckpoint))
}

// noNames is the names of a site that has no tags and no members.
type noNames struct{}

func (noNames) CurrentTagNames(context.Context, content.Tags) (map[string]string, error) {
	return map[string]string{}, nil
}

func (noNames) FindAuthors(context.Context, string) ([]domain.ID, error) {
	return nil, nil
}

// searchTopTen searches as the search box of a new site does.
func searchTopTen(b testing.TB, index fulltext.Index, text string) []fulltext.Hit {
	const offset, limit = 0, 10
	planner := fulltext.Planner{
		Index:      index,
		Names:      noNames{},
		Audience:   domain.PublishedAudience(),
		Zone:       time.UTC,
		Dictionary: fulltext.BuiltInDictionary(),
	}
	plan := apptest.Must(planner.PlanSearch(b.Context(), fulltext.Request{Text: text}))
	return apptest.Must(index.Search(b.Context(), plan.Query, offset, limit)).Hits
}

// discountedGain returns the discounted cumulative gain (DCG) of the first ten results, given their grades.
func discountedGain(gains []float64) (sum float64) {
	for rank, gain := range gains[:min(len(gains), 10)] {
		sum += gain / math.Log2(float64(rank+2))
	}
	return sum
}

// score returns the means of nDCG@10 and recall@10.
func (set labelledSet) score(b testing.TB, index fulltext.Index, queries []record) (ndcg, recall float64) {
	for _, query := range queries {
		var gains, ideal []float64
		for _, grade := range set.grades[query.ID] {
			if grade > 0 {
				ideal = append(ideal, grade)
			}
		}
		slices.Sort(ideal)
		slices.Reverse(ideal)
		for _, hit := range searchTopTen(b, index, query.Text) {
			document := set.corpus[hit.TopicID-1]
			grade := set.grades[query.ID][document.ID]
			gains = append(gains, grade)
			if grade > 0 {
				recall += 1 / float64(len(ideal))
			}
		}
		ndcg += discountedGain(gains) / discountedGain(ideal)
	}
	return ndcg / float64(len(queries)), recall / float64(len(queries))
}

// BenchmarkRelevance runs once, whatever the benchtime, and prints a table for each engine.
func BenchmarkRelevance(b *testing.B) {
	sets := labelledSets(b)
	for _, engine := range []string{"embedded", "elastic"} {
		b.Run(engine, func(b *testing.B) {
			for i, set := range sets {
				var index fulltext.Index = apptest.OpenIndex(b)
				if engine == "elastic" {
					index = apptest.OpenElasticIndex(b, testenv.Search(b))
				}
				if i == 0 {
					fmt.Printf("\n%s\n%-16s %8s %10s\n", apptest.Must(index.DescribeEngine(b.Context())), "", "nDCG@10",
						"recall@10")
				}
				indexCorpus(b, index, set.corpus)
				queries := set.queries[:reportedQueries]
				if *tuning {
					queries = set.queries[reportedQueries:]
				}
				ndcg, recall := set.score(b, index, queries)
				fmt.Printf("%-16s %8.3f %10.3f\n", set.name, ndcg, recall)
			}
		})
	}
}

// FindSpace knows no space.
func (noNames) FindSpace(string) (domain.ID, bool) { return 0, false }
