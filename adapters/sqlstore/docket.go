package sqlstore

import (
	"context"

	"github.com/uptrace/bun"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
)

type docket struct{ *session }

func (r docket) Waiting(ctx context.Context, page ports.Page) (ports.List[[]content.Flag], error) {
	q := r.db.NewSelect().ColumnExpr("f.*").TableExpr("flags AS f").Join("JOIN posts AS p ON p.id = f.post_id").
		Where("f.id = (SELECT MIN(id) " + sameSubject + ")").
		Where(`CASE WHEN f.comment_id IS NULL THEN p.state <> 'removed' AND (p.parent_id IS NULL OR (SELECT state FROM posts WHERE id = p.parent_id) = 'published')
			ELSE (SELECT state FROM comments WHERE id = f.comment_id) <> 'removed' AND ` + onShow + " END")
	oldest := newest("f.id", func(f content.Flag) domain.ID { return f.ID })
	oldest.ascending = true
	firsts, err := oldest.list(ctx, q, page)
	if err != nil {
		return ports.List[[]content.Flag]{}, err
	}
	posts := ports.Map(firsts, func(f content.Flag) domain.ID { return f.PostID }).Items
	all, err := get[[]content.Flag](ctx, r.session, "SELECT * FROM flags WHERE post_id IN (?) ORDER BY id", bun.List(posts))
	bySubject := map[content.Subject][]content.Flag{}
	for _, f := range all {
		bySubject[f.Subject] = append(bySubject[f.Subject], f)
	}
	return ports.Map(firsts, func(f content.Flag) []content.Flag {
		if len(bySubject[f.Subject]) == 0 { // settled between the two queries
			return []content.Flag{f}
		}
		return bySubject[f.Subject]
	}), err
}

func (r docket) Record(ctx context.Context, a ports.Act) error {
	return r.exec(ctx, "?", r.insert("acts", row{
		"actor_id": null(a.ActorID), "deed": a.Deed, "post_id": null(a.PostID), "comment_id": null(a.CommentID),
		"member_id": null(a.MemberID), "detail": a.Detail, "created_at": a.CreatedAt,
	}))
}

func (r docket) Log(ctx context.Context, page ports.Page) (ports.List[ports.Act], error) {
	return newest("id", func(a ports.Act) domain.ID { return a.ID }).list(ctx, r.db.NewSelect().ColumnExpr("*").TableExpr("acts"), page)
}

func (r docket) Subjects(ctx context.Context, deed ports.Deed) ([]domain.ID, error) {
	return get[[]domain.ID](ctx, r.session, "SELECT DISTINCT post_id FROM acts WHERE deed = ? AND post_id IS NOT NULL ORDER BY post_id", deed)
}
