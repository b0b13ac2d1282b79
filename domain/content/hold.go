package content

import (
	"regexp"
	"strings"
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// A member without enough reputation is a newcomer until they have reached both of these minimums.
const (
	// NewcomerPeriod is the minimum age of the account.
	NewcomerPeriod = 24 * time.Hour
	// MinPostsForTrust is the minimum number of published posts.
	MinPostsForTrust = 3
)

// maxNewcomerLinks is how many links to other sites, and pictures from them, a newcomer's text can have.
const maxNewcomerLinks = 2

// ErrTooManyLinks is returned for a newcomer's text that has too many links and cannot be held, such as a profile.
var ErrTooManyLinks = domain.NewError(domain.Invalid, "many_links").WithArgs(maxNewcomerLinks)

// absoluteAddress matches the start of a link's or a picture's address, if that has a scheme or a host.
var absoluteAddress = regexp.MustCompile(`(?i) (?:href|src)="(?:\w+:|//)`)

// ReviewHold says why a text must wait for a review. The zero ReviewHold means that the text can be published at once.
type ReviewHold struct {
	Reason FlagReason
	// Word is the word that the filter found, for [FlagFilteredWord].
	Word string
	// NewcomersOnly means that the hold applies only if the author is a newcomer. Finding that out takes queries,
	// so the caller does it only when this is set.
	NewcomersOnly bool
}

// IsRequired reports whether the text must wait for a review.
func (h ReviewHold) IsRequired() bool {
	return h.Reason != ""
}

// NewFlag returns the flag that puts the held post or comment in the review queue.
func (h ReviewHold) NewFlag(subject Ref, now time.Time) Flag {
	return Flag{Ref: subject, Reason: h.Reason, Note: h.Word, CreatedAt: now}
}

// AuthorizeEditOfOthersPost returns an error for an edit of another member's post that would have to be held. Otherwise
// any member with the privilege to edit could hide any post. If the word filter has found a word, the error names that
// word. Otherwise it is [domain.ErrForbidden].
func (h ReviewHold) AuthorizeEditOfOthersPost(actor domain.Actor, post Status, words *WordFilterCheck) error {
	if !h.IsRequired() || post.IsAuthorOrModerator(actor) {
		return nil
	}
	if err := words.RejectBlockedOrReviewWords(); err != nil {
		return err
	}
	return domain.ErrForbidden
}

// ReviewHoldPolicy decides which texts wait for a review.
type ReviewHoldPolicy struct {
	Settings   ModerationSettings
	Privileges domain.PrivilegeThresholds
	// Origin is the site's scheme and host. Links to the site itself are not counted.
	Origin string
}

// Decide returns the hold for an author's rendered text. reviewWord is the text's [WordFilterCheck.ReviewWord].
// A text by the staff is held only for such a word.
func (p ReviewHoldPolicy) Decide(author domain.Actor, rendered, reviewWord string) ReviewHold {
	switch {
	case reviewWord != "":
		return ReviewHold{Reason: FlagFilteredWord, Word: reviewWord}
	case author.IsStaff():
		return ReviewHold{}
	case p.Settings.ApproveAll:
		return ReviewHold{Reason: FlagNeedsApproval}
	case p.ExceedsNewcomerLinkLimit(author, rendered):
		return ReviewHold{Reason: FlagTooManyLinks, NewcomersOnly: true}
	case p.Settings.HoldNewcomers:
		return ReviewHold{Reason: FlagNeedsApproval, NewcomersOnly: true}
	default:
		return ReviewHold{}
	}
}

// ExceedsNewcomerLinkLimit reports whether a rendered text has more links to other sites, and pictures from them, than
// a newcomer may post. There is no limit for the staff, or if every member has the privilege
// [domain.PrivilegePostLinks].
func (p ReviewHoldPolicy) ExceedsNewcomerLinkLimit(author domain.Actor, rendered string) bool {
	if author.IsStaff() || !p.needsReputationForLinks() {
		return false
	}
	// Deleting the start of each address on this site keeps absoluteAddress from matching it.
	withoutOwnLinks := strings.ReplaceAll(rendered, `="`+p.Origin+"/", "")
	links := absoluteAddress.FindAllStringIndex(withoutOwnLinks, maxNewcomerLinks+1)
	return len(links) > maxNewcomerLinks
}

// IsTrustedByReputation reports whether a member has earned the privilege [domain.PrivilegePostLinks], and so is not a
// newcomer. It is false if every member has that privilege, because it then says nothing about this member.
func (p ReviewHoldPolicy) IsTrustedByReputation(member domain.Actor, reputation int) bool {
	if !p.needsReputationForLinks() {
		return false
	}
	return p.Privileges.GrantPrivileges(member, reputation).HasPrivilege(domain.PrivilegePostLinks)
}

func (p ReviewHoldPolicy) needsReputationForLinks() bool {
	return p.Privileges.PostLinks > 0
}

// IsTrustedByActivity reports whether a member has an old enough account and enough published posts not to be a
// newcomer.
func IsTrustedByActivity(joinedAt time.Time, publishedPosts int, now time.Time) bool {
	return publishedPosts >= MinPostsForTrust && now.Sub(joinedAt) >= NewcomerPeriod
}
