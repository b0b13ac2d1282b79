# The language itself
language.name: English
number.unit: "1000"
number.short: "%sk"
site.description: Ask questions, share answers and find what others have learned.

# Around every page
nav.skip: Skip to content
nav.sections: Sections
nav.questions: Questions
nav.articles: Articles
nav.tags: Tags
nav.members: Members
nav.account: Account menu of %s
nav.profile: Your profile
foot.powered: Powered by Wenji
foot.feed: Atom feed
foot.language: Language
foot.theme: Theme
theme.system: Auto
theme.light: Light
theme.dark: Dark
script.offline: The site cannot be reached. Check your connection and try again.
script.just_now: just now
script.uploading: Uploading
script.nothing: Nothing to preview yet.
failure.home: Go to the home page
failure.request: "If it happens again, give an admin this request id: %s"

# What a number counts; the number stands before it
count.questions: questions
count.questions.one: question
count.answers: answers
count.answers.one: answer
count.articles: articles
count.articles.one: article
count.comments: comments
count.comments.one: comment
count.members: members
count.members.one: member
count.posts: posts
count.posts.one: post
count.votes: votes
count.votes.one: vote
count.likes: likes
count.likes.one: like
count.views: views
count.views.one: view
count.reputation: reputation

# Lists
list.order: Order
list.pages: Pages
list.first: First page
list.next: Next page
sort.newest: Newest
sort.active: Active
sort.unanswered: Unanswered
sort.score: Top
side.community: Community
side.tags: Popular tags
side.articles: Latest articles
empty.question: No questions yet. Ask the first one.
empty.article: No articles yet. Share something you have learned.
empty.unanswered: No question is waiting for an answer.
empty.answers: No answers yet.
empty.tags: No tags found. A tag appears when a post first uses it.
empty.members: No members found. Try the first few letters of a name.
empty.activity: Nothing here yet.
empty.bookmarks: No bookmarks yet. Use the bookmark beside any post to keep it here.
empty.deleted: Nothing is deleted. Deleted posts wait here and can be restored.
empty.search: Nothing matches. Try other words, or ask the community.
search.title: Search
search.prompt: Search questions
search.results: Results for “%s”
search.hint: Type a few keywords or a whole question, in Chinese or English.

# Tags and members
tag.find: Find a tag
tag.describe: Edit description
tag.description: Description
tag.more: Read all
member.find: Find a member
member.unknown: Former member
member.joined: Joined
member.edit: Edit profile
member.activity: Activity
role.member: Member
role.moderator: Moderator
role.admin: Admin
shelf.posts: All posts
shelf.questions: Questions
shelf.answers: Answers
shelf.articles: Articles
shelf.comments: Comments
shelf.bookmarks: Bookmarks
shelf.deleted: Deleted

# Posts
kind.question: Question
kind.article: Article
kind.answer: Answer
kind.comment: Comment
posted.question: Asked
posted.article: Published
posted.answer: Answered
post.active: Active
post.edited: Edited
post.closed: Closed
post.solved: Has an accepted answer
post.accepted: Accepted
post.accept: Accept this answer
post.bookmark: Bookmark
post.up: This is useful
post.down: This is not useful
post.score: Score
post.link: Link
post.edit: Edit
post.delete: Delete
post.restore: Restore
post.removed: This post is deleted. Only its author and the moderators can see it.
thread.answers: "%d answers"
thread.answers.one: "%d answer"
thread.invitation: Do you know the answer?
thread.log_in: Log in to answer
closed.duplicate: Closed as a duplicate.
closed.off_topic: Closed as off topic.
closed.unclear: Closed for lack of detail.
closed.too_broad: Closed as too broad.
closed.opinion: Closed as a matter of opinion.
closed.other: Closed to new answers.
closed.see: "This has been asked before:"
credit.from: From
credit.by: by
credit.original: Original
history.title: Revision history
history.revision: Revision %d
comment.add: Add a comment
comment.yours: Your comment
comment.hint: Bold, links and code work here.
comment.send: Post comment
comment.more: Show more comments
comment.count: "%d comments"
comment.count.one: "%d comment"
comment.reply: Reply
comment.replying: Your reply to %s
comment.to: to
comment.like: Like
comment.edited: edited
comment.gap: This comment is deleted.

# The editor
editor.question: Ask a question
editor.article: Write an article
editor.answer: Answer a question
editor.edit: Edit
editor.title: Title
editor.hint: Markdown works here. Put code between lines of three backticks, and paste or drop pictures and files.
editor.tags_hint: Up to %d, separated by spaces or commas. Join words with a hyphen, as in version-control.
editor.note: What did you change? (optional)
editor.attach: Add a picture or file
editor.attach_hint: Up to %d MB. It is added at the end of the text when you preview or post.
editor.write: Write
editor.preview: Preview
editor.conflict: What saving again would change in the latest revision
editor.restored: Your unsent draft is back.
editor.discard: Discard it
title_hint.question: Sum the problem up in one sentence.
title_hint.article: Say what readers will learn.
body.question: Details
body.article: Text
body.answer: Your answer
send.question: Post question
send.article: Publish article
send.answer: Post answer
send.edit: Save changes
tool.heading: Heading
tool.bold: Bold
tool.italic: Italic
tool.quote: Quotation
tool.code: Code
tool.block: Code block
tool.link: Link
tool.bullets: Bulleted list
tool.numbers: Numbered list
tool.picture: Upload a picture or file

# Accounts
form.save: Save
form.copy: Copy
form.copied: Copied
form.cancel: Cancel
form.markdown: Markdown works here.
form.log_in_elsewhere: Log in in a new tab, then send this again.
entry.log_in: Log in
entry.log_out: Log out
entry.register: Sign up
entry.create: Create account
entry.login: Name, e-mail or phone
entry.name: Name
entry.name_hint: Shown beside your posts. Chinese or English, with no spaces.
entry.email: E-mail
entry.phone: Phone (optional)
entry.phone_hint: For logging in only. Outside mainland China, start with + and the country code.
entry.password: Password
entry.new_password: New password
entry.password_hint: At least %d characters.
entry.remember: Remember me for 30 days
entry.forgot: Forgot your password? An admin can give you a link that sets a new one.
entry.new_here: New here?
entry.private: This site is private. Only its members can read it.
entry.known: Already a member?
entry.setup: Set up your site
entry.setup_hint: This account will be the site's first admin.
entry.set_password: Set password
entry.set_password_hint: Choose a password for %s.
settings.title: Settings
settings.profile: Profile
settings.account: Account
settings.access: Tokens and sessions
settings.avatar: Avatar
settings.picture_hint: JPEG, PNG, GIF or WebP. It is cropped to a square.
settings.clear_avatar: Remove avatar
settings.about_label: Shown on your profile
settings.password: Change password
settings.password_hint: This logs you out everywhere else and revokes your API tokens.
settings.current_password: Current password
settings.contact: E-mail and phone
settings.tokens: API tokens
settings.tokens_hint: "A token lets a script act as you. Send it in the header “Authorization: Bearer TOKEN”."
settings.token_label: What is the new token for?
settings.create_token: Create token
settings.fresh_token: Copy your token now. It will not be shown again.
settings.sessions: Where you are logged in
settings.this_session: This browser
settings.revoke: Revoke
admin.title: Admin
admin.role_of: Role of %s
admin.issue_link: Password link
admin.link_issued: Give this link to %s. It sets their password, once, within three days.

# Notifications and messages
inbox.notifications: Notifications
inbox.messages: Messages
inbox.review: Waiting for review
inbox.unread: Unread
inbox.read_all: Mark all as read
inbox.new_notifications: There is a new notification. Show it
inbox.new_messages: There is a new message. Show it
told.answer: "%s answered your question"
told.comment: "%s commented on your post"
told.reply: "%s replied to your comment"
told.mention: "%s mentioned you"
told.accepted: "%s accepted your answer"
told.like: "%s liked your post"
told.like_comment: "%s liked your comment"
told.follow: "%s followed you"
told.activity: "%s added to a post that you follow"
told.message: "%s sent you a message"
told.others: "%[2]s and %[1]d others"
told.others.one: "%[2]s and %[1]d other"
message.whom: Write to a member by name
message.with: Messages with %s
message.write: Message
message.yours: Your message
message.send: Send
message.you: You
message.block: Block
message.unblock: Unblock
message.block_hint: A blocked member cannot message you, and you are not told of what they do. Block somebody from your conversation with them.
empty.notifications: Nothing yet. Answers, comments, likes and mentions will appear here.
empty.conversations: No messages yet. Start one from a member's profile.
empty.blocked: You have blocked nobody.

# Mail
settings.mail: Mail
settings.blocked: Blocked
mail.when: Send me mail about
mail.off: This site sends no mail at present. Your choices are kept for when it does.
mail.unsubscribe: Unsubscribe
mail.about: "That mail was of this kind: %s."
mail.stop: Stop this kind
mail.stop_all: Stop all mail
mail.stopped: "You will get no more mail of this kind: %s."
mail.stopped_all: You will get no more mail.
mail.choose: Choose which mail you get
mailed.answer: Answers to my questions
mailed.comment: Comments on my posts
mailed.reply: Replies to my comments
mailed.mention: Mentions of me
mailed.accepted: Acceptance of my answers
mailed.like: Likes and upvotes
mailed.follow: New followers
mailed.activity: Activity on posts that I follow
mailed.message: Private messages
letter.subject: "%s: “%s”"
letter.unsubscribe: "To stop mail like this:"

# Follows
nav.feed: Feed
follow.do: Follow
follow.done: Following
follow.followed: followed
follow.topics: Followed posts
follow.tags: Followed tags
follow.members: Followed members
follow.followers: Followers
follow.following: Following
count.followers: followers
count.followers.one: follower
count.following: following
empty.feed: Follow members, questions and tags, and what is new from them appears here.
empty.followed_topics: Follow a question to hear of its answers and comments.
empty.followed_tags: Follow a tag to see its new posts in your feed.
empty.followers: No followers yet.
empty.following: Not following anybody yet.

# Hot lists, reputation and points
nav.hot: Hot
period.title: Period
period.rolling: Last %d days
period.rolling.one: Last %d day
period.day: Today
period.week: This week
period.month: This month
period.all: All time
side.related: Related questions
empty.related: No other question has these tags yet.
empty.hot: Nothing has been read, voted on or answered in this period yet.
empty.leaders: Nobody has gained reputation in this period yet. Helpful answers earn it.
leaders.title: Leaderboard
ledger.title: Reputation and points
ledger.reputation: Reputation
ledger.points: Points
ledger.cause: For
ledger.how: How they are earned
ledger.debt: Your points are below zero. What you earn next pays that off first.
ledger.imported: "%d of this reputation came from the site that this account was imported from."
tariff.upvote: A post gets an upvote
tariff.downvote: A post gets a downvote
tariff.accepted: An answer is accepted
tariff.daily_cap: The most in one day
cause.upvote: Upvote
cause.downvote: Downvote
cause.accepted: Answer accepted
cause.deleted: Post deleted
cause.granted: From an admin
undone.upvote: Upvote taken back
undone.downvote: Downvote taken back
undone.accepted: Acceptance taken back
undone.deleted: Post restored
points.single: Give or take points
points.many: From a file
points.hint: A negative number takes points away.
points.reason: Reason
points.reason_hint: The member sees it in their ledger.
points.file: CSV file
points.file_hint: UTF-8, with the columns name, points and reason. If any line is wrong, nothing is applied.
points.usual_reason: Reason for lines that give none
points.apply: Apply
points.apply_file: Apply file
points.tariff: What acts earn
points.tariff_hint: A change counts from now on. What was earned before stays.
chart.daily: Members today
chart.weekly: Members this week
chart.monthly: Members this month
chart.questions: Questions in 30 days
chart.answers: Answers in 30 days
chart.answered: Share answered in 30 days
chart.peak: "Highest: %s"

# Events that keep failing
parked.none: Nothing has failed. A mail or notification that keeps failing waits here.
parked.hint: These failed for about an hour and are no longer tried. Mend the cause, then retry.
parked.retry: Retry
parked.retry_all: Retry all

# Rate limits and the captcha
limited.title: A little too fast
limited.busy: The site is busy
limited.form: That was a little too fast. What you typed is kept.
limited.wait: You can try again in
limited.over: You can try again now.
limited.reloads: This page will load again by itself.
limited.verify: Solve a sum to go on now
limited.kept: Your text
limited.resend: Send again
wait.seconds: "%d seconds"
wait.seconds.one: "%d second"
wait.minutes: "%d minutes"
wait.hours: "%d hours"
captcha.title: Are you a person?
captcha.why: A lot of requests have come from you or your network. Solve this sum to go on at once.
captcha.label: Result of the sum, in digits
captcha.alt: A picture of a sum. The button after the field asks it in words.
captcha.another: Another picture
captcha.text: Ask me in words
captcha.go_on: Go on
captcha.plus: What is %s plus %s?
captcha.minus: What is %s minus %s?
number.to_nineteen: one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen
number.tens: twenty thirty forty fifty sixty seventy eighty ninety
number.compound: "%s-%s"

limited.file: The file could not be kept. Go back to choose it again.

# Drops
nav.drops: Drops
drop.none: No drops yet. Helping others earns points to spend on them.
drop.points: "%d points"
drop.points.one: "%d point"
drop.left: "%d of %d left"
drop.starts: Starts
drop.ends: Ends
drop.starts_in: Starts in
drop.ends_in: Ends in
drop.days: "%d d"
drop.buy: Get one
drop.log_in: Log in to take part
drop.queued: You are in the queue. One moment…
drop.won: You got one!
drop.may_return: Some units are not paid for yet, and may come back on sale.
drop.see_order: See your order
drop.look_again: Look again
drop.back: Back to the drop
drop.hold: Pay within %d minutes of winning
drop.one_each: One for each member
drop.one_a_network: One for each member, and for each network
drop.needs_reputation: Needs a reputation of %d
drop.needs_days: Needs an account that is %d days old
drop.needs_days.one: Needs an account that is %d day old
state.upcoming: Not started
state.open: Open
state.sold_out: Sold out
state.ended: Ended
state.cancelled: Cancelled
goods.pickup: Picked up with a code
goods.shipped: Shipped by post
goods.codes: A redeem code
payment.free: Free
payment.points: Points
payment.stripe: Online, through Stripe
payment.offline: Offline, confirmed by you

# Orders
order.mine: My orders
order.none: You have no orders yet.
order.code_codes: Your code
order.code_pickup: Check-in code
order.tracking: Tracking number
order.held_until: This is kept for you until
order.pay: Pay %s
order.offline: Pay the organiser, who will then confirm your order.
order.cancel: Give it up
order.repayment_due: Your payment is being returned.
order.repayment_made: Your payment has been returned. It may take some days to show.
order.parcel: Where to send it
order.parcel_hint: Only admins see this. It is erased 30 days after shipping.
order.recipient: Name
order.phone: Phone
order.address: Address
order.choice: Your choice
stage.held: Not paid yet
stage.paid_pickup: Ready to pick up
stage.paid_shipped: To be shipped
stage.paid_codes: Paid
stage.delivered_pickup: Picked up
stage.delivered_shipped: Shipped
stage.delivered_codes: Code given
stage.expired: Not paid in time
stage.cancelled: Cancelled
stage.refunded: Refunded
told.order_held: You got one. Pay in time to keep it
told.order_won: You got one
told.order_shipped: Your order has been shipped
told.order_expired: Your order was not paid in time
told.order_cancelled: A drop was cancelled, and your order with it
told.order_refunded: Your order has been refunded
mailed.order: News of my orders
cause.spent: Spent on a drop
cause.refunded: Refund

# Organising drops
organise.new: New drop
organise.edit: Edit
organise.manage: Manage this drop
organise.title: Title
organise.description: Description, in Markdown
organise.picture: Picture
organise.keep_picture: Keep this picture
organise.goods: How winners get it
organise.stock: Stock
organise.total_hint: The total, with what is sold or held. It can change while the drop runs.
organise.choices: Choices
organise.choices_hint: One a line, such as sizes. They share the stock.
organise.codes: Codes
organise.codes_hint: One a line, or CSV with a column named “code”. Each adds a unit, and only its winner will see it again.
organise.first_codes_hint: One a line. Leave the stock empty for a unit each. You can upload a file of them after saving.
organise.codes_file: Or a text or CSV file
organise.codes_left: "Codes not yet given: %d"
organise.add_codes: Add codes
organise.zone: In the site's time zone, %s.
organise.payment: Payment
organise.currency: Currency
organise.currency_hint: Such as CNY or USD.
organise.price: Drop price
organise.price_hint: In points or the currency. Leave it empty if free.
organise.list_price: List price
organise.list_price_hint: Shown struck through, in the same unit.
organise.hold: Minutes to pay
organise.hold_hint: By default 15 online, and a day offline.
organise.instructions: Instructions for winners
organise.instructions_hint: "Shown on their orders: how to pay, or where to collect."
organise.who: Who may take part
organise.min_reputation: Least reputation
organise.min_days: Least age of account, in days
organise.one_per_network: One for each network; an office counts as one
organise.captcha: Ask for a captcha
organise.sold: sold
organise.held: held
organise.free: on sale
organise.turned_away: turned away
organise.change_stock: Change the stock
organise.orders: Orders
organise.no_orders: No orders here.
organise.find: "Member, name, phone, tracking or #"
organise.any_stage: Any state
organise.export: Export CSV
organise.check_in: Check in
organise.checked_in: "%s is checked in."
organise.confirm: Confirm payment
organise.ship: Mark as shipped
organise.refund: Refund…
organise.refund_hint: Points and Stripe payments go back by themselves; return offline money yourself. The unit goes back on sale unless it has been handed over.
organise.cancel: Cancel this drop…
organise.cancel_hint: This cannot be undone. Every order that has not been delivered is cancelled or refunded.
organise.sure: Yes, do it

drop.hold_hours: Pay within %d hours of winning

# Search
search.help: Search tips
search.order: Order of results
search.partial: The search index is being rebuilt, so some results may be missing.
search.engine: "Engine: %s"
search.synonyms: Synonyms
search.synonyms_hint: One group a line, with commas between, such as “k8s, kubernetes”. A change holds at once.
order_by.relevance: Most relevant
order_by.newest: Newest
order_by.score: Highest score
operator.phrase_sample: '"connection pool"'
operator.user_sample: user:name
operator.phrase: these words, in this order
operator.without: without this word
operator.tag: with this tag
operator.user: written by this member
operator.unanswered: with no answer yet
operator.accepted: with an accepted answer
operator.dates: asked from a date on, or before one
operator.period: asked in a year, month or day
similar.title: This may already be answered
similar.solved: solved
similar.answers: "answers: %d"

order.parcel_first: Save your address below, and then pay.
organise.changed: Orders have changed. Show them

# Ways in
entry.confirm: Confirm that it is you
entry.new_network: You are on a network that this account has not used before. Confirm once, and carry on; your drafts are kept.
entry.other: Log in as somebody else
entry.reset: Forgot your password?
entry.through: Continue with %s
entry.agree: "By signing up, you accept:"
entry.domains: An address at %s. We mail you a link to sign up with.
entry.send_link: Mail me a link
entry.mailed: Check your mail
entry.mailed_hint: If that address can be used here, a link is on its way to it. It may land among the spam.
entry.leaving: Taking you there…
entry.stumble: That did not work
entry.again: Try again
entry.other_way: Log in another way
settings.verify: Verify this address
settings.verify_hint: "%s will be your account's address."
settings.unverified: This address is not verified yet, so it gets no notifications.
settings.resend: Send the link again
settings.providers: Linked accounts
settings.link: Link
settings.unlink: Unlink
codes.title: Two-step log-in
codes.on: Two-step log-in is on
codes.hint: Scan this with an authenticator app, or type the key into it. Every log-in will then ask for a code.
codes.qr: QR code of the key
codes.code: Code
codes.shown: The six digits that the app shows.
codes.either: From your authenticator app, or one of your recovery codes.
codes.turn_on: Turn on
codes.turn_off: Turn off
codes.recovery: Keep these recovery codes somewhere safe. Each gets you in once without the app, and they are not shown again.
data.title: Your data
data.export: Export your data
data.export_hint: One JSON file with your account, posts, comments, messages, votes, points and orders.
data.download: Download
data.erase: Erase my account
data.erase_hint: Your name, contact details, sent messages, points and delivery addresses go. Your public posts and comments stay, under no name.
data.posts: Erase my posts, comments and uploads too
form.sure: I understand that this cannot be undone
errand.reset: Set your password on %s
errand.reset_text: This link sets a new password for the account with this address. It works once, for an hour. If you did not ask for it, do nothing.
errand.address: Verify your address on %s
errand.address_text: Open this link while logged in, to make this your account's address. It works once, for three days. If you did not ask for it, do nothing.
errand.invitation: Join %s
errand.invitation_text: This link makes an account with this address. It works once, for seven days.
errand.replaced: Your address on %s has changed
errand.replaced_text: Your account now has another address. If that was not you, tell the site's admins at once.
organise.requires: Buyers need
proof.by_: Only an account
proof.by_email: A verified address; one win for each
proof.by_provider: A linked account; one win for each

# Moderation
post.held: This waits for a moderator. Until then, only its author and the staff can see it.
post.pinned: Pinned
shelf.held: Awaiting review
tag.edit: Edit tag
tag.rename: Rename or merge
tag.new_name: New name
tag.rename_hint: If a tag has that name already, this one is merged into it. Old links go on working.
moderate.report: Report
moderate.note: Details
moderate.note_hint: Only the staff see your report.
moderate.close: Close
moderate.reopen: Reopen
moderate.pin: Pin
moderate.unpin: Unpin
moderate.lock: Lock
moderate.unlock: Unlock
moderate.original: The original question
moderate.original_hint: "For a duplicate: its address or number."
ground.word: Listed word
ground.links: Many links from a newcomer
ground.approval: Needs approval
ground.spam: Spam
ground.abuse: Rude or abusive
ground.illegal: Against the law
ground.other: Something else
review.none: Nothing is waiting. Held posts and reports appear here.
review.no_acts: What moderators and admins do is recorded here.
review.approve: Publish
review.keep: Keep
review.author: Suspend or remove %s…
review.wave: Deleting takes down one item; removing a spammer takes all of theirs. In a wave, an admin can have newcomers' posts held for approval, under Site.
review.operator: Command line
deed.approve: approved
deed.dismiss: kept a reported post
deed.remove: deleted
deed.restore: restored
deed.edit: edited
deed.close: closed
deed.reopen: reopened
deed.pin: pinned
deed.unpin: unpinned
deed.lock: locked
deed.unlock: unlocked
deed.merge_tag: renamed a tag
deed.suspend: suspended
deed.reinstate: reinstated
deed.purge: removed everything by
deed.role: changed the role of
deed.password_link: issued a password link for
deed.invite: made an invitation
deed.site: changed the site's options
deed.add_words: added words
deed.remove_words: removed words
manage.title: Manage
manage.posts: What they have written
manage.role: Role
manage.verified: verified
manage.link_hint: Whoever has the link can set this member's password once. That also turns off their two-step log-in.
manage.suspend: Suspend
manage.days: Days
manage.days_hint: "0 is for good."
manage.reason_hint: The member reads it.
manage.reinstate: End the suspension
manage.suspended: "This account is suspended: %s"
manage.is_suspended: Suspended
manage.until: Until
manage.purge: Remove as a spammer
manage.purge_hint: Suspends them for good, deletes their posts, comments, messages and uploads, and takes back their votes and what their posts earned.
invite.title: Invite
invite.hint: An invitation lets one person sign up within seven days, however closed the site is.
invite.email_hint: Leave it empty for a link that you hand over yourself.
invite.note: Whom the link is for
invite.note_hint: Only admins see this, in the list below.
invite.made: Hand this link over. It is not shown again.

# The admin area
backstage.dashboard: Dashboard
backstage.review: Review
backstage.members: Members
backstage.deleted: Deleted
backstage.log: Log
backstage.site: Site
backstage.invitations: Invitations
backstage.words: Words
backstage.points: Points
backstage.drops: Drops
backstage.search: Search
backstage.events: Events
backstage.status: Status
charter.basics: Basics
charter.name: Site name
charter.preset: "Now: %s. Empty leaves it to the server's settings."
charter.language_hint: For browsers that ask for neither.
charter.unset: As in the server's settings
charter.zone: Time zone
charter.zone_hint: "Where the site's days begin, such as Asia/Shanghai. Now: %s."
charter.announcement: Announcement
charter.footer: Footer
charter.footer_hint: Markdown, such as an ICP number with its link.
charter.access: Access
charter.private: "Private: only members can see anything"
charter.approve: A moderator approves every post, comment and edit
charter.hold_newcomers: A moderator approves newcomers' posts, comments and edits
charter.read_only: "Read-only: only the staff can write"
charter.door: Who can sign up
charter.door_hint: Making the site private changes open registration to invitation.
charter.domains: Mail domains
charter.domains_hint: "For sign-up by domain, such as: example.com, example.org"
charter.binding: A session works from
charter.binding_hint: Elsewhere its member confirms once, so a stolen cookie is no use.
charter.privileges: Privileges
charter.privileges_hint: The reputation that each takes; 0 is for every member. The staff have them all.
charter.logo: Logo
charter.clear_logo: Use the default
charter.pages: Pages
charter.terms: Terms of use
charter.privacy: Privacy policy
door.open: Anybody
door.invitation: By invitation
door.domains: Verified addresses at some domains
door.provider: Only through GitHub or company sign-in
binding.network: Networks that its member has logged in from
binding.address: Exact addresses that its member has logged in from
binding.off: Anywhere
privilege.vote_down: Vote down
privilege.create_tags: Make new tags
privilege.report: Report
privilege.post_links: Many links in first posts
privilege.edit_posts: Edit others' posts
privilege.close_posts: Close and reopen
words.add: Add words
words.action: Action
words.action_hint: Allow is for a longer phrase that excuses a shorter word in it.
words.words: Words, one a line
words.file: Or a text or CSV file
words.file_hint: One word a line, or the columns word and action.
words.try: Try a text
words.text: Text
words.clean: No listed word is in it.
words.find: Find a word
words.none: No words are listed.
words.clear: Remove all words
action.mask: Mask
action.review: Review
action.block: Block
action.allow: Allow
status.services: Services
status.well: Up
status.down: Down
status.limits: Rate limits
status.limits_hint: They are changed in wenji.yaml. A rate with + has that burst.
status.unlimited: The limits are off, or only log. Nothing is refused.
service.database: Database
service.redis: Redis
service.search: Search
service.uploads: Uploads
service.mail: Mail server
scope.member: each member
scope.address: each address
scope.everyone: everyone together

review.changes: "This is an edit: see what it changes"
review.revert: Undo the edit
deed.revert: undid an edit of
deed.describe_tag: described a tag
deed.grant: granted points
deed.tariff: changed the rewards
deed.refund: refunded an order
deed.cancel_drop: cancelled a drop
scope.drop: each drop
scope.mailbox: each mailbox
data.posts_hint: A question of yours that others have answered loses its title and text, and their answers stay.

# How an action ended
flash.saved: Saved.
flash.purged: The spammer is suspended, and all that they wrote is deleted.
flash.edited: Your changes are saved.
flash.posted: Posted.
flash.deleted: Deleted. It can still be restored.
flash.restored: Restored.
flash.welcome: Welcome! Your account is ready.
flash.set_up: The site is ready, and you are its admin.
flash.password_set: Your password is set.
flash.password_changed: Your password is changed.
flash.logged_out: You are logged out.
flash.revoked: Revoked.
flash.sent: Sent.
flash.granted: The points are updated.
failure.line: "Line %d: %s"
flash.retrying: Trying again.
flash.no_such_name: No member has exactly that name.
flash.verified: Thank you. You can go on.
flash.mailed: A link is on its way to that address.
flash.address_verified: Your address is verified.
flash.erased: Your account has been erased.
flash.reported: Thank you. The staff will look at it.
flash.invited: The invitation is on its way.

# Refusals, by their codes
error.admin_stays: An admin's account cannot be erased. Have another admin change your role first.
error.bad_amount: Write a plain amount, such as 1200 or 12.50. Points and some currencies have no fractions.
error.bad_bytes: The text holds a NUL byte or is not valid UTF-8.
error.bad_check_in: No order of this drop has that code.
error.bad_choice: Choose one of %v.
error.bad_currency: Give a currency's code, such as CNY or USD. BHD, ISK, JOD, KWD, OMR, TND and UGX are not supported.
error.bad_cursor: This place in the list is not valid. Start from the first page.
error.bad_domain: "“%s” is no mail domain, such as example.com."
error.bad_email: Enter an address such as name@example.com.
error.bad_goods: The goods must be pickup, shipped or codes.
error.bad_login: The account or the password is wrong.
error.bad_name: Use letters or Chinese characters, with digits if you like, and no spaces. A single - _ or . may stand between them.
error.bad_original: Name another public question as the original.
error.bad_payment: "Choose one way to pay: free, points, stripe or offline."
error.bad_phone: This is not a valid phone number. Outside mainland China, start with + and the country code.
error.bad_quotes: A quotation mark is out of place or never closed.
error.bad_signature: The signature is wrong or too old.
error.bad_synonyms: A group is 2 to %d words or phrases with commas between, each of up to %d characters with a letter or digit.
error.bad_tag: "“%s” cannot be a tag. Use up to %d letters, Chinese characters, digits and + # . - _"
error.bad_time: Give a date and a time, between the years 2000 and 2200.
error.bad_token: The API token is wrong or has been revoked.
error.bad_vote: A vote is 1, 0 or -1.
error.bad_word: "“%s” has no letter, digit or character to look for."
error.bad_zone: Give a name such as Asia/Shanghai, Europe/Berlin or UTC.
error.blocked: This member is not taking your messages.
error.blocked_word: "“%s” is not allowed here."
error.blocking: You have blocked this member. Unblock them to write to them.
error.broken_picture: The picture is damaged or cut short, or is an animated WebP.
error.busy: The site is busy. Try again in a moment.
error.cancelled: This drop has been cancelled.
error.captcha_required: Solve the sum to go on.
error.checked_in: That code has been used already.
error.closed: This question is closed and takes no more answers.
error.code_mangled: "“%s” looks like a long number that a spreadsheet has rounded. Format the column as text."
error.code_repeated: The code “%s” is there already.
error.code_required: Give the code from your authenticator app.
error.codes_on: Two-step log-in is on already.
error.cross_origin: This request came from another site, so it was refused.
error.crowded: Many are trying at once. You will be let in shortly.
error.dead_link: This link has been used or has expired. If it was you who used it, log in; otherwise ask for a new one.
error.door_shut: "Nobody could sign up that way: the server's settings have no mail or provider for it."
error.edit_conflict: Somebody saved another edit while you were writing, so yours is not saved yet. Compare the two and save again.
error.email_taken: An account already has this e-mail address.
error.empty_file: The file is empty.
error.ended: This drop has ended.
error.ends_first: The end must be after the start.
error.extra_cells: The line seems to have too many cells. Write numbers with no separators, and put text that has commas in quotes.
error.few_points: You do not have enough points.
error.file_too_large: A file may be %d MB at most.
error.files_unavailable: Files cannot be stored or fetched just now. Try again in a moment.
error.forbidden: You are not allowed to do this.
error.foreign_domain: This site takes only verified addresses at %s.
error.internal: Something went wrong on our side. Please try again.
error.invitation_only: This site is by invitation. Ask an admin for one.
error.last_way_in: That is your only way in. Set a password first.
error.link_first: An account here has that e-mail address. Log in to it, and link this one under Settings.
error.link_taken: That outside account is linked already, or you have linked another there.
error.locked: This thread is locked. Only the staff can change anything in it.
error.low_reputation: This drop needs more reputation than you have.
error.malformed: The request cannot be read (%s).
error.many_links: New members can have at most %d links to other sites here.
error.maybe_title: "“%s” does not look like the other codes, or has a list's mark. Remove titles and notes, and put the heading “code” just above the first code."
error.method_not_allowed: This address does not take that HTTP method.
error.mixed_name: A name cannot mix Latin letters with Cyrillic or Greek ones.
error.name_taken: This name, or one that looks like it, is taken.
error.needs_email: This drop needs a verified e-mail address.
error.needs_provider: This drop needs a linked GitHub or company account.
error.network_taken: Somebody on your network has one already.
error.new_account: Your account is too new for this drop.
error.new_network: You are on a new network. Confirm that it is you.
error.new_tag: The tag “%s” is new, and making tags takes more reputation than you have yet.
error.no_codes: No codes were found.
error.no_grants: The file has no lines of the form name,points,reason.
error.no_mail: This site sends no mail. Ask an admin for a link.
error.no_member: No member is named “%s”.
error.no_parcel: The winner has not given an address yet.
error.no_points: The points cannot be zero.
error.no_provider: Stripe is not set up on this site.
error.no_tags: Add at least one tag.
error.not_a_picture: This is not a JPEG, PNG, GIF or WebP picture.
error.not_a_question: Only questions take answers.
error.not_a_topic: Only a question or an article can be pinned or locked.
error.not_an_answer: Only an answer can be accepted.
error.not_found: There is nothing here. It may have been deleted.
error.not_held: This order is not waiting for payment.
error.not_linked: That account is not linked to yours. Confirm with your password, or with the account that you have linked.
error.not_offered: Pick one of the choices.
error.not_paid: This order is not paid for, or has been refunded.
error.not_shipped: These goods are not shipped.
error.not_started: This drop has not started.
error.not_utf8: The file is not in UTF-8. In Excel, save it as “CSV UTF-8”.
error.not_whole: "“%s” is not a whole number such as 1000 or -50."
error.one_tag: Give one name, other than the present one.
error.oneself: You cannot do this to yourself.
error.order_failed: Your order could not be made, and nothing was charged. Try again.
error.other_payment: This order is paid for in another way.
error.out_of_range: Use a number from %d to %d.
error.overloaded: The site is busy. Try again in %s.
error.own_post: You cannot vote for or like what you wrote.
error.own_role: You cannot change your own role. Ask another admin.
error.parcel_fixed: The order has been shipped or closed, so its address cannot change.
error.pass_spent: That try is over. Start a new one.
error.pasted_and_file: Paste codes or choose a file, but not both at once.
error.phone_taken: An account already has this phone number.
error.priced_free: A free drop has no price. Choose a way to pay, or leave this empty.
error.proof_taken: Your address or linked account has won this drop already.
error.provider_down: The payment service cannot be reached. Try again in a moment.
error.provider_only: This site takes new members only through GitHub or company sign-in.
error.rate_limited: That was too fast. Try again in %s.
error.read_only: The site is read-only for now.
error.removed: This, or what it belongs to, has been deleted.
error.request_too_large: The request is larger than %d MB.
error.required: This cannot be empty.
error.search_unavailable: Search is unavailable just now. The rest of the site works; try again soon.
error.sign_in_again: You have no password, so log out and in again first. Then you have ten minutes for this.
error.sign_in_down: The other site cannot be reached just now.
error.sign_in_refused: The other site has not signed you in.
error.sign_in_required: You need to log in first.
error.sold_out: Sorry, it is sold out.
error.split_number: "“%s” could be one number or two cells. Write a number with no comma, or save the file with semicolons or tabs."
error.staff_stays: Moderators and admins cannot be suspended. Change the role first.
error.stale_flag: This has changed, or has been dealt with, since you looked. Reload the queue.
error.stale_trip: This log-in took too long, or began in another browser. Start it again.
error.stock_taken: The stock cannot be less than the %d that are sold or held.
error.suspended: Your account is suspended.
error.takes_no_codes: Only a drop of redeem codes takes codes.
error.terms_fixed: The drop has orders, so its price, its way of delivery and its rule on networks can no longer change.
error.too_complex: The text is nested too deeply, or its tables or repeated links are too large.
error.too_few_codes: There are codes for a stock of only %d.
error.too_long: Use %d characters at most; this has %d.
error.too_many_choices: A drop has at most %d choices.
error.too_many_codes: A drop has at most %d codes.
error.too_many_follows: You follow %d things already. Unfollow some first.
error.too_many_grants: A file may have %d lines at most.
error.too_many_pixels: A picture may have %d megapixels at most.
error.too_many_tags: Use %d tags at most.
error.too_many_tokens: You have %d tokens already. Revoke one first.
error.too_many_words: The list can have at most %d words.
error.too_short: Use at least %d characters.
error.unclear_row: This row has several cells. Put one word on each line, or head the columns with word and action.
error.unclear_word: "“%s” could be a title, several words, or a word with a note. Delete it, put each word on its own line, or add a comma and an action to list it as it is."
error.unearned: That takes more reputation than you have yet.
error.unknown_role: The role must be member, moderator or admin.
error.unverified: Verify your e-mail address first.
error.verify_first: This site takes only members with a verified address at its domains.
error.which_column: It is not clear which are the codes. Put each whole code on its own line, in quotes if it has a comma or semicolon, or head their one column “code”.
error.wrong_captcha: That answer was wrong or too late. Try this new sum.
error.wrong_code: That code is wrong, or has been used.
error.wrong_parent: The comment that you are answering is not under this post.
error.wrong_password: The password is wrong.
