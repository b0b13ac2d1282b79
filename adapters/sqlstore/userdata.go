package sqlstore

import (
	"context"
	"encoding/json"
	"fmt"
	"iter"
	"slices"

	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// UserDataStore exports, erases and merges a member's data in all modules.
type UserDataStore struct {
	DB      *Session
	Modules []ModuleSpec
}

var (
	_ identityapp.UserDataExporter   = UserDataStore{}
	_ identityapp.PersonalDataEraser = UserDataStore{}
	_ identityapp.PersonalDataMerger = UserDataStore{}
)

// Export implements [identityapp.UserDataExporter].
func (u UserDataStore) Export(ctx context.Context, member domain.ID) iter.Seq2[string, identityapp.ExportRowSeq] {
	parts := collect(u.Modules, func(m ModuleSpec) []UserDataExportQuery { return m.Export })
	slices.SortStableFunc(parts, func(a, b UserDataExportQuery) int { return a.Position - b.Position })

	return func(yield func(string, identityapp.ExportRowSeq) bool) {
		for _, part := range parts {
			if !yield(part.Name, u.exportRows(ctx, part, member)) {
				return
			}
		}
	}
}

func (u UserDataStore) exportRows(
	ctx context.Context, part UserDataExportQuery, member domain.ID,
) identityapp.ExportRowSeq {
	return func(yield func(map[string]any, error) bool) {
		for row, err := range u.DB.StreamRows(ctx, part.Query, NamedArgs{"member": member}) {
			if err != nil {
				yield(nil, err)
				return
			}
			if !yield(part.fields(row), nil) {
				return
			}
		}
	}
}

// fields returns a row's values by name, in the same types from both databases.
func (p UserDataExportQuery) fields(row RawRow) map[string]any {
	fields := make(map[string]any, len(row.Columns))
	for i, name := range row.Columns {
		value := row.Values[i]
		switch {
		case slices.Contains(p.JSONColumns, name):
			fields[name] = json.RawMessage(fmt.Sprintf("%s", value))
		case slices.Contains(p.BoolColumns, name):
			isTrue := value == true || value == int64(1) // SQLite returns a boolean as a number.
			fields[name] = isTrue
		default:
			fields[name] = value
		}
	}
	return fields
}

// ErasePersonalData implements [identityapp.PersonalDataEraser].
//
// It also takes the member out of the site's totals.
func (u UserDataStore) ErasePersonalData(ctx context.Context, member domain.ID) error {
	steps := collect(u.Modules, func(m ModuleSpec) []ErasureStatement { return m.Erasure })
	slices.SortStableFunc(steps, func(a, b ErasureStatement) int { return a.Position - b.Position })

	for _, step := range steps {
		if err := u.DB.Exec(ctx, step.Statement, NamedArgs{"member": member}); err != nil {
			return fmt.Errorf("run erasure step %d: %w", step.Position, err)
		}
	}
	u.DB.AddToSiteTotals(SiteTotalsDelta{Users: -1})
	return nil
}

// MergePersonalData implements [identityapp.PersonalDataMerger].
func (u UserDataStore) MergePersonalData(ctx context.Context, merge identity.AccountMerge) error {
	steps := collect(u.Modules, func(m ModuleSpec) []MergeStatement { return m.Merge })
	slices.SortStableFunc(steps, func(a, b MergeStatement) int { return a.Position - b.Position })

	args := NamedArgs{"source": merge.SourceID, "target": merge.TargetID}
	for _, step := range steps {
		if err := u.DB.Exec(ctx, step.Statement, args); err != nil {
			return fmt.Errorf("run merge step %d: %w", step.Position, err)
		}
	}
	return nil
}
