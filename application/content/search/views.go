package search

import (
	"github.com/wenji-forum/wenji/application/content/queries"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content/fulltext"
	"github.com/wenji-forum/wenji/ports"
)

// Result is a topic that matches a query, by its own text or by one of its answers or comments.
type Result struct {
	queries.PostSummary
	TitleHTML   string    `json:"title_html" doc:"The title, with matches in <mark>."`
	SnippetHTML string    `json:"snippet_html" doc:"An excerpt of the post or comment that matched best, with matches in <mark>."`
	AnswerID    domain.ID `json:"answer_id,omitempty" doc:"Set if an answer matched best. Then url leads to that answer."`
	CommentID   domain.ID `json:"comment_id,omitempty" doc:"Set if a comment matched best. Then url leads to that comment."`
}

// ResultsPage is one page of the results of a search, with how its text was understood.
type ResultsPage struct {
	ports.List[Result]
	Total          int            `json:"total" doc:"How many topics match, up to 10,000."`
	Order          fulltext.Order `json:"sort" enum:"relevance,newest,score"`
	CorrectedQuery string         `json:"corrected_query,omitempty" doc:"Set if q has a word that no post has, and a similar word was searched for. verbatim=true turns that off."`
	Operators      []Operator     `json:"operators" doc:"The operators in q, in order."`
}

// Operator is an operator in the text of a search, such as a tag or a date.
type Operator struct {
	Kind         fulltext.OperatorKind   `json:"kind" enum:"phrase,excluded_phrase,tag,excluded_tag,user,space,is,after,before,created,sort"`
	Text         string                  `json:"text" doc:"The operator as it was typed."`
	Value        string                  `json:"value" doc:"The phrase, the name, or whatever follows the colon."`
	Status       fulltext.OperatorStatus `json:"status" enum:"applied,no_matches,as_text,invalid,ignored" doc:"no_matches: it is applied, but no topic has what it names. as_text: it was more likely meant as words, and was searched for as words. invalid: its value is unknown, so it was searched for as words too. ignored: it is over a limit, or a later operator replaces it."`
	QueryWithout string                  `json:"query_without" doc:"q without this operator."`
}

func newOperators(operators []fulltext.Operator) []Operator {
	views := make([]Operator, len(operators))
	for i, operator := range operators {
		views[i] = Operator{
			Kind:         operator.Kind,
			Text:         operator.Text,
			Value:        operator.Value,
			Status:       operator.Status,
			QueryWithout: operator.TextWithout,
		}
	}
	return views
}
