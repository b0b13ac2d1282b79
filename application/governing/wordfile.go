package governing

import (
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/wenji-forum/wenji/application/sheets"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content/filter"
)

const maxWordsBytes = 8 << 20

// ErrUnclearRow refuses a row whose further cells could be more words, or notes on the first.
var ErrUnclearRow = domain.NewError(domain.Invalid, "unclear_row")

var (
	wordHeading   = regexp.MustCompile(`(?i)^((banned |blocked |bad |key)?words?|terms?|phrases?|(敏感|屏蔽|违禁|关键)?词[语汇条]?)[:：]?$`)
	actionHeading = regexp.MustCompile(`(?i)^(actions?|处理(方式)?|操作|动作)$`)
	// count is a row's number or a word's frequency.
	count = regexp.MustCompile(`^\d+$`)
)

var actionNames = map[string]filter.Action{
	"mask": filter.Mask, "review": filter.Review, "block": filter.Block, "allow": filter.Allow,
	"打码": filter.Mask, "审核": filter.Review, "禁止": filter.Block, "放行": filter.Allow,
}

// readWords takes the columns under headings such as "word" and "action" or, with none, one word a line, or one line of words.
func readWords(file io.Reader, usual filter.Action) (words []filter.Word, err error) {
	text, err := sheets.Text(file, maxWordsBytes)
	if err != nil {
		return nil, err
	}
	records, err := sheets.Table(strings.ReplaceAll(text, "、", "，"))
	if err != nil {
		return nil, err
	}
	records = slices.DeleteFunc(records, func(r sheets.Record) bool {
		return r.Cells[0] == "#" || strings.HasPrefix(r.Cells[0], "# ") || strings.HasPrefix(r.Cells[0], "sep=")
	})
	if records, err = pairs(records); err != nil {
		return nil, err
	}
	for _, r := range records {
		action, known := actionNames[strings.ToLower(r.Cell(1))]
		if r.Cell(1) == "" {
			action = usual
		} else if !known {
			return nil, domain.OnLine(r.Line, domain.ErrBadChoice.With(filter.Actions()))
		}
		word, err := filter.NewWord(r.Cells[0], action)
		if err != nil {
			return nil, domain.OnLine(r.Line, err)
		}
		words = append(words, word)
	}
	return words, nil
}

// pairs returns records of a word and any action.
func pairs(records []sheets.Record) (all []sheets.Record, err error) {
	// Further down, or in one line of words, "word" is just a word. Above a heading of one column, only a title may be.
	const titleRows = 4
	for i, r := range records[:min(max(len(records)-1, 0), titleRows+1)] {
		if column := slices.IndexFunc(r.Cells, wordHeading.MatchString); column >= 0 && (i == 0 || len(r.Cells) > 1 || titled(records[:i])) {
			return headed(records[i+1:], column, slices.IndexFunc(r.Cells, actionHeading.MatchString)), nil
		}
	}
	for _, r := range records {
		cells := slices.DeleteFunc(r.Cells, func(cell string) bool { return cell == "" })
		if others := slices.DeleteFunc(slices.Clone(cells), count.MatchString); len(records) > 1 && len(others) > 0 {
			cells = others
		}
		switch {
		case len(cells) == 1 || len(cells) == 2 && actionNames[strings.ToLower(cells[1])] != "":
			all = append(all, sheets.Record{Cells: cells, Line: r.Line})
		case len(records) > 1:
			return nil, domain.OnLine(r.Line, ErrUnclearRow)
		default:
			for _, cell := range cells {
				all = append(all, sheets.Record{Cells: []string{cell}, Line: r.Line})
			}
		}
	}
	return all, nil
}

// titled reports whether rows read as a title does, and not as words.
func titled(rows []sheets.Record) bool {
	return !slices.ContainsFunc(rows, func(r sheets.Record) bool { return !strings.Contains(r.Cells[0], " ") && len(r.Cells[0]) < 15 })
}

func headed(rows []sheets.Record, word, action int) (all []sheets.Record) {
	for _, r := range rows {
		if r.Cell(word) != "" && (!wordHeading.MatchString(r.Cell(word)) || !actionHeading.MatchString(r.Cell(action))) {
			all = append(all, sheets.Record{Cells: []string{r.Cell(word), r.Cell(action)}, Line: r.Line})
		}
	}
	return all
}
