package domain

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Refusals of text.
var (
	ErrBadBytes = NewError(Invalid, "bad_bytes")
	ErrRequired = NewError(Invalid, "required")
	ErrTooShort = NewError(Invalid, "too_short")
	ErrTooLong  = NewError(Invalid, "too_long")
)

// Storable reports whether both databases keep s exactly as it is.
func Storable(s string) bool {
	return utf8.ValidString(s) && !strings.ContainsRune(s, 0)
}

// Invisible reports whether r leaves no mark on the page.
func Invisible(r rune) bool {
	return unicode.IsSpace(r) ||
		unicode.In(r, unicode.Cc, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// Field is a text input and its length in characters. A Min of zero makes it optional.
type Field struct {
	Name     string
	Min, Max int
}

// Line cleans and checks one line of text. White space is collapsed, and
// characters that would reorder the text around it are dropped.
func (f Field) Line(s string) (string, error) {
	if !Storable(s) {
		return "", ErrBadBytes.In(f.Name)
	}
	s = strings.Map(func(r rune) rune {
		if !unicode.IsSpace(r) && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			return -1
		}
		return r
	}, s)
	return f.Block(strings.Join(strings.Fields(s), " "))
}

// Block checks text of many lines. Only its line ends change, to "\n".
func (f Field) Block(s string) (string, error) {
	if !Storable(s) {
		return "", ErrBadBytes.In(f.Name)
	}
	s = strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\r", "\n")
	if strings.TrimFunc(s, Invisible) == "" {
		s = ""
	}
	switch n := utf8.RuneCountInString(s); {
	case n == 0 && f.Min > 0:
		return "", ErrRequired.In(f.Name)
	case n < f.Min:
		return "", ErrTooShort.In(f.Name).With(f.Min)
	case n > f.Max:
		return "", ErrTooLong.In(f.Name).With(f.Max, n)
	}
	return s, nil
}

// Clip returns the first n characters of s.
func Clip(s string, n int) string {
	for i := range s {
		if n == 0 {
			return s[:i]
		}
		n--
	}
	return s
}
