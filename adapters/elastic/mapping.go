package elastic

import "fmt"

// mappingVersion is stored in each index, as part of [indexSpec.storedOwner]. Raise it when the mapping or the
// documents change, so that the index is rebuilt.
const mappingVersion = 3

// The analysers of the IK plugin. The first finds every possible word, and the second the most likely words.
const (
	ikIndexAnalyzer  = "ik_max_word"
	ikSearchAnalyzer = "ik_smart"
)

// The two kinds of document. The field relationField joins each part to its topic.
const (
	relationField = "relation"
	topicRelation = "topic"
	partRelation  = "part"
)

// The fields of a part. Those with terms have the terms of both title and body, unless their name says otherwise. In
// separate fields, a term that is in both would count as two different terms.
const (
	roleField   = "role"
	authorField = "author"

	// These fields are for ranking, and the first two for phrases too.
	unigramsField = "unigrams"
	bigramsField  = "bigrams"
	titleField    = "title_unigrams"
	// extrasField has the variants, the subwords and the terms of links.
	extrasField = "extras"
	// ikField has the text itself, for IK. An index that was created without IK lacks this field.
	ikField = "text"

	// These fields are for matching. literalField leaves out the terms that make only a weak match.
	allTermsField = "all_terms"
	literalField  = "literal_terms"
	spellingField = "spellings"
)

// The values of roleField.
const (
	roleOwnPost = "own_post"
	roleAnswer  = "answer"
	roleComment = "comment"
)

// indexMetadata is stored in an index's mapping. [fulltext.Index] explains the two values.
type indexMetadata struct {
	Owner      string `json:"owner"`
	Checkpoint int64  `json:"filled"`
}

// indexSpec is all that an index's contents depend on. An index that has another spec must be replaced.
type indexSpec struct {
	owner string
	hasIK bool
}

// storedOwner returns the value for the Owner field of [indexMetadata]. It includes the whole spec and the mapping
// version, so that a change to any of them looks like a change of owner.
func (s indexSpec) storedOwner() string {
	return fmt.Sprintf("%s/%d/ik=%t", s.owner, mappingVersion, s.hasIK)
}

// buildCreateRequest returns the body of the request that creates an index with an alias.
func (s indexSpec) buildCreateRequest(alias string) jsonObject {
	var (
		long    = jsonObject{"type": "long"}
		keyword = jsonObject{"type": "keyword"}
		boolean = jsonObject{"type": "boolean"}
		// These fields are given terms with spaces between them.
		ranked  = jsonObject{"type": "text", "analyzer": "whitespace"}
		matched = jsonObject{"type": "text", "analyzer": "whitespace", "index_options": "docs", "norms": false}
	)

	fields := jsonObject{
		relationField: jsonObject{"type": "join", "relations": jsonObject{topicRelation: partRelation}},

		"id":         long,
		"kind":       keyword,
		"space":      long,
		"tags":       keyword,
		"created":    long,
		"score":      long,
		"boost":      jsonObject{"type": "float"},
		"unanswered": boolean,
		"solved":     boolean,

		roleField:     keyword,
		authorField:   keyword,
		unigramsField: ranked,
		bigramsField:  ranked,
		titleField:    ranked,
		extrasField:   ranked,
		allTermsField: matched,
		literalField:  matched,
		spellingField: matched,
	}
	if s.hasIK {
		fields[ikField] = jsonObject{"type": "text", "analyzer": ikIndexAnalyzer, "search_analyzer": ikSearchAnalyzer}
	}

	return jsonObject{
		"aliases": jsonObject{alias: jsonObject{}},
		"settings": jsonObject{
			// With one shard, every post is scored against the same statistics.
			"number_of_shards":     1,
			"auto_expand_replicas": "0-1",
			"refresh_interval":     "1s",
		},
		"mappings": jsonObject{
			"_meta":   indexMetadata{Owner: s.storedOwner()},
			"dynamic": false,
			// The documents are never read back.
			"_source":    jsonObject{"enabled": false},
			"properties": fields,
		},
	}
}
