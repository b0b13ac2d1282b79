// Package apptest builds the use cases on real adapters, with a clock that the test moves.
package apptest

import (
	"context"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wenji-forum/wenji/adapters/argon"
	"github.com/wenji-forum/wenji/adapters/markdown"
	"github.com/wenji-forum/wenji/application"
	"github.com/wenji-forum/wenji/application/accounts"
	"github.com/wenji-forum/wenji/application/events"
	"github.com/wenji-forum/wenji/application/importing"
	"github.com/wenji-forum/wenji/application/reactions"
	"github.com/wenji-forum/wenji/application/reading"
	"github.com/wenji-forum/wenji/application/search"
	"github.com/wenji-forum/wenji/application/writing"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/ports"
	"github.com/wenji-forum/wenji/test/testenv"
)

// Renderer is shared, as it is in the program.
var Renderer = markdown.New()

// App is one test's site. Nothing subscribes to its events.
type App struct {
	*require.Assertions
	application.Services
	Importing *importing.Service
	Store     ports.Store
	Bus       *events.Bus
	Ctx       context.Context

	elapsed atomic.Int64
}

// New returns an empty site on SQLite, and lets the test run beside others.
func New(t *testing.T) *App {
	t.Parallel()
	return open(t, "")
}

// Each runs test on an empty site on each database.
func Each(t *testing.T, test func(*App)) {
	t.Parallel()
	testenv.Databases(t, func(t *testing.T, address string) { test(open(t, address)) })
}

func open(t *testing.T, address string) *App {
	a := &App{Assertions: require.New(t), Ctx: t.Context(), Bus: events.NewBus()}
	site := ports.Site{Origin: "https://example.com"}
	a.Store = Store(t, address, a.Bus)
	a.Accounts = accounts.New(a.Store, argon.New(), Renderer, site, a.Now)
	a.Writing = writing.New(a.Store, Renderer, site, a.Now)
	a.Reactions = reactions.New(a.Store, a.Now)
	a.Reading = reading.New(a.Store, Renderer, site)
	a.Search = search.New(Index(t), a.Store, Renderer, a.Reading, site)
	a.Importing = importing.New(a.Store, Renderer, a.Search, a.Now)
	return a
}

// Now is the site's clock.
func (a *App) Now() time.Time {
	return time.Date(2026, 3, 1, 8, 0, 0, 0, time.UTC).Add(time.Duration(a.elapsed.Load()))
}

// Wait moves the clock on.
func (a *App) Wait(d time.Duration) { a.elapsed.Add(int64(d)) }

// Must unwraps the result of a call that the test is not about.
func Must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// Err keeps the error of a call whose other result does not matter.
func Err[T any](_ T, err error) error { return err }

// Member makes an account.
func (a *App) Member(name string, role domain.Role) domain.Actor {
	added := Must(a.Accounts.Add(a.Ctx, domain.Operator(), []string{name}, role, true))
	return Must(a.Accounts.Recognise(a.Ctx, identity.APIToken, added[0].Token)).Actor
}

// Ask publishes a question with the tag "go".
func (a *App) Ask(by domain.Actor, title string) domain.ID {
	return Must(a.Writing.Publish(a.Ctx, by, content.Question, content.Draft{Title: title, Body: "Details.", Tags: []string{"go"}}, ""))
}

// Answer answers a question.
func (a *App) Answer(by domain.Actor, question domain.ID, body string) domain.ID {
	return Must(a.Writing.Answer(a.Ctx, by, question, body, ""))
}

// Comment comments on a post or, given a parent, replies.
func (a *App) Comment(by domain.Actor, post, parent domain.ID, body string) domain.ID {
	return Must(a.Writing.Comment(a.Ctx, by, post, parent, body, ""))
}

// Thread reads the first page of a question.
func (a *App) Thread(viewer domain.Actor, id domain.ID) reading.Thread {
	return Must(a.Reading.Thread(a.Ctx, viewer, content.Question, id, ports.First(ports.DefaultLimit), 0))
}

// Together makes n calls at once, and returns their errors.
func Together(n int, call func(i int) error) []error {
	errs := make([]error, n)
	var all sync.WaitGroup
	for i := range n {
		all.Go(func() { errs[i] = call(i) })
	}
	all.Wait()
	return errs
}

// Unwatched hears progress and does nothing.
func Unwatched(string, int, int) {}
