package drops

import (
	"context"
	"errors"
	"fmt"
	"path"
	"strings"
	"time"

	"github.com/wenji-forum/wenji/application/platform/tabular"
	"github.com/wenji-forum/wenji/application/sales/purchase"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/domain/sales"
)

// groupField is the input that limits a drop to a group.
var groupField = domain.TextField{Name: "group", Max: identity.NameField.Max}

// Draft is a drop as an organiser sends it.
type Draft struct {
	Title          string               `json:"title"`
	Description    string               `json:"description,omitempty" doc:"The description, in Markdown."`
	Picture        string               `json:"picture,omitempty" doc:"The url of an uploaded picture."`
	Instructions   string               `json:"instructions,omitempty" doc:"For winners only: how to pay, or where to collect."`
	Goods          sales.DeliveryMethod `json:"goods,omitempty" enum:"pickup,shipped,codes" doc:"The kind of goods. The default is 'codes' if redeem codes are sent, and otherwise 'pickup'."`
	Choices        []string             `json:"choices,omitempty" doc:"The options that a buyer of shipped goods chooses from, such as sizes."`
	Codes          string               `json:"codes,omitempty" doc:"Redeem codes to add: one a line, or CSV."`
	CodesLater     bool                 `json:"codes_later,omitempty" doc:"Confirms that the redeem codes will be added later. Until then the drop has no stock."`
	Revision       int                  `json:"revision,omitempty" doc:"The revision of the drop that the edit is based on. If it is stale, the edit is refused."`
	Stock          int                  `json:"stock,omitempty" doc:"The total number of units. The default is the current stock, plus a unit for each redeem code that is sent."`
	StartsAt       time.Time            `json:"starts_at"`
	EndsAt         time.Time            `json:"ends_at"`
	Payment        sales.PaymentMethod  `json:"payment,omitempty" enum:"free,points,stripe,offline" doc:"The payment method. The default is 'points' if price_points is set, and otherwise 'free'."`
	PricePoints    int                  `json:"price_points,omitempty"`
	Price          int                  `json:"price,omitempty" doc:"The price in the currency's smallest unit, such as cents."`
	Currency       sales.Currency       `json:"currency,omitempty" doc:"A currency code, such as CNY."`
	ListPrice      int                  `json:"list_price,omitempty" doc:"The usual price, for comparison. It is in the drop's currency, or in points if the drop has no currency."`
	HoldMinutes    int                  `json:"hold_minutes,omitempty" doc:"How long an unpaid order keeps its unit: by default 15, or a day for offline."`
	Captcha        *bool                `json:"captcha,omitempty" doc:"Whether a buyer must solve a captcha. The default is true."`
	MinReputation  int                  `json:"min_reputation,omitempty"`
	MinAccountDays int                  `json:"min_account_days,omitempty"`
	Group          string               `json:"group,omitempty" doc:"The name of the only group whose members may buy. A deleted group is given as # and its id, which must be replaced or removed."`
	OnePerNetwork  bool                 `json:"one_per_network,omitempty"`
	Requires       sales.IdentityProof  `json:"requires,omitempty" enum:"email,provider" doc:"What a buyer must have: a verified e-mail address or a linked account. Each address or account can win only once."`
}

// DefaultDraft gives an admin the draft that a new drop's form starts from: a day long, from the next full hour.
func (s *Service) DefaultDraft(actor domain.Actor) (Draft, error) {
	if err := s.authorize(actor); err != nil {
		return Draft{}, err
	}
	start := s.now().Truncate(time.Hour).Add(time.Hour)
	return Draft{StartsAt: start, EndsAt: start.AddDate(0, 0, 1)}, nil
}

// PreviewDraftCodes gives an admin the codes that saving a draft would add, so that a form can show them first. With a
// validation error, it still returns the codes that it has read.
func (s *Service) PreviewDraftCodes(ctx context.Context, actor domain.Actor, draft Draft) ([]string, error) {
	if err := s.authorize(actor); err != nil {
		return nil, err
	}
	edit, err := s.parseDraft(ctx, draft)
	return edit.NewCodes, err
}

// parseDraft validates a draft. Like [sales.Terms.Validate], it returns all the errors together with what it has read.
func (s *Service) parseDraft(ctx context.Context, draft Draft) (sales.DropEdit, error) {
	terms, termsErr := draft.parseTerms()
	edit := sales.DropEdit{Terms: terms, CodesLater: draft.CodesLater, BaseRevision: draft.Revision}

	var descriptionErr, paymentErr, codesErr, pictureErr error
	if termsErr == nil {
		edit.DescriptionHTML, descriptionErr = s.renderer.RenderPost(terms.Description)
	}
	if terms.Payment == sales.PaymentOnline && !s.AcceptsOnlinePayment() {
		paymentErr = sales.ErrNoPaymentProvider
	}
	if strings.TrimSpace(draft.Codes) != "" {
		var list codeList
		codesErr = list.read(tabular.Source{Field: "codes", Content: strings.NewReader(draft.Codes)})
		edit.NewCodes = list.codes
	}
	if draft.Picture != "" {
		edit.Picture, pictureErr = s.findPictureKey(ctx, draft.Picture)
	}
	group, groupErr := s.findGroup(ctx, draft.Group)
	edit.GroupID = group.ID
	edit.GroupName = group.Name
	return edit, errors.Join(termsErr, descriptionErr, paymentErr, codesErr, pictureErr, groupErr)
}

// findGroup returns the group with this name, or the zero Group for an empty name.
func (s *Service) findGroup(ctx context.Context, typed string) (identity.Group, error) {
	name, err := groupField.ParseLine(typed)
	if err != nil {
		return identity.Group{}, err
	}
	if name == "" {
		return identity.Group{}, nil
	}
	groups, err := s.store.Read.Groups.FindByNames(ctx, []string{name})
	if err != nil {
		return identity.Group{}, fmt.Errorf("find group: %w", err)
	}
	group, exists := groups[name]
	if !exists {
		return identity.Group{}, content.ErrUnknownGroup.WithField(groupField.Name).WithArgs(name)
	}
	return group, nil
}

// findPictureKey returns the key of the uploaded picture that has the URL.
func (s *Service) findPictureKey(ctx context.Context, url string) (string, error) {
	if !domain.IsStorableText(url) {
		return "", domain.ErrInvalidText.WithField("picture")
	}
	upload, err := s.store.Read.Uploads.Get(ctx, path.Base(url))
	if errors.Is(err, domain.ErrNotFound) {
		return "", content.ErrNotPicture.WithField("picture")
	}
	if err != nil {
		return "", fmt.Errorf("load picture: %w", err)
	}
	if upload.Format == "" { // The upload is an attachment.
		return "", content.ErrNotPicture.WithField("picture")
	}
	return upload.Key, nil
}

// parseTerms fills in the defaults, and validates everything except the picture and the codes.
func (d Draft) parseTerms() (sales.Terms, error) {
	price := sales.Price{Payment: d.Payment, Amount: d.Price, Currency: d.Currency}
	if d.PricePoints != 0 {
		var err error
		price, err = price.WithPoints(d.PricePoints)
		if err != nil {
			return sales.Terms{}, err
		}
	}

	terms := sales.Terms{
		Title:          d.Title,
		Description:    d.Description,
		Instructions:   d.Instructions,
		Goods:          d.Goods,
		Choices:        sales.VariantChoices(strings.Join(d.Choices, "\n")),
		Stock:          d.Stock,
		StartsAt:       d.StartsAt,
		EndsAt:         d.EndsAt,
		Price:          price,
		ListPrice:      d.ListPrice,
		HoldMinutes:    d.HoldMinutes,
		Captcha:        d.Captcha == nil || *d.Captcha,
		MinReputation:  d.MinReputation,
		MinAccountDays: d.MinAccountDays,
		OnePerNetwork:  d.OnePerNetwork,
		RequiredProof:  d.Requires,
	}
	return terms.WithDefaults(d.Codes).Validate()
}

// newDraft returns the draft from which a drop is edited. It leaves out the stock, so that saving an old draft cannot
// undo a change to the stock.
func newDraft(drop sales.Drop, view purchase.Drop) Draft {
	draft := Draft{
		Title:          drop.Title,
		Description:    drop.Description,
		Picture:        view.Picture,
		Instructions:   drop.Instructions,
		Goods:          drop.Goods,
		Choices:        view.Choices,
		Revision:       drop.Revision,
		StartsAt:       view.StartsAt,
		EndsAt:         view.EndsAt,
		Payment:        drop.Payment,
		PricePoints:    view.PricePoints,
		Price:          view.Price,
		Currency:       drop.Currency,
		ListPrice:      drop.ListPrice,
		Captcha:        &drop.Captcha,
		MinReputation:  drop.MinReputation,
		MinAccountDays: drop.MinAccountDays,
		Group:          drop.GroupName,
		OnePerNetwork:  drop.OnePerNetwork,
		Requires:       drop.RequiredProof,
	}
	// With an empty name, saving the draft would open the drop of a deleted group to everybody.
	if drop.GroupID != 0 && drop.GroupName == "" {
		draft.Group = fmt.Sprint("#", drop.GroupID)
	}
	// A drop that takes no money leaves the hold out, so that a change of payment method brings that method's default.
	if drop.Payment.IsMoney() {
		draft.HoldMinutes = drop.HoldMinutes
	}
	return draft
}
