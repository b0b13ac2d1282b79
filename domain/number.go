package domain

// ErrOutOfRange refuses a number outside the two that fill its message.
var ErrOutOfRange = NewError(Invalid, "out_of_range")

// InRange checks the number in a field.
func InRange(field string, n, least, most int) error {
	if n < least || n > most {
		return ErrOutOfRange.In(field).With(least, most)
	}
	return nil
}
