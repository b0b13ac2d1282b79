package sqlstore

import (
	"context"

	"github.com/uptrace/bun"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/social"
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

func (r threads) Stance(ctx context.Context, member domain.ID, posts, comments []domain.ID) (ports.Stance, error) {
	var rows []struct {
		Sort string
		ID   domain.ID
		N    int
	}
	err := r.scan(ctx, &rows, `SELECT 'reputation' AS sort, id, reputation AS n FROM users WHERE id = ?0
		UNION ALL SELECT 'vote', post_id, value FROM votes WHERE user_id = ?0 AND post_id IN (?1)
		UNION ALL SELECT 'bookmark', post_id, 0 FROM bookmarks WHERE user_id = ?0 AND post_id IN (?1)
		UNION ALL SELECT 'follow', target_id, 0 FROM follows WHERE user_id = ?0 AND subject = 'topic' AND target_id IN (?1)
		UNION ALL SELECT 'like', comment_id, 0 FROM likes WHERE user_id = ?0 AND comment_id IN (?2)`, member, bun.List(posts), bun.List(comments))
	s := ports.Stance{Votes: map[domain.ID]social.Vote{}, Bookmarked: map[domain.ID]bool{}, Followed: map[domain.ID]bool{}, Liked: map[domain.ID]bool{}}
	for _, row := range rows {
		switch row.Sort {
		case "reputation":
			s.Reputation = row.N
		case "vote":
			s.Votes[row.ID] = social.Vote(row.N)
		case "bookmark":
			s.Bookmarked[row.ID] = true
		case "follow":
			s.Followed[row.ID] = true
		default:
			s.Liked[row.ID] = true
		}
	}
	return s, err
}
