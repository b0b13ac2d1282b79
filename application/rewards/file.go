package rewards

import (
	"cmp"
	"io"
	"regexp"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/wenji-forum/wenji/application/sheets"
	"github.com/wenji-forum/wenji/domain"
)

// Limits on a file of grants.
const (
	maxGrants    = 5000
	maxFileBytes = 1 << 20
)

// Refusals of files of grants.
var (
	ErrNoGrants      = domain.NewError(domain.Invalid, "no_grants").In("file")
	ErrTooManyGrants = domain.NewError(domain.Invalid, "too_many_grants").In("file").With(maxGrants)
	ErrExtraCells    = domain.NewError(domain.Invalid, "extra_cells")
	ErrSplitNumber   = domain.NewError(domain.Invalid, "split_number")
	ErrNotWhole      = domain.NewError(domain.Invalid, "not_whole").In("points")
)

type grantLine struct {
	Grant
	number int
}

// readGrants reads CSV as spreadsheets save it.
func readGrants(file io.Reader, usualReason string) ([]grantLine, error) {
	text, err := sheets.Text(file, maxFileBytes)
	if err != nil {
		return nil, err
	}
	t, err := findTable(text)
	switch {
	case err != nil:
		return nil, err
	case len(t.records) == 0:
		return nil, ErrNoGrants
	case len(t.records) > maxGrants:
		return nil, ErrTooManyGrants
	}
	lines := make([]grantLine, len(t.records))
	for i, r := range t.records {
		g, err := t.grant(r)
		if err != nil {
			return nil, domain.OnLine(r.Line, err)
		}
		g.Reason = cmp.Or(g.Reason, usualReason)
		lines[i] = grantLine{g, r.Line}
	}
	return lines, nil
}

var (
	wholeNumber = regexp.MustCompile(`^([+-]?\d{1,9})(?:[.,]0{1,2})?$`)
	grouped     = regexp.MustCompile(`^[+-]?\d{1,3}(,\d{3})+(\.0+)?$`)
)

func (t table) grant(r sheets.Record) (g Grant, err error) {
	g.Name, g.Reason = r.Cell(t.columns[name]), r.Cell(t.columns[reason])
	// An unquoted "1,000" would otherwise be one point, and "000" in the next column.
	if both := r.Cell(t.columns[points]) + "," + r.Cell(t.columns[points]+1); t.separator == ',' && grouped.MatchString(both) {
		return Grant{}, ErrSplitNumber.With(domain.Clip(both, 20))
	}
	if strings.Join(r.Cells[min(len(r.Cells), t.width):], "") != "" {
		return Grant{}, ErrExtraCells
	}
	g.Points, err = whole(r.Cell(t.columns[points]), t.separator)
	return g, err
}

// whole reads points. "1,000" is a thousand in one country and one in the next,
// so it is taken only from a file separated by commas, which the next does not write.
func whole(cell string, separator rune) (int, error) {
	number := strings.NewReplacer("−", "-", " ", "").Replace(norm.NFKC.String(cell))
	if separator == ',' && grouped.MatchString(number) {
		number = strings.ReplaceAll(number, ",", "")
	}
	parts := wholeNumber.FindStringSubmatch(number)
	if parts == nil {
		return 0, ErrNotWhole.With(domain.Clip(cell, 20))
	}
	return strconv.Atoi(parts[1])
}
