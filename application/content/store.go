// Package contentapp declares what the content module needs: its repositories, and the interfaces through which it
// reaches the rest of the program. The use cases are in the packages below it: posts, queries, moderation, search,
// spaces, uploads, importer and rerender. The packages contenttx, linktitles, textprep and uploadrefs hold the steps
// that those use cases share.
package contentapp

import (
	"github.com/wenji-forum/wenji/domain/content"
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
	Posts      content.PostRepository
	Revisions  content.RevisionRepository
	Duplicates content.DuplicateLinkRepository
	Comments   content.CommentRepository
	Tags       content.TagRepository
	TagLocks   content.TagNameLocker
	TagRenames content.PendingTagRenameQueries
	Spaces     content.SpaceRepository
	Flags      content.FlagRepository
	Uploads    content.UploadRepository
	UploadRefs content.UploadRefRepository
	Lists      PostAndTagListQueries
	Search     SearchSettingsRepository
	Imports    ImportRepository
	Cleanup    MentionAndReportCleaner
	Authorship AuthorshipMover
	HTML       HTMLRepository

	// The rest come from other modules, and are bound to the same transaction.
	Events       ports.EventRecorder
	AuditLog     AuditLog
	Members      MemberLocker
	Accounts     AuthorRepository
	Rewards      RewardRecorder
	Earnings     EarningsMover
	Settings     Settings
	SettingsLock SettingsLock
	Generations  ports.CacheGenerationRaiser
}

// Reader has the repositories for reading outside a transaction.
type Reader struct {
	Posts         content.PostReader
	Revisions     content.RevisionReader
	Duplicates    content.DuplicateLinkReader
	Comments      content.CommentReader
	Tags          content.TagReader
	TagRenames    content.PendingTagRenameQueries
	Flags         content.FlagReader
	Uploads       content.UploadReader
	UploadRefs    content.UploadRefReader
	Lists         PostAndTagListQueries
	Threads       ThreadQueries
	Activity      MemberActivityQueries
	OwnContent    OwnContentQueries
	RecentTexts   RecentTextQueries
	Spaces        content.SpaceReader
	Expertise     ExpertiseQueries
	TextSizes     TextSizeReader
	ReviewQueue   ReviewQueue
	Overview      TotalsAndSitemapQueries
	IndexSource   SearchIndexSource
	Snippets      SnippetQueries
	Imports       ImportReader
	MemberContent MemberContentQueries
	Authorship    AuthorshipQueries
	OutdatedHTML  OutdatedHTMLQueries

	// The rest come from other modules.
	Site        ports.SiteStateReader
	Users       UserReader
	Groups      GroupReader
	MemberLists MemberLister
	Relations   FollowAndBlockReader
}
