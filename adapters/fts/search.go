package fts

import (
	"context"
	"strings"

	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/content/terms"
)

// A post needs one word or pair of the query to match; every term then helps
// to rank it. The "+" keeps SQLite from running the outer match once for each
// row of the inner.
const search = `
SELECT d.id, d.topic_id FROM (
	SELECT rowid AS id, bm25(words, 2, 0.5, 1, 0.25) AS badness FROM words
	WHERE words MATCH ?1 AND (?1 = ?2 OR +rowid IN (SELECT rowid FROM words WHERE words MATCH ?2))
	ORDER BY badness, rowid DESC LIMIT ?3
) AS best JOIN documents AS d USING (id) ORDER BY badness, d.id DESC`

// Search implements [content.Index].
func (x *Index) Search(ctx context.Context, query string, limit int) ([]content.Hit, error) {
	var ranking, matching []string
	for _, term := range terms.Query(query) {
		// No term holds a quotation mark, so a quoted one is never syntax.
		quoted := `"` + term.Text + `"`
		ranking = append(ranking, quoted)
		if term.Kind != terms.Single {
			matching = append(matching, quoted)
		}
	}
	if len(matching) == 0 {
		return nil, nil
	}
	rows, err := x.file.Reader.QueryContext(ctx, search, strings.Join(ranking, " OR "), strings.Join(matching, " OR "), limit)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var hits []content.Hit
	for rows.Next() {
		var hit content.Hit
		if err := rows.Scan(&hit.ID, &hit.TopicID); err != nil {
			return nil, err
		}
		hits = append(hits, hit)
	}
	return hits, rows.Err()
}
