package fulltext

import (
	"slices"
	"time"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

// maxQuotations is low because each quotation may read much of the index, several times.
const maxQuotations = 6

// OperatorKind says what an operator does. For those of the form "key:value", it is the key.
type OperatorKind string

// The kinds of operator.
const (
	// OperatorPhrase is a quotation: "connection pool".
	OperatorPhrase OperatorKind = "phrase"
	// OperatorExcludedPhrase is -word or -"a phrase".
	OperatorExcludedPhrase OperatorKind = "excluded_phrase"
	// OperatorTag is [name].
	OperatorTag OperatorKind = "tag"
	// OperatorExcludedTag is -[name].
	OperatorExcludedTag OperatorKind = "excluded_tag"
	// OperatorAuthor is user:name or user:"Display Name".
	OperatorAuthor OperatorKind = "user"
	// OperatorSpace is space:slug.
	OperatorSpace OperatorKind = "space"
	// OperatorIs is one of is:question, is:article, is:unanswered and is:accepted.
	OperatorIs OperatorKind = "is"
	// OperatorAfter is after:DATE. It includes the year, month or day that it names.
	OperatorAfter OperatorKind = "after"
	// OperatorBefore is before:DATE.
	OperatorBefore OperatorKind = "before"
	// OperatorCreated is created:DATE or created:DATE..DATE.
	OperatorCreated OperatorKind = "created"
	// OperatorSort is "sort:" and an [Order].
	OperatorSort OperatorKind = "sort"
)

var keyedOperators = []OperatorKind{
	OperatorAuthor, OperatorSpace, OperatorIs, OperatorAfter, OperatorBefore, OperatorCreated, OperatorSort,
}

// The values of [OperatorIs], besides the kinds of topic.
const (
	valueUnanswered = "unanswered"
	valueAccepted   = "accepted"
)

// OperatorStatus says what has become of an operator.
type OperatorStatus string

// The statuses of an operator.
const (
	// StatusApplied is for an operator that restricts or sorts the results.
	StatusApplied OperatorStatus = "applied"
	// StatusNoMatches is for an operator that names something which no topic has. It is applied all the same.
	StatusNoMatches OperatorStatus = "no_matches"
	// StatusAsText is for an operator that was more likely meant as text, and has been searched for as words.
	StatusAsText OperatorStatus = "as_text"
	// StatusInvalid is for an operator that is not understood. It has been searched for as words too.
	StatusInvalid OperatorStatus = "invalid"
	// StatusIgnored is for an operator that has no effect. It is over a limit, or a later one replaces it. An ignored
	// quotation has been searched for as words.
	StatusIgnored OperatorStatus = "ignored"
)

// Operator is an operator in a typed text.
type Operator struct {
	Kind OperatorKind
	// Text is the operator as it was typed, but with full-width punctuation in ASCII.
	Text string
	// Value is the phrase, the name, or whatever follows the colon.
	Value  string
	Status OperatorStatus
	// TextWithout is the whole typed text without this operator.
	TextWithout string

	// period is the time that a date operator allows.
	period timeRange
	// currentTag is a tag's name after any renaming. It is empty for an unknown tag.
	currentTag string
	// authorIDs are the members who have an author's name.
	authorIDs []domain.ID
	// spaceID is the space that has the slug, or [unknownID].
	spaceID domain.ID
}

// isText reports whether this token of a [parsedText] is searched for as words.
func (o *Operator) isText() bool {
	isIgnoredQuotation := o.Kind == OperatorPhrase && o.Status == StatusIgnored
	return o.Kind == "" || o.Status == StatusAsText || o.Status == StatusInvalid || isIgnoredQuotation
}

// parseValue reports whether the value of a "key:value" operator is valid. For a date, it also sets the period.
func (o *Operator) parseValue(zone *time.Location) bool {
	switch o.Kind {
	case OperatorIs:
		values := []string{valueUnanswered, valueAccepted, string(content.Question), string(content.Article)}
		return slices.Contains(values, o.Value)
	case OperatorSpace:
		return true
	case OperatorSort:
		return slices.Contains(Orders(), Order(o.Value))
	case OperatorAfter:
		date, ok := parseDate(o.Value, zone)
		o.period = timeRange{start: date.start}
		return ok
	case OperatorBefore:
		date, ok := parseDate(o.Value, zone)
		o.period = timeRange{end: date.start}
		return ok
	default:
		period, ok := parseDateRange(o.Value, zone)
		o.period = period
		return ok
	}
}

// applyTo adds the operator's condition to a query.
func (o *Operator) applyTo(query *Query) {
	switch o.Kind {
	case OperatorPhrase:
		query.requirePhrase(newPhrase(o.Value))
	case OperatorExcludedPhrase:
		query.excludePhrase(newPhrase(o.Value))
	case OperatorTag:
		query.Tags = append(query.Tags, o.foldedTag())
	case OperatorExcludedTag:
		query.ExcludedTags = append(query.ExcludedTags, o.foldedTag())
	case OperatorAuthor:
		query.requireAuthor(o.authorIDs)
	case OperatorSpace:
		query.SpaceIDs = append(query.SpaceIDs, o.spaceID)
	case OperatorIs:
		query.requireState(o.Value)
	case OperatorAfter, OperatorBefore, OperatorCreated:
		query.requirePeriod(o.period)
	case OperatorSort:
		query.Order = Order(o.Value)
	}
}

func (o *Operator) foldedTag() string {
	if o.currentTag == "" {
		return FoldTag(o.Value)
	}
	return FoldTag(o.currentTag)
}

// requirePhrase requires a phrase. If the phrase is over the limits, only its start is required. No result is lost,
// because a post that contains the whole phrase contains its start too.
func (f *Filter) requirePhrase(whole Phrase) {
	phrase := whole.truncateToFit(slices.Concat(f.Phrases, f.ExcludedPhrases))
	if len(phrase.Terms) > 0 && len(f.Phrases) < maxQuotations {
		f.Phrases = append(f.Phrases, phrase)
	}
}

// excludePhrase excludes a phrase. It ignores a phrase that is over the limits, because excluding only its start would
// hide too many results.
func (f *Filter) excludePhrase(phrase Phrase) {
	fitting := phrase.truncateToFit(slices.Concat(f.Phrases, f.ExcludedPhrases))
	if len(fitting.Terms) == len(phrase.Terms) {
		f.ExcludedPhrases = append(f.ExcludedPhrases, phrase)
	}
}

// requireAuthor allows the posts of some members. If nobody has the name, the filter must still match nothing.
func (f *Filter) requireAuthor(ids []domain.ID) {
	if len(ids) == 0 {
		ids = []domain.ID{unknownID}
	}
	f.AuthorIDs = append(f.AuthorIDs, ids...)
}

func (f *Filter) requireState(value string) {
	switch value {
	case valueUnanswered:
		f.IsUnanswered = true
	case valueAccepted:
		f.IsSolved = true
	default:
		f.Kind = content.PostKind(value)
	}
}

// requirePeriod narrows the filter's period to the part that it shares with another.
func (f *Filter) requirePeriod(period timeRange) {
	if period.start.After(f.CreatedFrom) {
		f.CreatedFrom = period.start
	}
	endsEarlier := f.CreatedBefore.IsZero() || period.end.Before(f.CreatedBefore)
	if !period.end.IsZero() && endsEarlier {
		f.CreatedBefore = period.end
	}
}
