package siteapp

import (
	"context"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/identity"
)

// AdminChecker checks accounts inside a transaction. The identity module provides it.
type AdminChecker interface {
	// RequireAdmin starts an admin's write. It returns [domain.ErrForbidden] if they have lost the role since the
	// request began.
	RequireAdmin(ctx context.Context, actor domain.Actor) error
	// RequireCompanyAccount returns [identity.ErrWouldLockAdminOut] unless the actor could log in through one of these
	// providers while company sign-in is required.
	RequireCompanyAccount(ctx context.Context, actor domain.Actor, configured identity.Providers) error
}

// UploadRecorder records, inside a transaction, which uploads the site's logo and texts use. The content module
// provides it. The caller must have checked that the actor is an admin.
type UploadRecorder interface {
	// AddUpload adds the record of an upload whose file is already in the file store.
	AddUpload(ctx context.Context, upload content.Upload) error
	// Replace makes the referrer refer to the uploads that the texts name, and to no others. The texts must be all
	// that the referrer has.
	Replace(ctx context.Context, author domain.Actor, referrer content.UploadReferrer, texts ...string) error
}

// UploadSampler picks uploads for `wenji doctor` to check. The content module provides it.
type UploadSampler interface {
	// SampleKeys returns the keys of up to limit uploads, old and new. It checks no permission.
	SampleKeys(ctx context.Context, limit int) ([]string, error)
}

// URLs builds the addresses of pages and files. The web layer provides it.
type URLs interface {
	// URL turns a path from the site's root into an absolute URL.
	URL(path string) string
	// PrefixLinksInHTML prepares stored HTML for the readers of a public site. It keeps pictures from any host.
	PrefixLinksInHTML(html string) string
	// PrefixLinksAndBlockRemoteImages prepares stored HTML for the readers of a private site. It shows no pictures from
	// other hosts.
	PrefixLinksAndBlockRemoteImages(html string) string
}
