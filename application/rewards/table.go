package rewards

import (
	"encoding/csv"
	"errors"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/wenji-forum/wenji/domain"
)

// The columns, in the order that they have in a file with no header.
const name, points, reason = 0, 1, 2

var headings = [...][]string{
	name:   {"name", "user", "username", "user name", "member", "用户名", "用户", "成员", "名字", "姓名"},
	points: {"points", "point", "amount", "积分", "分数"},
	reason: {"reason", "note", "原因", "理由", "备注", "说明"},
}

// table is the records after any header, and where in them each column is.
type table struct {
	records   []record
	columns   [3]int
	width     int
	separator rune
}

type record struct {
	cells  []string
	number int
}

func (r record) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// findTable looks for the separator under which the text has a header or,
// failing that, starts with a grant.
func findTable(text string) (headless table, err error) {
	for _, separator := range ",;\t，；|" {
		all, splitErr := split(text, separator, false)
		for i, r := range all {
			if columns := header(r); columns[name] >= 0 && columns[points] >= 0 {
				return table{around(all, i, columns), columns, len(r.cells), separator}, splitErr
			}
		}
		if len(all) > 0 && len(all[0].cells) > 1 {
			if _, fault := whole(all[0].cells[points], separator); fault == nil || headless.records == nil {
				headless, err = table{all, [3]int{name, points, reason}, len(headings), separator}, splitErr
			}
		}
	}
	return headless, err
}

// around returns the records on both sides of the header, as when a sheet has
// been sorted or two have been joined. Those above it with no number are its title.
func around(all []record, at int, columns [3]int) []record {
	heading := all[at].number
	return slices.DeleteFunc(all, func(r record) bool {
		title := r.number < heading && (r.cell(columns[name]) == "" || !numeric.MatchString(norm.NFKC.String(r.cell(columns[points]))))
		return title || header(r) == columns
	})
}

var numeric = regexp.MustCompile(`^[+−-]?[\d ,.]+$`)

func header(r record) (columns [3]int) {
	for column, words := range headings {
		columns[column] = slices.IndexFunc(r.cells, func(cell string) bool { return slices.Contains(words, strings.ToLower(cell)) })
	}
	return columns
}

// split returns the records that hold anything, as far as the text can be read.
// If a cell has a bare quotation mark, as for inches, none may run over a line's end, where it could hide grants.
func split(text string, separator rune, bareQuotes bool) (records []record, err error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.LazyQuotes = bareQuotes
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	for {
		cells, err := reader.Read()
		if errors.Is(err, csv.ErrBareQuote) {
			return split(text, separator, true)
		} else if broken, ok := errors.AsType[*csv.ParseError](err); ok {
			return records, domain.OnLine(broken.StartLine, ErrBadQuotes)
		} else if err != nil {
			return records, nil //nolint:nilerr // A string can only end.
		}
		number, _ := reader.FieldPos(0)
		for i, cell := range cells {
			if bareQuotes && strings.Contains(cell, "\n") {
				return records, domain.OnLine(number, ErrBadQuotes)
			}
			cells[i] = strings.TrimFunc(cell, domain.Invisible)
		}
		if strings.Join(cells, "") != "" {
			records = append(records, record{cells, number})
		}
	}
}
