package purchase

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	salesapp "github.com/wenji-forum/wenji/application/sales"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/sales"
	"github.com/wenji-forum/wenji/ports"
)

// Catalog shows drops to anybody who may read the site. While drops are switched off, it finds none.
type Catalog struct {
	queries  salesapp.SalesQueries
	cache    *DropCache
	settings salesapp.Settings
	urls     salesapp.URLs
	now      domain.Clock
}

// NewCatalog returns a Catalog.
func NewCatalog(
	store salesapp.Store, cache *DropCache, settings salesapp.Settings, urls salesapp.URLs, now domain.Clock,
) *Catalog {
	return &Catalog{queries: store.Read.Queries, cache: cache, settings: settings, urls: urls, now: now}
}

// ListDrops lists the drops, starting with the one that ends last.
func (c *Catalog) ListDrops(ctx context.Context, viewer domain.Actor, page ports.Page) (ports.List[Drop], error) {
	if err := c.authorizeRead(viewer); err != nil {
		return ports.List[Drop]{}, err
	}
	drops, err := c.queries.ListDrops(ctx, page)
	if err != nil {
		return ports.List[Drop]{}, fmt.Errorf("list drops: %w", err)
	}
	return ports.MapList(drops, c.PublicViewOf), nil
}

// ListOpenDrops lists the drops that can be bought from now, starting with the one that ends first. It makes no query.
// The list is empty while drops are switched off.
func (c *Catalog) ListOpenDrops(viewer domain.Actor) ([]Drop, error) {
	policy := c.settings.AccessPolicy()
	if err := policy.CheckRead(viewer); err != nil {
		return nil, err
	}
	if policy.DropsDisabled {
		return nil, nil
	}

	var open []Drop
	for _, state := range c.cache.snapshot() {
		drop := state.latest.Load()
		if drop.State(c.now()) == sales.DropOpen {
			open = append(open, c.PublicViewOf(*drop))
		}
	}
	slices.SortFunc(open, func(a, b Drop) int { return cmp.Or(a.EndsAt.Compare(b.EndsAt), cmp.Compare(a.ID, b.ID)) })
	return open, nil
}

// GetDrop returns a drop, or [domain.ErrNotFound]. Another node's change takes up to a second to show.
func (c *Catalog) GetDrop(ctx context.Context, viewer domain.Actor, id domain.ID) (Drop, error) {
	drop, err := c.get(ctx, viewer, id)
	if err != nil {
		return Drop{}, err
	}
	return c.PublicViewOf(drop), nil
}

// GetSupply returns the small part of [Catalog.GetDrop] that pages poll.
func (c *Catalog) GetSupply(ctx context.Context, viewer domain.Actor, id domain.ID) (Supply, error) {
	drop, err := c.get(ctx, viewer, id)
	if err != nil {
		return Supply{}, err
	}
	return newSupply(drop, c.now()), nil
}

func (c *Catalog) get(ctx context.Context, viewer domain.Actor, id domain.ID) (sales.Drop, error) {
	if err := c.authorizeRead(viewer); err != nil {
		return sales.Drop{}, err
	}
	return c.cache.Get(ctx, id)
}

func (c *Catalog) authorizeRead(viewer domain.Actor) error {
	if err := c.settings.AccessPolicy().CheckRead(viewer); err != nil {
		return err
	}
	return c.CheckEnabled()
}

// CheckEnabled returns [domain.ErrNotFound] while admins have switched drops off.
func (c *Catalog) CheckEnabled() error {
	return c.settings.AccessPolicy().CheckDropsEnabled()
}

// PublicViewOf converts a drop to its public view. It checks no permission.
func (c *Catalog) PublicViewOf(drop sales.Drop) Drop {
	return Drop{
		ID:              drop.ID,
		Title:           drop.Title,
		DescriptionHTML: c.urls.RewriteLinksInHTML(drop.DescriptionHTML),
		Picture:         c.urls.UploadPath(drop.Picture),
		Goods:           drop.Goods,
		Choices:         drop.Choices.List(),
		TermsDigest:     drop.Digest(),
		CancelReason:    drop.CancelReason,
		Supply:          newSupply(drop, c.now()),
		PriceView:       PriceViewOf(drop.Price),
		ListPrice:       drop.ListPrice,
		HoldMinutes:     drop.HoldMinutes,
		Captcha:         drop.Captcha,
		MinReputation:   drop.MinReputation,
		MinAccountDays:  drop.MinAccountDays,
		IsForGroup:      drop.GroupID != 0,
		Group:           drop.GroupName,
		OnePerNetwork:   drop.OnePerNetwork,
		RequiredProof:   drop.RequiredProof,
	}
}
