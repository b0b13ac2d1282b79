package domain

import "slices"

// ErrOutOfRange refuses a number outside the two that fill its message.
var ErrOutOfRange = NewError(Invalid, "out_of_range")

// OneOf checks the choice in a field.
func OneOf[T comparable](field string, choice T, offered []T) error {
	if !slices.Contains(offered, choice) {
		return ErrBadChoice.In(field).With(offered)
	}
	return nil
}

// InRange checks the number in a field.
func InRange(field string, n, least, most int) error {
	if n < least || n > most {
		return ErrOutOfRange.In(field).With(least, most)
	}
	return nil
}
