package stores

import (
	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/adapters/sqlstore/contentsql"
	"github.com/wenji-forum/wenji/adapters/sqlstore/identitysql"
	"github.com/wenji-forum/wenji/adapters/sqlstore/platformsql"
	"github.com/wenji-forum/wenji/adapters/sqlstore/sitesql"
	"github.com/wenji-forum/wenji/adapters/sqlstore/socialsql"
	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/application/content/uploadrefs"
)

// ContentStore returns the content module's store.
func (f Factory) ContentStore() contentapp.Store {
	return contentapp.Store{
		UnitOfWork: sqlstore.NewUnitOfWork(f.SQL, f.contentRepos),
		Read:       contentReader(f.SQL.ReadOnlySession()),
	}
}

func contentReader(db *sqlstore.Session) contentapp.Reader {
	return contentapp.Reader{
		Posts:         contentsql.PostRepository{DB: db},
		Revisions:     contentsql.RevisionRepository{DB: db},
		Duplicates:    contentsql.DuplicateLinkRepository{DB: db},
		Comments:      contentsql.CommentRepository{DB: db},
		Tags:          tagRepository(db),
		TagRenames:    tagRepository(db),
		Flags:         contentsql.FlagRepository{DB: db},
		Uploads:       contentsql.UploadRepository{DB: db},
		UploadRefs:    contentsql.UploadRefRepository{DB: db},
		Lists:         contentsql.ListQueries{DB: db},
		Threads:       contentsql.ThreadQueries{DB: db},
		Activity:      contentsql.MemberActivityQueries{DB: db},
		OwnContent:    contentsql.OwnContentQueries{DB: db},
		RecentTexts:   contentsql.OwnContentQueries{DB: db},
		Spaces:        spaceRepository(db),
		Expertise:     contentsql.ExpertiseQueries{DB: db},
		TextSizes:     contentsql.TextSizeReader{DB: db},
		ReviewQueue:   contentsql.ReviewQueue{DB: db},
		Overview:      contentsql.OverviewQueries{DB: db},
		IndexSource:   contentsql.SearchIndexSource{DB: db},
		Snippets:      contentsql.SnippetQueries{DB: db},
		Imports:       importRepository(db),
		MemberContent: contentsql.MemberContentCleanup{DB: db},
		Authorship:    contentsql.AuthorshipRepository{DB: db},
		OutdatedHTML:  contentsql.HTMLRepository{DB: db},

		Site:        sitesql.SiteRepository{DB: db},
		Users:       identitysql.UserRepository{DB: db},
		Groups:      identitysql.GroupRepository{DB: db},
		MemberLists: identitysql.MemberListQueries{DB: db},
		Relations:   socialsql.FollowAndBlockReader{DB: db},
	}
}

func (f Factory) contentRepos(db *sqlstore.Session) contentapp.Repos {
	return contentapp.Repos{
		Posts:      contentsql.PostRepository{DB: db},
		Revisions:  contentsql.RevisionRepository{DB: db},
		Duplicates: contentsql.DuplicateLinkRepository{DB: db},
		Comments:   contentsql.CommentRepository{DB: db},
		Tags:       tagRepository(db),
		TagRenames: tagRepository(db),
		Spaces:     spaceRepository(db),
		TagLocks:   tagRepository(db),
		Flags:      contentsql.FlagRepository{DB: db},
		Uploads:    contentsql.UploadRepository{DB: db},
		UploadRefs: contentsql.UploadRefRepository{DB: db},
		Lists:      contentsql.ListQueries{DB: db},
		Search:     contentsql.SearchSettingsRepository{DB: db, Engine: sitesql.SiteRepository{DB: db}},
		Imports:    importRepository(db),
		Cleanup:    contentsql.MemberContentCleanup{DB: db},
		Authorship: contentsql.AuthorshipRepository{DB: db},
		HTML:       contentsql.HTMLRepository{DB: db},

		Events:       platformsql.Outbox{DB: db},
		AuditLog:     sitesql.AuditLog{DB: db},
		Members:      f.memberLocker(db),
		Accounts:     identitysql.UserRepository{DB: db},
		Rewards:      f.pointsRecorder(db),
		Earnings:     ledgerMerger(db),
		Settings:     f.Settings,
		SettingsLock: sitesql.SettingsRepository{DB: db},
		Generations:  sitesql.SiteRepository{DB: db},
	}
}

func tagRepository(db *sqlstore.Session) contentsql.TagRepository {
	return contentsql.TagRepository{DB: db, Follows: socialsql.FollowRepository{DB: db}}
}

func spaceRepository(db *sqlstore.Session) contentsql.SpaceRepository {
	return contentsql.SpaceRepository{DB: db, Version: sitesql.SettingsRepository{DB: db}}
}

func importRepository(db *sqlstore.Session) contentsql.ImportRepository {
	return contentsql.ImportRepository{DB: db, Counter: sitesql.SiteRepository{DB: db}}
}

// uploadRefRecorder returns the helper with which other modules record the uploads that their texts use.
func (f Factory) uploadRefRecorder(db *sqlstore.Session) uploadrefs.Recorder {
	return uploadrefs.Recorder{Repos: f.contentRepos(db)}
}
