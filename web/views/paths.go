package views

import (
	"context"
	"fmt"
	"hash/crc32"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/wenji-forum/wenji/application/content/queries"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/web/reqctx"
	"github.com/wenji-forum/wenji/web/static"
	"github.com/wenji-forum/wenji/web/urls"
)

// A site can be served under a sub-path, such as /qa. In this package, a "path" is relative to the site's root
// ("/tags/go"), and an "href" includes the sub-path ("/qa/tags/go"), so that a link can use it.

// href joins the parts of a path, and puts the site's sub-path before them.
func href(ctx context.Context, parts ...any) string {
	const typicalLength = 64
	joined := make([]byte, 0, typicalLength)
	joined = append(joined, reqctx.InfoFrom(ctx).Site.SubPath()...)
	for _, part := range parts {
		// A page has hundreds of links, so the two common types avoid the cost of fmt.
		switch part := part.(type) {
		case string:
			joined = append(joined, part...)
		case domain.ID:
			joined = strconv.AppendInt(joined, int64(part), 10)
		default:
			joined = append(joined, fmt.Sprint(part)...)
		}
	}
	return string(joined)
}

// TagPath returns the path of a tag's page, without the site's sub-path.
func TagPath(name string) string {
	return "/tags/" + url.PathEscape(name)
}

// memberPath returns the path of a member's profile.
func memberPath(name string) string {
	return "/users/" + url.PathEscape(name)
}

// manageMemberPath returns the path of the page on which the staff manage a member.
func manageMemberPath(name string) string {
	return "/admin/members/" + url.PathEscape(name)
}

// GroupPath returns the path of the page on which admins manage a group, without the site's sub-path.
func GroupPath(name string) string {
	return "/admin/groups/" + url.PathEscape(name)
}

// conversationPath returns the path of the viewer's conversation with a member.
func conversationPath(name string) string {
	return "/messages/" + url.PathEscape(name)
}

// assetHref links to a file of package static.
func assetHref(ctx context.Context, name string) string {
	return href(ctx, static.VersionedPath(name))
}

// SettingChecksum returns the version in the address of a picture or a style sheet that comes from a setting. It
// changes with the setting, so that browsers do not use an old copy, and it does not reveal an upload's own URL.
func SettingChecksum(value string) string {
	return strconv.FormatUint(uint64(crc32.ChecksumIEEE([]byte(value))), 10)
}

// settingHref links to the current version of a file that comes from a setting.
func settingHref(ctx context.Context, path, value string) string {
	return href(ctx, path, "?v=", SettingChecksum(value))
}

// iconHref links to the picture that represents the site: its favicon, or else its logo, or else the named asset.
func iconHref(ctx context.Context, defaultAsset string) string {
	settings := siteSettings(ctx)
	switch {
	case settings.Favicon != "":
		return settingHref(ctx, "/favicon", settings.Favicon)
	case settings.Logo != "":
		return settingHref(ctx, "/logo", settings.Logo)
	default:
		return assetHref(ctx, defaultAsset)
	}
}

// sluggedHref links to a post. The address of a question or an article ends with the words of its title.
func sluggedHref(post queries.PostSummary) string {
	return urls.AddSlug(post.URL, post.Title)
}

// solveCaptchaHref links to the captcha that resets a rate limit. Once it is solved, the browser goes to nextHref.
func solveCaptchaHref(ctx context.Context, nextHref string) string {
	return href(ctx, "/verify?next=", url.QueryEscape(nextHref))
}

// currentPage returns the href of the page that is being rendered, and separately its query.
func currentPage(ctx context.Context) (pageHref string, query url.Values) {
	pageHref, rawQuery, _ := strings.Cut(reqctx.InfoFrom(ctx).PageURI, "?")
	query, _ = url.ParseQuery(rawQuery) // Malformed parameters are left out, and the others are still returned.
	return pageHref, query
}

// currentCursor returns the position in its list at which the current page starts, or "" on the first page.
func currentCursor(ctx context.Context) string {
	return currentParam(ctx, "cursor")
}

// currentParam returns one query parameter of the current page, or "" if it is missing or malformed. A page asks many
// times, so the other parameters are not parsed.
func currentParam(ctx context.Context, name string) string {
	_, rawQuery, _ := strings.Cut(reqctx.InfoFrom(ctx).PageURI, "?")
	for pair := range strings.SplitSeq(rawQuery, "&") {
		if key, escaped, _ := strings.Cut(pair, "="); key == name {
			value, _ := url.QueryUnescape(escaped)
			return value
		}
	}
	return ""
}

// firstPage is [currentPage] without the parameters that belong to one visit: the position in the list, the linked
// answer, and the notification to mark as read.
func firstPage(ctx context.Context) (pageHref string, query url.Values) {
	pageHref, query = currentPage(ctx)
	query.Del("cursor")
	query.Del(trailParam)
	query.Del("answer")
	query.Del("read")
	return pageHref, query
}

// firstPageHref links to the first page of the current list.
func firstPageHref(ctx context.Context) string {
	pageHref, query := firstPage(ctx)
	if len(query) == 0 {
		return pageHref
	}
	return pageHref + "?" + query.Encode()
}

// hrefWithParam links to the current page with one query parameter set. It drops the current position in the list.
func hrefWithParam(ctx context.Context, name, value string) string {
	pageHref, query := firstPage(ctx)
	query.Set(name, value)
	return pageHref + "?" + query.Encode()
}

// canonicalURL returns the absolute URL of a page for search engines. Each page of a list has its own.
func canonicalURL(ctx context.Context, pageHref string) string {
	absolute := reqctx.InfoFrom(ctx).Site.Origin() + pageHref
	if cursor := currentCursor(ctx); cursor != "" {
		return absolute + "?cursor=" + url.QueryEscape(cursor)
	}
	return absolute
}

// logInHref links to the log-in page, which then returns the visitor to the page where they began.
func logInHref(ctx context.Context) string {
	return hrefWithReturn(ctx, "/login")
}

// signUpHref links to the sign-up page, which then returns the visitor to the page where they began.
func signUpHref(ctx context.Context) string {
	return hrefWithReturn(ctx, "/register")
}

// hrefWithReturn links to a path, with a "next" parameter that names the page where the visitor began. That is the
// current page or, on a step of logging in or signing up, the "next" of that step.
func hrefWithReturn(ctx context.Context, path string) string {
	next := reqctx.InfoFrom(ctx).PageURI
	pageHref, query := currentPage(ctx)
	if isAuthPath(strings.TrimPrefix(pageHref, href(ctx))) {
		next = query.Get("next")
	}

	if next == "" || next == href(ctx, "/") {
		return href(ctx, path)
	}
	return href(ctx, path, "?next=", url.QueryEscape(next))
}

// isAuthPath reports whether a page is a step of logging in or signing up. A visitor is never returned to such a page.
func isAuthPath(path string) bool {
	authPaths := []string{"/login", "/register", "/setup", "/password", "/verify", "/forgot"}
	return slices.Contains(authPaths, path) || strings.HasPrefix(path, "/auth/")
}
