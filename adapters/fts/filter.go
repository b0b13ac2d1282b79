package fts

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/content/fulltext"
)

// topicCondition reports whether a topic may be a result.
type topicCondition func(topicNumber, *topicEntry) bool

// topicFilter is the conditions that a [fulltext.Filter] sets on whole topics.
type topicFilter []topicCondition

func (f topicFilter) allows(number topicNumber, topic *topicEntry) bool {
	for _, isMet := range f {
		if !isMet(number, topic) {
			return false
		}
	}
	return true
}

// phraseMatches has the parts that contain the phrases of a filter.
type phraseMatches struct {
	// required has one list for each required phrase.
	required [][]ordinal
	excluded []ordinal
}

// matchPhrases can be slow. It therefore runs before a search takes its snapshot, which holds up the catalog's updates.
func (x *Index) matchPhrases(ctx context.Context, filter fulltext.Filter) (phraseMatches, error) {
	const query = "SELECT group_concat(rowid) FROM words WHERE words MATCH ?"
	var matches phraseMatches
	for _, phrase := range filter.Phrases {
		parts, err := queryOrdinals(ctx, x.file.Reader, query, matchAnyPhrase(phrase))
		if err != nil {
			return phraseMatches{}, fmt.Errorf("match a phrase: %w", err)
		}
		matches.required = append(matches.required, parts)
	}

	if len(filter.ExcludedPhrases) > 0 {
		parts, err := queryOrdinals(ctx, x.file.Reader, query, matchAnyPhrase(filter.ExcludedPhrases...))
		if err != nil {
			return phraseMatches{}, fmt.Errorf("match the excluded phrases: %w", err)
		}
		matches.excluded = parts
	}
	return matches, nil
}

func (s snapshot) newTopicFilter(filter fulltext.Filter, phrases phraseMatches) topicFilter {
	isPublished := func(number topicNumber, _ *topicEntry) bool { return s.boosts[number] > 0 }
	conditions := slices.Concat(topicFilter{isPublished}, s.newSpaceConditions(filter), newFieldConditions(filter))
	for _, parts := range phrases.required {
		hasPhrase := s.markTopicsOf(parts)
		conditions = append(conditions, func(number topicNumber, _ *topicEntry) bool { return hasPhrase[number] })
	}
	if len(phrases.excluded) > 0 {
		isExcluded := s.markTopicsOf(phrases.excluded)
		conditions = append(conditions, func(number topicNumber, _ *topicEntry) bool { return !isExcluded[number] })
	}
	return conditions
}

// newSpaceConditions returns the condition on a topic's space. There is none if every topic would meet it.
func (s snapshot) newSpaceConditions(filter fulltext.Filter) topicFilter {
	isAllowed := make([]bool, s.lastSpaceID+1)
	for _, space := range filter.SpaceIDs {
		if space >= 0 && space <= s.lastSpaceID {
			isAllowed[space] = true
		}
	}
	if len(filter.SpaceIDs) == 0 || !slices.Contains(isAllowed, false) {
		return nil
	}
	return topicFilter{func(_ topicNumber, topic *topicEntry) bool { return isAllowed[topic.spaceID] }}
}

// newFieldConditions returns the conditions on the fields of a [topicEntry].
func newFieldConditions(filter fulltext.Filter) topicFilter {
	var conditions topicFilter
	add := func(isMet func(*topicEntry) bool) {
		conditions = append(conditions, func(_ topicNumber, topic *topicEntry) bool { return isMet(topic) })
	}

	for _, tag := range filter.Tags {
		encoded := encodeTags(tag)
		add(func(topic *topicEntry) bool { return strings.Contains(topic.tags, encoded) })
	}
	for _, tag := range filter.ExcludedTags {
		encoded := encodeTags(tag)
		add(func(topic *topicEntry) bool { return !strings.Contains(topic.tags, encoded) })
	}
	if filter.Kind != "" {
		wantsArticles := filter.Kind == content.Article
		add(func(topic *topicEntry) bool { return topic.isArticle == wantsArticles })
	}
	if filter.IsUnanswered {
		add(func(topic *topicEntry) bool { return topic.isUnanswered })
	}
	if filter.IsSolved {
		add(func(topic *topicEntry) bool { return topic.isSolved })
	}
	if !filter.CreatedFrom.IsZero() {
		add(func(topic *topicEntry) bool { return topic.createdMicro >= filter.CreatedFrom.UnixMicro() })
	}
	if !filter.CreatedBefore.IsZero() {
		add(func(topic *topicEntry) bool { return topic.createdMicro < filter.CreatedBefore.UnixMicro() })
	}
	return conditions
}

// markTopicsOf returns, for each topic's number, whether it has one of the parts.
func (s snapshot) markTopicsOf(parts []ordinal) []bool {
	hasPart := make([]bool, len(s.topics))
	for _, part := range parts {
		if int(part) < len(s.parts) { // The index may have been replaced since the parts were found.
			hasPart[s.parts[part].topic()] = true
		}
	}
	return hasPart
}

// findPartsBy returns the parts that some members have written, in ascending order.
func (s snapshot) findPartsBy(ctx context.Context, authors []domain.ID) ([]ordinal, error) {
	const query = "SELECT group_concat(ordinal) FROM parts WHERE author_id IN (SELECT value FROM json_each(?))"
	parts, err := queryOrdinals(ctx, s.tx, query, jsonArray(authors))
	if err != nil {
		return nil, fmt.Errorf("list an author's posts: %w", err)
	}
	slices.Sort(parts)
	return parts, nil
}
