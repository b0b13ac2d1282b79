package contentapp

import (
	"context"
	"time"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/content/wordfilter"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/ports"
)

// MemberLocker checks and locks accounts inside a transaction. The identity module provides it.
type MemberLocker interface {
	// LockActor locks a member's account at the start of their write. It returns the actor with the role and privileges
	// that they have now, or [domain.ErrSuspended] or [domain.ErrSignInRequired] if they have been suspended or erased
	// since the request began.
	LockActor(ctx context.Context, actor domain.Actor) (domain.Actor, error)
	// Audience returns what an actor may see, or the error of [domain.AccessPolicy.Audience].
	Audience(actor domain.Actor) (domain.Audience, error)
	// RequireAdmin checks the actor's role at the start of an admin's write. It returns [domain.ErrForbidden] if they
	// have lost the role since the request began.
	RequireAdmin(ctx context.Context, actor domain.Actor) error
}

// AuthorRepository reads authors, and adds those of imported content. The identity module provides it.
type AuthorRepository interface {
	// GetSummaries returns enough of each account to show it as an author. It leaves out the IDs that have no account.
	GetSummaries(ctx context.Context, ids []domain.ID) (map[domain.ID]identity.User, error)
	// Find returns an account, or [domain.ErrNotFound].
	Find(ctx context.Context, login identity.LoginIdentifier) (identity.User, error)
	// Add stores an account, and sets its ID. The caller has checked that the name is free.
	Add(ctx context.Context, user *identity.User) error
}

// MemberLister lists the accounts that have not been erased. The identity module provides it. A prefix is the start of
// an [identity.NameUniquenessKey].
type MemberLister interface {
	// ListByReputation lists the members whose names have the prefix, highest reputation first. It leaves out
	// permanently suspended members, because a spammer's name is often an advertisement. The caller checks that the
	// viewer may read the site.
	ListByReputation(ctx context.Context, prefix string, page ports.Page) (ports.List[identity.User], error)
	// ListNewest lists all the members whose names have the prefix, most recently added first. The caller checks
	// that the viewer is on the staff.
	ListNewest(ctx context.Context, prefix string, page ports.Page) (ports.List[identity.User], error)
	// ListIDsByDisplayName lists the members whose [identity.User.ShownName] is name, ignoring case, width and extra
	// spaces. It returns the lowest IDs, in order, and at most [identity.MaxDisplayNameMatches]. The caller checks that
	// the viewer may read the site.
	ListIDsByDisplayName(ctx context.Context, name string) ([]domain.ID, error)
}

// RewardRecorder records the points and heat that content earns, in the transaction that changes it.
// The caller has locked the topic. The ranking module provides it.
type RewardRecorder interface {
	// MoveAcceptanceReward moves the reward for an accepted answer. Either answer may be the zero Post.
	MoveAcceptanceReward(ctx context.Context, question, from, to content.Post, now time.Time) error
	// RevokePostEarnings takes back all that a post has earned, when it is hidden.
	RevokePostEarnings(ctx context.Context, post content.Post, now time.Time) error
	// RestoreEarnings gives back what RevokePostEarnings took, when the post is published again.
	RestoreEarnings(ctx context.Context, post content.Post, now time.Time) error
	// AddAnswerHeat adds to a topic's heat, when an answer is first published.
	AddAnswerHeat(ctx context.Context, answer content.Post) error
	// AdjustCommentHeat adds to a topic's heat if the comment is published, and subtracts from it if the comment is
	// hidden.
	AdjustCommentHeat(ctx context.Context, post content.Post, comment content.Comment) error
}

// AuditLog records what the staff do. The site module provides it.
type AuditLog interface {
	ports.AuditLog
	// ListPostIDs returns, sorted, the posts that have an entry with this action. It scans the whole log.
	ListPostIDs(ctx context.Context, action domain.AuditAction) ([]domain.ID, error)
}

// SettingsLock makes changes to settings, spaces and tag descriptions run one at a time. The site module provides it.
type SettingsLock interface {
	// Lock makes other transactions that call it wait until this one ends.
	Lock(ctx context.Context) error
}

// FollowAndBlockReader reads who follows and blocks whom, for profiles, tags and spaces. The social module provides it.
type FollowAndBlockReader interface {
	// CountFollows returns how many followers a member has, and how many members they follow.
	CountFollows(ctx context.Context, member domain.ID) (followers, following int, err error)
	// FollowsMember reports whether one member follows another.
	FollowsMember(ctx context.Context, follower, member domain.ID) (bool, error)
	// FollowsTag reports whether a member follows a tag.
	FollowsTag(ctx context.Context, follower, tag domain.ID) (bool, error)
	// FollowsSpace reports whether a member watches a space.
	FollowsSpace(ctx context.Context, follower, space domain.ID) (bool, error)
	// ListMutedSpaces returns the spaces that a member has muted.
	ListMutedSpaces(ctx context.Context, member domain.ID) (domain.IDSet, error)
	// HasBlocked reports whether a member has blocked a peer.
	HasBlocked(ctx context.Context, member, peer domain.ID) (bool, error)
}

// UserReader reads accounts, and checks no permission. The identity module provides it.
type UserReader interface {
	// Get returns an account, even an erased one, or [domain.ErrNotFound].
	Get(ctx context.Context, id domain.ID) (identity.User, error)
	// Find returns the account with this name or email address. It returns [domain.ErrNotFound] if there is none, or
	// if it has been erased.
	Find(ctx context.Context, login identity.LoginIdentifier) (identity.User, error)
	// GetSummaries returns enough of each account to show it as an author. It leaves out the IDs that have no account.
	GetSummaries(ctx context.Context, ids []domain.ID) (map[domain.ID]identity.User, error)
	// FindByNames returns summaries of accounts by name. It leaves out the names that have no account.
	FindByNames(ctx context.Context, names []string) (map[string]identity.User, error)
}

// GroupReader reads groups, and checks no permission. The identity module provides it.
type GroupReader interface {
	// FindByNames returns groups by name. It leaves out the names that have no group.
	FindByNames(ctx context.Context, names []string) (map[string]identity.Group, error)
	// GetByIDs returns groups by ID. It leaves out the deleted ones.
	GetByIDs(ctx context.Context, ids []domain.ID) (map[domain.ID]identity.Group, error)
	// ListMemberIDs returns the IDs of up to limit members of a group. They are greater than after, and ascending.
	ListMemberIDs(ctx context.Context, group, after domain.ID, limit int) ([]domain.ID, error)
}

// SettingsRefresher loads the stored settings. The site module provides it.
type SettingsRefresher interface {
	// RefreshAsSystem puts the stored spaces in force on this node, which would otherwise take up to a second.
	RefreshAsSystem(ctx context.Context) error
}

// Settings are the site's settings as they are in force on this node. Reading them costs no query.
type Settings interface {
	// AccessPolicy returns the policy that says who may read and write.
	AccessPolicy() domain.AccessPolicy
	// Spaces returns all the spaces.
	Spaces() content.SpaceDirectory
	// Moderation returns the settings that decide which content is held for review.
	Moderation() content.ModerationSettings
	// WordFilter returns the filter of the word list, which is nil if the list is empty.
	WordFilter() *wordfilter.Filter
	// TimeZone returns the site's time zone, or nil for UTC.
	TimeZone() *time.Location
	// LogoKey returns the key of the upload that is the site's logo, or "" if the site has no logo.
	LogoKey() string
	// FaviconKey returns the key of the upload that is the site's favicon, or "" if the site has none.
	FaviconKey() string
	// UsesSearchDictionary reports whether a search also finds its words' translations from the built-in dictionary.
	UsesSearchDictionary() bool
}

// URLs builds the addresses of pages and files. Paths start at the host's root.
type URLs interface {
	// Origin returns the site's scheme and host.
	Origin() string
	// URL turns a path from the site's root into an absolute URL.
	URL(path string) string
	// PostPath returns the permanent address of a post.
	PostPath(kind content.PostKind, id domain.ID) string
	// CommentPath returns the permanent address of a comment.
	CommentPath(id domain.ID) string
	// UploadPath returns the address of an uploaded file, or "" if the key is empty.
	UploadPath(key string) string
	// RewriteLinksInHTML prepares stored HTML for a page: it adds the site's sub-path to links, and on a private site
	// turns pictures from other hosts into links.
	RewriteLinksInHTML(html string) string
}
