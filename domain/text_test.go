package domain_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/wenji-forum/wenji/domain"
)

func TestLine(t *testing.T) {
	field := domain.Field{Name: "title", Min: 2, Max: 5}
	for _, c := range []struct {
		typed, want string
		err         error
	}{
		{typed: " a \r\n\tb\u3000", want: "a b"},
		{typed: "数据库连接", want: "数据库连接"},
		{typed: "🍺🍺", want: "🍺🍺"},
		{typed: "a\u202eb\x1b", want: "ab"},
		{typed: "数据库连接池", err: domain.ErrTooLong},
		{typed: "池", err: domain.ErrTooShort},
		{typed: "\u200b \u3164", err: domain.ErrRequired},
		{typed: "a\x00b", err: domain.ErrBadBytes},
		{typed: "a\xffb", err: domain.ErrBadBytes},
	} {
		got, err := field.Line(c.typed)
		assert.ErrorIs(t, err, c.err, "%q", c.typed)
		assert.Equal(t, c.want, got)
	}
}

func TestBlockKeepsItsLayout(t *testing.T) {
	got, err := domain.Field{Max: 100}.Block("    code\r\n\r\ntext  \r\n")
	assert.NoError(t, err)
	assert.Equal(t, "    code\n\ntext  \n", got)
}

func TestClipCountsCharacters(t *testing.T) {
	assert.Equal(t, "数据", domain.Clip("数据库", 2))
	assert.Equal(t, "ab", domain.Clip("ab", 5))
}

func TestRefusalsFindsEveryOne(t *testing.T) {
	title, body := domain.ErrRequired.In("title"), domain.ErrTooLong.In("body").With(1, 2)
	err := fmt.Errorf("wrapped: %w", errors.Join(title, errors.New("other"), body))
	assert.Equal(t, []*domain.Error{title, body}, domain.Refusals(err))
	assert.ErrorIs(t, err, domain.ErrTooLong)
	assert.Equal(t, domain.Invalid, domain.KindOf(err))
	assert.Equal(t, domain.Internal, domain.KindOf(errors.New("other")))
}
