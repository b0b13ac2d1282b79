package rewards

import (
	"encoding/csv"
	"errors"
	"slices"
	"strings"

	"github.com/wenji-forum/wenji/domain"
)

// The columns, in the order that they have in a file with no header.
const name, points, reason = 0, 1, 2

var headings = [...][]string{
	name:   {"name", "user", "username", "user name", "member", "用户名", "用户", "成员", "名字"},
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
		all, splitErr := split(text, separator)
		for i, r := range all {
			if columns := header(r); columns[name] >= 0 && columns[points] >= 0 {
				return table{all[i+1:], columns, len(r.cells), separator}, splitErr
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

func header(r record) (columns [3]int) {
	for column, words := range headings {
		columns[column] = slices.IndexFunc(r.cells, func(cell string) bool { return slices.Contains(words, strings.ToLower(cell)) })
	}
	return columns
}

// split returns the records that hold anything, as far as the text can be read.
func split(text string, separator rune) (records []record, err error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	for {
		cells, err := reader.Read()
		if broken, ok := errors.AsType[*csv.ParseError](err); ok {
			return records, domain.OnLine(broken.StartLine, ErrBadQuotes)
		} else if err != nil {
			return records, nil //nolint:nilerr // A string can only end.
		}
		for i, cell := range cells {
			cells[i] = strings.TrimFunc(cell, domain.Invisible)
		}
		if number, _ := reader.FieldPos(0); strings.Join(cells, "") != "" {
			records = append(records, record{cells, number})
		}
	}
}
