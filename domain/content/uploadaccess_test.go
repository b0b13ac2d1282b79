package content_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

func TestSomeReferrersAreForParticularPeople(t *testing.T) {
	const (
		denied        = content.UploadAccessDenied
		granted       = content.UploadAccessGranted
		ifParticipant = content.UploadAccessIfParticipant
		ifReported    = content.UploadAccessIfParticipantOrReported
		ifModerated   = content.UploadAccessIfPostModerated
	)
	// Each referrer has the ID of author, so the staff's note is addressed to author.
	tests := map[content.UploadReferrerKind]struct {
		author      content.UploadReferrerAccess
		otherMember content.UploadReferrerAccess
		moderator   content.UploadReferrerAccess
		admin       content.UploadReferrerAccess
	}{
		content.UploadInReport: {
			author: ifModerated, otherMember: ifModerated, moderator: ifModerated, admin: ifModerated,
		},
		content.UploadInStaffNote: {author: granted, otherMember: denied, moderator: denied, admin: granted},
		content.UploadInMessage: {
			author: ifParticipant, otherMember: ifParticipant, moderator: ifReported, admin: ifReported,
		},
		content.UploadInMessageReport: {author: denied, otherMember: denied, moderator: granted, admin: granted},
		content.UploadInDropInstructions: {
			author: ifParticipant, otherMember: ifParticipant, moderator: ifParticipant, admin: granted,
		},
		content.UploadInRedeemCode: {
			author: ifParticipant, otherMember: ifParticipant, moderator: ifParticipant, admin: granted,
		},
	}
	for kind, want := range tests {
		t.Run(string(kind), func(t *testing.T) {
			referrer := content.UploadReferrer{Kind: kind, ID: author.ID}
			accessOf := func(viewer domain.Actor) content.UploadReferrerAccess {
				return referrer.AccessForViewer(viewer, audienceOf(t, viewer))
			}

			assert.Equal(t, want.author, accessOf(author))
			assert.Equal(t, want.otherMember, accessOf(otherMember))
			assert.Equal(t, want.moderator, accessOf(moderator))
			assert.Equal(t, want.admin, accessOf(admin))
			assert.Equal(t, denied, referrer.AccessForAudience(audienceOf(t, admin)), "an audience is not enough")
		})
	}
}

func TestPostsAndCommentsGiveAccessToThoseWhoSeeThem(t *testing.T) {
	post := content.UploadReferrer{Kind: content.UploadInPost}
	comment := content.UploadReferrer{Kind: content.UploadInComment}

	assert.Equal(t, content.UploadAccessIfPostVisible, post.AccessForViewer(admin, audienceOf(t, admin)))
	assert.Equal(t, content.UploadAccessIfCommentVisible, comment.AccessForViewer(admin, audienceOf(t, admin)))
}

func TestOtherReferrersGiveAccessToAllWhoCanReadTheSite(t *testing.T) {
	kinds := []content.UploadReferrerKind{
		content.UploadInProfile, content.UploadAsAvatar, content.UploadInTagDescription,
		content.UploadInDrop, content.UploadInSiteText, content.UploadInAnnouncement,
	}
	onPublicSite := domain.AccessPolicy{}.VisitorAudience()
	onPrivateSite := domain.AccessPolicy{Private: true}.VisitorAudience()
	for _, kind := range kinds {
		t.Run(string(kind), func(t *testing.T) {
			referrer := content.UploadReferrer{Kind: kind}

			assert.Equal(t, content.UploadAccessGranted, referrer.AccessForViewer(visitor, onPublicSite))
			assert.Equal(t, content.UploadAccessDenied, referrer.AccessForViewer(visitor, onPrivateSite))
		})
	}
}

func TestWhatAccessAnEditKeeps(t *testing.T) {
	currentText := content.UploadReferrer{Kind: content.UploadInPost, ID: questionID}
	oldRevision := content.UploadReferrer{Kind: content.UploadInPost, ID: questionID, Part: 1}
	tests := map[string]struct {
		referrer     content.UploadReferrer
		grantsAccess bool
		want         map[string]bool
	}{
		"the current text keeps a grant": {
			referrer: currentText, grantsAccess: true, want: map[string]bool{"k": true},
		},
		"the current text keeps a denial":  {referrer: currentText, want: map[string]bool{"k": false}},
		"an old revision's denial is kept": {referrer: oldRevision, want: map[string]bool{"k": false}},
		"an old revision's grant is not":   {referrer: oldRevision, grantsAccess: true, want: map[string]bool{}},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			existing := []content.UploadRef{{Key: "k", Referrer: test.referrer, GrantsAccess: test.grantsAccess}}

			assert.Equal(t, test.want, currentText.AccessKeptOnEdit(existing))
		})
	}
}
