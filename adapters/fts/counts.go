package fts

import (
	"context"
	"database/sql"
	"errors"
	"sync"
	"unicode"

	"github.com/wenji-forum/wenji/domain/content/terms"
)

// totals is how much the index holds.
type totals struct{ parts, titleTerms, bodyTerms int }

// common is how many parts must hold a term for its count to be remembered. Counting reads every posting.
const common = 300

// counts remembers how many parts hold each common term, until the index has grown or shrunk by a twentieth.
type counts struct {
	mu      sync.Mutex
	parts   int
	holders map[string]int
}

func newCounts() *counts { return &counts{holders: map[string]int{}} }

func (c *counts) of(ctx context.Context, tx *sql.Tx, wanted []terms.Term) (t totals, holders map[string]int, err error) {
	if err := tx.QueryRowContext(ctx, "SELECT parts, title_terms, body_terms FROM owner").Scan(&t.parts, &t.titleTerms, &t.bodyTerms); err != nil {
		return t, nil, err
	}
	holders = map[string]int{}
	for _, term := range wanted {
		n := c.remember(t.parts, term.Text, 0)
		if n == 0 {
			err := tx.QueryRowContext(ctx, "SELECT doc FROM vocabulary WHERE term = ?", term.Text).Scan(&n)
			if err != nil && !errors.Is(err, sql.ErrNoRows) {
				return t, nil, err
			}
			c.remember(t.parts, term.Text, n)
		}
		holders[term.Text] = n
	}
	return t, holders, nil
}

// remember keeps a count if it is of a common term, and returns the one that is kept.
func (c *counts) remember(parts int, term string, n int) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	if max(parts-c.parts, c.parts-parts) > parts/20 {
		c.parts, c.holders = parts, map[string]int{}
	}
	if n >= common {
		c.holders[term] = n
	}
	return c.holders[term]
}

// completions returns the commonest few of the first terms that start with a prefix.
func completions(ctx context.Context, tx *sql.Tx, prefix string) (found []string, err error) {
	err = each(ctx, tx, "SELECT term FROM (SELECT term, doc FROM vocabulary WHERE term >= ? AND term < ? LIMIT 60) ORDER BY doc DESC LIMIT 6",
		[]any{prefix, prefix + string(unicode.MaxRune)}, func(rows *sql.Rows) error {
			found = append(found, "")
			return rows.Scan(&found[len(found)-1])
		})
	return found, err
}
