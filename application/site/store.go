// Package siteapp declares the site's settings, and what the site module needs: its repositories, and the interfaces
// through which it reaches the rest of the program. The use cases are in the packages below it: settings, wordlist,
// atom, audit, backup, maintenance, health and demo.
package siteapp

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
	Settings    SettingsRepository
	Words       WordRepository
	AtomIDs     AtomIDRepository
	Consistency ConsistencyRepairer
	Outbox      ports.Outbox

	AuditLog ports.AuditLog
	Members  AdminChecker
	Uploads  UploadRecorder
}

// Reader has the repositories for reading outside a transaction.
type Reader struct {
	Settings    SettingsReader
	Words       WordReader
	Spaces      content.SpaceReader
	AtomIDs     AtomIDReader
	AuditLog    AuditLogReader
	Consistency ConsistencyReader
	Outbox      ports.OutboxReader
	Uploads     UploadSampler
}
