package contentsql

import (
	"context"
	"fmt"
	"time"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/application/platform/cache"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

// The permissions in space_groups. A moderator's row comes from space_moderators.
const (
	permissionRead     = "read"
	permissionPost     = "post"
	permissionModerate = "moderate"
)

// SpaceVersionRaiser stores the version of the spaces, which every node polls. The site module provides it.
type SpaceVersionRaiser interface {
	// RaiseSpacesVersion makes every node load the spaces again.
	RaiseSpacesVersion(ctx context.Context) error
}

// SpaceRepository stores spaces.
type SpaceRepository struct {
	DB      *sqlstore.Session
	Version SpaceVersionRaiser
}

var _ content.SpaceRepository = SpaceRepository{}

// spaceRow is a space with one of its groups or moderators, if it has any.
type spaceRow struct {
	ID                domain.ID `bun:"id"`
	Slug              string    `bun:"slug"`
	Name              string    `bun:"name"`
	Description       string    `bun:"description"`
	Template          string    `bun:"template"`
	Restricted        bool      `bun:"restricted"`
	PostingRestricted bool      `bun:"posting_restricted"`
	CreatedAt         time.Time `bun:"created_at"`
	Permission        string    `bun:"permission"`
	HolderID          domain.ID `bun:"holder_id"`
}

// toSpace converts all the rows of one space.
func toSpace(rows []spaceRow) content.Space {
	holders := map[string][]domain.ID{}
	for _, row := range rows {
		holders[row.Permission] = append(holders[row.Permission], row.HolderID)
	}
	row := rows[0]
	return content.Space{
		ID:        row.ID,
		Slug:      row.Slug,
		SpaceText: content.SpaceText{Name: row.Name, Description: row.Description, Template: row.Template},
		SpaceRules: domain.SpaceRules{
			Restricted:        row.Restricted,
			Readers:           domain.NewIDSet(holders[permissionRead]...),
			PostingRestricted: row.PostingRestricted,
			Posters:           domain.NewIDSet(holders[permissionPost]...),
			Moderators:        domain.NewIDSet(holders[permissionModerate]...),
		},
		CreatedAt: row.CreatedAt,
	}
}

// All implements [content.SpaceReader].
//
// It makes one query, so that it never combines a space's flags with the groups of another version of that space.
func (r SpaceRepository) All(ctx context.Context) ([]content.Space, error) {
	const query = `SELECT id, slug, name, description, template, restricted, posting_restricted, created_at,
			permission, holder_id
		FROM spaces LEFT JOIN (
			SELECT space_id, permission, group_id AS holder_id FROM space_groups
			UNION ALL SELECT space_id, '` + permissionModerate + `', user_id FROM space_moderators
		) AS holders ON holders.space_id = spaces.id
		ORDER BY id`
	rows, err := sqlstore.Select[spaceRow](ctx, r.DB, query)
	if err != nil {
		return nil, err
	}

	var spaces []content.Space
	firstRow := 0
	for i, row := range rows {
		isLastOfSpace := i == len(rows)-1 || rows[i+1].ID != row.ID
		if isLastOfSpace {
			spaces = append(spaces, toSpace(rows[firstRow:i+1]))
			firstRow = i + 1
		}
	}
	return spaces, nil
}

func spaceValues(space content.Space) sqlstore.ColumnValues {
	return sqlstore.ColumnValues{
		"slug":               sqlstore.NullIfZero(space.Slug),
		"name":               space.Name,
		"description":        space.Description,
		"template":           space.Template,
		"restricted":         space.Restricted,
		"posting_restricted": space.PostingRestricted,
		"created_at":         space.CreatedAt,
	}
}

// Add implements [content.SpaceRepository].
func (r SpaceRepository) Add(ctx context.Context, space *content.Space) error {
	id, err := r.DB.InsertReturningID(ctx, "spaces", spaceValues(*space))
	if err != nil {
		return fmt.Errorf("insert space: %w", err)
	}
	space.ID = id
	return r.replaceRules(ctx, *space)
}

// Save implements [content.SpaceRepository].
//
// It writes the space's own row last, because that row has counts, which come after members in the lock order.
func (r SpaceRepository) Save(ctx context.Context, space content.Space) error {
	if err := r.replaceRules(ctx, space); err != nil {
		return err
	}
	if err := r.DB.UpdateByID(ctx, "spaces", space.ID, spaceValues(space)); err != nil {
		return fmt.Errorf("update space: %w", err)
	}
	return nil
}

// replaceRules stores a space's groups and moderators.
func (r SpaceRepository) replaceRules(ctx context.Context, space content.Space) error {
	var groups, moderators sqlstore.ValuesRows
	for _, group := range space.Readers.IDs() {
		groups = append(groups, []any{space.ID, permissionRead, group})
	}
	for _, group := range space.Posters.IDs() {
		groups = append(groups, []any{space.ID, permissionPost, group})
	}
	for _, member := range space.Moderators.IDs() {
		moderators = append(moderators, []any{space.ID, member})
	}

	if err := r.DB.Exec(ctx, "DELETE FROM space_groups WHERE space_id = ?", space.ID); err != nil {
		return fmt.Errorf("delete groups: %w", err)
	}
	if err := r.DB.Exec(ctx, "DELETE FROM space_moderators WHERE space_id = ?", space.ID); err != nil {
		return fmt.Errorf("delete moderators: %w", err)
	}
	if len(groups) > 0 {
		const insert = "INSERT INTO space_groups (space_id, permission, group_id) VALUES ?"
		if err := r.DB.Exec(ctx, insert, groups); err != nil {
			return fmt.Errorf("insert groups: %w", err)
		}
	}
	if len(moderators) > 0 {
		if err := r.DB.Exec(ctx, "INSERT INTO space_moderators (space_id, user_id) VALUES ?", moderators); err != nil {
			return fmt.Errorf("insert moderators: %w", err)
		}
	}
	return r.RaiseVersion(ctx)
}

// RaiseVersion implements [content.SpaceRepository].
func (r SpaceRepository) RaiseVersion(ctx context.Context) error {
	r.DB.InvalidatePagesOnCommit(cache.ScopeAllPages)
	return r.Version.RaiseSpacesVersion(ctx)
}
