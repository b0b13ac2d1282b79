package fulltext

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/content/searchterms"
)

// minSentenceTerms is the fewest words and bigrams outside its operators that make a text look like a pasted sentence.
// The brackets and quotation marks of such a text may be punctuation.
const minSentenceTerms = 5

// interpretOperators looks up the names in the operators of a parsed text, and decides which operators apply.
func (p Planner) interpretOperators(ctx context.Context, parsed parsedText, text string) error {
	if len(parsed.operators()) == 0 {
		return nil
	}

	p.resolveSpaces(parsed)
	steps := []func(context.Context, parsedText) error{
		p.resolveTags, p.resolveAuthors,
		p.recogniseFlags, p.relaxUnmatchedNames, p.relaxPastedMessage, p.relaxQuotedValues,
	}
	for _, step := range steps {
		if err := step(ctx, parsed); err != nil {
			return err
		}
	}
	if err := p.recogniseTitle(ctx, parsed, text); err != nil {
		return err
	}
	parsed.ignorePhrasesOverLimits()
	parsed.ignoreReplacedOperators()
	return nil
}

// recogniseTitle searches for all the operators as text if the whole text is a title that they would filter out, such
// as "[Solved] Slow builds". A title of operators alone does not count, or anybody could disable a filter by posting a
// question with that title.
func (p Planner) recogniseTitle(ctx context.Context, parsed parsedText, text string) error {
	if parsed.freeText() == "" {
		return nil
	}
	trial := newTermQuery(TitleKey(text))
	isTitle, err := p.hasMatches(ctx, trial)
	if err != nil {
		return err
	}
	if !isTitle {
		return nil
	}

	trial.Filter = parsed.newFilterQuery().Filter
	passesFilter, err := p.hasMatches(ctx, trial)
	if err != nil {
		return err
	}
	if !passesFilter {
		for _, operator := range parsed.operators() {
			operator.Status = StatusAsText
		}
	}
	return nil
}

func (p Planner) resolveSpaces(parsed parsedText) {
	for _, operator := range parsed.applied(OperatorSpace) {
		id, isFound := p.Names.FindSpace(operator.Value)
		if !isFound {
			id = unknownID
		}
		operator.spaceID = id
	}
}

func (p Planner) resolveTags(ctx context.Context, parsed parsedText) error {
	operators := parsed.applied(OperatorTag, OperatorExcludedTag)
	if len(operators) == 0 {
		return nil
	}
	var names content.Tags
	for _, operator := range operators {
		names = append(names, operator.Value)
	}

	currentNames, err := p.Names.CurrentTagNames(ctx, names)
	if err != nil {
		return fmt.Errorf("look up tags: %w", err)
	}
	for _, operator := range operators {
		operator.currentTag = currentNames[operator.Value]
	}
	return nil
}

func (p Planner) resolveAuthors(ctx context.Context, parsed parsedText) error {
	for _, operator := range parsed.applied(OperatorAuthor) {
		ids, err := p.Names.FindAuthors(ctx, operator.Value)
		if err != nil {
			return fmt.Errorf("look up an author: %w", err)
		}
		operator.authorIDs = ids
	}
	return nil
}

// newAllWordsQuery returns a trial query for the parts that have all the words of a text.
func newAllWordsQuery(text string) Query {
	var noQuotations []string
	clauses := newClauseBuilder(noQuotations, text).clauses
	query := Query{Clauses: clauses}
	query.RequiresAllGroups = query.AllGroups() != 0
	return query
}

// relaxUnmatchedNames searches for a tag, an author or a space as text if it matches nothing, and may not be an
// operator at all. A pasted error message may have "[ERROR]" or "user:root", and "[1]" may be a footnote.
func (p Planner) relaxUnmatchedNames(ctx context.Context, parsed parsedText) error {
	isSentence := parsed.isSentence()
	for _, operator := range parsed.applied(OperatorTag, OperatorAuthor, OperatorSpace) {
		isNumber := operator.Kind == OperatorTag && !strings.ContainsFunc(operator.Value, unicode.IsLetter)
		if !isSentence && !isNumber {
			continue
		}
		hasMatches, err := p.hasMatchesAlone(ctx, operator)
		if err != nil {
			return err
		}
		if !hasMatches {
			operator.Status = StatusAsText
		}
	}
	return nil
}

// relaxPastedMessage searches for the quotations of a sentence, and for tags in capitals such as "[ERROR]", as text if
// they would hide its results. A pasted error message may quote the name of the viewer's own file.
func (p Planner) relaxPastedMessage(ctx context.Context, parsed parsedText) error {
	doubtful := slices.DeleteFunc(parsed.applied(OperatorPhrase, OperatorTag), func(operator *Operator) bool {
		text := operator.Text
		isInCapitals := text == strings.ToUpper(text) && text != strings.ToLower(text)
		return operator.Kind == OperatorTag && !isInCapitals
	})
	if len(doubtful) == 0 || !parsed.isSentence() {
		return nil
	}
	return p.relaxIfResultsAreHidden(ctx, parsed, doubtful)
}

// relaxQuotedValues searches for a quotation as text if it looks like a value in a command or a message, and the
// operators would hide the results. Examples are `curl -H "Accept: text/csv"` and `KeyError: "age"`.
func (p Planner) relaxQuotedValues(ctx context.Context, parsed parsedText) error {
	values := parsed.quotedValues()
	if len(values) == 0 {
		return nil
	}
	return p.relaxIfResultsAreHidden(ctx, parsed, values)
}

// quotedValues returns the quotations that follow an option, a colon, an equals sign, or a word such as "named".
func (p parsedText) quotedValues() []*Operator {
	wordsBeforeValues := []string{"named", "called"}
	var values []*Operator
	for i := 1; i < len(p); i++ {
		if p[i].Kind != OperatorPhrase || p[i].Status != StatusApplied || !p[i-1].isText() {
			continue
		}
		before := p[i-1].Text
		_, isOption := findLeadingFlag(before)
		isLabel := strings.HasSuffix(before, ":") || strings.HasSuffix(before, "=") || strings.HasSuffix(before, "(")
		if isOption || isLabel || slices.Contains(wordsBeforeValues, before) {
			values = append(values, &p[i])
		}
	}
	return values
}

// relaxIfResultsAreHidden searches for some of a text's operators as text, if its filter hides its results.
func (p Planner) relaxIfResultsAreHidden(ctx context.Context, parsed parsedText, doubtful []*Operator) error {
	hidesResults, err := p.filterHidesResults(ctx, parsed)
	if err != nil {
		return err
	}
	if hidesResults {
		for _, operator := range doubtful {
			operator.Status = StatusAsText
		}
	}
	return nil
}

// filterHidesResults reports whether the operators leave no topic at all, or none of those that have all the words.
func (p Planner) filterHidesResults(ctx context.Context, parsed parsedText) (bool, error) {
	filterAlone := parsed.newFilterQuery()
	trial := newAllWordsQuery(parsed.freeText())
	hasFullMatches, err := p.hasMatches(ctx, trial)
	if err != nil {
		return false, err
	}
	if hasFullMatches {
		trial.Filter = filterAlone.Filter
	} else {
		trial = filterAlone
	}

	hasResults, err := p.hasMatches(ctx, trial)
	if err != nil {
		return false, err
	}
	return !hasResults, nil
}

func (p parsedText) isSentence() bool {
	count := 0
	for _, term := range searchterms.Tokenize(p.freeText()) {
		if term.Kind == searchterms.KindWord || term.Kind == searchterms.KindBigram {
			count++
		}
	}
	return count >= minSentenceTerms
}
