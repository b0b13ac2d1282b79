# Moderation and the audit log

moderate.report: Report
moderate.note: Details
moderate.note_hint: Only the staff see your report.
moderate.close: Close
moderate.reopen: Reopen
moderate.pin: Pin
moderate.unpin: Unpin
moderate.lock: Lock
moderate.unlock: Unlock
moderate.original: Original question
moderate.original_hint: For a duplicate, enter the link or the number of the original.

flag_reason.word: Filtered word
flag_reason.links: Too many links from a newcomer
flag_reason.approval: Needs approval
flag_reason.repeated: A newcomer repeated a text
flag_reason.large_group: A newcomer mentioned a large group
flag_reason.reports: Hidden after several reports
flag_reason.spam: Spam
flag_reason.abuse: Rude or abusive
flag_reason.illegal: Illegal content
flag_reason.other: Other

review.none: Nothing to review. Held posts and reports appear here.
review.approve: Approve
review.keep: Keep
review.manage_author: Suspend or purge %s…
review.spam_hint: "“Delete” removes one item. Purging a spammer removes all their content. If there is a lot of spam, an admin can require approval of newcomers' posts under Site settings."
review.view_changes: "This is an edit: view the changes"
review.revert: Undo the edit

message_report.title: Report a message
message_report.hint: The staff will see this one message, who sent it and who reported it. They will not see the rest of your conversation, and the sender is not shown the report, even if they are on the staff.
message_report.heading: Private message from %s to %s
message_report.delete: Delete the message…
message_report.delete_warning: The message is deleted for both members. This cannot be undone.
message_report.more: More reported messages
message_report.none: No reported messages are waiting here.

audit_log.none: The actions of moderators and admins are recorded here.
audit_log.operator: Command line
audit_log.revision: Revision %s
audit_log.comment: "Comment #%d on “%s”"

audit_action.approve: approved
audit_action.dismiss: kept a reported post
audit_action.keep_message: kept a reported message from
audit_action.delete_message: deleted a reported message from
audit_action.remove: deleted
audit_action.restore: restored
audit_action.edit: edited
audit_action.close: closed
audit_action.reopen: reopened
audit_action.pin: pinned
audit_action.unpin: unpinned
audit_action.lock: locked
audit_action.unlock: unlocked
audit_action.merge_tag: renamed a tag
audit_action.suspend: suspended
audit_action.reinstate: lifted the suspension of
audit_action.purge: purged
audit_action.role: changed the role of
audit_action.password_link: created a password link for
audit_action.invite: created an invitation
audit_action.site: changed the site settings
audit_action.add_words: added filtered words
audit_action.remove_words: removed filtered words
audit_action.revert: undid an edit of
audit_action.describe_tag: edited a tag's description
audit_action.grant: granted points
audit_action.tariff: changed the reward rules
audit_action.refund: refunded an order
audit_action.cancel_drop: cancelled a drop
audit_action.delete_revision: deleted a revision of
audit_action.cancel_order: cancelled an order
audit_action.mark_repaid: recorded a manual refund

error.bad_original: Choose another public question as the original.
error.locked: This thread is locked. Only the staff can change anything in it.
error.many_links: Newcomers can include at most %d links to other sites.
error.no_earlier_text: The earlier revisions have been deleted, so this edit cannot be undone. Approve, edit or delete the post.
error.not_a_topic: Only a question or an article can be pinned or locked.
error.one_tag: Enter one name that is different from the current name.
error.stale_flag: This item has changed or has already been reviewed. Reload the queue.
