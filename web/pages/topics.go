package pages

import (
	"context"
	"fmt"

	"github.com/a-h/templ"

	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
	"github.com/wenji-forum/wenji/web/views"
)

// topicListBuilder returns the builder of the page that lists the questions or the articles.
func (h *handlers) topicListBuilder(kind content.PostKind) pageBuilder {
	return func(r request) (templ.Component, error) {
		const anySpace = ""
		query, err := h.Queries.SelectSpaces(r.ctx, r.actor, contentapp.TopicQuery{Kind: kind}, anySpace)
		if err != nil {
			return nil, fmt.Errorf("select spaces: %w", err)
		}
		listing, err := h.loadListing(r, query)
		if err != nil {
			return nil, err
		}
		if kind == content.Article {
			return views.ArticleListPage(listing), nil
		}
		openDrops, err := h.Purchase.ListOpenDrops(r.actor)
		if err != nil {
			return nil, fmt.Errorf("list open drops: %w", err)
		}
		return views.HomePage(listing, openDrops), nil
	}
}

// loadListing returns a rendered list of topics, with its sidebar. The result is cached, and shared by all viewers who
// have the same audience and have muted the same spaces.
func (h *handlers) loadListing(r request, query contentapp.TopicQuery) (views.RenderedTopicListing, error) {
	page, err := r.page(ports.DefaultPageLimit)
	if err != nil {
		return views.RenderedTopicListing{}, err
	}
	audience, err := h.Queries.AudienceOf(r.actor)
	if err != nil {
		return views.RenderedTopicListing{}, fmt.Errorf("find audience: %w", err)
	}

	query.Sort = contentapp.TopicSort(r.QueryParam("sort"))
	key := pageKey{
		audience:    audience.WithoutUnpublished(),
		mutedSpaces: query.MutedSpaces,
		uri:         r.PageURI,
		lang:        r.Lang,
		versions:    r.Site.Snapshot().Versions,
	}
	return h.cache.listings.Get(r.ctx, key, anyTopic, func(ctx context.Context) (views.RenderedTopicListing, error) {
		return h.renderListing(ctx, r.actor, query, page)
	})
}

func (h *handlers) renderListing(
	ctx context.Context, viewer domain.Actor, query contentapp.TopicQuery, page ports.Page,
) (views.RenderedTopicListing, error) {
	listing, err := h.Queries.GetTopicListWithSidebar(ctx, viewer, query, page)
	if err != nil {
		return views.RenderedTopicListing{}, fmt.Errorf("list topics: %w", err)
	}
	list, err := templ.ToGoHTML(ctx, views.TopicList(listing))
	if err != nil {
		return views.RenderedTopicListing{}, fmt.Errorf("render topics: %w", err)
	}
	sidebar, err := templ.ToGoHTML(ctx, views.TopicListSidebar(listing))
	if err != nil {
		return views.RenderedTopicListing{}, fmt.Errorf("render sidebar: %w", err)
	}
	return views.RenderedTopicListing{Query: query, ListHTML: string(list), SidebarHTML: string(sidebar)}, nil
}
