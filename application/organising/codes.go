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
	// ours is the heading that the manual asks for, and beats any other.
	ours = regexp.MustCompile(`(?i)^(codes?|兑换码)[:：]?$`)
	// companion heads a column without which a code is half a card.
	companion = regexp.MustCompile(`(?i)\b(pin|password|card ?(no|number))\b|卡号|密码|账号`)
	// decorated is a list's mark, or a line with no letter or digit.
	decorated = regexp.MustCompile(`^(\d+[.)]|[-*•])\s|^[^\pL\pN]+$`)
	// wordy is what a title is and a code is not.
	wordy = regexp.MustCompile(`\s|\p{Han}`)
	// rounded is what a spreadsheet makes of a long number.
	rounded = regexp.MustCompile(`^\d([.,]\d+)?[eE]\+\d+$`)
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
	records, err := column(strings.ReplaceAll(text, "、", "，"))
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
	records, err := sheets.Table(text)
	if err != nil {
		return nil, err
	}
	for i, r := range records {
		if slices.ContainsFunc(r.Cells, heading.MatchString) {
			return headed(records[:i], r, records[i+1:])
		}
	}
	return plain(records)
}

func matching(cells []string, pattern *regexp.Regexp) (columns []int) {
	for i, cell := range cells {
		if pattern.MatchString(cell) {
			columns = append(columns, i)
		}
	}
	return columns
}

func headed(above []sheets.Record, header sheets.Record, below []sheets.Record) (codes []sheets.Record, err error) {
	columns := matching(header.Cells, ours)
	if len(columns) == 0 {
		columns = matching(header.Cells, heading)
	}
	if len(columns) > 1 || slices.ContainsFunc(header.Cells, companion.MatchString) {
		return nil, domain.OnLine(header.Line, ErrWhichColumn)
	}
	// What is above the heading is its title, unless it looks like a code, as when a sheet has been sorted.
	for _, r := range above {
		if cell := r.Cell(columns[0]); cell != "" && !wordy.MatchString(cell) && !strings.HasPrefix(cell, "sep=") {
			return nil, doubt(sheets.Record{Cells: []string{cell}, Line: r.Line})
		}
	}
	for _, r := range below {
		if strings.Join(r.Cells[min(len(header.Cells), len(r.Cells)):], "") != "" {
			return nil, domain.OnLine(r.Line, ErrWhichColumn)
		} else if cell := r.Cell(columns[0]); !heading.MatchString(cell) {
			codes = append(codes, sheets.Record{Cells: []string{cell}, Line: r.Line})
		}
	}
	return codes, alike(codes)
}

// plain takes one code a line, or one line of them.
func plain(records []sheets.Record) (codes []sheets.Record, err error) {
	for _, r := range records {
		cells := slices.DeleteFunc(r.Cells, func(cell string) bool { return cell == "" })
		if len(cells) > 1 && len(records) > 1 || len(records) == 1 && len(cells) == 1 && len(strings.Fields(cells[0])) > 1 {
			return nil, domain.OnLine(r.Line, ErrWhichColumn)
		}
		for _, cell := range cells {
			codes = append(codes, sheets.Record{Cells: []string{cell}, Line: r.Line})
		}
	}
	// A first line may be a heading that we do not know, if it has no digit and most of the rest have.
	numbered := func(r sheets.Record) bool { return strings.ContainsAny(r.Cells[0], "0123456789") }
	if len(records) > 1 && !numbered(codes[0]) && 2*len(slices.DeleteFunc(slices.Clone(codes), numbered)) <= len(codes) {
		return nil, doubt(codes[0])
	}
	return codes, alike(codes)
}

// alike doubts a list's marks and, where some codes are one word, a line of words.
func alike(codes []sheets.Record) error {
	terse := slices.ContainsFunc(codes, func(r sheets.Record) bool { return !wordy.MatchString(r.Cells[0]) })
	for _, r := range codes {
		if decorated.MatchString(r.Cells[0]) || terse && wordy.MatchString(r.Cells[0]) {
			return doubt(r)
		}
	}
	return nil
}

func doubt(r sheets.Record) error {
	return domain.OnLine(r.Line, ErrMaybeTitle.With(domain.Clip(r.Cells[0], 40)))
}
