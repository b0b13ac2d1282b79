package uploadrefs

import (
	"context"
	"errors"
	"fmt"
	"slices"

	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

// refsPerQuery is how many references to an upload are loaded at a time. It is small, because the first reference
// nearly always grants access.
const refsPerQuery = 20

// AccessChecker does the lookups for the download rule, which is described at [content.UploadReferrerAccess].
type AccessChecker struct {
	posts     content.PostReader
	revisions content.RevisionReader
	comments  content.CommentReader
	refs      content.UploadRefReader
}

// NewAccessChecker returns a checker that reads outside any transaction.
func NewAccessChecker(read contentapp.Reader) AccessChecker {
	return AccessChecker{posts: read.Posts, revisions: read.Revisions, comments: read.Comments, refs: read.UploadRefs}
}

// CanViewerFetch reports whether a viewer, who has the given audience, may fetch an upload.
func (c AccessChecker) CanViewerFetch(
	ctx context.Context, viewer domain.Actor, audience domain.Audience, upload content.Upload,
) (bool, error) {
	if viewer.Is(upload.OwnerID) {
		return true, nil
	}
	return c.hasVisibleReferrer(ctx, upload, func(referrer content.UploadReferrer) (bool, error) {
		access := referrer.AccessForViewer(viewer, audience)
		switch access {
		case content.UploadAccessIfParticipant:
			return c.refs.IsParticipant(ctx, referrer, viewer.ID)
		case content.UploadAccessIfParticipantOrReported:
			return c.isReportedOrParticipant(ctx, referrer, viewer.ID)
		case content.UploadAccessIfPostModerated:
			return c.moderatesPost(ctx, audience, referrer.ID)
		default:
			return c.canAudienceSee(ctx, audience, referrer, access)
		}
	})
}

func (c AccessChecker) moderatesPost(ctx context.Context, audience domain.Audience, id domain.ID) (bool, error) {
	post, err := c.posts.Get(ctx, id)
	if err != nil {
		return false, fmt.Errorf("load post: %w", err)
	}
	return audience.Moderates(post.SpaceID), nil
}

func (c AccessChecker) isReportedOrParticipant(
	ctx context.Context, message content.UploadReferrer, member domain.ID,
) (bool, error) {
	isReported, err := c.refs.IsMessageReported(ctx, message.ID)
	if err != nil {
		return false, fmt.Errorf("find report: %w", err)
	}
	if isReported {
		return true, nil
	}
	return c.refs.IsParticipant(ctx, message, member)
}

// CanAudienceFetch reports whether everybody with this audience may fetch an upload.
func (c AccessChecker) CanAudienceFetch(
	ctx context.Context, audience domain.Audience, upload content.Upload,
) (bool, error) {
	return c.hasVisibleReferrer(ctx, upload, func(referrer content.UploadReferrer) (bool, error) {
		return c.canAudienceSee(ctx, audience, referrer, referrer.AccessForAudience(audience))
	})
}

// IsInSiteText reports whether an upload is shown in the site's own texts, which even a private site shows to all.
func (c AccessChecker) IsInSiteText(ctx context.Context, upload content.Upload) (bool, error) {
	siteText := content.UploadReferrer{Kind: content.UploadInSiteText}
	refs, err := c.refs.List(ctx, siteText.Kind, siteText.ID)
	if err != nil {
		return false, fmt.Errorf("load upload references: %w", err)
	}
	grantsUpload := func(ref content.UploadRef) bool { return ref.Key == upload.Key && ref.GrantsAccess }
	return slices.ContainsFunc(refs, grantsUpload), nil
}

// hasVisibleReferrer reports whether canSee is true for any referrer that grants access to the upload.
func (c AccessChecker) hasVisibleReferrer(
	ctx context.Context, upload content.Upload, canSee func(content.UploadReferrer) (bool, error),
) (bool, error) {
	var lastRefID domain.ID
	for {
		refs, err := c.refs.ListGrantingAccess(ctx, upload.Key, lastRefID, refsPerQuery)
		if err != nil {
			return false, fmt.Errorf("load upload references: %w", err)
		}
		isVisible, err := isAnyVisible(refs, canSee)
		if err != nil {
			return false, err
		}
		if isVisible {
			return true, nil
		}
		if len(refs) < refsPerQuery {
			return false, nil
		}
		lastRefID = refs[len(refs)-1].ID
	}
}

// isAnyVisible reports whether canSee is true for the referrer of any reference. It treats [domain.ErrNotFound] from
// canSee as false.
func isAnyVisible(refs []content.UploadRef, canSee func(content.UploadReferrer) (bool, error)) (bool, error) {
	for _, ref := range refs {
		isVisible, err := canSee(ref.Referrer)
		if errors.Is(err, domain.ErrNotFound) {
			continue
		}
		if err != nil {
			return false, fmt.Errorf("check access to %s %d: %w", ref.Referrer.Kind, ref.Referrer.ID, err)
		}
		if isVisible {
			return true, nil
		}
	}
	return false, nil
}

// canAudienceSee reports whether the audience may see a referrer, and loads its post or comment if access depends on
// that. It returns [domain.ErrNotFound] for a post or comment that is hidden from the audience.
func (c AccessChecker) canAudienceSee(
	ctx context.Context, audience domain.Audience, referrer content.UploadReferrer, access content.UploadReferrerAccess,
) (bool, error) {
	switch access {
	case content.UploadAccessGranted:
		return true, nil
	case content.UploadAccessIfPostVisible:
		return c.canSeePostText(ctx, audience, referrer)
	case content.UploadAccessIfCommentVisible:
		if _, _, err := content.FindVisibleComment(ctx, c.posts, c.comments, audience, referrer.ID); err != nil {
			return false, err
		}
		return true, nil
	default:
		return false, nil
	}
}

// canSeePostText reports whether the audience may see the referrer, which is a post's current text or a revision.
func (c AccessChecker) canSeePostText(
	ctx context.Context, audience domain.Audience, referrer content.UploadReferrer,
) (bool, error) {
	post, err := content.FindVisibleOrOwnPost(ctx, c.posts, audience, referrer.ID)
	if err != nil {
		return false, err
	}
	isCurrentText := referrer.Part == 0
	if isCurrentText {
		return true, nil
	}

	revisionNumber := int(referrer.Part)
	revision, err := c.revisions.Get(ctx, referrer.ID, revisionNumber)
	if err != nil {
		return false, fmt.Errorf("load revision: %w", err)
	}
	return post.RevisionVisibleTo(revision, audience), nil
}
