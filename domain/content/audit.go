package content

import (
	"github.com/wenji-forum/wenji/domain"
)

// The actions of this module that the audit log records.
const (
	AuditApprove        domain.AuditAction = "approve"
	AuditDismissFlags   domain.AuditAction = "dismiss"
	AuditRemove         domain.AuditAction = "remove"
	AuditRestore        domain.AuditAction = "restore"
	AuditEdit           domain.AuditAction = "edit"
	AuditRevert         domain.AuditAction = "revert"
	AuditDeleteRevision domain.AuditAction = "delete_revision"
	AuditClose          domain.AuditAction = "close"
	AuditReopen         domain.AuditAction = "reopen"
	AuditPin            domain.AuditAction = "pin"
	AuditUnpin          domain.AuditAction = "unpin"
	AuditLock           domain.AuditAction = "lock"
	AuditUnlock         domain.AuditAction = "unlock"
	AuditMove           domain.AuditAction = "move"
	AuditCreateSpace    domain.AuditAction = "create_space"
	AuditEditSpace      domain.AuditAction = "edit_space"
	AuditDeleteSpace    domain.AuditAction = "delete_space"
	AuditMergeTag       domain.AuditAction = "merge_tag"
	AuditDescribeTag    domain.AuditAction = "describe_tag"
)
