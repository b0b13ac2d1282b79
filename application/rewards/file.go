package rewards

import (
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"golang.org/x/text/unicode/norm"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

// Limits on a file of grants.
const (
	maxGrants    = 5000
	maxFileBytes = 1 << 20
)

// Refusals of files of grants.
var (
	ErrNotUTF8       = domain.NewError(domain.Invalid, "not_utf8").In("file")
	ErrNoGrants      = domain.NewError(domain.Invalid, "no_grants").In("file")
	ErrTooManyGrants = domain.NewError(domain.Invalid, "too_many_grants").In("file").With(maxGrants)
	ErrBadQuotes     = domain.NewError(domain.Invalid, "bad_quotes")
	ErrExtraCells    = domain.NewError(domain.Invalid, "extra_cells")
	ErrNotWhole      = domain.NewError(domain.Invalid, "not_whole").In("points")
)

// The columns, in the order that they have in a file with no header.
const name, points, reason = 0, 1, 2

var headings = [...][]string{
	name:   {"name", "user", "username", "user name", "member", "用户名", "用户", "成员", "名字"},
	points: {"points", "point", "amount", "积分", "分数"},
	reason: {"reason", "note", "原因", "理由", "备注", "说明"},
}

type grantLine struct {
	Grant
	number int
}

type record struct {
	cells  []string
	number int
}

// readGrants reads CSV as spreadsheets save it.
func readGrants(file io.Reader, usualReason string) ([]grantLine, error) {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxFileBytes+1))
	switch {
	case err != nil:
		return nil, err
	case len(data) > maxFileBytes:
		return nil, content.ErrFileTooLarge.With(maxFileBytes >> 20)
	case !domain.Storable(string(data)):
		return nil, ErrNotUTF8
	}
	records, columns, width, err := table(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)))
	switch {
	case err != nil:
		return nil, err
	case len(records) == 0:
		return nil, ErrNoGrants
	case len(records) > maxGrants:
		return nil, ErrTooManyGrants
	}
	lines := make([]grantLine, len(records))
	for i, r := range records {
		// An unquoted "1,000" would otherwise be one point, for the reason "000".
		if strings.Join(r.cells[min(len(r.cells), width):], "") != "" || columns[reason] == columns[points]+1 && thousands.MatchString(r.cell(columns[reason])) {
			return nil, domain.OnLine(r.number, ErrExtraCells)
		}
		n, ok := whole(r.cell(columns[points]))
		if !ok {
			return nil, domain.OnLine(r.number, ErrNotWhole.With(domain.Clip(r.cell(columns[points]), 20)))
		}
		lines[i] = grantLine{Grant{Name: r.cell(columns[name]), Points: n, Reason: cmp.Or(r.cell(columns[reason]), usualReason)}, r.number}
	}
	return lines, nil
}

func (r record) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// table finds the separator under which the text has a header or, failing
// that, starts with a grant. It returns the records that follow any header,
// where each column is, and how many there are.
func table(text string) (records []record, columns [3]int, width int, err error) {
	columns, width = [3]int{name, points, reason}, 3
	var headless []record
	for _, separator := range ",;\t，；|" {
		all, splitErr := split(text, separator)
		for i, r := range all {
			if found := header(r); found[name] >= 0 && found[points] >= 0 {
				return all[i+1:], found, len(r.cells), splitErr
			}
		}
		if len(all) > 0 && len(all[0].cells) > 1 {
			if _, starts := whole(all[0].cells[points]); starts || headless == nil {
				headless, err = all, splitErr
			}
		}
	}
	return headless, columns, width, err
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

var (
	// A comma or a point before three digits is a thousand in one country and a fraction in the next, so neither is taken.
	wholeNumber = regexp.MustCompile(`^([+-]?\d{1,9})(?:[.,]0{1,2})?$`)
	thousands   = regexp.MustCompile(`^\d{3}$`)
)

func whole(cell string) (int, bool) {
	parts := wholeNumber.FindStringSubmatch(strings.NewReplacer("−", "-", " ", "").Replace(norm.NFKC.String(cell)))
	if parts == nil {
		return 0, false
	}
	n, err := strconv.Atoi(parts[1])
	return n, err == nil
}
