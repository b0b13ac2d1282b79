package elastic

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content/fulltext"
	"github.com/wenji-forum/wenji/domain/content/searchterms"
)

// The formats of a document's ID. A part's ID has its post's ID, and then its comment's ID or zero.
const (
	topicIDFormat = "%d"
	partIDFormat  = "%d-%d"
)

// document is a topic or a part as the engine stores it.
//
// A tombstone is stored with nothing to match. It is not deleted, because the engine soon forgets the version of a
// deleted document, and would then accept an older version.
type document struct {
	id      string
	topicID domain.ID
	version int64
	fields  jsonObject
}

func topicDocumentID(topic domain.ID) string {
	return fmt.Sprintf(topicIDFormat, topic)
}

func encodeBatch(batch fulltext.Batch) []document {
	var documents []document
	for _, topic := range batch.Topics {
		documents = append(documents, document{
			id:      topicDocumentID(topic.ID),
			topicID: topic.ID,
			version: topic.Version,
			fields:  encodeTopic(topic),
		})
	}
	for _, part := range batch.Parts {
		documents = append(documents, document{
			id:      fmt.Sprintf(partIDFormat, part.PostID, part.CommentID),
			topicID: part.TopicID,
			version: part.Version,
			fields:  encodePart(part),
		})
	}
	return documents
}

func encodeTopic(topic fulltext.Topic) jsonObject {
	if !topic.IsPublished {
		return jsonObject{}
	}
	return jsonObject{
		relationField: topicRelation,
		"id":          topic.ID,
		"kind":        topic.Kind,
		"space":       topic.SpaceID,
		"tags":        topic.Tags,
		"created":     topic.CreatedAt.UnixMicro(),
		"score":       topic.Score,
		"boost":       topic.Boost(),
		"unanswered":  topic.IsUnanswered,
		"solved":      topic.IsSolved,
	}
}

func encodePart(part fulltext.Part) jsonObject {
	if !part.IsPublished {
		return jsonObject{}
	}
	terms := part.Terms()
	title := terms.Title
	body := terms.Body
	variants := slices.Concat(title.Variants, body.Variants)
	weak := slices.Concat(title.Subwords, body.Subwords, terms.Links)
	literal := slices.Concat(title.Unigrams, body.Unigrams, title.Bigrams, body.Bigrams, variants)

	return jsonObject{
		relationField: jsonObject{"name": partRelation, "parent": topicDocumentID(part.TopicID)},
		roleField:     roleOf(part),
		authorField:   fmt.Sprint(part.AuthorID),
		// A phrase never matches across the two values of a field.
		unigramsField: []string{join(title.Unigrams), join(body.Unigrams)},
		bigramsField:  []string{join(title.Bigrams), join(body.Bigrams)},
		titleField:    join(title.Unigrams),
		extrasField:   join(slices.Concat(variants, weak)),
		ikField:       []string{searchterms.Fold(part.Title), searchterms.Fold(part.Body)},
		allTermsField: join(distinct(slices.Concat(literal, weak))),
		literalField:  join(distinct(literal)),
		spellingField: join(terms.Spellings),
	}
}

func roleOf(part fulltext.Part) string {
	switch {
	case part.CommentID != 0:
		return roleComment
	case part.PostID != part.TopicID:
		return roleAnswer
	default:
		return roleOwnPost
	}
}

func join(terms []string) string {
	return strings.Join(terms, " ")
}

// distinct sorts terms in place, and drops the repeats.
func distinct(terms []string) []string {
	slices.Sort(terms)
	return slices.Compact(terms)
}
