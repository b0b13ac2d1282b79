package contentsql

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

// tagPostCounter counts a tag's topics in one space, or in none. Its key is the tag's name and the space's ID.
var tagPostCounter = &sqlstore.SharedCounter{Name: "tags.post_count", Write: writeTagPostCount}

// addToTagCounts changes the post count of some tags at the end of the transaction. Missing tags are created then.
func addToTagCounts(db *sqlstore.Session, space domain.ID, names content.Tags, change int) {
	for _, name := range names {
		db.AddToSharedCounter(tagPostCounter, fmt.Sprint(name, " ", space), change)
	}
}

func writeTagPostCount(ctx context.Context, db *sqlstore.Session, key string, change int) error {
	var (
		name  string
		space domain.ID
	)
	if _, err := fmt.Sscan(key, &name, &space); err != nil {
		return fmt.Errorf("parse the key of a tag's count: %w", err)
	}
	if err := ensureTag(ctx, db, name); err != nil {
		return err
	}

	statement := "UPDATE tags SET post_count = post_count + @change WHERE name = @name"
	if space != domain.NoSpace {
		statement = `INSERT INTO space_tags AS stored (tag, space_id, post_count) VALUES (@name, @space, @change)
			ON CONFLICT (tag, space_id) DO UPDATE SET post_count = stored.post_count + excluded.post_count`
	}
	if err := db.Exec(ctx, statement, sqlstore.NamedArgs{"name": name, "space": space, "change": change}); err != nil {
		return fmt.Errorf("update a tag's post count: %w", err)
	}
	return nil
}

type spaceTagRow struct {
	SpaceID   domain.ID `bun:"space_id"`
	Tag       string    `bun:"tag"`
	PostCount int       `bun:"post_count"`
}

// toTagsWithSpaceCounts converts rows that have [tagSummaryColumns]. It makes no query unless one of the tags has been
// used in a space.
func toTagsWithSpaceCounts(ctx context.Context, db *sqlstore.Session, rows []tagRow) ([]content.Tag, error) {
	tags := sqlstore.MapSlice(rows, tagRow.toTag)
	countsByTag := map[string]map[domain.ID]int{}
	for i, row := range rows {
		if row.IsUsedInSpaces {
			tags[i].SpacePostCounts = map[domain.ID]int{}
			countsByTag[row.Name] = tags[i].SpacePostCounts
		}
	}
	if len(countsByTag) == 0 {
		return tags, nil
	}

	const query = "SELECT space_id, tag, post_count FROM space_tags WHERE tag IN (?)"
	names := slices.Collect(maps.Keys(countsByTag))
	counts, err := sqlstore.Select[spaceTagRow](ctx, db, query, sqlstore.TextListArg(names))
	if err != nil {
		return nil, fmt.Errorf("load the tags' counts in spaces: %w", err)
	}
	for _, count := range counts {
		countsByTag[count.Tag][count.SpaceID] = count.PostCount
	}
	return tags, nil
}

// ensureTag creates a tag if it does not exist, and counts it in the site's totals.
func ensureTag(ctx context.Context, db *sqlstore.Session, name string) error {
	created, err := db.ExecAndReportChange(ctx, "INSERT INTO tags (name) VALUES (?) ON CONFLICT DO NOTHING", name)
	if err != nil {
		return fmt.Errorf("create tag: %w", err)
	}
	if created {
		db.AddToSiteTotals(sqlstore.SiteTotalsDelta{Tags: 1})
	}
	return nil
}
