# Notifications, private messages, e-mail, follows and ranking

inbox.notifications: Notifications
inbox.messages: Messages
inbox.review: Waiting for review
inbox.unread: Unread
inbox.mark_all_read: Mark all as read
inbox.new_notifications: Show new notifications
inbox.new_messages: Show new messages

notification.answer: "%s answered your question"
notification.comment: "%s commented on your post"
notification.reply: "%s replied to your comment"
notification.mention: "%s mentioned you"
notification.accepted: "%s accepted your answer"
notification.like: "%s liked your post"
notification.like_comment: "%s liked your comment"
notification.follow: "%s followed you"
notification.activity: "%s replied to a post that you follow"
notification.watched: "%s posted in a space that you watch"
notification.message: "%s sent you a message"
notification.post_approved: Your post was approved, and is now public
notification.post_rejected: Your post was not approved, and has been deleted
notification.post_edit_approved: Your edit was approved, and the post is public again
notification.post_edit_rejected: Your edit was not approved, and the post has its earlier text again
notification.comment_approved: Your comment was approved, and is now public
notification.comment_rejected: Your comment was not approved, and has been deleted
notification.comment_edit_approved: Your edit was approved, and the comment is public again
notification.others: "%[2]s and %[1]d others"
notification.others.one: "%[2]s and %[1]d other"
notification.order_held: Your order is placed. Pay in time to keep it
notification.order_won: Your order is confirmed
notification.order_shipped: Your order has been shipped
notification.order_expired: Your order has expired because it was not paid in time
notification.order_cancelled: Your order was cancelled because the drop was cancelled
notification.order_refunded: Your order has been refunded
notification.order_revoked: The organiser cancelled your order
notification.order_refund_owed: Your order is cancelled, and the organiser still has to refund your payment
notification.order_refund_pending: Your order is closed, and your payment is being refunded
notification.order_refund_failed: Your refund failed, and the organiser has to refund the payment another way
notification.order_disputed: Your order is on hold while its payment is disputed
notification.order_instructions: The instructions for your order have changed

message.find_recipient: Enter a username to message
message.with: Messages with %s
message.write: Message
message.label: Your message
message.send: Send
message.you: You
message.peer_erased: This member has deleted their account, with the messages that they sent. You cannot write to them.

block.block: Block
block.unblock: Unblock
block.hint: A blocked member cannot message you, and their activity does not appear in your notifications, e-mail or feed. To block someone, go to their profile.
block.notice: You have blocked this member. They cannot message you, and their activity does not appear in your notifications, e-mail or feed.

mail.kinds: E-mail me about
mail.disabled: This site does not currently send e-mail. Your choices are saved, and will apply when it does.
mail.no_address: Your account has no e-mail address, so you get no e-mail.
mail.add_address: Add an address
mail.unverified: You get no e-mail until you verify %s.
mail.suspended: You get no e-mail notifications while your account is suspended.

unsubscribe.title: Unsubscribe
unsubscribe.kind: "That e-mail was about: %s."
unsubscribe.stop_kind: Unsubscribe from these e-mails
unsubscribe.stop_all: Unsubscribe from all e-mails
unsubscribe.stopped_kind: "You are unsubscribed from e-mails about: %s."
unsubscribe.stopped_all: You are unsubscribed from all e-mails.
unsubscribe.settings: Manage e-mail notifications

mail_kind.answer: Answers to my questions
mail_kind.comment: Comments on my posts
mail_kind.reply: Replies to my comments
mail_kind.mention: Mentions of me
mail_kind.accepted: My answers being accepted
mail_kind.like: Likes and upvotes
mail_kind.follow: New followers
mail_kind.activity: Activity on posts that I follow
mail_kind.watched: New posts in spaces that I watch
mail_kind.review: Review results for my posts, comments and edits
mail_kind.message: Private messages
mail_kind.order: Updates to my orders

notification_mail.subject: "%s: “%s”"
notification_mail.unsubscribe: "To unsubscribe from e-mails like this:"

follow.button: Follow
follow.button_pressed: Following
follow.followed: followed
follow.topics: Followed posts
follow.tags: Followed tags
follow.members: Followed members
follow.followers: Followers
follow.following: Following
follow.all_hidden: Everything on this page is deleted or hidden. The list continues on the next page.

period.title: Period
period.rolling: Last %d days
period.rolling.one: Last %d day
period.day: Today
period.week: This week
period.month: This month
period.all: All time

leaderboard.title: Leaderboard

ledger.title: Reputation and points
ledger.reputation: Reputation
ledger.points: Points
ledger.reason: Reason
ledger.how_to_earn: How to earn them
ledger.negative_balance: Your points balance is negative. The points that you earn next will cover it first.
ledger.imported: "%d of this reputation came from the site that this account was imported from."

ledger_entry.upvote: Upvote
ledger_entry.downvote: Downvote
ledger_entry.accepted: Answer accepted
ledger_entry.deleted: Post deleted
ledger_entry.granted: Adjusted by an admin
ledger_entry.spent: Spent on a drop
ledger_entry.refunded: Refund

ledger_undo.upvote: Upvote removed
ledger_undo.downvote: Downvote removed
ledger_undo.accepted: Answer unaccepted
ledger_undo.deleted: Post restored

flash.blocked: Member blocked.
flash.unblocked: Member unblocked.
error.newcomer_message_limit: New members can write to at most %d members who have not replied. You can write to more once somebody replies, or once you have posted for a while.

error.bad_vote: A vote must be 1, 0 or -1.
error.bad_day: Enter a date such as 2026-01-31.
error.bad_day_range: Choose at most %d days, with the first day no later than the last, and the last no later than today.
error.blocked: This member is not accepting your messages.
error.blocking: You have blocked this member. Unblock them to message or follow them.
error.oneself: You cannot do this to yourself.
error.own_post: You cannot vote on or like your own content.
error.too_many_follows: You have reached the limit of %d follows. Unfollow something first.
