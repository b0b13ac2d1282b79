package fulltext

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/content/searchterms"
)

// firstGroup is the only group of a trial query.
const firstGroup GroupSet = 1

// maxSuggestionPhraseTerms is the most terms in the quotations and exclusions of a text for which posts are suggested.
// Each term may read much of the index, and suggestions are requested at every keystroke.
const maxSuggestionPhraseTerms = 8

// NameResolver looks up the names in operators.
type NameResolver interface {
	// FindSpace returns the ID of the space with this slug, if the viewer may read it.
	FindSpace(slug string) (id domain.ID, isFound bool)
	// CurrentTagNames maps each name of a tag that the viewer may see to the tag's current name.
	CurrentTagNames(ctx context.Context, names content.Tags) (map[string]string, error)
	// FindAuthors returns the members who have a user name or a display name. It returns none for an unknown name.
	FindAuthors(ctx context.Context, name string) ([]domain.ID, error)
}

// Planner turns what a viewer has typed into a query. Where the text can mean several things, it decides by trial
// searches. Its methods return only the errors of the index and of the names.
type Planner struct {
	Index Searcher
	Names NameResolver
	// Audience is what the viewer may see.
	Audience domain.Audience
	// Zone is the time zone of the dates in operators.
	Zone *time.Location
	// Synonyms is the site's own list.
	Synonyms Synonyms
	// Dictionary is [BuiltInDictionary], or nil if the site does not use it.
	Dictionary Synonyms
}

// Request is a search as a viewer has made it.
type Request struct {
	// Text may have operators. See [OperatorKind].
	Text string
	// Order is optional. It overrides any order in the text.
	Order Order
	// IsVerbatim turns off the correction of typos, and the matching of prefixes and pinyin.
	IsVerbatim bool
}

// Plan is a query, with what the viewer should know about how it was made.
type Plan struct {
	Query Query
	// Operators are those of the text, in order.
	Operators []Operator
	// CorrectedText is the text without its typos. It is empty unless some word matches nothing as it was typed.
	CorrectedText string
}

// PlanSearch returns the plan for a request.
func (p Planner) PlanSearch(ctx context.Context, request Request) (Plan, error) {
	parsed := parseText(request.Text, p.Zone)
	if err := p.interpretOperators(ctx, parsed, request.Text); err != nil {
		return Plan{}, err
	}
	plan := Plan{Operators: parsed.describeOperators()}
	if err := p.markUnmatchedOptionals(ctx, plan.Operators); err != nil {
		return Plan{}, err
	}

	clauses := p.newClauses(parsed)
	if !request.IsVerbatim {
		clauses.addPrefixes()
		clauses.addPinyin()
		corrections, err := p.correctTypos(ctx, clauses)
		if err != nil {
			return Plan{}, err
		}
		plan.CorrectedText = parsed.withCorrections(corrections)
	}

	plan.Query = p.newQuery(request.Text, parsed, clauses)
	if request.Order != "" {
		plan.Query.Order = request.Order
	}
	requiresAllGroups, err := p.canRequireAllGroups(ctx, plan.Query)
	if err != nil {
		return Plan{}, err
	}
	plan.Query.RequiresAllGroups = requiresAllGroups
	return plan, nil
}

// PlanSuggestions returns the query for a text that is still being typed. A space at its end shows that the last word
// is finished. The query is empty if it would be too costly to run at each keystroke.
func (p Planner) PlanSuggestions(ctx context.Context, text string) (Query, error) {
	parsed := parseText(text, p.Zone)
	if parsed.phraseTermCount() > maxSuggestionPhraseTerms {
		return Query{}, nil
	}
	if err := p.interpretOperators(ctx, parsed, text); err != nil {
		return Query{}, err
	}

	clauses := p.newClauses(parsed)
	endsInWord := len(parsed) > 0 && parsed[len(parsed)-1].isText() && !strings.HasSuffix(text, " ")
	if endsInWord {
		clauses.addLastWordAsPrefix()
	}
	clauses.addPinyin()
	if _, err := p.correctTypos(ctx, clauses); err != nil {
		return Query{}, err
	}
	return p.newQuery(text, parsed, clauses), nil
}

// PlanSimilarQuestions returns the query for the questions that a new title may duplicate. It recognises no operators.
func (p Planner) PlanSimilarQuestions(title string) Query {
	parsed := parsedText{{Text: title}}
	query := p.newQuery(title, parsed, p.newClauses(parsed))
	if !query.IsEmpty() {
		query.Kind = content.Question
	}
	return query
}

// newClauses returns the clauses for a parsed text, with synonyms but no near misses.
func (p Planner) newClauses(parsed parsedText) *clauseBuilder {
	clauses := newClauseBuilder(parsed.quotations(), parsed.freeText())
	clauses.addSynonyms(p.Synonyms, synonymWeight)
	clauses.addSynonyms(p.Dictionary, translationWeight)
	return clauses
}

// newQuery returns the query for a text whose clauses are complete.
func (p Planner) newQuery(text string, parsed parsedText, clauses *clauseBuilder) Query {
	query := parsed.newFilterQuery()
	query.Audience = p.Audience
	query.Clauses = clauses.clauses

	words := strings.Join(append(parsed.quotations(), clauses.text), " ")
	query.FoldedText = searchterms.Fold(words)
	if isPasted(text) {
		return query
	}
	query.TitleKeys = []string{TitleKey(text)}
	if words != text {
		query.TitleKeys = slices.Compact(append(query.TitleKeys, TitleKey(words)))
	}
	return query
}

// canRequireAllGroups reports whether a query that is not sorted by relevance has full matches. It should then list
// only those, or posts that share one word with the query would hide them.
func (p Planner) canRequireAllGroups(ctx context.Context, query Query) (bool, error) {
	hasAtMostOneGroup := query.AllGroups() <= firstGroup
	if query.Order == OrderRelevance || hasAtMostOneGroup {
		return false, nil
	}
	query.RequiresAllGroups = true
	return p.hasMatches(ctx, query)
}

// count runs a trial search, and returns how many topics it finds.
func (p Planner) count(ctx context.Context, trial Query) (int, error) {
	const offset, limit = 0, 0
	trial.Audience = p.Audience
	results, err := p.Index.Search(ctx, trial, offset, limit)
	if err != nil {
		return 0, fmt.Errorf("run a trial search: %w", err)
	}
	return results.Total, nil
}

func (p Planner) hasMatches(ctx context.Context, trial Query) (bool, error) {
	count, err := p.count(ctx, trial)
	if err != nil {
		return false, err
	}
	return count > 0, nil
}

// hasMatchesAlone reports whether any topic meets an operator's condition.
func (p Planner) hasMatchesAlone(ctx context.Context, operator *Operator) (bool, error) {
	var trial Query
	operator.applyTo(&trial)
	return p.hasMatches(ctx, trial)
}

// newTermQuery returns a trial query for the parts that have all of some terms.
func newTermQuery(terms ...string) Query {
	return Query{Clauses: []Clause{{Terms: terms, Groups: firstGroup, IsLiteral: true, Weight: wordWeight}}}
}
