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

// Refusals of what could be more words, or notes on the first, or no word at all.
var (
	ErrUnclearRow  = domain.NewError(domain.Invalid, "unclear_row")
	ErrUnclearWord = domain.NewError(domain.Invalid, "unclear_word")
)

var (
	wordHeading   = regexp.MustCompile(`(?i)^((banned |blocked |bad |key)?words?|terms?|phrases?|(敏感|屏蔽|违禁|关键)?词[语汇条]?)[:：]?$`)
	actionHeading = regexp.MustCompile(`(?i)^(actions?|处理(方式)?|操作|动作)$`)
	title         = regexp.MustCompile(`(?i)\b(list|words|blocklist|blacklist)\b|词库|词表|(敏感|屏蔽|违禁)词|[名清]单|列表`)
	// unclear is a section's name, or Chinese words with spaces between, or a word and something about it.
	unclear   = regexp.MustCompile(`(?i)^#|\p{Han}[\s=:：]+\S|=\d+$|[\s=:](mask|review|block|allow)$`)
	numbering = regexp.MustCompile(`^\d+[.)]\s+`)
	// count is a row's number or a word's frequency.
	count = regexp.MustCompile(`^\d+$`)
)

var actionNames = map[string]filter.Action{
	"mask": filter.Mask, "review": filter.Review, "block": filter.Block, "allow": filter.Allow,
	"打码": filter.Mask, "审核": filter.Review, "禁止": filter.Block, "放行": filter.Allow,
	"替换": filter.Mask, "屏蔽": filter.Block, "拦截": filter.Block, "允许": filter.Allow,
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

func isAction(cell string) bool { return actionNames[strings.ToLower(cell)] != "" }

// pairs returns records of a word and any action.
func pairs(records []sheets.Record) (all []sheets.Record, err error) {
	if i := heading(records); i >= 0 {
		return headed(records[i], records[i+1:]), nil
	}
	for i, r := range records {
		cells := slices.DeleteFunc(r.Cells, func(cell string) bool { return cell == "" })
		if others := slices.DeleteFunc(slices.Clone(cells), count.MatchString); len(records) > 1 && len(others) > 0 {
			cells = others
		}
		switch cells[0] = numbering.ReplaceAllString(cells[0], ""); {
		case len(cells) == 1 && (unclear.MatchString(cells[0]) || i == 0 && len(records) > 1 && title.MatchString(cells[0])):
			return nil, domain.OnLine(r.Line, ErrUnclearWord.With(domain.Clip(cells[0], filter.WordField.Max)))
		case len(cells) == 1 || len(cells) == 2 && isAction(cells[1]):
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

// heading finds the row that names the columns, or returns -1. Elsewhere, "word" is just a word.
func heading(records []sheets.Record) int {
	const titleRows = 4
	for i, r := range records[:min(len(records), titleRows+1)] {
		placed := i+1 < len(records) && (i == 0 || i == 1 && title.MatchString(records[0].Cells[0]))
		if slices.ContainsFunc(r.Cells, wordHeading.MatchString) && !slices.ContainsFunc(r.Cells, isAction) && (placed || slices.ContainsFunc(r.Cells, actionHeading.MatchString)) {
			return i
		}
	}
	return -1
}

// headed takes the actions from a column that names any, if none is headed so.
func headed(heading sheets.Record, rows []sheets.Record) (all []sheets.Record) {
	word, action := slices.IndexFunc(heading.Cells, wordHeading.MatchString), slices.IndexFunc(heading.Cells, actionHeading.MatchString)
	for _, r := range rows {
		for i, cell := range r.Cells {
			if action < 0 && i != word && isAction(cell) {
				action = i
			}
		}
	}
	for _, r := range rows {
		if r.Cell(word) != "" && (action < 0 || !slices.Equal(r.Cells, heading.Cells)) {
			all = append(all, sheets.Record{Cells: []string{r.Cell(word), r.Cell(action)}, Line: r.Line})
		}
	}
	return all
}
