package views

import (
	"context"
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"

	"github.com/mileusna/useragent"

	"github.com/wenji-forum/wenji/application/content/queries"
	socialapp "github.com/wenji-forum/wenji/application/social"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/web/reqctx"
)

// formatUnreadCount formats a count that is exact only below [socialapp.MaxUnreadCount]. From there on, it is "99+".
func formatUnreadCount(count int) string {
	if count >= socialapp.MaxUnreadCount {
		return strconv.Itoa(socialapp.MaxUnreadCount-1) + "+"
	}
	return strconv.Itoa(count)
}

// formatCount formats a count in the viewer's language, abbreviated if it is large.
func formatCount(ctx context.Context, count int) string {
	return reqctx.InfoFrom(ctx).Lang.AbbreviateCount(count)
}

// formatDuration formats seconds as "0:07" or "1:02:03". It must agree with formatDuration in countdown.js.
func formatDuration(totalSeconds int) string {
	hours := totalSeconds / 3600
	minutes := totalSeconds / 60 % 60
	seconds := totalSeconds % 60
	if hours > 0 {
		return fmt.Sprintf("%d:%02d:%02d", hours, minutes, seconds)
	}
	return fmt.Sprintf("%d:%02d", minutes, seconds)
}

// formatUserAgent shortens a User-Agent header to its browser and operating system, such as "Firefox · Linux".
// A header that it does not recognise is returned unchanged.
func formatUserAgent(header string) string {
	agent := useragent.Parse(header)
	if agent.Name == "" || agent.OS == "" {
		return header
	}
	return agent.Name + " · " + agent.OS
}

// displayName returns the name to show for a member. An erased member has none, and gets a placeholder.
func displayName(ctx context.Context, member queries.Author) string {
	if member.DisplayName == "" {
		return t(ctx, "member.former")
	}
	return member.DisplayName
}

// hasDistinctUsername reports whether a member has a username that their display name does not already show.
func hasDistinctUsername(member queries.Author) bool {
	if member.Name == "" || member.Name == member.DisplayName {
		return false
	}
	return !identity.IsSameName(member.Name, identity.HyphenateName(member.DisplayName))
}

// displayTitle returns the title to show for a post. An answer or a comment whose topic is hidden from the viewer has
// no title, and gets a placeholder.
func displayTitle(ctx context.Context, post queries.PostSummary) string {
	if post.Title == "" {
		return t(ctx, "post.hidden_title")
	}
	return post.Title
}

// avatarInitial returns the character on the generated avatar of a member who has not uploaded a picture.
func avatarInitial(name string) string {
	if name == "" {
		return "?"
	}
	return strings.ToUpper(domain.TruncateText(name, 1))
}

// avatarColorClass returns the CSS class that colours a generated avatar. A name always gets the same colour.
func avatarColorClass(name string) string {
	const colorCount = 8 // as many as tokens.css defines
	return fmt.Sprint("avatar-color-", crc32.ChecksumIEEE([]byte(name))%colorCount)
}

// elementID returns the HTML id of something that a page can show several of, such as "answer-12".
func elementID(prefix string, id domain.ID) string {
	return fmt.Sprint(prefix, "-", id)
}

// toStrings converts the values of a string enumeration to plain strings.
func toStrings[T ~string](values []T) []string {
	converted := make([]string, len(values))
	for i, value := range values {
		converted[i] = string(value)
	}
	return converted
}

// firstN returns at most limit items from the start of a slice.
func firstN[T any](items []T, limit int) []T {
	return items[:min(len(items), limit)]
}
