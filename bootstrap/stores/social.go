package stores

import (
	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/adapters/sqlstore/contentsql"
	"github.com/wenji-forum/wenji/adapters/sqlstore/identitysql"
	"github.com/wenji-forum/wenji/adapters/sqlstore/platformsql"
	"github.com/wenji-forum/wenji/adapters/sqlstore/salessql"
	"github.com/wenji-forum/wenji/adapters/sqlstore/sitesql"
	"github.com/wenji-forum/wenji/adapters/sqlstore/socialsql"
	socialapp "github.com/wenji-forum/wenji/application/social"
)

// SocialStore returns the social module's store.
func (f Factory) SocialStore() socialapp.Store {
	return socialapp.Store{
		UnitOfWork: sqlstore.NewUnitOfWork(f.SQL, f.socialRepos),
		Read:       f.socialReader(f.SQL.ReadOnlySession()),
	}
}

func (f Factory) socialReader(db *sqlstore.Session) socialapp.Reader {
	return socialapp.Reader{
		Blocks:          socialsql.NewMemberBlockRepository(db),
		Follows:         socialsql.FollowRepository{DB: db},
		MailPreferences: socialsql.MailPreferenceRepository{DB: db},
		Messages:        messageRepository(db),
		MessageReports:  messageReportRepository(db),
		Inboxes:         socialsql.InboxQueries{DB: db},
		FollowLists:     socialsql.FeedQueries{DB: db},
		Feeds:           socialsql.FeedQueries{DB: db},
		OwnReactions:    socialsql.ReactionMerger{DB: db},
		Cleanup:         socialCleanup(db),

		Site:       sitesql.SiteRepository{DB: db},
		Users:      identitysql.UserRepository{DB: db},
		Posts:      contentsql.PostRepository{DB: db},
		Comments:   contentsql.CommentRepository{DB: db},
		Settings:   f.Settings,
		Actors:     identitysql.UserRepository{DB: db},
		Groups:     identitysql.GroupRepository{DB: db},
		Drops:      salessql.DropRepository{DB: db},
		Orders:     salessql.OrderRepository{DB: db},
		OrderLists: salessql.SalesQueries{DB: db},
	}
}

func (f Factory) socialRepos(db *sqlstore.Session) socialapp.Repos {
	return socialapp.Repos{
		Votes:           socialsql.VoteRepository{DB: db},
		Likes:           socialsql.NewCommentLikeRepository(db),
		MutedSpaces:     socialsql.NewMutedSpaceRepository(db),
		Bookmarks:       socialsql.NewBookmarkRepository(db),
		Blocks:          socialsql.NewMemberBlockRepository(db),
		Follows:         socialsql.FollowRepository{DB: db},
		Notifications:   socialsql.NotificationRepository{DB: db},
		ReactionMoves:   socialsql.ReactionMerger{DB: db},
		MailPreferences: socialsql.MailPreferenceRepository{DB: db},
		Messages:        messageRepository(db),
		MessageReports:  messageReportRepository(db),
		Cleanup:         socialCleanup(db),

		Events:      platformsql.Outbox{DB: db},
		AuditLog:    sitesql.AuditLog{DB: db},
		Members:     f.memberLocker(db),
		Users:       identitysql.UserRepository{DB: db},
		Posts:       contentsql.PostRepository{DB: db},
		Comments:    contentsql.CommentRepository{DB: db},
		Tags:        tagRepository(db),
		UploadRefs:  f.uploadRefRecorder(db),
		Points:      f.pointsRecorder(db),
		RewardMoves: ledgerMerger(db),
	}
}

func messageRepository(db *sqlstore.Session) socialsql.MessageRepository {
	return socialsql.MessageRepository{DB: db, UploadRefs: contentsql.UploadRefRepository{DB: db}}
}

func messageReportRepository(db *sqlstore.Session) socialsql.MessageReportRepository {
	return socialsql.MessageReportRepository{DB: db, UploadRefs: contentsql.UploadRefRepository{DB: db}}
}

func socialCleanup(db *sqlstore.Session) socialsql.CleanupRepository {
	return socialsql.CleanupRepository{DB: db, UploadRefs: contentsql.UploadRefRepository{DB: db}}
}
