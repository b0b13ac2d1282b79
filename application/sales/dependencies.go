package salesapp

import (
	"context"
	"time"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/domain/ranking"
)

// MemberLocker checks and locks accounts inside a transaction. The identity module provides it. Apart from the errors
// that they name, its methods fail only if the database does.
type MemberLocker interface {
	// RequireAdmin starts an admin's write. It returns [domain.ErrForbidden] if they have lost the role since the
	// request began.
	RequireAdmin(ctx context.Context, actor domain.Actor) error
	// LockAll keeps others from changing these accounts until the transaction ends. The caller takes any locks on posts
	// and drops first.
	LockAll(ctx context.Context, members ...domain.ID) error
}

// PointsCharger takes and returns the price of orders, in the transaction that changes them. The ranking module
// provides it. Its methods fail only if the database does.
type PointsCharger interface {
	// Charge takes the price from each buyer. The caller has locked the buyers, and has checked that they have enough
	// points. The description appears in their ledgers.
	Charge(ctx context.Context, purchases []ranking.OrderRef, price int, description string, now time.Time) error
	// Refund gives back what Charge took for one order. It locks the buyer. The caller holds the lock of the order's
	// drop.
	Refund(ctx context.Context, purchase ranking.OrderRef, price int, description string, now time.Time) error
}

// UploadRefRecorder records which uploads a text refers to, in the transaction that stores the text. The content module
// provides it. Its methods return the error of [domain.AccessPolicy.Audience] if the author may not read the site, and
// otherwise fail only if the database does.
type UploadRefRecorder interface {
	// Add records the uploads that are named in the texts of a new referrer, such as a redeem code.
	Add(ctx context.Context, author domain.Actor, referrer content.UploadReferrer, texts ...string) error
	// Replace is like Add, for a referrer that may have references already. texts are all its texts after the change.
	Replace(ctx context.Context, author domain.Actor, referrer content.UploadReferrer, texts ...string) error
	// AddFromStaffNote records the uploads that are named in a note from the staff to a member.
	AddFromStaffNote(ctx context.Context, author domain.Actor, member domain.ID, text string) error
}

// UserReader reads accounts, and checks no permission. The identity module provides it.
type UserReader interface {
	// GetSummaries returns enough of each account to show it as an author. It leaves out the IDs that have no account.
	GetSummaries(ctx context.Context, ids []domain.ID) (map[domain.ID]identity.User, error)
}

// UploadReader reads the records of uploads, and checks no permission. The content module provides it.
type UploadReader interface {
	// Get returns the upload with this key, or [domain.ErrNotFound].
	Get(ctx context.Context, key string) (content.Upload, error)
}

// Settings are the site's settings as they are in force on this node. Reading them costs no query.
type Settings interface {
	// AccessPolicy returns the policy on who may read and write.
	AccessPolicy() domain.AccessPolicy
	// TimeZone returns the site's time zone, or nil for UTC.
	TimeZone() *time.Location
}

// URLs builds the addresses of pages and files. Paths start at the host's root.
type URLs interface {
	// Origin returns the site's scheme and host.
	Origin() string
	// OrderPath returns the address of an order's page.
	OrderPath(id domain.ID) string
	// UploadPath returns the address of an uploaded file, or "" if the key is empty.
	UploadPath(key string) string
	// RewriteLinksInHTML prepares stored HTML for a reader.
	RewriteLinksInHTML(html string) string
}

// GroupFinder finds the group that a drop is limited to. The identity module provides it.
type GroupFinder interface {
	// FindByNames returns groups by name. It leaves out the names that have no group.
	FindByNames(ctx context.Context, names []string) (map[string]identity.Group, error)
}
