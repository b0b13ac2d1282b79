package elastic

import (
	"time"

	"github.com/olivere/elastic/v7"

	"github.com/wenji-forum/wenji/domain/content/fulltext"
)

// buildTopicFilter returns the conditions on a whole topic. The author is a condition on one part, and so is left to
// [buildPartQuery].
func buildTopicFilter(filter fulltext.Filter) *elastic.BoolQuery {
	topic := elastic.NewBoolQuery().Filter(elastic.NewTermQuery(relationField, topicRelation))
	for _, phrase := range filter.Phrases {
		topic.Filter(buildPhraseQuery(phrase))
	}
	for _, phrase := range filter.ExcludedPhrases {
		topic.MustNot(buildPhraseQuery(phrase))
	}
	for _, tag := range filter.Tags {
		topic.Filter(elastic.NewTermQuery("tags", tag))
	}
	for _, tag := range filter.ExcludedTags {
		topic.MustNot(elastic.NewTermQuery("tags", tag))
	}

	if filter.Kind != "" {
		topic.Filter(elastic.NewTermQuery("kind", filter.Kind))
	}
	if len(filter.SpaceIDs) > 0 {
		spaces := make([]any, len(filter.SpaceIDs))
		for i, space := range filter.SpaceIDs {
			spaces[i] = space
		}
		topic.Filter(elastic.NewTermsQuery("space", spaces...))
	}
	if filter.IsUnanswered {
		topic.Filter(elastic.NewTermQuery("unanswered", true))
	}
	if filter.IsSolved {
		topic.Filter(elastic.NewTermQuery("solved", true))
	}
	if !filter.CreatedFrom.IsZero() {
		topic.Filter(createdRangeQuery{operator: "gte", bound: filter.CreatedFrom})
	}
	if !filter.CreatedBefore.IsZero() {
		topic.Filter(createdRangeQuery{operator: "lt", bound: filter.CreatedBefore})
	}
	return topic
}

// buildPhraseQuery returns the query for the topics of which some part has a phrase.
func buildPhraseQuery(phrase fulltext.Phrase) elastic.Query {
	var part elastic.Query
	switch phrase.List {
	case fulltext.InUnigrams:
		part = elastic.NewMatchPhraseQuery(unigramsField, join(phrase.Terms))
	case fulltext.InBigrams:
		part = elastic.NewMatchPhraseQuery(bigramsField, join(phrase.Terms))
	case fulltext.InVariants:
		part = elastic.NewTermQuery(allTermsField, phrase.Terms[0])
	}
	return elastic.NewHasChildQuery(partRelation, part)
}

// createdRangeQuery is a range query on a topic's creation time. The library's range query cannot be used: it sends
// "from" and "to", which Elasticsearch 9 has removed.
type createdRangeQuery struct {
	operator string
	bound    time.Time
}

// Source implements [elastic.Query].
func (q createdRangeQuery) Source() (any, error) {
	return jsonObject{"range": jsonObject{"created": jsonObject{q.operator: q.bound.UnixMicro()}}}, nil
}
