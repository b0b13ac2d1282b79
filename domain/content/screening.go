package content

import (
	"cmp"
	"errors"
	"regexp"
	"strings"

	"github.com/wenji-forum/wenji/domain/content/filter"
)

// Screening puts the fields of one thing that a member has written through the word filter.
type Screening struct {
	Filter   *filter.Filter
	Renderer Renderer
	// Doubt is the first word found that asks for a review.
	Doubt string

	doubted string // the field that has it
	err     error
}

// Typed returns a field's text with the words to mask covered.
func (s *Screening) Typed(field, text string) string {
	v := s.Filter.Judge(text)
	s.note(field, v, filter.Block)
	return v.Text
}

var blockEnd = regexp.MustCompile(`</(?:p|li|h\d|t[dh]|pre|blockquote|div)>`)

// Shown looks at what readers will see of a field, where markup or character references
// may have joined a word. One to mask is refused, since it is nowhere in the source to be covered.
func (s *Screening) Shown(field, html string) {
	if s.Filter != nil && s.err == nil {
		s.note(field, s.Filter.Judge(s.Renderer.Plain(blockEnd.ReplaceAllString(html, "。$0"))), filter.Block, filter.Mask)
	}
}

// Tags refuses words to mask too, as a tag cannot be covered.
func (s *Screening) Tags(tags Tags) {
	s.note("tags", s.Filter.Judge(strings.Join(tags, "\n\n")), filter.Block, filter.Mask)
}

func (s *Screening) note(field string, v filter.Verdict, refused ...filter.Action) {
	s.err = errors.Join(s.err, v.Refusal(field, refused...))
	if word := v.First(filter.Review); s.Doubt == "" {
		s.Doubt, s.doubted = word, field
	}
}

// Err refuses the fields that hold a word to block.
func (s *Screening) Err() error { return s.err }

// Strict is Err for what cannot wait for a review, and so is refused instead.
func (s *Screening) Strict() error {
	if s.Doubt != "" {
		return cmp.Or(s.err, error(filter.ErrBlocked.In(s.doubted).With(s.Doubt)))
	}
	return s.err
}

// Markdown screens and renders a field's checked text.
func (s *Screening) Markdown(field, text string, render func(string) (string, error)) (masked, html string, err error) {
	masked = s.Typed(field, text)
	html, err = render(masked)
	s.Shown(field, html)
	return masked, html, err
}
