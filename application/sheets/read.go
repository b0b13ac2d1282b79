// Package sheets reads CSV as people and spreadsheets save it, and writes it as spreadsheets open it.
package sheets

import (
	"encoding/csv"
	"errors"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

// Separators are what may be between cells, likeliest first.
const Separators = ",;\t，；|"

// Refusals of files.
var (
	ErrNotUTF8   = domain.NewError(domain.Invalid, "not_utf8").In("file")
	ErrBadQuotes = domain.NewError(domain.Invalid, "bad_quotes")
)

// Text reads a file of up to some whole megabytes, and ends its lines with "\n".
func Text(file io.Reader, maxBytes int) (string, error) {
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), int64(maxBytes)+1))
	switch {
	case err != nil:
		return "", err
	case len(data) > maxBytes:
		return "", content.ErrFileTooLarge.With(maxBytes >> 20)
	case !domain.Storable(string(data)):
		return "", ErrNotUTF8
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data)), nil
}

// Record is one row, and the line on which it starts.
type Record struct {
	Cells []string
	Line  int
}

// Cell returns nothing for a column that the row lacks.
func (r Record) Cell(column int) string {
	if column < 0 || column >= len(r.Cells) {
		return ""
	}
	return r.Cells[column]
}

// Split returns the records that hold anything, as far as the text can be read.
func Split(text string, separator rune) ([]Record, error) { return split(text, separator, false) }

// Table is Split by the separator that makes most cells, or any if there is only one column.
func Table(text string) (records []Record, err error) {
	most := -1
	for _, separator := range Separators {
		split, splitErr := Split(text, separator)
		cells := 0
		for _, r := range split {
			cells += len(r.Cells)
		}
		if cells > most {
			records, err, most = split, splitErr, cells
		}
	}
	return records, err
}

// If a cell has a bare quotation mark, as for inches, none may run over a line's end, where it could hide rows.
func split(text string, separator rune, bareQuotes bool) (records []Record, err error) {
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
			records = append(records, Record{cells, number})
		}
	}
}
