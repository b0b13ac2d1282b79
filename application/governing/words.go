package governing

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/content/filter"
	"github.com/wenji-forum/wenji/domain/content/terms"
	"github.com/wenji-forum/wenji/ports"
)

// Words lists the listed words that start with prefix, newest first.
func (s *Service) Words(ctx context.Context, by domain.Actor, prefix string, page ports.Page) (ports.List[filter.Word], error) {
	if err := by.RequireAdmin(); err != nil {
		return ports.List[filter.Word]{}, err
	}
	return s.store.Read().Statutes.Words(ctx, terms.Fold(strings.TrimSpace(domain.Clip(prefix, filter.WordField.Max))), page)
}

// AddWords lists words with one action. A word that is listed already gets the new action.
func (s *Service) AddWords(ctx context.Context, by domain.Actor, typed []string, action filter.Action) error {
	if err := cmp.Or(by.RequireAdmin(), domain.OneOf("action", action, filter.Actions())); err != nil {
		return err
	}
	var words []filter.Word
	for _, text := range typed {
		word, err := filter.NewWord(text, action)
		if err == nil {
			words = append(words, word)
		} else if !errors.Is(err, domain.ErrRequired) {
			return err
		}
	}
	return s.putWords(ctx, by, words)
}

// AddWordFile is AddWords for a text or CSV file, whose rows may name their own actions. Its faults are blamed on field.
func (s *Service) AddWordFile(ctx context.Context, by domain.Actor, file io.Reader, field string, action filter.Action) error {
	if err := cmp.Or(by.RequireAdmin(), domain.OneOf("action", action, filter.Actions())); err != nil {
		return err
	}
	words, err := readWords(file, action)
	if err == nil {
		err = s.putWords(ctx, by, words)
	}
	if refusal, ok := errors.AsType[*domain.Error](err); ok {
		return refusal.In(field)
	}
	return err
}

func (s *Service) putWords(ctx context.Context, by domain.Actor, words []filter.Word) error {
	places := map[string]int{}
	var different []filter.Word
	for _, word := range words {
		if i, ok := places[word.Text]; ok {
			different[i] = word
		} else {
			places[word.Text], different = len(different), append(different, word)
		}
	}
	if len(different) == 0 {
		return domain.ErrRequired.In("words")
	} else if len(different) > filter.MaxWords {
		return filter.ErrTooManyWords
	}
	return s.enact(ctx, by, ports.ListedWords, func(db ports.Statutes) (string, error) {
		listed, err := db.PutWords(ctx, different)
		if err == nil && listed > filter.MaxWords {
			err = filter.ErrTooManyWords
		}
		return digest(different), err
	})
}

// RemoveWord takes a word off the list.
func (s *Service) RemoveWord(ctx context.Context, by domain.Actor, id domain.ID) error {
	if err := by.RequireAdmin(); err != nil || id == 0 {
		return cmp.Or(err, error(domain.ErrNotFound))
	}
	return s.unlist(ctx, by, id)
}

// ClearWords empties the list.
func (s *Service) ClearWords(ctx context.Context, by domain.Actor) error { return s.unlist(ctx, by, 0) }

func (s *Service) unlist(ctx context.Context, by domain.Actor, id domain.ID) error {
	return s.enact(ctx, by, ports.UnlistedWords, func(db ports.Statutes) (string, error) {
		removed, err := db.RemoveWords(ctx, id)
		return digest(removed), err
	})
}

// Try shows what the list makes of a post's text.
func (s *Service) Try(by domain.Actor, text string) (filter.Verdict, error) {
	if err := by.RequireAdmin(); err != nil {
		return filter.Verdict{}, err
	}
	text, err := domain.Field{Name: "text", Min: 1, Max: content.BodyField.Max}.Block(text)
	if err != nil {
		return filter.Verdict{}, err
	}
	words, v := s.site.Screening(s.renderer), filter.Verdict{Found: []filter.Word{}}
	v.Text, _, err = words.Markdown("text", text, s.renderer.Post)
	seen := map[filter.Word]bool{}
	for _, word := range words.Found {
		if !seen[word] {
			seen[word], v.Found = true, append(v.Found, word)
		}
	}
	return v, err
}

// digest is what the audit log keeps of a change to the list.
func digest(words []filter.Word) string {
	var some []string
	for _, word := range words[:min(len(words), 10)] {
		some = append(some, word.Text+" ("+string(word.Action)+")")
	}
	return fmt.Sprintf("%d: %s", len(words), strings.Join(some, ", "))
}
