// Package socialapp declares what the social module needs: its repositories, and the interfaces through which it
// reaches the rest of the program. The use cases are in the packages below it: reactions, follows, messages,
// notifications and email.
package socialapp

import (
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/domain/social"
	"github.com/wenji-forum/wenji/ports"
)

// Store is the module's access to the database.
type Store struct {
	// UnitOfWork is for writes.
	ports.UnitOfWork[Repos]
	// Read is for reads outside any transaction.
	Read Reader
}

// Repos are the repositories of one transaction.
type Repos struct {
	Votes           social.VoteRepository
	Likes           social.MarkRepository
	Bookmarks       social.MarkRepository
	Blocks          social.MarkRepository
	MutedSpaces     social.MarkRepository
	Follows         social.FollowRepository
	Notifications   social.NotificationRepository
	MailPreferences social.MailPreferenceRepository
	Messages        social.MessageRepository
	MessageReports  social.MessageReportRepository
	Cleanup         BulkDeleter
	ReactionMoves   ReactionMover

	// The platform and the other modules provide the rest.
	Events      ports.EventRecorder
	AuditLog    ports.AuditLog
	Members     MemberLocker
	Users       UserReader
	Posts       PostScoreWriter
	Comments    CommentLikesWriter
	Tags        TagFinder
	UploadRefs  UploadRefRecorder
	Points      VoteRewardRecorder
	RewardMoves VoteRewardMover
}

// Reader has the repositories for reading outside a transaction.
type Reader struct {
	Blocks          social.MarkReader
	Follows         social.FollowReader
	MailPreferences social.MailPreferenceReader
	Messages        social.MessageReader
	MessageReports  MessageReportQueries
	Inboxes         InboxQueries
	Feeds           FeedQueries
	FollowLists     VisibleFollowQueries
	Cleanup         CleanupQueries
	OwnReactions    OwnReactionQueries

	// The other modules provide the rest.
	Site       ports.SiteStateReader
	Settings   Settings
	Users      UserReader
	Actors     identity.ActorReader
	Groups     GroupMemberLister
	Posts      PostReader
	Comments   CommentReader
	Drops      DropReader
	Orders     OrderReader
	OrderLists OrderLister
}
