package contentsql

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
)

// rootCommentID is the SQL for the ID of a reply's root comment, or of a root comment itself. Sorting by it puts each
// reply after its root comment. It must match the expression in the index comments_post.
const rootCommentID = "COALESCE(root_id, id)"

var (
	commentOrder = sqlstore.KeysetOrder{Key: rootCommentID, ID: "id", IsAscending: true}

	rankedAnswers = sqlstore.Pager[postRow, content.Post]{
		Columns: postColumns,
		Order:   sqlstore.KeysetOrder{Key: "p.answer_rank", ID: "p.id", IsAscending: true},
		Cursor:  func(row postRow) ports.Cursor { return ports.Cursor{Key: row.toPost().AnswerSortKey(), ID: row.ID} },
		Convert: postRow.toPost,
	}

	commentSizeColumns = "id, post_id, " + rootCommentID + " AS root_comment_id, " +
		sqlstore.TextSizeExpr("c") + " AS size"
)

// isCommentListed returns the SQL condition that the audience may see the comment c, or a reply under it.
func isCommentListed(audience domain.Audience) string {
	return "(" + sqlstore.VisibleStateCondition(audience, "c") + ` OR EXISTS (SELECT 1 FROM comments reply
		WHERE reply.post_id = c.post_id AND COALESCE(reply.root_id, reply.id) = c.id
			AND ` + sqlstore.VisibleStateCondition(audience, "reply") + "))"
}

// answerBytes returns an expression for the size of the answer p, with the comments that are shown under it.
func answerBytes(audience domain.Audience) string {
	return sqlstore.TextSizeExpr("p") + ` + (SELECT COALESCE(SUM(size), 0) FROM (
		SELECT ` + sqlstore.TextSizeExpr("c") + ` AS size FROM comments c
		WHERE post_id = p.id AND ` + isCommentListed(audience) + `
		ORDER BY ` + rootCommentID + ", id" + sqlstore.LimitClause(contentapp.MaxInlineComments) + ") AS shown)"
}

// ThreadQueries reads what is on a topic's page.
type ThreadQueries struct {
	DB *sqlstore.Session
}

var _ contentapp.ThreadQueries = ThreadQueries{}

// ListAnswers implements [contentapp.ThreadQueries].
func (q ThreadQueries) ListAnswers(
	ctx context.Context, audience domain.Audience, question domain.ID, page ports.Page,
) (ports.List[content.Post], error) {
	query := sqlstore.From("posts p").
		Where("p.parent_id = ?", question).
		Where(sqlstore.VisibleStateCondition(audience, "p"))
	return rankedAnswers.ReadPageWithinBytes(ctx, q.DB, query, answerBytes(audience), page)
}

type commentSizeRow struct {
	ID            domain.ID `bun:"id"`
	PostID        domain.ID `bun:"post_id"`
	RootCommentID domain.ID `bun:"root_comment_id"`
	Size          int       `bun:"size"`
}

func (r commentSizeRow) cursor() ports.Cursor {
	return ports.Cursor{Key: int64(r.RootCommentID), ID: r.ID}
}

// ListComments implements [contentapp.ThreadQueries].
//
// It makes two queries for any number of posts: one measures the comments, and one loads those that fit. A comment
// never changes its position, and the caller checks its state, so the second query can ask by id.
func (q ThreadQueries) ListComments(
	ctx context.Context, audience domain.Audience, posts []domain.ID, page ports.Page,
) (map[domain.ID]ports.List[content.Comment], error) {
	measured, err := q.measureComments(ctx, audience, posts, page)
	if err != nil {
		return nil, fmt.Errorf("measure comments: %w", err)
	}

	pages := make(map[domain.ID]ports.List[content.Comment], len(posts))
	var idsToLoad []domain.ID
	for _, post := range posts {
		sizes := sqlstore.MapSlice(measured[post], func(row commentSizeRow) int { return row.Size })
		fitting := ports.NewList(measured[post], page.CountItemsThatFit(sizes), commentSizeRow.cursor)
		for _, row := range fitting.Items {
			idsToLoad = append(idsToLoad, row.ID)
		}
		pages[post] = ports.List[content.Comment]{Items: []content.Comment{}, Next: fitting.Next}
	}
	if len(idsToLoad) == 0 {
		return pages, nil
	}

	loaded, err := CommentRepository(q).GetMany(ctx, idsToLoad)
	if err != nil {
		return nil, fmt.Errorf("load comments: %w", err)
	}
	for _, id := range idsToLoad {
		if comment, ok := loaded[id]; ok {
			list := pages[comment.PostID]
			list.Items = append(list.Items, comment)
			pages[comment.PostID] = list
		}
	}
	return pages, nil
}

// measureComments returns, by post, the sizes of the comments that could be on the page. It includes one more
// comment, which shows whether there is a next page.
func (q ThreadQueries) measureComments(
	ctx context.Context, audience domain.Audience, posts []domain.ID, page ports.Page,
) (map[domain.ID][]commentSizeRow, error) {
	byPost := map[domain.ID][]commentSizeRow{}
	if len(posts) == 0 {
		return byPost, nil
	}
	// Each post has its own branch of the UNION, with its own limit. A window function would read all of a post's
	// comments first.
	branches := sqlstore.MapSlice(posts, func(post domain.ID) sqlstore.Statement {
		commentsOnPost := sqlstore.From("comments c").Where("post_id = ?", post).Where(isCommentListed(audience))
		return commentOrder.PageStatement(commentSizeColumns, commentsOnPost, page)
	})
	const columns = "id, post_id, root_comment_id, size"
	union := sqlstore.UnionAll(columns, branches)
	query := "SELECT " + columns + " FROM (" + union.Text + ") AS merged ORDER BY root_comment_id, id"
	rows, err := sqlstore.Select[commentSizeRow](ctx, q.DB, query, union.Args...)
	if err != nil {
		return nil, err
	}

	for _, row := range rows {
		byPost[row.PostID] = append(byPost[row.PostID], row)
	}
	return byPost, nil
}

// FindCommentPageStart implements [contentapp.ThreadQueries].
func (q ThreadQueries) FindCommentPageStart(
	ctx context.Context, audience domain.Audience, comment content.Comment, earlierCount int,
) (*ports.Cursor, error) {
	backwards := sqlstore.KeysetOrder{Key: rootCommentID, ID: "id"}
	listed := sqlstore.From("comments c").Where("post_id = ?", comment.PostID).Where(isCommentListed(audience))
	page := ports.Page{After: new(contentapp.CommentCursor(comment)), Limit: earlierCount}
	// The statement reads one row more than the page, and the page starts after that row.
	statement := backwards.PageStatement(commentSizeColumns, listed, page)
	earlier, err := sqlstore.Select[commentSizeRow](ctx, q.DB, statement.Text, statement.Args...)
	if err != nil {
		return nil, err
	}

	var start *ports.Cursor
	if len(earlier) > earlierCount {
		start = new(earlier[earlierCount].cursor())
	}
	return start, nil
}

type hiddenCommentRow struct {
	PostID   domain.ID `bun:"post_id"`
	AuthorID domain.ID `bun:"author_id"`
}

// ListHiddenCommentAuthors implements [contentapp.ThreadQueries].
func (q ThreadQueries) ListHiddenCommentAuthors(
	ctx context.Context, posts []domain.ID,
) (map[domain.ID][]domain.ID, error) {
	const query = "SELECT DISTINCT post_id, author_id FROM comments WHERE post_id IN (?) AND state <> 'published'"
	rows, err := sqlstore.Select[hiddenCommentRow](ctx, q.DB, query, sqlstore.IntListArg(posts))
	if err != nil {
		return nil, err
	}

	byPost := map[domain.ID][]domain.ID{}
	for _, row := range rows {
		byPost[row.PostID] = append(byPost[row.PostID], row.AuthorID)
	}
	return byPost, nil
}

type topicTitleRow struct {
	ID    domain.ID `bun:"id"`
	Title string    `bun:"title"`
}

func (r topicTitleRow) toTopicTitle() contentapp.TopicIDAndTitle {
	return contentapp.TopicIDAndTitle{ID: r.ID, Title: r.Title}
}

// ListRelatedQuestions implements [contentapp.ThreadQueries].
//
// It reads only the top of the index for each combination of the topic's tags. The result is exact all the same: a
// question further down has enough questions above it that share at least as many tags.
//
// Planning this query takes PostgreSQL twice as long as running it, so it allows a generic plan. BETWEEN in place
// of "=" makes that safe: the planner expects many rows in a range, and so reads the index in order instead of sorting.
func (q ThreadQueries) ListRelatedQuestions(
	ctx context.Context, audience domain.Audience, topic content.Post, limit int,
) ([]contentapp.TopicIDAndTitle, error) {
	combinations := tagCombinations(topic.Tags)
	if len(combinations) == 0 {
		return nil, nil
	}
	isVisible := sqlstore.VisibleListedTopicCondition(audience, "related_posts")
	branches := sqlstore.MapSlice(combinations, func(combination string) sqlstore.Statement {
		sharedTagCount := strconv.Itoa(1 + strings.Count(combination, " ")) // Spaces separate the tags.
		return sqlstore.From("related_posts").
			Where("tags BETWEEN ? AND ?", combination, combination).
			Where("post_id <> ? AND "+isVisible, topic.ID).
			Select("post_id, discussion_count, "+sharedTagCount+" AS shared_tags",
				" ORDER BY tags DESC, discussion_count DESC, post_id DESC"+sqlstore.LimitClause(limit))
	})
	union := sqlstore.UnionAll("post_id, discussion_count, shared_tags", branches)

	const bestFirst = " ORDER BY shared_tags DESC, discussion_count DESC, post_id DESC"
	best := `SELECT post_id, MAX(shared_tags) AS shared_tags, MAX(discussion_count) AS discussion_count
		FROM (` + union.Text + ") AS merged GROUP BY post_id" + bestFirst + sqlstore.LimitClause(limit)
	query := "SELECT id, title FROM (" + best + ") AS best JOIN posts ON id = post_id" + bestFirst +
		sqlstore.AllowGenericPlan
	return sqlstore.SelectAs(ctx, q.DB, topicTitleRow.toTopicTitle, query, union.Args...)
}

// viewerFactRow is a member's reputation, or one of their votes, bookmarks, follows or likes. These share a row type
// so that one query can read them all.
type viewerFactRow struct {
	Kind  string    `bun:"kind"`
	ID    domain.ID `bun:"id"`
	Value int       `bun:"value"`
}

// ViewerState implements [contentapp.ThreadQueries].
func (q ThreadQueries) ViewerState(
	ctx context.Context, member domain.ID, posts, comments []domain.ID,
) (contentapp.ViewerState, error) {
	const query = `SELECT 'reputation' AS kind, id, reputation AS value FROM users WHERE id = @member
		UNION ALL SELECT 'vote', post_id, value FROM votes WHERE user_id = @member AND post_id IN (@posts)
		UNION ALL SELECT 'bookmark', post_id, 0 FROM bookmarks WHERE user_id = @member AND post_id IN (@posts)
		UNION ALL SELECT 'follow', target_id, 0 FROM follows
			WHERE user_id = @member AND kind = 'topic' AND target_id IN (@posts)
		UNION ALL SELECT 'like', comment_id, 0 FROM likes WHERE user_id = @member AND comment_id IN (@comments)`
	facts, err := sqlstore.Select[viewerFactRow](ctx, q.DB, query, sqlstore.NamedArgs{
		"member":   member,
		"posts":    sqlstore.IntListArg(posts),
		"comments": sqlstore.IntListArg(comments),
	})
	if err != nil {
		return contentapp.ViewerState{}, err
	}

	state := contentapp.ViewerState{
		Votes:      map[domain.ID]int{},
		Bookmarked: map[domain.ID]bool{},
		Followed:   map[domain.ID]bool{},
		Liked:      map[domain.ID]bool{},
	}
	for _, fact := range facts {
		switch fact.Kind {
		case "reputation":
			state.Reputation = fact.Value
		case "vote":
			state.Votes[fact.ID] = fact.Value
		case "bookmark":
			state.Bookmarked[fact.ID] = true
		case "follow":
			state.Followed[fact.ID] = true
		case "like":
			state.Liked[fact.ID] = true
		}
	}
	return state, nil
}
