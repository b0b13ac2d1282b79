// Package identityapp declares what the identity module needs: its repositories, and the interfaces through which it
// reaches the rest of the program. The use cases are in the packages below it.
package identityapp

import (
	"context"
	"time"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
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
	Users          identity.UserRepository
	Admins         identity.AdminExistenceChecker
	Tokens         identity.TokenRepository
	LinkedAccounts identity.LinkedAccountRepository
	KnownAddresses identity.KnownAddressRepository
	MemberLocks    identity.MemberWriteLocker
	ExpiredTokens  ExpiredTokenDeleter
	Groups         identity.GroupRepository
	GroupMappings  identity.GroupMappingRepository
	GroupLocks     identity.GroupLocker
	FormerNames    identity.FormerNameRepository
	Merges         identity.AccountMergeWriter
	SearchKeys     identity.SearchKeyBackfiller
	TokenUse       identity.TokenUseRecorder
	DirectoryQueue identity.DirectoryCheckQueue

	Events       ports.EventRecorder
	AuditLog     ports.AuditLog
	Settings     RegistrationSettingsLocker
	Uploads      ProfileUploadRecorder
	PersonalData PersonalDataEraser
	MergedData   PersonalDataMerger
	Generations  ports.CacheGenerationRaiser
}

// Reader has the repositories for reading outside a transaction.
type Reader struct {
	Users          identity.UserReader
	Admins         identity.AdminExistenceChecker
	Tokens         identity.TokenReader
	LinkedAccounts identity.LinkedAccountReader
	KnownAddresses identity.KnownAddressReader
	ExpiredTokens  ExpiredTokenFinder
	Groups         identity.GroupReader
	GroupQueries   GroupQueries
	Actors         identity.ActorReader
	FormerNames    identity.FormerNameReader
	Merges         identity.AccountMergeReader

	Site     ports.SiteStateReader
	UserData UserDataExporter
}

// ExpiredTokenFinder finds tokens for the nightly clean-up. It may scan the table.
type ExpiredTokenFinder interface {
	// ListExpiredTokens returns the IDs of up to limit expired tokens. They are greater than after, and ascending. It
	// fails only if the database does.
	ListExpiredTokens(ctx context.Context, now time.Time, after domain.ID, limit int) ([]domain.ID, error)
}

// ExpiredTokenDeleter deletes what an [ExpiredTokenFinder] has found.
type ExpiredTokenDeleter interface {
	// DeleteExpiredTokens deletes the tokens with these ids. It skips those that are locked or have not expired. The
	// nightly clean-up calls it, and needs no lock. It fails only if the database does.
	DeleteExpiredTokens(ctx context.Context, now time.Time, ids []domain.ID) error
}
