package fts

import (
	"strings"

	"github.com/wenji-forum/wenji/domain/content/searchterms"
)

// schemaVersion is appended to the stored name of the owner. Raise it when the tables or the impacts change, so that
// the index is rebuilt.
const schemaVersion = "/4"

// tableSet is the prefix of one set of the index's tables.
type tableSet string

const (
	// liveTables answer searches.
	liveTables tableSet = ""
	// nextTables are filled during a rebuild.
	nextTables tableSet = "next_"
)

// expand replaces each "$_" in a statement with the set's prefix.
func (t tableSet) expand(statement string) string {
	return strings.ReplaceAll(statement, "$_", string(t))
}

// createTables creates a [tableSet]. Its argument is the name of the owner: the site that the index belongs to.
// The tables are:
//
//   - owner has one row: the owner's name, the checkpoint ("filled"), and the [indexState].
//   - topics has the fields to filter and sort by. A removed topic keeps its row as a tombstone, with an empty kind,
//     so that older versions are rejected. For the tags, see [encodeTags].
//   - parts has a row for each [ordinal]. Its topic_id is zero for a tombstone. When a part changes, it gets a new row,
//     and its old row keeps only the ordinal.
//   - words is the inverted index, by ordinal. It stores no text. It splits only at spaces, because its input is
//     already tokenized. vocabulary says how many parts have each of its terms.
//   - impacts is the forward index. See [termImpacts].
//   - postings has the precomputed [postingList] of each common term, in one row for each block. For its key,
//     see [block.firstKey].
//   - common_terms has one row, with the [commonTerms].
//   - spellings has the words for completions and corrections. An unused word stays until the next optimization.
//
// The column "change" says which write last changed a row, so that a [catalog] can load only what is new.
const createTables = `
CREATE TABLE $_owner (
	name TEXT NOT NULL,
	filled INTEGER NOT NULL DEFAULT 0,
	generation INTEGER NOT NULL DEFAULT (random()),
	change INTEGER NOT NULL DEFAULT 0,
	precomputed_through INTEGER NOT NULL DEFAULT 0,
	optimized_through INTEGER NOT NULL DEFAULT 0,
	recent_postings INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE $_topics (
	id INTEGER PRIMARY KEY,
	change INTEGER NOT NULL,
	version INTEGER NOT NULL,
	kind TEXT NOT NULL,
	space_id INTEGER NOT NULL,
	created INTEGER NOT NULL,
	score INTEGER NOT NULL,
	boost REAL NOT NULL,
	unanswered BOOLEAN NOT NULL,
	solved BOOLEAN NOT NULL,
	tags TEXT NOT NULL,
	UNIQUE (change, id)
);
CREATE TABLE $_parts (
	ordinal INTEGER PRIMARY KEY,
	change INTEGER NOT NULL,
	topic_id INTEGER NOT NULL,
	post_id INTEGER,
	comment_id INTEGER,
	author_id INTEGER,
	version INTEGER,
	text_hash INTEGER,
	UNIQUE (post_id, comment_id),
	UNIQUE (change, ordinal),
	UNIQUE (author_id, ordinal)
);
CREATE VIRTUAL TABLE $_words USING fts5(
	title, body, title_bigrams, body_bigrams, variants,
	content = '', contentless_delete = 1, tokenize = "ascii tokenchars '` + searchterms.TermSymbols + `'");
CREATE VIRTUAL TABLE IF NOT EXISTS $_vocabulary USING fts5vocab($_words, row);
CREATE TABLE $_impacts (ordinal INTEGER PRIMARY KEY, terms BLOB NOT NULL);
CREATE TABLE $_postings (key INTEGER PRIMARY KEY, list BLOB NOT NULL);
CREATE TABLE $_common_terms (hashes BLOB NOT NULL);
CREATE TABLE $_spellings (id INTEGER PRIMARY KEY, word TEXT NOT NULL UNIQUE);
INSERT INTO $_common_terms (hashes) VALUES (x'');
INSERT INTO $_owner (name) VALUES (?)`

// dropTables also drops "prints", which only a file of the first schema has.
const dropTables = `
DROP TABLE IF EXISTS $_owner;
DROP TABLE IF EXISTS $_topics;
DROP TABLE IF EXISTS $_parts;
DROP TABLE IF EXISTS $_words;
DROP TABLE IF EXISTS $_impacts;
DROP TABLE IF EXISTS $_postings;
DROP TABLE IF EXISTS $_common_terms;
DROP TABLE IF EXISTS $_spellings;
DROP TABLE IF EXISTS $_prints;`

// recreateTables empties a set of tables. It takes the owner's name as its argument.
const recreateTables = dropTables + createTables

// renameNextTables makes [nextTables] the live tables, which must have been dropped.
const renameNextTables = `
ALTER TABLE next_owner RENAME TO owner;
ALTER TABLE next_topics RENAME TO topics;
ALTER TABLE next_parts RENAME TO parts;
ALTER TABLE next_words RENAME TO words;
ALTER TABLE next_impacts RENAME TO impacts;
ALTER TABLE next_postings RENAME TO postings;
ALTER TABLE next_common_terms RENAME TO common_terms;
ALTER TABLE next_spellings RENAME TO spellings`

// encodeTags joins tags as the topics table stores them. The outer spaces let a filter find a whole tag as a substring.
func encodeTags(tags ...string) string {
	return " " + strings.Join(tags, " ") + " "
}
