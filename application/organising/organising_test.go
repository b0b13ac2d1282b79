package organising_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/wenji-forum/wenji/application/organising"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/sales"
	. "github.com/wenji-forum/wenji/test/apptest"
)

var admin = domain.Operator()

func TestHoweverTheyWereSavedTheCodesAreTheSame(t *testing.T) {
	a := New(t)
	for _, file := range []string{
		"AB-1\nab-1\n007", "\uFEFFAB-1\r\n\r\n ab-1 \r\n\"007\"\r\n", "AB-1,ab-1, 007", "AB-1，ab-1，007\n", "AB-1;;\nab-1;;\n;;\n007;;",
		"Code\nAB-1\nab-1\n007", "三月礼品\n兑换码\nAB-1\nab-1\n007", "sep=;\nMarch codes;\nValue;Redeem Code\n5,00;AB-1\n5,00;ab-1\nValue;Redeem Code\n5,00;007",
		"key,code\n1,AB-1\n2,ab-1\n3,007", "AB-1、ab-1、007",
		"no\tcode\tnote\n1\tAB-1\ta, b\n2\tab-1\n3\t007",
	} {
		drop := a.Drop(organising.Draft{Goods: sales.Codes})
		added, err := a.Organising.AddCodes(a.Ctx, admin, drop, strings.NewReader(file), "file")
		a.NoError(err, file)
		a.Equal([]int{3, 3}, []int{added, Must(a.Selling.Drop(a.Ctx, drop)).Stock}, file)
		for i, want := range []string{"AB-1", "ab-1", "007"} {
			a.Equal(want, Must(a.Store.Read().Drops.Code(a.Ctx, drop, i+1)), file)
		}
	}
}

func TestCodesInDoubtNameTheirLineAndAddNothing(t *testing.T) {
	Each(t, func(a *App) {
		drop := a.Drop(organising.Draft{Codes: "OLD"})
		for file, want := range map[string]string{
			"A\nB\nA": "code_repeated 3", "NEW\nOLD": "code_repeated 0", "1,A\n2,B": "which_column 1", "A B C": "which_column 1",
			"March codes\nA\nB": "maybe_title 1", "A\ncode\nB": "maybe_title 1", "A1\n1.23457E+15": "code_mangled 2",
			"CDKEY\nA1\nB2": "maybe_title 1", "1. A\n2. B": "maybe_title 1", "code\nA\n---": "maybe_title 3", "code\nA\nTotal: 1": "maybe_title 3",
			"code\nA,B,C": "which_column 2", "code\nA;B\nC": "which_column 2", "卡号,卡密\n1,A": "which_column 1", "key,voucher\n1,A": "which_column 1",
			"code,note\n,lost": "required 2", "code\n": "no_codes 0", "A\n\"B": "bad_quotes 2", "\xB6\xD2": "not_utf8 0",
		} {
			refusal := domain.Refusals(Err(a.Organising.AddCodes(a.Ctx, admin, drop, strings.NewReader(file), "codes")))[0]
			a.Equal(want+" codes", fmt.Sprint(refusal.Code, " ", refusal.Line, " ", refusal.Field), file)
		}
		a.Equal(1, Must(a.Organising.Dashboard(a.Ctx, admin, drop)).CodesLeft)
		a.Sound()
	})
}

func TestABadDraftNamesItsField(t *testing.T) {
	a := New(t)
	for want, spoil := range map[string]func(*organising.Draft){
		"title required":         func(d *organising.Draft) { d.Title = " " },
		"stock out_of_range":     func(d *organising.Draft) { d.Stock = 0 },
		"ends_at ends_first":     func(d *organising.Draft) { d.EndsAt = d.StartsAt },
		"price out_of_range":     func(d *organising.Draft) { d.PricePoints = -1 },
		"price priced_free":      func(d *organising.Draft) { d.Price = 5 },
		"payment bad_payment":    func(d *organising.Draft) { d.PricePoints, d.Payment = 5, sales.Free },
		"payment no_provider":    func(d *organising.Draft) { d.Payment, d.Price, d.Currency = sales.Online, 5, "USD" },
		"currency bad_currency":  func(d *organising.Draft) { d.Payment, d.Price, d.Currency = sales.Offline, 5, "RMB" },
		"stock too_few_codes":    func(d *organising.Draft) { d.Codes = "A" },
		"codes takes_no_codes":   func(d *organising.Draft) { d.Codes, d.Goods = "A", sales.Shipped },
		"picture not_a_picture":  func(d *organising.Draft) { d.Picture = "https://example.com/a.png" },
		"min_reputation out_of_": func(d *organising.Draft) { d.MinReputation = -1 },
	} {
		draft := organising.Draft{Title: "A drop", Stock: 2, StartsAt: a.Now(), EndsAt: a.Now().AddDate(0, 0, 1)}
		spoil(&draft)
		refusals := domain.Refusals(Err(a.Organising.Create(a.Ctx, admin, draft, "")))
		a.Len(refusals, 1, want)
		a.Contains(refusals[0].Field+" "+refusals[0].Code, want)
	}
	a.ErrorIs(Err(a.Selling.Drop(a.Ctx, 1)), domain.ErrNotFound)
}

func TestAnEditLeavesTheStockUnlessItNamesOne(t *testing.T) {
	a := New(t)
	drop := a.Drop(organising.Draft{Codes: "A\nB\nC"})
	draft := Must(a.Organising.Dashboard(a.Ctx, admin, drop)).Draft
	a.NoError(a.Organising.SetStock(a.Ctx, admin, drop, 1))
	draft.Codes = "D\nE"
	a.NoError(a.Organising.Edit(a.Ctx, admin, drop, draft))
	a.Equal(3, Must(a.Selling.Drop(a.Ctx, drop)).Stock)
}

func TestTheFirstOrderFixesThePriceButNotTheStock(t *testing.T) {
	a := New(t)
	buyers, drop := a.Buyers(2), a.Drop(organising.Draft{Stock: 1})
	a.Win(buyers[0], drop)
	a.ErrorIs(a.Organising.SetStock(a.Ctx, admin, drop, 0), sales.ErrStockTaken)
	draft := Must(a.Organising.Dashboard(a.Ctx, admin, drop)).Draft
	draft.Stock, draft.Description = 2, "**More**"
	a.ErrorIs(a.Organising.Edit(a.Ctx, buyers[0], drop, draft), domain.ErrForbidden)
	a.NoError(a.Organising.Edit(a.Ctx, admin, drop, draft))
	a.Contains(Must(a.Selling.Drop(a.Ctx, drop)).DescriptionHTML, "<strong>")
	a.Win(buyers[1], drop)
	draft.Goods = sales.Shipped
	a.ErrorIs(a.Organising.Edit(a.Ctx, admin, drop, draft), sales.ErrTermsFixed)
}
