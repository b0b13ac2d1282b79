package siteapp

import (
	"context"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content/wordfilter"
	"github.com/wenji-forum/wenji/ports"
)

// WordReader reads the word filter's list. Only admins may see the list, but its methods check no permission.
type WordReader interface {
	// All returns every word, oldest first.
	All(ctx context.Context) ([]wordfilter.Word, error)
	// List lists the words that start with a prefix, newest first. The prefix must be normalized, as the stored words
	// are.
	List(ctx context.Context, prefix string, page ports.Page) (ports.List[wordfilter.Word], error)
}

// WordRepository changes the word filter's list in a transaction. Each method takes the lock of
// [SettingsRepository.Lock], and raises [SnapshotVersions.Words]. A caller that finds nothing changed should
// roll back, or else every node builds its filter again.
type WordRepository interface {
	// Put adds words, which must be distinct. A word that is already listed gets the new action. Put reports whether
	// anything has changed, and how many words the list then has. It does not enforce [wordfilter.MaxWords].
	Put(ctx context.Context, words []wordfilter.Word) (changed bool, listSize int, err error)
	// Remove deletes a word, and returns it as the only element. It returns no element if there is no such word.
	Remove(ctx context.Context, id domain.ID) ([]wordfilter.Word, error)
	// RemoveAll deletes every word, and returns the deleted words.
	RemoveAll(ctx context.Context) ([]wordfilter.Word, error)
}
