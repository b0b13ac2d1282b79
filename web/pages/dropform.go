package pages

import (
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/wenji-forum/wenji/application/platform/edit"
	"github.com/wenji-forum/wenji/application/sales/drops"
	"github.com/wenji-forum/wenji/domain/sales"
)

// The layouts of the drop form's times, which are in the site's time zone.
const (
	minuteLayout = "2006-01-02T15:04"
	secondLayout = "2006-01-02T15:04:05"
)

// storedDropFields are the fields of the drop form that show stored values.
var storedDropFields = []string{
	"title", "description", "picture", "instructions", "goods", "choices",
	"payment", "currency", "price", "list_price", "starts_at", "ends_at", "hold_minutes",
	"captcha", "one_per_network", "requires", "min_reputation", "min_account_days", "group",
}

// dropFormValues returns the values with which the form shows a draft. A zero number or time is left empty.
func dropFormValues(draft drops.Draft, zone *time.Location) url.Values {
	requiresCaptcha := draft.Captcha == nil || *draft.Captcha // A drop has a captcha by default.
	values := url.Values{
		"title":        {draft.Title},
		"description":  {draft.Description},
		"picture":      {draft.Picture},
		"instructions": {draft.Instructions},
		"goods":        {string(draft.Goods)},
		// Without the final newline, splitChoices would split a single choice that contains a comma.
		"choices":         {strings.Join(draft.Choices, "\n") + "\n"},
		"payment":         {string(draft.Payment)},
		"currency":        {string(draft.Currency)},
		"captcha":         {strconv.FormatBool(requiresCaptcha)},
		"one_per_network": {strconv.FormatBool(draft.OnePerNetwork)},
		"requires":        {string(draft.Requires)},
		"group":           {draft.Group},
	}

	setNumber := func(field string, number int, format func(int) string) {
		if number != 0 {
			values.Set(field, format(number))
		}
	}
	setNumber("hold_minutes", draft.HoldMinutes, strconv.Itoa)
	setNumber("min_reputation", draft.MinReputation, strconv.Itoa)
	setNumber("min_account_days", draft.MinAccountDays, strconv.Itoa)
	setNumber("price", draft.Price+draft.PricePoints, draft.Currency.FormatAmount) // At most one of the two is set.
	setNumber("list_price", draft.ListPrice, draft.Currency.FormatAmount)

	if !draft.StartsAt.IsZero() {
		values.Set("starts_at", formatLocalTime(draft.StartsAt, zone))
	}
	if !draft.EndsAt.IsZero() {
		values.Set("ends_at", formatLocalTime(draft.EndsAt, zone))
	}
	return values
}

// setDropFormBase records in a form the revision that it is based on, and what each field held in that revision.
func setDropFormBase(form, stored url.Values, revision int) {
	fields := edit.FieldRefs{}
	for _, field := range storedDropFields {
		fields[field] = edit.NewFieldRef(new(stored.Get(field)))
	}
	form.Set("base", string(fields.Version()))
	form.Set("revision", strconv.Itoa(revision))
}

// readDropDraft reads the submitted drop form. The error names every number that cannot be read.
func (r request) readDropDraft() (drops.Draft, error) {
	values := r.postedValues()
	payment := sales.PaymentMethod(values.Get("payment"))
	var currency sales.Currency
	if payment != sales.PaymentPoints {
		currency = sales.Currency(strings.TrimSpace(values.Get("currency")))
	}
	// A price cannot be read without its currency, which decides how many decimals it has.
	if payment.IsMoney() && currency == "" {
		return drops.Draft{}, sales.ErrInvalidCurrency
	}

	zone := r.Site.Calendar().Zone
	numbers := numberReader{request: r}
	draft := drops.Draft{
		Title:          values.Get("title"),
		Description:    values.Get("description"),
		Picture:        values.Get("picture"),
		Instructions:   values.Get("instructions"),
		Goods:          sales.DeliveryMethod(values.Get("goods")),
		Codes:          values.Get("codes"),
		CodesLater:     values.Get("codes_later") == "true",
		Choices:        splitChoices(values.Get("choices")),
		Stock:          numbers.optional("stock"),
		Payment:        payment,
		Currency:       currency,
		Price:          numbers.amount("price", currency),
		ListPrice:      numbers.amount("list_price", currency),
		HoldMinutes:    numbers.optional("hold_minutes"),
		StartsAt:       parseLocalTime(values.Get("starts_at"), zone),
		EndsAt:         parseLocalTime(values.Get("ends_at"), zone),
		Captcha:        new(values.Get("captcha") == "true"),
		OnePerNetwork:  values.Get("one_per_network") == "true",
		Requires:       sales.IdentityProof(values.Get("requires")),
		MinReputation:  numbers.optional("min_reputation"),
		MinAccountDays: numbers.optional("min_account_days"),
		Group:          values.Get("group"),
		Revision:       numbers.optional("revision"),
	}
	if err := numbers.err(); err != nil {
		return drops.Draft{}, err
	}
	return draft, nil
}

// formatLocalTime formats a time in the given zone for a form field. It leaves out the seconds if they are zero.
func formatLocalTime(instant time.Time, zone *time.Location) string {
	return strings.TrimSuffix(instant.In(zone).Format(secondLayout), ":00")
}

// parseLocalTime reads a form field's time in the given zone, with or without seconds. It returns the zero time for
// text that is not a time, and the validation of the drop's terms then rejects that.
func parseLocalTime(typed string, zone *time.Location) time.Time {
	typed = strings.Replace(strings.TrimSpace(typed), " ", "T", 1)
	layout := secondLayout
	if len(typed) == len(minuteLayout) {
		layout = minuteLayout
	}

	parsed, err := time.ParseInLocation(layout, typed, zone)
	if err != nil {
		return time.Time{}
	}
	return parsed
}

// splitChoices takes one choice from each line. It splits a single line at commas and semicolons, Chinese ones too.
func splitChoices(typed string) []string {
	if strings.Contains(typed, "\n") {
		return strings.Split(typed, "\n")
	}
	return strings.FieldsFunc(typed, func(char rune) bool { return strings.ContainsRune(",，、;；", char) })
}
