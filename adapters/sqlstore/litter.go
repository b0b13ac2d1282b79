package sqlstore

import (
	"context"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/uptrace/bun"

	"github.com/wenji-forum/wenji/migrations"
	"github.com/wenji-forum/wenji/ports"
)

type litter struct{ *session }

func (r litter) Sweep(ctx context.Context, now, read, unread time.Time, limit int) (bool, error) {
	tickets, err := r.changes(ctx, "DELETE FROM tickets WHERE id IN (SELECT id FROM tickets WHERE expires_at < ? LIMIT ?)", now, limit)
	if err != nil {
		return false, err
	}
	old, err := get[[]int64](ctx, r.session, "SELECT id FROM notifications WHERE at < ? AND NOT unread OR at < ? LIMIT ?", read, unread, limit)
	if err != nil || len(old) == 0 {
		return tickets, err
	}
	return true, r.script(ctx, bun.List(old), "DELETE FROM admirers WHERE notification_id IN (?)", "DELETE FROM notifications WHERE id IN (?)")
}

// uploadKey is the random part of one.
var uploadKey = regexp.MustCompile(`(?:^|/uploads/|"logo":")([a-z2-7]{26})`)

// Orphans reads every column of text, so that a new place to show an upload cannot be forgotten.
func (r litter) Orphans(ctx context.Context, before time.Time) ([]ports.Orphan, error) {
	orphans, err := get[[]ports.Orphan](ctx, r.session, "SELECT key, owner_id FROM uploads WHERE created_at < ?", before)
	if err != nil || len(orphans) == 0 {
		return nil, err
	}
	columns, err := get[[]column](ctx, r.session, r.dialect.columns())
	used := map[string]bool{}
	for _, c := range columns {
		pattern := "%/uploads/%"
		if slices.Contains([]string{"avatar", "picture", "charter"}, c.Name) {
			pattern = "_%"
		}
		if c.Type == "text" && migrations.Makes(c.Tab) && err == nil {
			err = r.each(ctx, bun.SafeQuery("SELECT ?0 FROM ?1 WHERE ?0 LIKE ?2", bun.Ident(c.Name), bun.Ident(c.Tab), pattern), 1, func(row []any) error {
				text, _ := row[0].(string)
				for _, match := range uploadKey.FindAllStringSubmatch(text, -1) {
					used[strings.Clone(match[1])] = true
				}
				return nil
			})
		}
	}
	if err != nil {
		return nil, err
	}
	return slices.DeleteFunc(orphans, func(o ports.Orphan) bool { key, _, _ := strings.Cut(o.Key, "."); return used[key] }), nil
}

func (r litter) Samples(ctx context.Context, limit int) ([]string, error) {
	return get[[]string](ctx, r.session, "SELECT key FROM uploads ORDER BY key LIMIT ?", limit)
}
