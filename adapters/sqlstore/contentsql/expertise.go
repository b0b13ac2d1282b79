package contentsql

import (
	"context"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/identity"
)

const (
	// isPublishedAnswer repeats the condition of the partial indexes of answers, so that they are used.
	isPublishedAnswer = "p.state = 'published' AND p.parent_id IS NOT NULL"

	answerTotalsColumns = "COUNT(*) AS answers, SUM(answer.score) AS total_score"
	// bestTotalsFirst must be followed by a column that decides between equal totals.
	bestTotalsFirst = " HAVING SUM(answer.score) >= 0 ORDER BY total_score DESC, answers DESC, "
)

// ExpertiseQueries ranks answers by member and by tag.
type ExpertiseQueries struct {
	DB *sqlstore.Session
}

var _ contentapp.ExpertiseQueries = ExpertiseQueries{}

// ListBestAnswers implements [contentapp.ExpertiseQueries].
func (q ExpertiseQueries) ListBestAnswers(
	ctx context.Context, audience domain.Audience, author domain.ID, limit int,
) ([]content.Post, error) {
	statement := visiblePostsBy(audience, author).
		Where(isPublishedAnswer+" AND p.score > 0").
		Select(postSummaryColumns, " ORDER BY p.score DESC, p.id DESC"+sqlstore.LimitClause(limit))
	return sqlstore.SelectAs(ctx, q.DB, postRow.toPost, statement.Text, statement.Args...)
}

type tagTotalsRow struct {
	Tag     string `bun:"tag"`
	Answers int    `bun:"answers"`
	Score   int    `bun:"total_score"`
}

func (r tagTotalsRow) toTagTotals() contentapp.TagTotals {
	return contentapp.TagTotals{Name: r.Tag, AnswerTotals: contentapp.AnswerTotals{Answers: r.Answers, Score: r.Score}}
}

// ListTopTags implements [contentapp.ExpertiseQueries].
func (q ExpertiseQueries) ListTopTags(
	ctx context.Context, audience domain.Audience, author domain.ID, limit int,
) ([]contentapp.TagTotals, error) {
	bestAnswers := "SELECT p.parent_id, p.score FROM posts p WHERE p.author_id = ? AND " + isPublishedAnswer +
		" AND " + sqlstore.VisibleSpaceCondition(audience, "p.space_id") +
		" ORDER BY p.score DESC, p.id DESC" + sqlstore.LimitClause(contentapp.MaxAnswersForTopTags)
	query := "SELECT l.tag, " + answerTotalsColumns + " FROM (" + bestAnswers + `) AS answer
		JOIN tagged_topics l ON l.post_id = answer.parent_id
		WHERE ` + sqlstore.VisibleListedTopicCondition(audience, "l") + `
		GROUP BY l.tag` + bestTotalsFirst + "l.tag" + sqlstore.LimitClause(limit)
	return sqlstore.SelectAs(ctx, q.DB, tagTotalsRow.toTagTotals, query, author)
}

type answererTotalsRow struct {
	AuthorID domain.ID `bun:"author_id"`
	Answers  int       `bun:"answers"`
	Score    int       `bun:"total_score"`
}

func (r answererTotalsRow) toAnswererTotals() contentapp.AnswererTotals {
	totals := contentapp.AnswerTotals{Answers: r.Answers, Score: r.Score}
	return contentapp.AnswererTotals{MemberID: r.AuthorID, AnswerTotals: totals}
}

// ListTopAnswerers implements [contentapp.ExpertiseQueries].
func (q ExpertiseQueries) ListTopAnswerers(
	ctx context.Context, audience domain.Audience, tag string, limit int,
) ([]contentapp.AnswererTotals, error) {
	bestQuestions := "SELECT post_id FROM tagged_topics l WHERE tag = ? AND " +
		sqlstore.VisibleListedTopicCondition(audience, "l") +
		" ORDER BY score DESC, post_id DESC" + sqlstore.LimitClause(contentapp.MaxQuestionsForTopAnswerers)
	answers := "SELECT p.author_id, p.score FROM (" + bestQuestions + `) AS question
		JOIN posts p ON p.parent_id = question.post_id
		WHERE ` + isPublishedAnswer + sqlstore.LimitClause(contentapp.MaxAnswersForTopAnswerers)
	query := "SELECT answer.author_id, " + answerTotalsColumns + " FROM (" + answers + `) AS answer
		JOIN users u ON u.id = answer.author_id
		WHERE ` + sqlstore.ListedMemberCondition + `
		GROUP BY answer.author_id` + bestTotalsFirst + "answer.author_id" + sqlstore.LimitClause(limit)
	return sqlstore.SelectAs(ctx, q.DB, answererTotalsRow.toAnswererTotals, query, tag, identity.PermanentSuspensionEnd)
}
