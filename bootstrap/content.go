package bootstrap

import (
	"context"
	"fmt"

	"github.com/google/wire"
	"go.uber.org/zap"

	"github.com/wenji-forum/wenji/adapters/disk"
	"github.com/wenji-forum/wenji/adapters/elastic"
	"github.com/wenji-forum/wenji/adapters/fts"
	"github.com/wenji-forum/wenji/adapters/images"
	"github.com/wenji-forum/wenji/adapters/markdown"
	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/application/content/importer"
	"github.com/wenji-forum/wenji/application/content/moderation"
	"github.com/wenji-forum/wenji/application/content/posts"
	"github.com/wenji-forum/wenji/application/content/queries"
	"github.com/wenji-forum/wenji/application/content/rerender"
	"github.com/wenji-forum/wenji/application/content/search"
	"github.com/wenji-forum/wenji/application/content/spaces"
	"github.com/wenji-forum/wenji/application/content/textprep"
	"github.com/wenji-forum/wenji/application/content/uploads"
	"github.com/wenji-forum/wenji/application/ranking/points"
	"github.com/wenji-forum/wenji/application/ranking/trending"
	"github.com/wenji-forum/wenji/application/site/audit"
	"github.com/wenji-forum/wenji/application/social/email"
	"github.com/wenji-forum/wenji/application/social/follows"
	"github.com/wenji-forum/wenji/application/social/messages"
	"github.com/wenji-forum/wenji/application/social/notifications"
	"github.com/wenji-forum/wenji/bootstrap/config"
	"github.com/wenji-forum/wenji/bootstrap/stores"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/content/fulltext"
)

// indexKeyLength is how many characters of the site's key are in the name of its index on a search server.
const indexKeyLength = 12

// ContentWireSet builds the content module. It also gives the modules above it the queries that they declare.
var ContentWireSet = wire.NewSet(
	ProvideContentStore,
	wire.FieldsOf(new(contentapp.Store), "Read"),
	markdown.New,
	wire.Bind(new(content.MarkdownRenderer), new(*markdown.Renderer)),
	images.New,
	wire.Bind(new(content.ImageProcessor), new(*images.Processor)),

	textprep.New,
	uploads.NewReceiver,

	posts.New,
	queries.New,
	spaces.New,
	search.New,
	search.NewIndexer,
	search.NewResultLoader,
	uploads.New,
	uploads.NewAvatarService,
	moderation.New,
	importer.New,
	rerender.New,
	wire.Struct(new(ContentModule), "*"),

	wire.Bind(new(trending.ContentQueries), new(*queries.Service)),
	wire.Bind(new(points.ContentQueries), new(*queries.Service)),
	wire.Bind(new(follows.ContentQueries), new(*queries.Service)),
	wire.Bind(new(follows.FeedContentQueries), new(*queries.Service)),
	wire.Bind(new(notifications.ContentQueries), new(*queries.Service)),
	wire.Bind(new(email.ContentQueries), new(*queries.Service)),
	wire.Bind(new(messages.ContentQueries), new(*queries.Service)),
	wire.Bind(new(messages.NewcomerChecker), new(*textprep.Preparer)),
	wire.Bind(new(audit.ContentQueries), new(*queries.Service)),
)

// ContentModule holds the content services that add handlers, jobs or steps to the [ModuleRegistries].
type ContentModule struct {
	Posts         *posts.Service
	SearchIndexer *search.Indexer
	Moderation    *moderation.Service
	Uploads       *uploads.Service
	Rerender      *rerender.Service
	Log           *zap.Logger
}

func (m ContentModule) register(r ModuleRegistries) {
	m.Posts.RegisterUserDataSteps(r.UserData)

	m.SearchIndexer.RegisterEventHandlers(r.Bus)
	m.SearchIndexer.RegisterJobs(r.Jobs, m.Log)

	m.Moderation.RegisterEventHandlers(r.Bus)
	m.Moderation.RegisterUserDataSteps(r.UserData)

	m.Rerender.RegisterJobs(r.Jobs)

	m.Uploads.RegisterJobs(r.Jobs)
	m.Uploads.RegisterUserDataSteps(r.UserData)
}

// ProvideContentStore gives wire the content module's store.
func ProvideContentStore(factory stores.Factory) contentapp.Store {
	return factory.ContentStore()
}

// provideSearchIndex opens the index on the configured search server, or else the embedded index. On a server, the
// index is named after the site's key, so that several sites can share the server.
func provideSearchIndex(
	ctx context.Context,
	cfg *config.Config,
	data DataFolder,
	store contentapp.Store,
) (fulltext.Index, func(), error) {
	if cfg.Search.URL == nil {
		index, err := fts.Open(ctx, data.FilePath("search.db"))
		if err != nil {
			return nil, nil, fmt.Errorf("open the search index: %w", err)
		}
		return index, closeOnCleanup(index), nil
	}

	keys, err := store.Read.Site.KeyAndSecret(ctx)
	if err != nil {
		return nil, nil, fmt.Errorf("read the site's key: %w", err)
	}
	index, err := elastic.Open(cfg.Search, "wenji-"+keys.Key[:indexKeyLength])
	if err != nil {
		return nil, nil, fmt.Errorf("open the search index: %w", err)
	}
	return index, noCleanup, nil
}

// provideFileStore returns the configured S3 bucket, or else the uploads folder inside the data folder.
func provideFileStore(cfg *config.Config, data DataFolder) (content.FileStore, func(), error) {
	if cfg.S3 != nil {
		return cfg.S3, noCleanup, nil
	}
	files, err := disk.Open(data.FilePath("uploads"))
	if err != nil {
		return nil, nil, fmt.Errorf("open the uploads folder: %w", err)
	}
	return files, closeOnCleanup(files), nil
}
