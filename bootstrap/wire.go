//go:build wireinject

package bootstrap

import (
	"context"

	"github.com/google/wire"

	"github.com/wenji-forum/wenji/adapters/argon"
	"github.com/wenji-forum/wenji/adapters/images"
	"github.com/wenji-forum/wenji/adapters/markdown"
	"github.com/wenji-forum/wenji/adapters/memory"
	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/application"
	"github.com/wenji-forum/wenji/application/accounts"
	"github.com/wenji-forum/wenji/application/events"
	"github.com/wenji-forum/wenji/application/importing"
	"github.com/wenji-forum/wenji/application/reactions"
	"github.com/wenji-forum/wenji/application/reading"
	"github.com/wenji-forum/wenji/application/sample"
	"github.com/wenji-forum/wenji/application/search"
	"github.com/wenji-forum/wenji/application/uploads"
	"github.com/wenji-forum/wenji/application/writing"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/ports"
	"github.com/wenji-forum/wenji/web"
)

var adapterSet = wire.NewSet(
	provideDataFolder, provideSite, provideClock, provideIndex, provideFiles,
	provideStore, wire.Bind(new(ports.Store), new(*sqlstore.Store)),
	argon.New, wire.Bind(new(identity.Hasher), new(*argon.Hasher)),
	markdown.New, wire.Bind(new(content.Renderer), new(*markdown.Renderer)),
	images.New, wire.Bind(new(content.Darkroom), new(*images.Darkroom)),
)

var applicationSet = wire.NewSet(
	accounts.New, writing.New, reactions.New, reading.New, search.New, uploads.New,
	wire.Struct(new(application.Services), "*"),
	events.NewBus, wire.Bind(new(ports.Dispatcher), new(*events.Bus)), subscribe,
)

func openServer(context.Context, settings, Process) (server, func(), error) {
	panic(wire.Build(
		adapterSet, applicationSet, provideLog, provideProbe, sample.New,
		memory.NewQueue, wire.Bind(new(ports.Queue), new(*memory.Queue)), events.NewRelay, events.NewWorker,
		wire.FieldsOf(new(settings), "Proxies"), web.NewServer,
		wire.Struct(new(server), "*"),
	))
}

func openTools(context.Context, settings) (tools, func(), error) {
	panic(wire.Build(adapterSet, applicationSet, importing.New, wire.Struct(new(tools), "*")))
}
