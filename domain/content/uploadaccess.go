package content

import "github.com/wenji-forum/wenji/domain"

// UploadReferrerAccess says whether a viewer may see a referrer, or which lookup decides that.
//
// It is the core of the download rule: a viewer may fetch an upload if they own it, or if they may see a referrer
// whose [UploadRef] grants access to it.
type UploadReferrerAccess int

const (
	// UploadAccessDenied means that the viewer may not see the referrer.
	UploadAccessDenied UploadReferrerAccess = iota
	// UploadAccessGranted means that the viewer may see the referrer.
	UploadAccessGranted
	// UploadAccessIfPostVisible means that the viewer must be able to see the post, and the revision if the referrer is
	// one.
	UploadAccessIfPostVisible
	// UploadAccessIfPostModerated means that the viewer must moderate the post's space.
	UploadAccessIfPostModerated
	// UploadAccessIfCommentVisible means that the viewer must be able to see the comment.
	UploadAccessIfCommentVisible
	// UploadAccessIfParticipant means that [UploadRefReader.IsParticipant] must be true for the viewer.
	UploadAccessIfParticipant
	// UploadAccessIfParticipantOrReported is like UploadAccessIfParticipant, but it is also enough that
	// [UploadRefReader.IsMessageReported] is true.
	UploadAccessIfParticipantOrReported
)

// AccessForViewer returns the access of one viewer, who has the given audience. Reports, notes, messages and a drop's
// goods are for particular people. [UploadReferrer.AccessForAudience] decides for the other kinds.
func (r UploadReferrer) AccessForViewer(viewer domain.Actor, audience domain.Audience) UploadReferrerAccess {
	isAdmin := viewer.Role == domain.RoleAdmin
	switch r.Kind {
	case UploadInReport:
		return UploadAccessIfPostModerated
	case UploadInMessageReport:
		return grantIf(viewer.IsStaff())
	case UploadInStaffNote:
		return grantIf(isAdmin || viewer.Is(r.ID))
	case UploadInMessage:
		if viewer.IsStaff() {
			return UploadAccessIfParticipantOrReported
		}
		return UploadAccessIfParticipant
	case UploadInDropInstructions, UploadInRedeemCode:
		if isAdmin {
			return UploadAccessGranted
		}
		return UploadAccessIfParticipant
	default:
		return r.AccessForAudience(audience)
	}
}

// AccessForAudience returns the access that everybody with this audience has. It never depends on being a participant.
func (r UploadReferrer) AccessForAudience(audience domain.Audience) UploadReferrerAccess {
	switch r.Kind {
	case UploadInPost:
		return UploadAccessIfPostVisible
	case UploadInComment:
		return UploadAccessIfCommentVisible
	case UploadInProfile, UploadAsAvatar, UploadInTagDescription, UploadInDrop, UploadInSiteText, UploadInAnnouncement:
		return grantIf(audience.CanSeePublished())
	default:
		return UploadAccessDenied
	}
}

func grantIf(isAllowed bool) UploadReferrerAccess {
	if isAllowed {
		return UploadAccessGranted
	}
	return UploadAccessDenied
}

// AccessKeptOnEdit returns, by upload key, the values of [UploadRef.GrantsAccess] that an edit of the referrer cannot
// change. existing has the references of the referrer and of its earlier revisions.
//
// An address that stays in the text keeps its value. An address that granted nothing in an earlier revision still
// grants nothing. Otherwise a moderator who fixed a typo, or rolled a post back, would publish a file that the post's
// author could not fetch.
func (r UploadReferrer) AccessKeptOnEdit(existing []UploadRef) map[string]bool {
	grantsAccess := map[string]bool{}
	for _, ref := range existing {
		isInCurrentText := ref.Referrer == r
		if isInCurrentText || !ref.GrantsAccess {
			grantsAccess[ref.Key] = ref.GrantsAccess
		}
	}
	return grantsAccess
}
