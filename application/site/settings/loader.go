package settings

import (
	"context"
	"fmt"
	"sync"
	"time"

	siteapp "github.com/wenji-forum/wenji/application/site"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/content/wordfilter"
)

// Loader keeps this node's [Current] settings up to date with the database.
type Loader struct {
	store    siteapp.Store
	renderer content.MarkdownRenderer
	urls     siteapp.URLs
	current  *Current

	// refreshMutex keeps a slow refresh from overwriting the snapshot of a later refresh.
	refreshMutex sync.Mutex
}

// NewLoader returns the loader. It loads nothing until [Loader.RefreshAsSystem] is called.
func NewLoader(store siteapp.Store, renderer content.MarkdownRenderer, urls siteapp.URLs, current *Current) *Loader {
	return &Loader{store: store, renderer: renderer, urls: urls, current: current}
}

// RefreshAsSystem puts the stored settings, word list and spaces in force on this node. It must succeed once before the
// node serves requests. If it fails, the previous settings stay in force. If nothing has changed, it costs one query.
// System operation: no permission check.
func (l *Loader) RefreshAsSystem(ctx context.Context) error {
	l.refreshMutex.Lock()
	defer l.refreshMutex.Unlock()

	// The versions are read first. A change that is committed after this query is thus loaded by the next refresh.
	versions, err := l.store.Read.Settings.Versions(ctx)
	if err != nil {
		return fmt.Errorf("load settings versions: %w", err)
	}
	previous := l.current.Snapshot()
	if versions == previous.Versions {
		return nil
	}

	stored, err := l.store.Read.Settings.Get(ctx)
	if err != nil {
		return fmt.Errorf("load settings: %w", err)
	}
	next := &Snapshot{
		Settings: stored,
		Versions: versions,
		Zone:     findZone(stored.TimeZone),
		HTML:     l.renderTexts(stored),
		Filter:   previous.Filter,
		Spaces:   previous.Spaces,
	}
	if versions.Words != previous.Versions.Words {
		words, err := l.store.Read.Words.All(ctx)
		if err != nil {
			return fmt.Errorf("load word list: %w", err)
		}
		next.Filter = buildFilter(words)
	}
	if versions.Spaces != previous.Versions.Spaces {
		spaces, err := l.store.Read.Spaces.All(ctx)
		if err != nil {
			return fmt.Errorf("load spaces: %w", err)
		}
		next.Spaces = content.NewSpaceDirectory(versions.Spaces, spaces)
	}

	l.current.snapshot.Store(next)
	return nil
}

// findZone returns the time zone that admins have chosen. It returns nil, so that the operator's zone applies, if they
// have chosen none or if the zone has ceased to exist since it was saved.
func findZone(name string) *time.Location {
	if name == "" {
		return nil
	}
	zone, err := time.LoadLocation(name)
	if err != nil {
		return nil
	}
	return zone
}

// renderTexts returns the value of [Snapshot.HTML].
func (l *Loader) renderTexts(settings siteapp.Settings) map[string]string {
	rewriteLinks := l.urls.PrefixLinksInHTML
	if settings.Private {
		rewriteLinks = l.urls.PrefixLinksAndBlockRemoteImages
	}

	htmlByName := map[string]string{}
	for _, text := range settings.MarkdownTextRefs() {
		// The error is ignored: the text was valid when it was saved, and the other settings must still take effect.
		html, _ := l.renderer.RenderPost(*text.Markdown)
		htmlByName[text.Field.Name] = rewriteLinks(html)
	}
	return htmlByName
}

// buildFilter returns the value of [Snapshot.Filter].
func buildFilter(words []wordfilter.Word) *wordfilter.Filter {
	if len(words) == 0 {
		return nil
	}
	return wordfilter.New(words)
}
