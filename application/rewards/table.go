package rewards

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/wenji-forum/wenji/application/sheets"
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
	records   []sheets.Record
	columns   [3]int
	width     int
	separator rune
}

// findTable looks for the separator under which the text has a header or,
// failing that, starts with a grant.
func findTable(text string) (headless table, err error) {
	for _, separator := range sheets.Separators {
		all, splitErr := sheets.Split(text, separator)
		for i, r := range all {
			if columns := header(r); columns[name] >= 0 && columns[points] >= 0 {
				return table{around(all, i, columns), columns, len(r.Cells), separator}, splitErr
			}
		}
		if len(all) > 0 && len(all[0].Cells) > 1 {
			if _, fault := whole(all[0].Cells[points], separator); fault == nil || headless.records == nil {
				headless, err = table{all, [3]int{name, points, reason}, len(headings), separator}, splitErr
			}
		}
	}
	return headless, err
}

// around returns the records on both sides of the header, as when a sheet has
// been sorted or two have been joined. Those above it with no number are its title.
func around(all []sheets.Record, at int, columns [3]int) []sheets.Record {
	heading := all[at].Line
	return slices.DeleteFunc(all, func(r sheets.Record) bool {
		title := r.Line < heading && (r.Cell(columns[name]) == "" || !numeric.MatchString(norm.NFKC.String(r.Cell(columns[points]))))
		return title || header(r) == columns
	})
}

var numeric = regexp.MustCompile(`^[+−-]?[\d ,.]+$`)

func header(r sheets.Record) (columns [3]int) {
	for column, words := range headings {
		columns[column] = slices.IndexFunc(r.Cells, func(cell string) bool { return slices.Contains(words, strings.ToLower(cell)) })
	}
	return columns
}
