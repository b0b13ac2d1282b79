# Messages that many pages share

language.name: English

number.unit: "1000"
number.short: "%sk"
number.to_nineteen: one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen
number.tens: twenty thirty forty fifty sixty seventy eighty ninety
number.compound: "%s-%s"

site.description: Ask questions, share answers and find what others have learned.

nav.skip: Skip to content
nav.sections: Sections
nav.questions: Questions
nav.articles: Articles
nav.tags: Tags
nav.members: Members
nav.account: Account menu of %s
nav.profile: Your profile
nav.feed: Feed
nav.hot: Hot
nav.drops: Drops
nav.links: Site links

footer.powered_by: Powered by Wenji
footer.atom_feed: Atom feed
footer.language: Language
footer.theme: Theme

theme.system: Auto
theme.light: Light
theme.dark: Dark

script.offline: The site cannot be reached. Check your connection and try again.
script.just_now: just now
script.copy_code: Copy
script.code_copied: Copied
script.uploading: Uploading
script.empty_preview: Nothing to preview yet.
script.still_uploading: A file is still uploading. Wait for it, or delete its placeholder from the text.
script.diagram: Diagram
script.diagram_source: Diagram source
script.diagram_failed: This diagram could not be drawn.

failure.home: Go to the home page
failure.request_id: "If this happens again, give an admin this request ID: %s"
failure.line: "Line %d: %s"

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
count.followers: followers
count.followers.one: follower
count.following: following

list.sort: Sort by
list.pages: Pages
list.first: First page
list.previous: Previous page
list.next: Next page
list.and_more: And %d more.

sort.newest: Newest
sort.active: Active
sort.unanswered: Unanswered
sort.score: Most votes

sidebar.community: Community
sidebar.tags: Popular tags
sidebar.articles: Latest articles
sidebar.related: Related questions

empty.questions: No questions yet. Ask the first one.
empty.articles: No articles yet. Share something you have learned.
empty.unanswered: No question is waiting for an answer.
empty.answers: No answers yet.
empty.tags: No tags found. A tag appears when a post first uses it.
empty.members: No members found. Try the first few letters of a name.
empty.activity: Nothing here yet.
empty.bookmarks: No bookmarks yet. Click the bookmark icon beside a post to save it here.
empty.deleted: No deleted posts. Posts that are deleted appear here, and can be restored.
empty.search: No results found. Try other keywords, or ask the community.
empty.notifications: No notifications yet. Answers, comments, likes and mentions will appear here.
empty.conversations: No messages yet. Start a conversation from a member's profile.
empty.blocked: You have not blocked anyone.
empty.feed: Follow members, questions and tags to see their updates here.
empty.followed_topics: Follow a question to be notified of its answers and comments.
empty.followed_tags: Follow a tag to see its new posts in your feed.
empty.followers: No followers yet.
empty.following: Not following anyone yet.
empty.related: No other question has these tags yet.
empty.hot: Nothing has been read, voted on or answered in this period yet.
empty.leaderboard: Nobody has gained reputation in this period yet. Helpful answers earn it.

member.find: Find a member
member.former: Former member
member.joined: Joined
member.edit: Edit profile
member.activity: Activity

expertise.top_tags: Top tags
expertise.best_answers: Best answers
expertise.top_answerers: Top answerers

role.member: Member
role.moderator: Moderator
role.admin: Admin

activity_tab.posts: All posts
activity_tab.questions: Questions
activity_tab.answers: Answers
activity_tab.articles: Articles
activity_tab.comments: Comments
activity_tab.bookmarks: Bookmarks
activity_tab.deleted: Deleted
activity_tab.held: Awaiting review

form.save: Save
form.copy: Copy
form.copied: Copied
form.cancel: Cancel
form.markdown: Markdown is supported.
form.log_in_new_tab: Log in in a new tab, then submit this form again.
form.confirm_irreversible: I understand that this cannot be undone
form.current_value: "Currently saved:"
form.empty_value: (empty)
form.overwrite: Save again to replace it with your version.
form.choose_file_again: The file that you chose was not saved. Choose it again.
form.reason: Reason
form.continue: Continue
form.confirm: Confirm

admin.title: Admin
admin.menu: Admin menu

legal.terms: Terms of use
legal.privacy: Privacy policy

time.until: Until

flash.saved: Saved.
flash.purged: The spammer is suspended, and all their content is deleted.
flash.merged: The accounts have been merged.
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
flash.retrying: Retrying.
flash.no_such_name: No member has exactly that username.
flash.verified: Thank you. You can continue.
flash.mailed: If that address can be used here, we have sent it a link.
flash.address_verified: Your address is verified.
flash.erased: Your account has been deleted.
flash.reported: Thank you. The staff will review your report.
flash.invited: The invitation is being sent.
flash.unchanged: Nothing was changed.

error.bad_bytes: The text contains a NUL byte or is not valid UTF-8.
error.bad_choice: Choose one of %v.
error.bad_cursor: This page of the list is not valid. Start from the first page.
error.busy: The site is busy. Try again in a moment.
error.changed_meanwhile: This was changed after you opened it, so nothing was saved.
error.cross_origin: This request was rejected because it came from another site.
error.forbidden: You are not allowed to do this.
error.internal: Something went wrong on our side. Please try again.
error.malformed: The request cannot be read (%s).
error.method_not_allowed: This URL does not support that HTTP method.
error.not_found: Not found. It may have been deleted.
error.out_of_range: Enter a number from %d to %d.
error.request_too_large: The request is larger than %d MB.
error.required: This cannot be empty.
error.sign_in_required: You need to log in first.
error.suspended: Your account is suspended.
error.too_long: Use %d characters at most; this has %d.
error.too_short: Use at least %d characters.
error.unearned: You need more reputation to do this.
