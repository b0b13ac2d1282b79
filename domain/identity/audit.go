package identity

import (
	"github.com/wenji-forum/wenji/domain"
)

// The actions of this module that the audit log records.
const (
	AuditSuspend           domain.AuditAction = "suspend"
	AuditLiftSuspension    domain.AuditAction = "reinstate"
	AuditPurge             domain.AuditAction = "purge"
	AuditChangeRole        domain.AuditAction = "role"
	AuditIssuePasswordLink domain.AuditAction = "password_link" // issuing a link that sets a member's password
	AuditInvite            domain.AuditAction = "invite"
	AuditIssueAccountLink  domain.AuditAction = "account_link" // issuing a link that links a provider to a member
	AuditRenameMember      domain.AuditAction = "rename_member"
	AuditMergeMember       domain.AuditAction = "merge_member"
	AuditRemoveLeaver      domain.AuditAction = "remove_leaver"
	AuditReadmitLeaver     domain.AuditAction = "readmit_leaver"

	AuditCreateGroup        domain.AuditAction = "create_group"
	AuditEditGroup          domain.AuditAction = "edit_group"
	AuditDeleteGroup        domain.AuditAction = "delete_group"
	AuditAddGroupMember     domain.AuditAction = "add_group_member"
	AuditRemoveGroupMember  domain.AuditAction = "remove_group_member"
	AuditAddGroupMapping    domain.AuditAction = "add_group_mapping"
	AuditRemoveGroupMapping domain.AuditAction = "remove_group_mapping"
)
