package socialapp

import (
	"context"
	"time"

	salesapp "github.com/wenji-forum/wenji/application/sales"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/content/wordfilter"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/domain/sales"
	"github.com/wenji-forum/wenji/ports"
)

// MemberLocker checks and locks accounts inside a transaction. The identity module provides it. Apart from the errors
// that they name, its methods fail only if the database does.
type MemberLocker interface {
	// LockActor starts a member's write. It returns the actor with the role and privileges that they have now.
	// If they have been suspended or erased since the request began, it returns [domain.ErrSuspended] or
	// [domain.ErrSignInRequired].
	LockActor(ctx context.Context, actor domain.Actor) (domain.Actor, error)
	// Audience returns what an actor may see, or the error of [domain.AccessPolicy.Audience].
	Audience(actor domain.Actor) (domain.Audience, error)
	// LockActorAndPeers starts a member's action towards others. It fails as LockActor does, and returns
	// [domain.ErrNotFound] for an erased peer.
	LockActorAndPeers(ctx context.Context, actor domain.ID, peers ...domain.ID) error
	// LockAll keeps others from changing these accounts until the transaction ends. The caller takes any locks on posts
	// and drops first.
	LockAll(ctx context.Context, members ...domain.ID) error
}

// PostScoreWriter locks posts, and stores their scores. The content module provides it.
type PostScoreWriter interface {
	content.PostLocker
	// SetScore stores the score of a post that the caller has locked. It fails only if the database does.
	SetScore(ctx context.Context, post content.Post, score int) error
}

// CommentLikesWriter locks comments, and stores their counts of likes. The content module provides it.
type CommentLikesWriter interface {
	content.CommentLocker
	// SetLikeCount stores how many members like a comment that the caller has locked. It fails only if the database
	// does.
	SetLikeCount(ctx context.Context, comment content.Comment, likes int) error
}

// TagFinder finds the tags that members follow. The content module provides it. Apart from the errors that they name,
// its methods fail only if the database does.
type TagFinder interface {
	// LockTagNamesShared keeps tags from being renamed or merged until the transaction ends. The caller takes this lock
	// before it locks the follower.
	LockTagNamesShared(ctx context.Context) error
	// Get returns the tag with this name, or the one that it was merged into, or [domain.ErrNotFound].
	Get(ctx context.Context, name string) (content.Tag, error)
}

// VoteRewardRecorder records what votes earn, in the transaction of the vote. The caller has locked the topic. The
// ranking module provides it. Its methods fail only if the database does.
type VoteRewardRecorder interface {
	// ChangeVoteReward replaces a member's vote on a post, and the reward for it. Each vote is 1, -1, or 0 for none.
	ChangeVoteReward(
		ctx context.Context, post content.Post, voter domain.ID, oldVote int, oldVoteTime time.Time, newVote int,
		now time.Time,
	) error
	// RevokePostEarnings takes back all that a hidden post has earned.
	RevokePostEarnings(ctx context.Context, post content.Post, now time.Time) error
	// RestoreEarnings undoes RevokePostEarnings.
	RestoreEarnings(ctx context.Context, post content.Post, now time.Time) error
}

// UploadRefRecorder records which uploads a text refers to. The content module provides it.
type UploadRefRecorder interface {
	// Add records the uploads that the texts of a new message or report refer to. The caller stores that in the same
	// transaction. It returns the error of [domain.AccessPolicy.Audience] if the author may not read the site, and
	// otherwise fails only if the database does.
	Add(ctx context.Context, author domain.Actor, referrer content.UploadReferrer, texts ...string) error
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

// GroupMemberLister lists who is in a group, and checks no permission. The identity module provides it.
type GroupMemberLister interface {
	// ListMemberIDs returns the IDs of up to limit members of a group. They are greater than after, and ascending.
	ListMemberIDs(ctx context.Context, group, after domain.ID, limit int) ([]domain.ID, error)
}

// PostReader reads posts in any state, and checks no permission. The content module provides it.
type PostReader interface {
	// Get returns a post, or [domain.ErrNotFound].
	Get(ctx context.Context, id domain.ID) (content.Post, error)
	// GetSpaceIDs returns the space of each post, by the post's ID.
	GetSpaceIDs(ctx context.Context, ids []domain.ID) (map[domain.ID]domain.ID, error)
}

// CommentReader reads comments in any state, and checks no permission. The content module provides it.
type CommentReader interface {
	// Get returns a comment, or [domain.ErrNotFound].
	Get(ctx context.Context, id domain.ID) (content.Comment, error)
	// GetMany returns comments by ID. It leaves out those that do not exist.
	GetMany(ctx context.Context, ids []domain.ID) (map[domain.ID]content.Comment, error)
}

// DropReader reads drops, and checks no permission. The sales module provides it.
type DropReader interface {
	// Get returns a drop, or [domain.ErrNotFound].
	Get(ctx context.Context, id domain.ID) (sales.Drop, error)
	// GetMany returns drops by ID. It leaves out those that do not exist.
	GetMany(ctx context.Context, ids ...domain.ID) (map[domain.ID]sales.Drop, error)
}

// OrderReader reads orders, and checks no permission. The sales module provides it.
type OrderReader interface {
	// GetMany returns orders by ID. It leaves out those that do not exist.
	GetMany(ctx context.Context, ids ...domain.ID) (map[domain.ID]sales.Order, error)
}

// OrderLister lists orders, and checks no permission. The sales module provides it.
type OrderLister interface {
	// ListOrders lists those of a drop's orders that match the query, newest first. It fails only if the database does.
	ListOrders(ctx context.Context, query salesapp.DropOrderQuery, page ports.Page) (ports.List[sales.Order], error)
}

// Settings are the site's settings as they are in force on this node. Reading them costs no query.
type Settings interface {
	// AccessPolicy returns the policy on who may read and write.
	AccessPolicy() domain.AccessPolicy
	// IdentitySettings returns the identity module's settings, which say who may still be mailed.
	IdentitySettings() identity.Settings
	// Spaces returns all the spaces.
	Spaces() content.SpaceDirectory
	// WordFilter returns the filter of the word list, which is nil if the list is empty.
	WordFilter() *wordfilter.Filter
	// Language returns the site's language, which is for readers who have chosen none.
	Language() string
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
	// MemberPath returns the address of a member's profile.
	MemberPath(name string) string
	// ConversationPath returns the address of the reader's messages with a member.
	ConversationPath(name string) string
	// OrderPath returns the address of an order's page.
	OrderPath(id domain.ID) string
	// PrefixLinksAndBlockRemoteImages prepares stored HTML for a reader, without pictures from other hosts.
	PrefixLinksAndBlockRemoteImages(html string) string
}
