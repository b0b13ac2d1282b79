package fulltext

import (
	"context"
	"slices"
)

// maxExplainedOperators is how many operators are tried at one time, to say that they match nothing. Each takes a
// trial search.
const maxExplainedOperators = 6

// ExplainNoResults returns the operators of a plan that has found nothing. It tries the first few by themselves, and
// gives [StatusNoMatches] to each that no topic meets.
func (p Planner) ExplainNoResults(ctx context.Context, plan Plan) ([]Operator, error) {
	operators := slices.Clone(plan.Operators)
	requirements := parsedText(operators).applied(
		OperatorPhrase, OperatorTag, OperatorAuthor, OperatorSpace, OperatorIs,
		OperatorAfter, OperatorBefore, OperatorCreated)
	for _, operator := range requirements[:min(len(requirements), maxExplainedOperators)] {
		hasMatches, err := p.hasMatchesAlone(ctx, operator)
		if err != nil {
			return nil, err
		}
		if !hasMatches {
			operator.Status = StatusNoMatches
		}
	}
	return operators, nil
}

// markUnmatchedOptionals gives [StatusNoMatches] to the operators that can match nothing without emptying the results:
// an exclusion, or one of several authors. They may be misspelt.
func (p Planner) markUnmatchedOptionals(ctx context.Context, operators parsedText) error {
	optionals := operators.applied(OperatorExcludedTag, OperatorExcludedPhrase)
	if authors := operators.applied(OperatorAuthor); len(authors) > 1 {
		optionals = append(optionals, authors...)
	}
	for _, operator := range optionals[:min(len(optionals), maxExplainedOperators)] {
		hasMatches, err := p.hasMatches(ctx, newSubjectQuery(operator))
		if err != nil {
			return err
		}
		if !hasMatches {
			operator.Status = StatusNoMatches
		}
	}
	return nil
}

// newSubjectQuery returns a trial query for the topics that have what an exclusion or an author's operator names.
func newSubjectQuery(operator *Operator) Query {
	var trial Query
	switch operator.Kind {
	case OperatorExcludedTag:
		trial.Tags = []string{operator.foldedTag()}
	case OperatorExcludedPhrase:
		// The terms in any order are much cheaper to find than the phrase.
		trial = newTermQuery(newPhrase(operator.Value).Terms...)
	default:
		operator.applyTo(&trial)
	}
	return trial
}

// ignorePhrasesOverLimits gives [StatusIgnored] to the quotations and exclusions that a filter has no room for.
func (p parsedText) ignorePhrasesOverLimits() {
	var query Query
	for _, operator := range p.applied(OperatorPhrase, OperatorExcludedPhrase) {
		countBefore := len(query.Phrases) + len(query.ExcludedPhrases)
		operator.applyTo(&query)
		if len(query.Phrases)+len(query.ExcludedPhrases) == countBefore {
			operator.Status = StatusIgnored
		}
	}
}

// ignoreReplacedOperators gives [StatusIgnored] to each order, and each kind of topic, that a later one replaces.
func (p parsedText) ignoreReplacedOperators() {
	topicKinds := slices.DeleteFunc(p.applied(OperatorIs), func(operator *Operator) bool {
		return operator.Value == valueUnanswered || operator.Value == valueAccepted
	})
	for _, alternatives := range [][]*Operator{p.applied(OperatorSort), topicKinds} {
		for _, operator := range alternatives {
			if last := alternatives[len(alternatives)-1]; operator.Value != last.Value {
				operator.Status = StatusIgnored
			}
		}
	}
}
