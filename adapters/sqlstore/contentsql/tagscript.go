package contentsql

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/content/searchterms"
)

// tagsWithPrefix selects the tags and former names that start with a prefix, in either Chinese script.
//
// It reads one range of the index on names for each variant of the first character that has any. It checks the later
// characters one by one, because the number of spellings grows exponentially with the length.
func tagsWithPrefix(prefix string) sqlstore.QueryBuilder {
	if !content.TagHasScriptVariants(prefix) {
		return sqlstore.From("tags t").WherePrefix("name", prefix)
	}

	chars := []rune(prefix)
	first := slices.IndexFunc(chars, searchterms.HasScriptVariants)
	starts := appendEachVariant(string(chars[:first]), chars[first])
	query := sqlstore.From("tags t").WhereAnyPrefix("name", starts)
	for i := first + 1; i < len(chars); i++ {
		variants := sqlstore.MapSlice(searchterms.ScriptVariants(chars[i]), func(r rune) string { return string(r) })
		query = query.Where("substr(name, ?, 1) IN (?)", i+1, sqlstore.TextListArg(variants))
	}
	return query
}

// appendEachVariant returns one text for each script variant of a character: start, followed by that variant.
func appendEachVariant(start string, char rune) []string {
	return sqlstore.MapSlice(searchterms.ScriptVariants(char), func(r rune) string { return start + string(r) })
}

// currentNameOfVariant finds the oldest tag or former name that differs from name only in Chinese script. It returns
// the current name that this leads to, or [domain.ErrNotFound].
func (r TagRepository) currentNameOfVariant(ctx context.Context, name string) (string, error) {
	if !content.TagHasScriptVariants(name) {
		return "", domain.ErrNotFound
	}

	// With an ORDER BY, the database might read the table in the order of its ids, and not use the index on names.
	const unsorted = ""
	query := tagsWithPrefix(name).
		Where("length(name) = ?", utf8.RuneCountInString(name)).
		Select(tagNameColumns, unsorted)
	rows, err := sqlstore.Select[tagNameRow](ctx, r.DB, query.Text, query.Args...)
	if err != nil {
		return "", fmt.Errorf("find the tag in another script: %w", err)
	}
	if len(rows) == 0 {
		return "", domain.ErrNotFound
	}
	oldest := slices.MinFunc(rows, func(a, b tagNameRow) int { return cmp.Compare(a.ID, b.ID) })
	return oldest.CurrentName, nil
}
