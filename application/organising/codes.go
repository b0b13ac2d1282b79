package organising

import (
	"errors"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/wenji-forum/wenji/application/sheets"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/sales"
)

const maxCodesBytes = 8 << 20

// Refusals of lists of codes.
var (
	ErrNoCodes     = domain.NewError(domain.Invalid, "no_codes")
	ErrWhichColumn = domain.NewError(domain.Invalid, "which_column")
	ErrMaybeTitle  = domain.NewError(domain.Invalid, "maybe_title")
	ErrCodeMangled = domain.NewError(domain.Invalid, "code_mangled")
)

var (
	heading = regexp.MustCompile(`(?i)^(((redeem|redemption|gift|promo|coupon|licen[cs]e|activation|voucher)[ _-]?)?(code|key)s?|vouchers?|coupons?|(兑换|激活|优惠|礼品|邀请)?码|卡密|序列号|密钥)[:：]?$`)
	// wordy is what a title is and a code is not.
	wordy = regexp.MustCompile(`\s|\p{Han}`)
	// rounded is what a spreadsheet makes of a long number.
	rounded = regexp.MustCompile(`^\d[.,]\d+[eE]\+\d+$`)
)

// readCodes takes the column under a heading such as "code" or, where there is none, a plain list.
func readCodes(file io.Reader, field string) (codes []string, err error) {
	defer func() {
		if refusal, ok := errors.AsType[*domain.Error](err); ok {
			err = refusal.In(field)
		}
	}()
	text, err := sheets.Text(file, maxCodesBytes)
	if err != nil {
		return nil, err
	}
	records, err := column(text)
	if err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	for _, r := range records {
		switch code, err := sales.CodeField.Line(r.Cells[0]); {
		case err != nil:
			return nil, domain.OnLine(r.Line, err)
		case seen[code]:
			return nil, domain.OnLine(r.Line, sales.ErrCodeRepeated.With(code))
		case rounded.MatchString(code):
			return nil, domain.OnLine(r.Line, ErrCodeMangled.With(code))
		case len(codes) == sales.MaxStock:
			return nil, sales.ErrTooManyCodes
		default:
			codes, seen[code] = append(codes, code), true
		}
	}
	if len(codes) == 0 {
		return nil, ErrNoCodes
	}
	return codes, nil
}

// column returns a record of one cell for each code.
func column(text string) ([]sheets.Record, error) {
	// The separator is the one that makes most cells, or any if there is only one column.
	var records []sheets.Record
	var err error
	most := -1
	for _, separator := range sheets.Separators {
		split, splitErr := sheets.Split(text, separator)
		cells := 0
		for _, r := range split {
			cells += len(r.Cells)
		}
		if cells > most {
			records, err, most = split, splitErr, cells
		}
	}
	if err != nil {
		return nil, err
	}
	for i, r := range records {
		if at := slices.IndexFunc(r.Cells, heading.MatchString); at >= 0 {
			return headed(records[:i], records[i+1:], at)
		}
	}
	return plain(records)
}

func headed(above, below []sheets.Record, at int) (codes []sheets.Record, err error) {
	// What is above the heading is its title, unless it looks like a code, as when a sheet has been sorted.
	for _, r := range above {
		if cell := r.Cell(at); cell != "" && !wordy.MatchString(cell) && !strings.HasPrefix(cell, "sep=") {
			return nil, domain.OnLine(r.Line, ErrMaybeTitle.With(domain.Clip(cell, 40)))
		}
	}
	for _, r := range below {
		if cell := r.Cell(at); !heading.MatchString(cell) {
			codes = append(codes, sheets.Record{Cells: []string{cell}, Line: r.Line})
		}
	}
	return codes, nil
}

// plain takes one code a line, or one line of them.
func plain(records []sheets.Record) (codes []sheets.Record, err error) {
	for _, r := range records {
		cells := slices.DeleteFunc(r.Cells, func(cell string) bool { return cell == "" })
		if len(cells) > 1 && len(records) > 1 {
			return nil, domain.OnLine(r.Line, ErrWhichColumn)
		}
		for _, cell := range cells {
			codes = append(codes, sheets.Record{Cells: []string{cell}, Line: r.Line})
		}
	}
	// Where some codes are one word, a line of words is a title or a note.
	isWordy := func(r sheets.Record) bool { return wordy.MatchString(r.Cells[0]) }
	if odd := slices.IndexFunc(codes, isWordy); odd >= 0 && len(slices.DeleteFunc(slices.Clone(codes), isWordy)) > 0 {
		return nil, domain.OnLine(codes[odd].Line, ErrMaybeTitle.With(domain.Clip(codes[odd].Cells[0], 40)))
	} else if odd == 0 && len(codes) == 1 && len(strings.Fields(codes[0].Cells[0])) > 1 {
		return nil, domain.OnLine(codes[0].Line, ErrWhichColumn)
	}
	return codes, nil
}
