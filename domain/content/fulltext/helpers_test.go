package fulltext_test

import (
	"context"
	"fmt"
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
)

// Ann has written every question. Bob and the two members who are shown as "Ken Graham" have written nothing.
const (
	annID domain.ID = iota + 1
	bobID
	firstKenID
	secondKenID
)

var (
	createdAt = time.Date(2025, time.June, 1, 0, 0, 0, 0, time.UTC)
	visitors  = domain.AccessPolicy{}.VisitorAudience()
)

// siteNames has the names of the site's members, and of its one renamed tag.
type siteNames struct{}

func (siteNames) CurrentTagNames(context.Context, content.Tags) (map[string]string, error) {
	return map[string]string{"golang": "go"}, nil
}

func (siteNames) FindAuthors(_ context.Context, name string) ([]domain.ID, error) {
	members := map[string][]domain.ID{"ann": {annID}, "bob": {bobID}, "Ken Graham": {firstKenID, secondKenID}}
	return members[name], nil
}

// newPlanner returns a planner without synonyms, for a site that has a question with each title. Their tag is "go".
func newPlanner(t testing.TB, titles ...string) fulltext.Planner {
	t.Helper()
	var batch fulltext.Batch
	for i, title := range titles {
		question := content.NewPost(content.Question, annID, content.PostText{Tags: content.Tags{"go"}}, createdAt)
		question.ID = domain.ID(i + 1)
		batch.Topics = append(batch.Topics, fulltext.NewTopic(question))
		batch.Parts = append(batch.Parts, fulltext.Part{
			PartID:      fulltext.PartID{PostID: question.ID},
			TopicID:     question.ID,
			Version:     question.Version,
			IsPublished: true,
			AuthorID:    annID,
			Title:       title,
		})
	}

	index := apptest.OpenIndex(t)
	require.NoError(t, index.Put(t.Context(), batch))
	return fulltext.Planner{Index: index, Names: siteNames{}, Audience: visitors, Zone: time.UTC}
}

// planSearch returns the plan for a text, with near misses.
func planSearch(t *testing.T, planner fulltext.Planner, text string) fulltext.Plan {
	t.Helper()
	plan, err := planner.PlanSearch(t.Context(), fulltext.Request{Text: text})
	require.NoError(t, err)
	return plan
}

// countResults returns how many topics a search for a text finds.
func countResults(t *testing.T, planner fulltext.Planner, text string) int {
	t.Helper()
	const offset, limit = 0, 0
	results, err := planner.Index.Search(t.Context(), planSearch(t, planner, text).Query, offset, limit)
	require.NoError(t, err)
	return results.Total
}

// plainQuery returns the query for a text without operators, synonyms or near misses. It needs no index.
func plainQuery(text string) fulltext.Query {
	return fulltext.Planner{}.PlanSimilarQuestions(text)
}

// groupNumbers returns the numbers of the groups in a set. The first group has the number 1.
func groupNumbers(groups fulltext.GroupSet) []string {
	var numbers []string
	for i := range fulltext.MaxGroups {
		if groups&(1<<i) != 0 {
			numbers = append(numbers, strconv.Itoa(i+1))
		}
	}
	return numbers
}

// splitClauses returns the first clause of each group, which is for what was typed, and all the other clauses.
func splitClauses(query fulltext.Query) (typed, others []fulltext.Clause) {
	var seen fulltext.GroupSet
	for _, clause := range query.Clauses {
		if clause.Groups&^seen != 0 {
			typed = append(typed, clause)
		} else {
			others = append(others, clause)
		}
		seen |= clause.Groups
	}
	return typed, others
}

// formatGroups writes what was typed for each group, as in "slow join, go".
func formatGroups(query fulltext.Query) string {
	typed, _ := splitClauses(query)
	var texts []string
	for _, clause := range typed {
		texts = append(texts, strings.Join(clause.Terms, " "))
	}
	return strings.Join(texts, ", ")
}

// formatClauses writes clauses with the numbers of their groups, as in "db pool (1 2), post* (3)".
func formatClauses(clauses []fulltext.Clause) string {
	var texts []string
	for _, clause := range clauses {
		text := strings.Join(clause.Terms, " ")
		if clause.Prefix != "" {
			text = clause.Prefix + "*"
		}
		texts = append(texts, text+" ("+strings.Join(groupNumbers(clause.Groups), " ")+")")
	}
	return strings.Join(texts, ", ")
}

// relatedClauses returns the clauses for terms that were not typed.
func relatedClauses(query fulltext.Query) []fulltext.Clause {
	isOther := func(clause fulltext.Clause) bool { return clause.IsLiteral || clause.Prefix != "" }
	return slices.DeleteFunc(slices.Clone(query.Clauses), isOther)
}

func formatRelated(query fulltext.Query) string {
	return formatClauses(relatedClauses(query))
}

func formatPrefixes(query fulltext.Query) string {
	isOther := func(clause fulltext.Clause) bool { return clause.Prefix == "" }
	return formatClauses(slices.DeleteFunc(slices.Clone(query.Clauses), isOther))
}

// formatPhrases writes phrases as in "slow join, go".
func formatPhrases(phrases []fulltext.Phrase) string {
	var texts []string
	for _, phrase := range phrases {
		texts = append(texts, strings.Join(phrase.Terms, " "))
	}
	return strings.Join(texts, ", ")
}

// formatStatuses writes the statuses of some operators, separated by spaces.
func formatStatuses(operators []fulltext.Operator) string {
	var texts []string
	for _, operator := range operators {
		texts = append(texts, string(operator.Status))
	}
	return strings.Join(texts, " ")
}

// repeatNumbered repeats a format with the numbers from 0 to count-1.
func repeatNumbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

// distinctChinese returns a run of different Chinese characters.
func distinctChinese(length int) string {
	const first = '匀'
	chars := make([]rune, length)
	for i := range chars {
		chars[i] = first + rune(i)
	}
	return string(chars)
}

func quote(text string) string {
	return `"` + text + `"`
}

// FindSpace knows no space.
func (siteNames) FindSpace(string) (domain.ID, bool) { return 0, false }
