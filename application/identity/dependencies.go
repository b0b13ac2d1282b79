package identityapp

import (
	"context"
	"iter"
	"time"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// Settings are the site's settings as they are in force on this node. Reading them costs no query.
type Settings interface {
	// AccessPolicy returns the policy on who may read and write.
	AccessPolicy() domain.AccessPolicy
	// IdentitySettings returns this module's own settings.
	IdentitySettings() identity.Settings
	// CheckNameAgainstWordList returns an error if the name has a word that the word list forbids. The error names the
	// given field.
	CheckNameAgainstWordList(field, name string) error
	// Name returns the name of the site.
	Name() string
	// Language returns the site's language, which is the default for readers who have not chosen one.
	Language() string
	// SendsMail reports whether the site has a mail server.
	SendsMail() bool
}

// RegistrationSettingsLocker reads the settings inside a transaction. The site module provides it.
type RegistrationSettingsLocker interface {
	// LockRegistration returns the settings that decide who may sign up, and keeps them from changing until the
	// transaction ends. A sign-up calls it before it adds the account. It fails only if the database does.
	LockRegistration(ctx context.Context) (identity.RegistrationPolicy, domain.AccessPolicy, error)
}

// AvatarFile is a picture whose file is stored, but which is not yet recorded as an upload.
type AvatarFile struct {
	Key       string
	Name      string
	Format    string
	Size      int64
	CreatedAt time.Time
}

// ProfileUploadRecorder records which uploads an account refers to, in the transaction that changes the account. The
// content module provides it. The methods that take an actor return the error of [domain.AccessPolicy.Audience] if that
// actor may not read the site. Otherwise the methods fail only if the database does.
type ProfileUploadRecorder interface {
	// AddAvatar records a member's new picture as their upload. The caller has stored the file.
	AddAvatar(ctx context.Context, owner domain.ID, avatar AvatarFile) error
	// ReplaceAvatar records which upload is the member's avatar. The key is empty if they have none. The caller has
	// locked the member.
	ReplaceAvatar(ctx context.Context, member domain.Actor, key string) error
	// ReplaceFromProfileText records the uploads that are named in the member's text about themselves. The caller has
	// locked the member.
	ReplaceFromProfileText(ctx context.Context, member domain.Actor, texts ...string) error
	// AddFromStaffNote records the uploads that are named in a note from the staff to a member. The caller has checked
	// that the author may write it.
	AddFromStaffNote(ctx context.Context, author domain.Actor, member domain.ID, text string) error
}

// PersonalDataEraser deletes, in every module, the data that belongs to only one member.
type PersonalDataEraser interface {
	// ErasePersonalData deletes the member's tokens, linked accounts, preferences, bookmarks and notifications, and the
	// shipping details of orders that are no longer to be sent. The caller has locked the member, and erases the
	// account in the same transaction. It fails only if the database does.
	ErasePersonalData(ctx context.Context, member domain.ID) error
}

// PersonalDataMerger moves, in every module, the data of a merged account that belongs to no thread.
type PersonalDataMerger interface {
	// MergePersonalData gives the target the source's former names, bookmarks, imported reputation and granted points.
	// The caller has locked both, and erases the source in the same transaction. It fails only if the database does.
	MergePersonalData(ctx context.Context, merge identity.AccountMerge) error
}

// UserDataExporter reads, from every module, all that is stored about one member.
type UserDataExporter interface {
	// Export yields the name of each part, and that part's rows without secrets. Rows are read as they are used. The
	// caller has checked that the data goes to that member. If the database fails, the rows yield the error.
	Export(ctx context.Context, member domain.ID) iter.Seq2[string, ExportRowSeq]
}

// ExportRowSeq yields rows as values by column name, or an error.
type ExportRowSeq = iter.Seq2[map[string]any, error]

// URLs builds the addresses of pages and files. Paths start at the host's root.
type URLs interface {
	// Path puts the site's sub-path before a path.
	Path(path string) string
	// URL turns a path from the site's root into an absolute URL.
	URL(path string) string
	// UploadPath returns the address of an uploaded file, or "" if the key is empty.
	UploadPath(key string) string
}
