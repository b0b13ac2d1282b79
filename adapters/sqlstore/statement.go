package sqlstore

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/uptrace/bun"

	"github.com/wenji-forum/wenji/domain"
)

// maxPreparedRows is the largest number of [ValuesRows] for which a statement is prepared. Each number of rows makes a
// different statement. A larger batch is sent as plain text, which is parsed once for all its rows.
const maxPreparedRows = 16

// Statement is SQL text with its arguments.
type Statement struct {
	Text string
	Args []any
}

// NamedArgs is the only argument of a statement whose parameters are written "@name". Unused names are ignored.
type NamedArgs map[string]any

// ValuesRows is the only argument of a statement with "VALUES ?". There is at least one row, and all have
// the same length.
type ValuesRows [][]any

// expand returns the placeholders of all the rows, with their values.
func (r ValuesRows) expand() Statement {
	row := placeholderRow(len(r[0]))
	return Statement{Text: row + strings.Repeat(", "+row, len(r)-1), Args: slices.Concat(r...)}
}

// AsInlineArg returns the rows as an argument for [Session.ExecUnprepared].
func (r ValuesRows) AsInlineArg() any {
	values := r.expand()
	return bun.SafeQuery(values.Text, values.Args...)
}

func placeholderRow(columns int) string {
	return "(?" + strings.Repeat(", ?", columns-1) + ")"
}

// LimitClause returns a LIMIT clause with a leading space. The number is a literal, so that SQLite can
// reuse the statement.
func LimitClause(count int) string {
	return " LIMIT " + strconv.Itoa(count)
}

// NullableIDCondition returns a condition on a column in which NULL stands for the zero id. The caller
// must also pass the id in [NamedArgs], under the column's name. The condition is either "IS NULL" or an equality,
// because one condition for both cases could not use an index.
func NullableIDCondition(column string, id domain.ID) string {
	if id == 0 {
		return column + " IS NULL"
	}
	return column + " = @" + column
}

// translation is a statement in one database's own syntax.
type translation struct {
	text string
	// parameters are in the order of their placeholders.
	parameters []parameter
	// unnamedCount is how many of the parameters are written "?".
	unnamedCount int
}

// parameter is one parameter of a statement.
type parameter struct {
	// source is "?" or "@name". It is empty for a list that was written by [InIDs].
	source string
	ids    integerList
}

// InIDs returns the end of a condition that a value is one of some IDs, with a leading space. The IDs are bound as one
// parameter, so that different lists share a prepared statement. It lets a function return a condition as plain text.
func InIDs(ids []domain.ID) string {
	list := []byte(" IN {")
	for _, id := range ids {
		list = append(strconv.AppendInt(list, int64(id), 10), ',')
	}
	return strings.TrimSuffix(string(list), ",") + "}"
}

// parseIDs reads the list between the braces of [InIDs].
func parseIDs(list string) integerList {
	ids := integerList{}
	for number := range strings.FieldsFuncSeq(list, func(char rune) bool { return char == ',' }) {
		id, _ := strconv.ParseInt(number, 10, 64) // InIDs has written it.
		ids = append(ids, id)
	}
	return ids
}

// portableSyntax matches what a dialect has to translate: a list parameter, a plain parameter or a row lock.
var portableSyntax = regexp.MustCompile(
	`\bIN \((\?|@\w+)\)|\bIN \{[\d,]*\}|\?|@\w+|\bFOR (NO KEY UPDATE|UPDATE|KEY SHARE)( SKIP LOCKED)?`)

// translate rewrites a statement from this package's syntax into a dialect's.
func translate(dialect statementDialect, source string) translation {
	var result translation
	addParameter := func(added parameter) string {
		result.parameters = append(result.parameters, added)
		if added.source == "?" {
			result.unnamedCount++
		}
		return dialect.placeholder(len(result.parameters))
	}
	result.text = portableSyntax.ReplaceAllStringFunc(source, func(match string) string {
		if list, ok := strings.CutPrefix(match, "IN ("); ok {
			return dialect.inList(addParameter(parameter{source: strings.TrimSuffix(list, ")")}))
		}
		if list, ok := strings.CutPrefix(match, "IN {"); ok {
			return dialect.inList(addParameter(parameter{ids: parseIDs(strings.TrimSuffix(list, "}"))}))
		}
		isRowLock := strings.HasPrefix(match, "FOR ")
		if !isRowLock {
			return addParameter(parameter{source: match})
		}
		if dialect.hasConcurrentWriters() {
			return match
		}
		return "" // A database with one writer needs no row locks.
	})
	return result
}

// positionalArgs returns one argument for each parameter.
func (t translation) positionalArgs(args []any) ([]any, error) {
	named, hasNamedArgs := onlyArgument[NamedArgs](args)
	if !hasNamedArgs && len(args) != t.unnamedCount {
		return nil, fmt.Errorf("the statement takes %d arguments, not %d", t.unnamedCount, len(args))
	}

	positional := make([]any, len(t.parameters))
	for i, parameter := range t.parameters {
		switch {
		case parameter.source == "":
			positional[i] = parameter.ids
		case parameter.source == "?" && !hasNamedArgs:
			positional[i] = args[0]
			args = args[1:]
		default:
			value, ok := named[strings.TrimPrefix(parameter.source, "@")]
			if !ok {
				return nil, fmt.Errorf("the parameter %s has no argument", parameter.source)
			}
			positional[i] = value
		}
	}
	return positional, nil
}

// onlyArgument returns the argument, and true, if there is exactly one and it has the type T.
func onlyArgument[T any](args []any) (T, bool) {
	if len(args) != 1 {
		var zero T
		return zero, false
	}
	arg, ok := args[0].(T)
	return arg, ok
}

// bind turns a statement in this package's syntax into the text and the arguments that the driver takes.
func (s *Store) bind(source string, args []any) (Statement, error) {
	if rows, ok := onlyArgument[ValuesRows](args); ok {
		if len(rows) > maxPreparedRows {
			return Statement{Text: s.orm.QueryGen().FormatQuery(source, rows.AsInlineArg())}, nil
		}
		values := rows.expand()
		source = strings.Replace(source, "?", values.Text, 1)
		args = values.Args
	}

	translated, ok := s.translations.Get(source)
	if !ok {
		translated = translate(s.dialect, source)
		s.translations.Add(source, translated)
	}
	positional, err := translated.positionalArgs(args)
	if err != nil {
		return Statement{}, err
	}

	for i, arg := range positional {
		positional[i], err = encodeArgument(s.dialect, arg)
		if err != nil {
			return Statement{}, fmt.Errorf("encode argument %d: %w", i+1, err)
		}
	}
	return Statement{Text: translated.text, Args: positional}, nil
}
