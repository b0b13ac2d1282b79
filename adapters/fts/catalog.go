package fts

import (
	"context"
	"database/sql"
	"fmt"
	"sync"

	"github.com/maypok86/otter/v2"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

const (
	// maxCachedListBytes is the size of the cache of posting lists.
	maxCachedListBytes = 12 << 20
	// cacheEntryBytes is about what that cache takes for each entry, besides the list.
	cacheEntryBytes = 150
)

// catalog is the copy in memory of the small facts about every topic and part. A search looks up thousands of them,
// which would take too long in SQL. The catalog follows the file, whichever process writes to that.
type catalog struct {
	// syncMu lets one search at a time begin, so that the catalog only ever moves to a later state.
	syncMu sync.Mutex
	// mu guards the other fields. A search holds it for reading.
	mu sync.RWMutex
	catalogData
	// lists caches the posting lists of terms, without the recent parts.
	lists *otter.Cache[termHash, postingList]
}

// catalogData is all that has been loaded from one generation of tables.
type catalogData struct {
	state indexState

	// parts has an entry for each ordinal.
	parts         []partEntry
	livePartCount int
	topics        []topicEntry
	topicNumbers  map[domain.ID]topicNumber
	// boosts has each topic's [fulltext.Topic.Boost], or zero for a tombstone. Most searches need nothing else of most
	// topics, and so read this much smaller table.
	boosts []float32
	// lastSpaceID is the highest ID of a space that any topic has been in.
	lastSpaceID domain.ID

	commonTerms commonTerms
	// recentLists has the postings of the recent parts, up to and including recentThrough.
	recentLists   map[termHash]postingList
	recentThrough ordinal

	words wordList
}

func newCatalog() *catalog {
	options := &otter.Options[termHash, postingList]{
		MaximumWeight: maxCachedListBytes,
		Weigher: func(_ termHash, list postingList) uint32 {
			return uint32(cacheEntryBytes + list.allocatedBytes())
		},
	}
	return &catalog{lists: otter.Must(options)}
}

// snapshot is a read transaction, with a catalog that is in exactly the state that the transaction sees.
type snapshot struct {
	tx *sql.Tx
	*catalog
}

// read calls use with a snapshot of the index.
func (x *Index) read(ctx context.Context, use func(snapshot) error) error {
	tx, err := x.file.Reader.BeginTx(context.WithoutCancel(ctx), nil)
	if err != nil {
		return fmt.Errorf("begin transaction: %w", err)
	}
	defer tx.Rollback() //nolint:errcheck // The transaction only reads.

	if err := x.catalog.syncAndLock(ctx, tx); err != nil {
		return err
	}
	defer x.catalog.mu.RUnlock()
	return use(snapshot{tx: tx, catalog: x.catalog})
}

// syncAndLock brings the catalog to the state that a transaction sees, and locks it for reading. The transaction must
// not have read yet, because its first read decides what it sees.
func (c *catalog) syncAndLock(ctx context.Context, tx *sql.Tx) error {
	c.syncMu.Lock()
	defer c.syncMu.Unlock()

	state, err := loadState(ctx, tx, liveTables)
	if err != nil {
		return err
	}
	if state != c.state {
		// The first update takes a while on a large index, and other searches are waiting for it.
		if err := c.update(context.WithoutCancel(ctx), tx, state); err != nil {
			return fmt.Errorf("load changes to the index: %w", err)
		}
	}
	c.mu.RLock()
	return nil
}

// update loads what has changed. After an error, the next call loads it again.
func (c *catalog) update(ctx context.Context, tx *sql.Tx, state indexState) error {
	c.mu.Lock()
	defer c.mu.Unlock()

	if state.generation != c.state.generation {
		c.reset(state.generation)
	}
	if state.precomputedThrough != c.state.precomputedThrough || state.optimizedThrough != c.state.optimizedThrough {
		if err := c.followPrecomputedLists(ctx, tx, state); err != nil {
			return err
		}
	}
	if state.optimizedThrough != c.state.optimizedThrough {
		c.words = wordList{} // The optimizer may have deleted some.
	}

	steps := []func(context.Context, *sql.Tx) error{c.loadTopics, c.loadParts, c.loadRecentLists, c.words.load}
	for _, load := range steps {
		if err := load(ctx, tx); err != nil {
			return err
		}
	}
	c.state = state
	return nil
}

func (c *catalog) reset(generation int64) {
	c.lists.InvalidateAll()
	c.catalogData = catalogData{
		state:        indexState{generation: generation},
		topics:       make([]topicEntry, 1), // The number zero stands for no topic.
		boosts:       make([]float32, 1),
		topicNumbers: map[domain.ID]topicNumber{},
		recentLists:  map[termHash]postingList{},
	}
}

// followPrecomputedLists forgets every posting list, because the precomputed lists now cover other parts or terms.
func (c *catalog) followPrecomputedLists(ctx context.Context, tx *sql.Tx, state indexState) error {
	terms, err := loadCommonTerms(ctx, tx, liveTables)
	if err != nil {
		return err
	}
	c.commonTerms = terms
	c.lists.InvalidateAll()
	c.recentLists = map[termHash]postingList{}
	c.recentThrough = state.precomputedThrough
	return nil
}

// numberOf returns a topic's number. For an unknown topic it adds an entry, which is a tombstone until it is loaded.
func (c *catalog) numberOf(topic domain.ID) topicNumber {
	number, isKnown := c.topicNumbers[topic]
	if !isKnown {
		number = topicNumber(len(c.topics))
		c.topicNumbers[topic] = number
		c.topics = append(c.topics, topicEntry{id: topic})
		c.boosts = append(c.boosts, 0)
	}
	return number
}

func (c *catalog) loadTopics(ctx context.Context, tx *sql.Tx) error {
	const query = `SELECT id, kind, space_id, tags, created, score, boost, unanswered, solved
		FROM topics WHERE change > ?`
	var (
		t     topicEntry
		kind  content.PostKind
		boost float32
	)
	targets := []any{&t.id, &kind, &t.spaceID, &t.tags, &t.createdMicro, &t.score, &boost, &t.isUnanswered, &t.isSolved}
	return forEachRow(ctx, tx, query, []any{c.state.change}, targets, func() {
		c.lastSpaceID = max(c.lastSpaceID, t.spaceID)
		t.isArticle = kind == content.Article
		number := c.numberOf(t.id)
		c.topics[number] = t
		c.boosts[number] = boost
		if isTombstone := kind == ""; isTombstone {
			c.boosts[number] = 0
		}
	})
}

func (c *catalog) loadParts(ctx context.Context, tx *sql.Tx) error {
	const query = "SELECT ordinal, topic_id, post_id, comment_id FROM parts WHERE change > ?"
	var (
		part              ordinal
		topicID           int64
		postID, commentID sql.NullInt64
	)
	return forEachRow(ctx, tx, query, []any{c.state.change}, []any{&part, &topicID, &postID, &commentID}, func() {
		switch {
		case topicID == 0:
			c.setPart(part, removedPart)
		case commentID.Int64 != 0:
			c.setPart(part, newPartEntry(c.numberOf(domain.ID(topicID)), commentPart))
		case postID.Int64 != topicID:
			c.setPart(part, newPartEntry(c.numberOf(domain.ID(topicID)), answerPost))
		default:
			c.setPart(part, newPartEntry(c.numberOf(domain.ID(topicID)), ownPost))
		}
	})
}

func (c *catalog) setPart(part ordinal, entry partEntry) {
	for len(c.parts) <= int(part) {
		c.parts = append(c.parts, removedPart)
	}
	if c.parts[part] != removedPart {
		c.livePartCount--
	}
	if entry != removedPart {
		c.livePartCount++
	}
	c.parts[part] = entry
}

func (c *catalog) loadRecentLists(ctx context.Context, tx *sql.Tx) error {
	const query = "SELECT ordinal, terms FROM impacts WHERE ordinal > ? ORDER BY ordinal"
	var (
		part    ordinal
		impacts sql.RawBytes
	)
	return forEachRow(ctx, tx, query, []any{c.recentThrough}, []any{&part, &impacts}, func() {
		for term, value := range termImpacts(impacts).all() {
			c.recentLists[term] = c.recentLists[term].with(part, value)
		}
		c.recentThrough = part
	})
}
