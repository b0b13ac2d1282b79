package siteapp

import (
	"context"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/ports"
)

// The actions of this module that the audit log records.
const (
	// AuditEditSettings means that an admin has changed the site's settings.
	AuditEditSettings domain.AuditAction = "site"
	// AuditAddWords means that an admin has added words to the word list, or changed their actions.
	AuditAddWords domain.AuditAction = "add_words"
	// AuditRemoveWords means that an admin has removed words from the word list.
	AuditRemoveWords domain.AuditAction = "remove_words"
)

// AuditLogReader reads the audit log. Every module writes to it through [ports.AuditLog].
type AuditLogReader interface {
	// ListEntries lists the entries of all modules, newest first. It leaves out those about a post, a space or a tag
	// that is hidden from the audience by a restricted space. The caller must check that the viewer is staff.
	ListEntries(ctx context.Context, audience domain.Audience, page ports.Page) (ports.List[domain.AuditEntry], error)
}
