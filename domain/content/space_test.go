package content_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

func TestParseSpaceSlug(t *testing.T) {
	tests := map[string]struct {
		want string
		err  error
	}{
		" Ｒ-and-D2 ": {want: "r-and-d2"},
		"研发部":        {want: "研发部"},
		"":           {err: domain.ErrRequired},
		"two words":  {err: content.ErrInvalidSlug},
		"a--b":       {err: content.ErrInvalidSlug},
		"-a":         {err: content.ErrInvalidSlug},
		"../a":       {err: content.ErrInvalidSlug},
	}
	for typed, test := range tests {
		t.Run(typed, func(t *testing.T) {
			slug, err := content.ParseSpaceSlug(typed)
			assert.ErrorIs(t, err, test.err)
			assert.Equal(t, test.want, slug)
		})
	}
}

func TestRepeatsAnyIgnoresCaseSpacesAndPunctuation(t *testing.T) {
	earlier := []string{"Another text", "Buy cheap watches, today!"}
	assert.True(t, content.RepeatsAny("BUY  cheap watches today!!!", earlier))
	assert.False(t, content.RepeatsAny("Buy cheap watches, tomorrow!", earlier))
}
