package sqlstore

import (
	"context"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
)

var (
	answerOrder = order[content.Post]{
		key: "p.answer_rank", id: "p.id", ascending: true,
		place: func(p content.Post) ports.Cursor { return ports.Cursor{Key: p.Rank(), ID: p.ID} },
	}
	commentOrder = order[content.Comment]{key: "COALESCE(root_id, id)", id: "id", ascending: true, place: ports.CommentCursor}
)

type threads struct{ *session }

func (r threads) Answers(ctx context.Context, question domain.ID, page ports.Page) (ports.List[content.Post], error) {
	q := lists(r).heads().ColumnExpr("p.body, p.body_html").Where("p.parent_id = ? AND p.state = 'published'", question)
	return answerOrder.list(ctx, q, page)
}

func (r threads) Comments(ctx context.Context, posts []domain.ID, page ports.Page) (map[domain.ID]ports.List[content.Comment], error) {
	var rows []content.Comment
	if len(posts) > 0 {
		// One limited branch a post: a window function would read every comment first.
		branches := make([]any, len(posts))
		for i, id := range posts {
			branches[i] = commentOrder.narrow(r.db.NewSelect().ColumnExpr("*").TableExpr("comments").Where("post_id = ?", id), page)
		}
		if err := r.scan(ctx, &rows, "SELECT * FROM "+unionOf(len(posts))+" ORDER BY "+commentOrder.key+", id", branches...); err != nil {
			return nil, err
		}
	}
	byPost := map[domain.ID][]content.Comment{}
	for _, c := range rows {
		byPost[c.PostID] = append(byPost[c.PostID], c)
	}
	pages := make(map[domain.ID]ports.List[content.Comment], len(posts))
	for _, id := range posts {
		pages[id] = ports.Cut(byPost[id], page.Limit, commentOrder.place)
	}
	return pages, nil
}
