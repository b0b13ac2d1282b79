package sales

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// MaxStock is the most units, and the most redeem codes, that a drop can have.
const MaxStock = 100_000

const (
	maxChoices     = 30
	maxAccountDays = 36_500
	minYear        = 2000
	maxYear        = 2200

	defaultHoldMinutes        = 15
	defaultOfflineHoldMinutes = 24 * 60
	maxHoldMinutes            = 14 * 24 * 60
)

// The text fields of a drop.
var (
	TitleField         = domain.TextField{Name: "title", Min: 1, Max: 150}
	DescriptionField   = domain.TextField{Name: "description", Max: 20_000}
	InstructionsField  = domain.TextField{Name: "instructions", Max: 1000}
	VariantChoiceField = domain.TextField{Name: "choices", Max: 40}
	CancelReasonField  = domain.TextField{Name: "reason", Max: 300}
	RedeemCodeField    = domain.TextField{Name: "codes", Min: 1, Max: 200}
)

// Errors of invalid terms.
var (
	ErrEndsBeforeStart       = domain.NewError(domain.Invalid, "ends_first").WithField("ends_at")
	ErrEndsInPast            = domain.NewError(domain.Invalid, "ends_in_past").WithField("ends_at")
	ErrInvalidTime           = domain.NewError(domain.Invalid, "bad_time")
	ErrInvalidDeliveryMethod = domain.NewError(domain.Invalid, "bad_goods").WithField("goods")
	ErrTooManyChoices        = domain.NewError(domain.Invalid, "too_many_choices").WithField("choices").
					WithArgs(maxChoices)
)

// DeliveryMethod is how winners get their units.
type DeliveryMethod string

// The kinds of goods.
const (
	DeliveryByPickup     DeliveryMethod = "pickup" // collected with a check-in code
	DeliveryByShipping   DeliveryMethod = "shipped"
	DeliveryByRedeemCode DeliveryMethod = "codes"
)

// CheckAcceptsRedeemCodes returns [ErrGoodsTakeNoRedeemCodes] unless the goods are redeem codes.
func (k DeliveryMethod) CheckAcceptsRedeemCodes() error {
	if k != DeliveryByRedeemCode {
		return ErrGoodsTakeNoRedeemCodes
	}
	return nil
}

// DeliveryMethods returns every kind of goods, the default first.
func DeliveryMethods() []DeliveryMethod {
	return []DeliveryMethod{DeliveryByPickup, DeliveryByShipping, DeliveryByRedeemCode}
}

// VariantChoices are the variants that a winner of shipped goods picks from, such as sizes. Each is on a line of its
// own.
type VariantChoices string

// List returns the choices in order.
func (c VariantChoices) List() []string {
	return slices.DeleteFunc(strings.Split(string(c), "\n"), func(choice string) bool { return choice == "" })
}

// parse trims the choices, and removes blank and repeated ones.
func (c VariantChoices) parse() (VariantChoices, error) {
	var choices []string
	for _, typed := range c.List() {
		choice, err := VariantChoiceField.ParseLine(typed)
		if err != nil {
			return "", err
		}
		if choice == "" || slices.Contains(choices, choice) {
			continue
		}
		if len(choices) == maxChoices {
			return "", ErrTooManyChoices
		}
		choices = append(choices, choice)
	}
	return VariantChoices(strings.Join(choices, "\n")), nil
}

// IdentityProof is what a buyer must have besides an account. Each e-mail address or linked account can win a drop
// once, whichever member has it.
type IdentityProof string

// The kinds of proof.
const (
	ProofNone          IdentityProof = ""
	ProofVerifiedEmail IdentityProof = "email"
	ProofLinkedAccount IdentityProof = "provider"
)

// IdentityProofs returns every kind of proof, the default first.
func IdentityProofs() []IdentityProof {
	return []IdentityProof{ProofNone, ProofVerifiedEmail, ProofLinkedAccount}
}

// Terms are what an organiser decides about a drop.
type Terms struct {
	Title string
	// Description is Markdown.
	Description string
	// Picture is an upload's key.
	Picture string
	// Instructions are shown to winners only: how to pay, or where to collect.
	Instructions string
	Goods        DeliveryMethod
	Choices      VariantChoices
	// Stock is the total number of units, including the sold and held ones.
	Stock    int
	StartsAt time.Time
	EndsAt   time.Time
	Price
	// ListPrice is the unit's usual price: in the price's currency, or in points if there is no currency.
	ListPrice int
	// HoldMinutes is how long an unpaid order keeps its unit.
	HoldMinutes int
	// Captcha says that a buyer must solve a captcha to get a pass.
	Captcha bool
	// MinReputation is the least reputation that a buyer needs. Zero admits everybody.
	MinReputation int
	// MinAccountDays is the minimum age of a buyer's account, in days.
	MinAccountDays int
	// GroupID is the only group whose members may buy. Zero admits everybody, and a deleted group nobody.
	GroupID domain.ID
	// OnePerNetwork allows one active order from each network.
	OnePerNetwork bool
	// RequiredProof is what a buyer must have to show that they are a distinct person.
	RequiredProof IdentityProof
}

// WithDefaults fills in the payment method, the hold and the goods, where the organiser has left them out. The goods
// are redeem codes if the organiser has typed any.
func (t Terms) WithDefaults(typedCodes string) Terms {
	if t.Payment == "" {
		t.Payment = PaymentFree
	}
	if t.HoldMinutes == 0 {
		t.HoldMinutes = defaultHoldMinutes
		if t.Payment == PaymentOffline {
			t.HoldMinutes = defaultOfflineHoldMinutes
		}
	}
	if t.Goods == "" {
		t.Goods = DeliveryByPickup
		if strings.TrimSpace(typedCodes) != "" {
			t.Goods = DeliveryByRedeemCode
		}
	}
	return t
}

// Validate returns the terms as they are stored, and everything that is wrong with them. It returns the terms even
// with an error, so that the caller can check more, and a form can show all its errors at once.
func (t Terms) Validate() (Terms, error) {
	var titleErr, descriptionErr, instructionsErr, choicesErr error
	t.Title, titleErr = TitleField.ParseLine(t.Title)
	t.Description, descriptionErr = DescriptionField.ParseMultiline(t.Description)
	t.Instructions, instructionsErr = InstructionsField.ParseMultiline(t.Instructions)
	t.Choices, choicesErr = t.Choices.parse()
	t.Price = t.normalizedPrice()
	t.StartsAt = t.StartsAt.UTC().Truncate(time.Microsecond)
	t.EndsAt = t.EndsAt.UTC().Truncate(time.Microsecond)

	return t, errors.Join(
		titleErr,
		descriptionErr,
		instructionsErr,
		choicesErr,
		t.checkPrice(),
		t.checkTimes(),
		domain.CheckOneOf("requires", t.RequiredProof, IdentityProofs()),
		domain.CheckRange("stock", t.Stock, 0, MaxStock),
		domain.CheckRange("list_price", t.ListPrice, 0, maxAmount),
		domain.CheckRange("hold_minutes", t.HoldMinutes, 1, maxHoldMinutes),
		domain.CheckRange("min_reputation", t.MinReputation, 0, maxAmount),
		domain.CheckRange("min_account_days", t.MinAccountDays, 0, maxAccountDays),
		t.checkGoods(),
	)
}

func (t Terms) checkGoods() error {
	if !slices.Contains(DeliveryMethods(), t.Goods) {
		return ErrInvalidDeliveryMethod
	}
	return nil
}

func (t Terms) checkTimes() error {
	isPlausible := func(at time.Time) bool { return at.Year() >= minYear && at.Year() <= maxYear }
	switch {
	case !isPlausible(t.StartsAt):
		return ErrInvalidTime.WithField("starts_at")
	case !isPlausible(t.EndsAt):
		return ErrInvalidTime.WithField("ends_at")
	case !t.EndsAt.After(t.StartsAt):
		return ErrEndsBeforeStart
	}
	return nil
}

// HasEligibilityRules reports whether the terms keep some members from buying.
func (t Terms) HasEligibilityRules() bool {
	return t.MinReputation > 0 || t.MinAccountDays > 0 || t.Payment == PaymentPoints ||
		t.GroupID != 0 || t.OnePerNetwork || t.RequiredProof != ProofNone
}

// Digest returns a hash of what a buyer agrees to: the price, the goods with their choices, and whether the buyer's
// network is recorded. The drop's page, the pass and the purchase attempt all carry it, so that each step of a purchase
// can detect a change of terms.
func (t Terms) Digest() string {
	return digest(t.Payment, t.Amount, t.Currency, t.Goods, t.Choices, t.OnePerNetwork)
}

// digest returns a short hash of some values, which shows whether any has changed. Open pages and queued attempts
// carry digests, so the format must never change.
func digest(values ...any) string {
	hash := sha256.New()
	for _, value := range values {
		fmt.Fprintf(hash, "%q", fmt.Sprint(value))
	}
	return fmt.Sprintf("%.8x", hash.Sum(nil))
}
