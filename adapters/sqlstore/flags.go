package sqlstore

import (
	"context"
	"errors"

	"github.com/uptrace/bun"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
)

const sameSubject = "FROM flags WHERE post_id = f.post_id AND COALESCE(comment_id, 0) = COALESCE(f.comment_id, 0)"

type flags struct{ *session }

func (r flags) Raise(ctx context.Context, f content.Flag) error {
	err := r.exec(ctx, "DELETE FROM flags WHERE post_id = ? AND ? AND ?", f.PostID, equals("comment_id", f.CommentID), equals("reporter_id", f.ReporterID))
	if err != nil {
		return err
	}
	return r.exec(ctx, "?", r.insert("flags", row{
		"post_id": f.PostID, "comment_id": null(f.CommentID), "reporter_id": null(f.ReporterID), "ground": f.Ground, "note": f.Note, "created_at": f.CreatedAt,
	}))
}

func (r flags) Renew(ctx context.Context, s content.Subject) error {
	f, err := orZero(get[content.Flag](ctx, r.session, "SELECT * FROM flags WHERE post_id = ? AND ? ORDER BY id DESC LIMIT 1", s.PostID, equals("comment_id", s.CommentID)))
	if err != nil || f.ID == 0 {
		return err
	}
	return r.Raise(ctx, f)
}

func (r flags) Latest(ctx context.Context, id domain.ID) (content.Flag, error) {
	f, err := get[content.Flag](ctx, r.session, "SELECT * FROM flags f WHERE id = ? AND id = (SELECT MAX(id) "+sameSubject+")", id)
	if errors.Is(err, domain.ErrNotFound) {
		return f, content.ErrStaleFlag
	}
	return f, err
}

func (r flags) Settle(ctx context.Context, s content.Subject) (bool, error) {
	return r.changes(ctx, "DELETE FROM flags WHERE post_id = ? AND ?", s.PostID, equals("comment_id", s.CommentID))
}

func (r flags) Waiting(ctx context.Context, page ports.Page) (ports.List[[]content.Flag], error) {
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

func (r flags) Record(ctx context.Context, a ports.Act) error {
	return r.exec(ctx, "?", r.insert("acts", row{
		"actor_id": null(a.ActorID), "deed": a.Deed, "post_id": null(a.PostID), "comment_id": null(a.CommentID),
		"member_id": null(a.MemberID), "detail": a.Detail, "created_at": a.CreatedAt,
	}))
}

func (r flags) Log(ctx context.Context, page ports.Page) (ports.List[ports.Act], error) {
	return newest("id", func(a ports.Act) domain.ID { return a.ID }).list(ctx, r.db.NewSelect().ColumnExpr("*").TableExpr("acts"), page)
}
