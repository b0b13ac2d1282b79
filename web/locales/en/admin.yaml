# The admin area

reward_rule.upvote: A post is upvoted
reward_rule.downvote: A post is downvoted
reward_rule.accepted: An answer is accepted
reward_rule.daily_cap: Daily limit

grant.title: Grant or deduct points
grant.import: Import from a file
grant.points_hint: Enter a negative number to deduct points.
grant.reason_hint: The member will see this in their points history.
grant.file_hint: The columns are name, points and reason. If any line has an error, nothing is applied.
grant.default_reason: Default reason, for lines that have none
grant.submit: Apply

reward_rules.title: Reward rules
reward_rules.hint: Changes apply from now on. Reputation and points that were already earned do not change.

failed_delivery.none: No deliveries have failed. E-mails and notifications that keep failing appear here.
failed_delivery.hint: These deliveries failed for about an hour, and are no longer retried automatically. Fix the cause, and then retry them.
failed_delivery.retry: Retry
failed_delivery.retry_all: Retry all

admin_page.dashboard: Dashboard
admin_page.review: Review queue
admin_page.members: Members
admin_page.groups: Groups
admin_page.deleted: Deleted posts
admin_page.log: Audit log
admin_page.site: Site settings
admin_page.invitations: Invitations
admin_page.words: Word filter
admin_page.points: Points
admin_page.drops: Drops
admin_page.search: Search
admin_page.events: Failed deliveries
admin_page.status: System status
admin_page.appearance: Appearance

admin_group.overview: Overview
admin_group.moderation: Moderation
admin_group.community: Community
admin_group.settings: Settings
admin_group.system: System

checklist.title: Set up your community
checklist.progress: "%d of %d done"
checklist.hide: Hide
checklist.done: Done

checklist_step.name: Name your site
checklist_step.brand: Add your logo or colour
checklist_step.welcome: Write a welcome banner
checklist_step.mail: Connect a mail server
checklist_step.question: Post the first question
checklist_step.invite: Invite members

checklist_hint.name: On the same page, choose who can read the site and who can sign up.
checklist_hint.brand: Make the site look like your own.
checklist_hint.welcome: Tell visitors what this community is for.
checklist_hint.mail: Set smtp_url and mail_from in wenji.yaml, so that members get notifications and can reset their passwords.
checklist_hint.question: Start with a question that people often ask, and answer it yourself.
checklist_hint.invite: Send an invitation to the people who know the answers.

appearance.brand: Brand
appearance.accent_color: Accent colour
appearance.accent_color_hint: "Such as #0b6b3a. It is used for links and buttons, and is darkened or lightened as far as readability requires. Leave this empty for the default blue."
appearance.logo: Logo
appearance.logo_hint: Any shape. It is shown 32 pixels high, on a white background in the dark theme.
appearance.logo_has_name: The logo includes the site's name, so do not show the name beside it
appearance.favicon: Favicon
appearance.favicon_hint: The icon in browser tabs and on shared links. It is cropped to a square. Without one, the logo is used.
appearance.remove_logo: Remove logo
appearance.remove_favicon: Remove favicon
appearance.pages: Pages
appearance.header_links: Header links
appearance.header_links_hint: "Up to %d, one per line: a label, a space and an address, as in “Docs https://example.com/docs”."
appearance.welcome: Welcome banner
appearance.welcome_hint: Shown at the top of the home page. Markdown is supported.
appearance.custom_css: Custom CSS
appearance.custom_css_hint: It applies to every page except this one, so you can always undo a mistake here.

site_settings.general: General
site_settings.name: Site name
site_settings.name_hint: Currently %s. Leave this empty to use the server's configuration.
site_settings.language_hint: Used when the browser asks for neither Chinese nor English.
site_settings.language_default: Use the server's configuration
site_settings.time_zone: Time zone
site_settings.time_zone_hint: Decides when the site's day starts, such as Asia/Shanghai. Currently %s.
site_settings.announcement: Announcement
site_settings.footer: Footer
site_settings.footer_hint: Markdown is supported. For example, add an ICP number with its link.
site_settings.features: Features
site_settings.articles_disabled: Turn off articles
site_settings.drops_disabled: Turn off drops
site_settings.features_hint: A feature that is off is hidden from everybody, and nothing is deleted. Ship or refund open orders before you turn off drops, because the lists of orders are hidden too.
site_settings.access: Access
site_settings.private: "Private: only members can see the site"
site_settings.approve_everything: Require approval of every post, comment and edit
site_settings.hold_newcomers: Require approval of newcomers' posts, comments and edits
site_settings.read_only: "Read-only: only the staff can write"
site_settings.erasure_keeps_posts: Always keep published posts, without the name, when a member deletes their account
site_settings.registration: Who can sign up
site_settings.registration_hint: "Making the site private changes open registration to invitation-only. On a private site, a GitHub or other public account is not enough: the person also needs an invitation, an address at a listed domain, or membership of an allowed GitHub organisation."
site_settings.mail_domains: E-mail domains
site_settings.mail_domains_hint: Used for registration by domain and, on a private site, through GitHub or another public provider. Separate them with commas.
site_settings.session_binding: Where a session is valid
site_settings.session_binding_hint: Anywhere else, the member must confirm their identity once, so a stolen cookie is useless.
site_settings.company_sign_in: Company sign-in
site_settings.require_company_sign_in: Require company sign-in
site_settings.company_sign_in_hint: This turns off the site's own passwords, reset links and unlinking, and logs out everybody who has used a password. Link your own company account first. To let new colleagues join, set “Who can sign up” to company accounts.
site_settings.sign_in_interval: Hours that a log-in counts for
site_settings.sign_in_interval_hint: After this, a member's sessions, API tokens and e-mail pause until they log in again. WeCom, DingTalk, Feishu and LDAP are asked in the background instead, so for them this is the longest outage that is tolerated.
site_settings.privileges: Privileges
site_settings.privileges_hint: The reputation that each privilege requires. Enter 0 to give it to every member. The staff have all privileges.
site_settings.search: Search
site_settings.search_dictionary: Use the built-in Chinese-English dictionary
site_settings.search_dictionary_hint: A search for 连接池 also finds “connection pool”, and the reverse, below exact matches. An AI model wrote the list of terms, so it may have mistakes. Your own synonyms apply either way.
site_settings.legal: Legal pages

privilege.vote_down: Downvote
privilege.create_tags: Create tags
privilege.report: Report content
privilege.post_links: Post many links as a newcomer
privilege.edit_posts: Edit others' posts
privilege.close_posts: Close and reopen questions

word_filter.add: Add words
word_filter.action: Action
word_filter.action_hint: Use “Allow” for a harmless phrase that contains a listed word.
word_filter.words: Words, one per line
word_filter.file_hint: One word per line, or the columns word and action. These words are added together with any that you typed above.
word_filter.test: Test the filter
word_filter.text: Text
word_filter.no_match: The text contains no listed word.
word_filter.find: Find a word
word_filter.none: No words are listed.
word_filter.clear: Remove all words

word_action.mask: Mask
word_action.review: Review
word_action.block: Block
word_action.allow: Allow

status.services: Services
status.up: Up
status.down: Down
status.limits: Rate limits
status.limits_hint: Change these in wenji.yaml. A number after + is the allowed burst.
status.limits_off: Rate limits are off or in log-only mode. No request is rejected.
status.permits: up to %d in use at a time
status.total_permits: up to %d in use at a time for the whole site

service.database: Database
service.redis: Redis
service.search: Search
service.uploads: Uploads
service.mail: Mail server

limit_scope.member: per member
limit_scope.address: per IP address
limit_scope.everyone: site-wide
limit_scope.drop: per drop
limit_scope.mailbox: per mailbox

error.bad_synonyms: A group must have 2 to %d words or phrases, separated by commas. Each can have up to %d characters, and must include a letter or digit.
error.bad_word: "“%s” has no letter, digit or Chinese character to match."
error.bad_zone: Enter a time zone such as Asia/Shanghai, Europe/Berlin or UTC.
error.blocked_word: "“%s” is not allowed here."
error.door_shut: Nobody could sign up that way, because the server has no mail server or log-in provider configured for it.
error.made_private: The site was made private after you opened this page, so nothing was saved. Open the page again before you change who can sign up.
error.no_member: No member is named “%s”.
error.no_points: The points cannot be zero.
error.read_only: The site is currently read-only.
error.too_many_words: The list can have at most %d words.
error.bad_color: "Enter a colour such as #1a5bbd."
error.bad_header_link: "Link %d needs a label, and then an address that starts with https://, http://, mailto: or /."
error.too_many_header_links: Use %d links at most.

chart.daily_members: Active members today
chart.weekly_members: Active members this week
chart.monthly_members: Active members this month
chart.questions: Questions in the last 30 days
chart.answers: Answers in the last 30 days
chart.answer_rate: Answer rate in the last 30 days
chart.show_values: Show as a table

audit_action.account_link: created an account link for
audit_action.rename_member: changed the username of
audit_action.merge_member: merged an account into
audit_action.remove_leaver: removed as a leaver
audit_action.readmit_leaver: readmitted
audit_action.create_group: created a group
audit_action.edit_group: edited a group
audit_action.delete_group: deleted a group
audit_action.add_group_member: added to a group
audit_action.remove_group_member: removed from a group
audit_action.add_group_mapping: added a group mapping
audit_action.remove_group_mapping: removed a group mapping

error.group_name_taken: A group or a member already has this name, or one that looks like it.
error.unknown_provider: The site has no log-in provider of this name.

error.would_lock_out: You could not log in afterwards. Link your company account under Settings, or log in with it once, and then turn this on.

group.intro: A group is a set of members, such as a department. It can be mentioned with @, and can be given access to spaces and drops.
group.none: There are no groups yet.
group.new: New group
group.create: Create group
group.all: All groups
group.name: Name
group.name_hint: Chinese or English, with no spaces. It cannot be a member's username.
group.description: Description (optional)
group.details: Name and description
group.no_members: This group has no members yet.
group.add_member: Add to group
group.add_to: Add this member to a group
group.in_none: This member is in no group.
group.remove: Remove
group.manual: Added by an admin
group.synced: Synchronised
group.remove_synced_warning: They will be added again at the next synchronisation, unless you also remove them at the provider.
group.mappings: Synchronise from a provider
group.mappings_hint: People in a mapped group or department join this group, and leave it when they leave that one. Members whom you have added yourself always stay.
group.provider: Provider
group.external_id: Group or department
group.external_id_hint: Its identifier, exactly as the provider reports it.
group.add_mapping: Add mapping
group.remove_mapping_warning: Members who are in this group only through this mapping leave it at once.
group.reported: Choose from those seen at log-in
group.find_reported: Find an identifier
group.none_reported: None was found. A group or department is listed here once one of its people has logged in.
group.more_reported: There may be more. Search to narrow the list.
group.sample_member: such as %s
group.reported_for_member: "The providers report this member in:"
group.delete: Delete group
group.delete_hint: Its members lose the access that it gives. A space or a drop that is limited to this group stays closed.

flash.group_deleted: The group has been deleted.
