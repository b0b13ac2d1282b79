package sales_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/wenji-forum/wenji/domain/sales"
)

func TestAmountsAsPeopleTypeThem(t *testing.T) {
	const refused = -1
	for typed, want := range map[[2]string]int{
		{"CNY", "12.5"}: 1250, {"usd", "１２"}: 1200, {"EUR", "0,05"}: 5, {"jpy", "1200"}: 1200, {"", "30.00"}: 30, {"CNY", " "}: 0,
		{"USD", "1,200"}: refused, {"JPY", "1.5"}: refused, {"", "-1"}: refused, {"USD", "1e3"}: refused,
	} {
		got, err := sales.Currency(typed[0]).Parse("price", typed[1])
		if err != nil {
			got = refused
		}
		assert.Equal(t, want, got, typed)
	}
	assert.Equal(t, []string{"12.05", "1205"}, []string{sales.Currency("CNY").Format(1205), sales.Currency("KRW").Format(1205)})
}
