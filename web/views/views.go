// Package views renders the HTML pages. A view receives all of its data as arguments. From its context it reads only
// the [reqctx.Info]: the site, the viewer and the language.
//
// Views contain no inline script or style, because the content security policy forbids both.
package views

//go:generate go tool templ generate -log-level error

import (
	"context"

	"github.com/wenji-forum/wenji/application/site/settings"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/web/reqctx"
)

// t translates a message key into the viewer's language, and fills in the arguments.
func t(ctx context.Context, key string, args ...any) string {
	return reqctx.InfoFrom(ctx).Lang.T(key, args...)
}

// translateWithPrefix returns a function that translates a value by the message key prefix+value.
func translateWithPrefix(ctx context.Context, prefix string) func(value string) string {
	return func(value string) string { return t(ctx, prefix+value) }
}

// siteSettings returns the settings that are in force.
func siteSettings(ctx context.Context) *settings.Snapshot {
	return reqctx.InfoFrom(ctx).Site.Snapshot()
}

// siteName returns the name of the site.
func siteName(ctx context.Context) string {
	return reqctx.InfoFrom(ctx).Site.Name()
}

// siteTimeZone returns the name of the site's time zone, such as "Asia/Shanghai".
func siteTimeZone(ctx context.Context) string {
	return reqctx.InfoFrom(ctx).Site.Calendar().Zone.String()
}

// hasArticles reports whether the site has articles switched on.
func hasArticles(ctx context.Context) bool {
	return !siteSettings(ctx).ArticlesDisabled
}

// hasDrops reports whether the site has drops switched on.
func hasDrops(ctx context.Context) bool {
	return !siteSettings(ctx).DropsDisabled
}

// canSendMail reports whether the site has a mail server.
func canSendMail(ctx context.Context) bool {
	return reqctx.InfoFrom(ctx).Site.SendsMail()
}

// requiresCompanySignIn reports whether members can log in only through the organisation's providers.
func requiresCompanySignIn(ctx context.Context) bool {
	return siteSettings(ctx).RequireCompanySignIn
}

// canReadSite reports whether the viewer may see the site's content. On a private site, only members may.
func canReadSite(ctx context.Context) bool {
	return siteSettings(ctx).AccessPolicy().CheckRead(reqctx.Actor(ctx)) == nil
}

// viewerName returns the viewer's name, or "" for a signed-out visitor.
func viewerName(ctx context.Context) string {
	return reqctx.InfoFrom(ctx).Viewer.Name
}

// isSignedIn reports whether the viewer is a member.
func isSignedIn(ctx context.Context) bool {
	return reqctx.Actor(ctx).IsSignedIn()
}

// isStaff reports whether the viewer is a moderator or an admin.
func isStaff(ctx context.Context) bool {
	return reqctx.Actor(ctx).IsStaff()
}

// viewerAudience returns what the viewer may see, which is nothing if the site is closed to them.
func viewerAudience(ctx context.Context) domain.Audience {
	audience, err := siteSettings(ctx).AccessPolicy().Audience(reqctx.Actor(ctx))
	if err != nil {
		return domain.Audience{}
	}
	return audience
}

// hasSpaces reports whether the viewer may read any space.
func hasSpaces(ctx context.Context) bool {
	spaces := siteSettings(ctx).Spaces
	return spaces.Policy().HasSpaces() && spaces.HasAnyVisibleTo(viewerAudience(ctx))
}

// isModerator reports whether the viewer is on the staff, or is a moderator of some space.
func isModerator(ctx context.Context) bool {
	return siteSettings(ctx).AccessPolicy().ModeratesAnything(reqctx.Actor(ctx))
}

// isAdmin reports whether the viewer is an admin.
func isAdmin(ctx context.Context) bool {
	return reqctx.Actor(ctx).Role == domain.RoleAdmin
}
