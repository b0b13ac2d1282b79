package fulltext

import (
	"slices"
	"time"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

// MaxGroups is the most groups in a query. All the later words of a longer text are in its last group.
const MaxGroups = 16

// unknownID is the ID of no member and no space. It keeps a list in a [Filter] from being empty, and so from allowing
// everything.
const unknownID domain.ID = -1

// Order says how results are sorted.
type Order string

// The orders of search results.
const (
	// OrderRelevance sorts topics by the [Tier] of their best part, and then by that part's relevance times the topic's
	// [Topic.Boost]. In a tie, the topic with the higher ID comes first.
	OrderRelevance Order = "relevance"
	// OrderNewest puts the newest topics first.
	OrderNewest Order = "newest"
	// OrderScore puts first the topics that have the highest score from votes, then those that are solved, and then the
	// newest.
	OrderScore Order = "score"
)

// Orders returns all orders. The first is the default.
func Orders() []Order {
	return []Order{OrderRelevance, OrderNewest, OrderScore}
}

// Validate returns [domain.ErrInvalidChoice] unless the order is one of [Orders].
func (o Order) Validate() error {
	return domain.CheckOneOf("sort", o, Orders())
}

// Tier is a class of matches. A part in a higher tier ranks above any part in a lower tier.
type Tier int8

// The tiers, from the lowest to the highest.
const (
	// TierPartial is for a part that matches some of the query's groups.
	TierPartial Tier = iota
	// TierComment is for a comment that matches all the groups.
	TierComment
	// TierRelated is for a post that matches all the groups.
	TierRelated
	// TierLiteral is for a post that matches all the groups through literal clauses, and without a weak match.
	TierLiteral
	// TierTitle is for a topic whose title is the query's whole text.
	TierTitle
)

// GroupSet is a set of a query's groups, with one bit for each.
//
// A group stands for one word, Chinese bigram or quotation that was typed. A part matches the group if it matches any
// clause that has the group: the clause for the word itself, or that for a synonym, a completion or a correction.
type GroupSet uint16

// Clause is one thing to look for. Its relevance in a part is its BM25 score times its weight.
type Clause struct {
	// Terms must all be in the part, in any order.
	Terms []string
	// Prefix is set in place of Terms. One of the part's [PartTerms.Spellings] must start with it. An engine may limit
	// how many words it tries, and must then prefer the commoner ones.
	Prefix string
	// Groups are the groups that a part matches through this clause. A clause with none only adds to the relevance of
	// the parts that match another clause.
	Groups GroupSet
	// IsLiteral is true if the clause is for what was typed, and false if it is for something related.
	IsLiteral bool
	Weight    float64
}

// Query is a search in the form that every engine takes. A part matches if it matches at least one group, and passes
// the filter. If there are no clauses, the filter alone decides.
type Query struct {
	// Audience limits the results to what the viewer may see. With the zero Audience, the query finds nothing.
	Audience domain.Audience
	Clauses  []Clause
	// RequiresAllGroups leaves out the matches of [TierPartial].
	RequiresAllGroups bool
	// TitleKeys has the [TitleKey] of the query's text, with and without its operators. A matching part that has one of
	// these terms is in [TierTitle].
	TitleKeys []string
	// FoldedText is the query's text without operators, for an engine that has an analyser of its own.
	FoldedText string
	Order      Order
	Filter
}

// AllGroups returns the groups of all the clauses.
func (q Query) AllGroups() GroupSet {
	var all GroupSet
	for _, clause := range q.Clauses {
		all |= clause.Groups
	}
	return all
}

// IsEmpty reports whether the query has neither groups nor a filter. An empty query finds nothing.
func (q Query) IsEmpty() bool {
	return q.AllGroups() == 0 && !q.hasConditions()
}

// CanMatch reports whether an engine has to run the query. An index holds only published posts, so it has nothing
// for an audience that may not see them.
func (q Query) CanMatch() bool {
	return q.Audience.CanSeePublished() && q.Kind.VisibleTo(q.Audience) && !q.IsEmpty()
}

// FilterForAudience returns the filter that an engine must apply: the query's own, and what the audience adds to it.
func (q Query) FilterForAudience() Filter {
	filter := q.Filter
	if !content.Article.VisibleTo(q.Audience) {
		filter.Kind = content.Question
	}
	filter.SpaceIDs = q.spacesForAudience()
	return filter
}

// spacesForAudience returns the [Filter.SpaceIDs] that keep a query within the spaces that its audience may see.
func (q Query) spacesForAudience() []domain.ID {
	switch {
	case q.Audience.CanSeeEverySpace():
		return q.SpaceIDs
	case len(q.SpaceIDs) == 0:
		return append([]domain.ID{domain.NoSpace}, q.Audience.Spaces().IDs()...)
	}
	isHidden := func(space domain.ID) bool { return !q.Audience.CanSeeSpace(space) }
	return append(slices.DeleteFunc(slices.Clone(q.SpaceIDs), isHidden), unknownID)
}

// TermsToHighlight returns the terms and the prefixes that make a part match.
func (q Query) TermsToHighlight() (terms, prefixes []string) {
	for _, clause := range q.Clauses {
		switch {
		case clause.Prefix != "":
			prefixes = append(prefixes, clause.Prefix)
		case clause.Groups != 0:
			terms = append(terms, clause.Terms...)
		}
	}
	return terms, prefixes
}

// Filter holds the conditions that every result must meet. A field with its zero value sets no condition.
type Filter struct {
	// Phrases must each appear in some part of the topic.
	Phrases []Phrase
	// ExcludedPhrases must not appear in any part of the topic.
	ExcludedPhrases []Phrase
	// Tags must all be on the topic. They are folded by [FoldTag].
	Tags []string
	// ExcludedTags must not be on the topic. They are folded too.
	ExcludedTags []string
	// AuthorIDs has the members of whom one must have written the post that matches, which may be an answer.
	AuthorIDs []domain.ID
	Kind      content.PostKind
	// SpaceIDs has the spaces of which the topic must be in one. It may include [domain.NoSpace].
	SpaceIDs []domain.ID
	// IsUnanswered keeps only questions that have no answers.
	IsUnanswered bool
	// IsSolved keeps only questions that have an accepted answer.
	IsSolved bool
	// CreatedFrom is the inclusive lower bound of the topic's creation time.
	CreatedFrom time.Time
	// CreatedBefore is the exclusive upper bound of the topic's creation time.
	CreatedBefore time.Time
}

// hasConditions reports whether the filter has any condition.
func (f Filter) hasConditions() bool {
	hasPhrases := len(f.Phrases) > 0 || len(f.ExcludedPhrases) > 0
	hasTags := len(f.Tags) > 0 || len(f.ExcludedTags) > 0
	hasStatus := f.IsUnanswered || f.IsSolved
	hasDates := !f.CreatedFrom.IsZero() || !f.CreatedBefore.IsZero()
	return hasPhrases || hasTags || hasStatus || hasDates || len(f.AuthorIDs) > 0 || f.Kind != "" ||
		len(f.SpaceIDs) > 0
}
