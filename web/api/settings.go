package api

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/wenji-forum/wenji/application/identity/auth"
	siteapp "github.com/wenji-forum/wenji/application/site"
	"github.com/wenji-forum/wenji/application/site/settings"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/web/reqctx"
	"github.com/wenji-forum/wenji/web/routing"
)

func (h *handlers) settingsOperations() []operation {
	return []operation{
		{
			route: "GET /site", id: "get-site", handler: replyOK(h.getSite),
			summary: "Read how to join the site, and its notices",
			traits:  routing.OpenOnPrivateSite,
		},
		{
			route: "GET /admin/site", id: "get-settings",
			handler: replyVersioned(h.getSettings, settings.FormFields),
			summary: "Read the site's settings",
		},
		{
			route: "PATCH /admin/site", id: "edit-settings", handler: replyNoContent(h.editSettings),
			summary: "Change the settings that are in the request",
		},
		{
			route: "PUT /admin/logo", id: "set-logo", handler: replyNoContent(h.setLogo),
			summary: "Upload the site's logo",
			hasFile: true,
		},
		{
			route: "DELETE /admin/logo", id: "clear-logo", handler: replyNoContent(h.clearLogo),
			summary: "Go back to Wenji's logo",
		},
		{
			route: "PUT /admin/favicon", id: "set-favicon", handler: replyNoContent(h.setFavicon),
			summary: "Upload the site's favicon",
			hasFile: true,
		},
		{
			route: "DELETE /admin/favicon", id: "clear-favicon", handler: replyNoContent(h.clearFavicon),
			summary: "Use the logo as the favicon again",
		},
	}
}

// SiteInfo is what anybody may know about the site.
type SiteInfo struct {
	Name                 string                    `json:"name"`
	Private              bool                      `json:"private"`
	ReadOnly             bool                      `json:"read_only"`
	ArticlesDisabled     bool                      `json:"articles_disabled"`
	DropsDisabled        bool                      `json:"drops_disabled"`
	RegistrationMode     identity.RegistrationMode `json:"registration"`
	RequireCompanySignIn bool                      `json:"require_company_sign_in"`
	ErasureKeepsPosts    bool                      `json:"erasure_keeps_posts"`
	Providers            []auth.Provider           `json:"providers"`
	Texts                map[string]string         `json:"texts" doc:"The HTML of announcement, welcome, footer, terms and privacy."`
}

// SettingsPatch changes some of the settings. It keeps the JSON that was sent, because a field that is left out
// differs from an empty one.
type SettingsPatch struct {
	siteapp.Settings
	raw []byte
}

// UnmarshalJSON implements [json.Unmarshaler].
func (p *SettingsPatch) UnmarshalJSON(data []byte) error {
	p.raw = slices.Clone(data)
	return json.Unmarshal(data, &p.Settings)
}

// applyTo overwrites only those fields of target that the request has sent.
func (p *SettingsPatch) applyTo(target *siteapp.Settings) error { return json.Unmarshal(p.raw, target) }

func (h *handlers) getSite(ctx context.Context, viewer domain.Actor, _ *noInput) (SiteInfo, error) {
	providers, err := h.Auth.ListProviders(ctx, viewer)
	if err != nil {
		return SiteInfo{}, fmt.Errorf("list providers: %w", err)
	}

	site := reqctx.InfoFrom(ctx).Site
	snapshot := site.Snapshot()
	return SiteInfo{
		Name:                 site.Name(),
		Private:              snapshot.Private,
		ReadOnly:             snapshot.ReadOnly,
		ArticlesDisabled:     snapshot.ArticlesDisabled,
		DropsDisabled:        snapshot.DropsDisabled,
		RegistrationMode:     snapshot.RegistrationMode,
		RequireCompanySignIn: snapshot.RequireCompanySignIn,
		ErasureKeepsPosts:    snapshot.ErasureKeepsPosts,
		Providers:            providers,
		Texts:                snapshot.RenderedTextsFor(viewer),
	}, nil
}

func (h *handlers) getSettings(ctx context.Context, viewer domain.Actor, _ *noInput) (siteapp.Settings, error) {
	return h.Settings.Get(ctx, viewer)
}

func (h *handlers) editSettings(ctx context.Context, actor domain.Actor, in *editInput[SettingsPatch]) error {
	change := settings.EditRequest{Base: in.Version, Fill: in.Body.applyTo}
	return ignoreChanged(h.Settings.Edit(ctx, actor, change))
}

func (h *handlers) setLogo(ctx context.Context, actor domain.Actor, in *uploadInput) error {
	file := in.RawBody.Data().File
	defer file.Close()
	return h.Settings.SetLogo(ctx, actor, file)
}

func (h *handlers) clearLogo(ctx context.Context, actor domain.Actor, _ *noInput) error {
	return h.Settings.ClearLogo(ctx, actor)
}

func (h *handlers) setFavicon(ctx context.Context, actor domain.Actor, in *uploadInput) error {
	file := in.RawBody.Data().File
	defer file.Close()
	return ignoreChanged(h.Settings.Edit(ctx, actor, settings.EditRequest{Favicon: file}))
}

func (h *handlers) clearFavicon(ctx context.Context, actor domain.Actor, _ *noInput) error {
	return ignoreChanged(h.Settings.Edit(ctx, actor, settings.EditRequest{ClearFavicon: true}))
}
