package sqlstore

import (
	"slices"
)

// ModuleSpec is what a sub-package declares about its tables. [UserDataStore] and [ConsistencyChecker] run the queries
// and statements in these declarations.
type ModuleSpec struct {
	// Tables are the tables that this module alone writes.
	Tables []string
	// Export reads what the module stores about a member.
	Export []UserDataExportQuery
	// Erasure deletes a member's personal data when the member erases their account.
	Erasure []ErasureStatement
	// Merge gives an account's data to the target of its merge, before the account is erased.
	Merge []MergeStatement
	// Counts are the stored numbers that can be recounted. Each comes after the counts that it is computed from.
	Counts []StoredCountSpec
	// Checks are the other consistency checks.
	Checks []ConsistencyCheck
}

// UserDataExportQuery is one list of rows in a member's data export.
type UserDataExportQuery struct {
	// Position sorts the parts of all modules.
	Position int
	Name     string
	// Query takes the parameter @member. Its column names are the export's field names, so they must never change.
	// It selects no secrets, and does not show who has voted on the member's posts. It applies no audience, so it
	// selects no text of another member's post or comment.
	Query string
	// JSONColumns hold JSON text, which is exported as JSON.
	JSONColumns []string
	// BoolColumns hold booleans, which SQLite returns as numbers.
	BoolColumns []string
}

// ErasureStatement is one statement of an erasure.
type ErasureStatement struct {
	// Position sorts the steps of all modules, and so fixes the order in which an erasure locks rows.
	Position int
	// Statement takes the parameter @member.
	Statement string
}

// MergeStatement is one statement of the transaction that starts a merge of accounts, in which both are locked.
type MergeStatement struct {
	// Position sorts the statements of all modules.
	Position int
	// Statement takes the parameters @source and @target.
	Statement string
}

// ConsistencyCheck is a rule that the data must keep.
type ConsistencyCheck struct {
	// Description says what should be true. `wenji doctor` prints it.
	Description string
	// Entity says, in the plural, what the ids belong to.
	Entity string
	// Query selects the ids of what breaks the rule. It has no ORDER BY and no LIMIT.
	Query string
	// IsRepairedByRetagging says that the rule holds again once all renames of tags are finished. A check without this
	// flag has no automatic repair.
	IsRepairedByRetagging bool
}

// TableWithCounts is a table that stores counts.
type TableWithCounts struct {
	Name string
	// Entity says, in the plural, what IDColumn identifies.
	Entity   string
	IDColumn string
	// PartColumn distinguishes the rows that have the same id. It is empty if each id has only one row.
	PartColumn string
	// IsVersioned makes a repair raise the row's version, so that the purchase queue or the search index sees it.
	IsVersioned bool
	// IsSiteRow marks the site's totals. They are counted outside any transaction, and are repaired by adding the
	// difference between the correct and the stored value.
	IsSiteRow bool
}

// StoredCountSpec is a stored number that can be computed from other rows.
type StoredCountSpec struct {
	// Description says what should be true. `wenji doctor` prints it, and it identifies the count.
	Description string
	Table       TableWithCounts
	Column      string
	// Expected is an expression for the correct value in the row with the alias t. Except for the site's totals, it
	// reads one index range for each row. A check then takes linear time, whatever the query planner's
	// statistics say, and a repair is short.
	Expected string
}

// CountSubquery returns an SQL expression that counts rows. The argument is the SQL that follows FROM.
func CountSubquery(rows string) string {
	return "(SELECT COUNT(*) FROM " + rows + ")"
}

// SumSubquery returns an SQL expression that sums a column. The argument rows is the SQL that follows FROM.
func SumSubquery(column, rows string) string {
	return "(SELECT COALESCE(SUM(" + column + "), 0) FROM " + rows + ")"
}

// collect concatenates one field of all the modules, such as their Counts, in the modules' order.
func collect[T any](modules []ModuleSpec, declarations func(ModuleSpec) []T) []T {
	return slices.Concat(MapSlice(modules, declarations)...)
}
