# Logging in, accounts, their settings and their management

auth.log_in: Log in
auth.log_out: Log out
auth.sign_up: Sign up
auth.create_account: Create account
auth.login: Username, e-mail or phone
auth.name: Username
auth.name_hint: Shown beside your posts. Chinese or English, with no spaces.
auth.email: E-mail
auth.phone: Phone (optional)
auth.phone_hint: Used only for logging in. Outside mainland China, start with + and the country code.
auth.password: Password
auth.new_password: New password
auth.password_hint: At least %d characters.
auth.remember: Remember me for 30 days
auth.forgot_password_ask_admin: Forgot your password? Ask an admin for a password reset link.
auth.no_account: New here?
auth.private_site: This site is private. Only its members can read it.
auth.have_account: Already have an account?
auth.setup: Set up your site
auth.setup_hint: This account will be the site's first admin.
auth.set_password: Set password
auth.set_password_hint: Choose a password for %s.
auth.confirm_identity: Confirm your identity
auth.new_network: This account has not been used on this network before. Confirm your identity to continue. Your drafts are saved.
auth.other_account: Log in to another account
auth.forgot_password: Forgot your password?
auth.continue_with: Continue with %s
auth.accept_terms: "By signing up, you accept:"
auth.domains_hint: Use an address at %s. We will e-mail you a sign-up link.
auth.send_link: Send link
auth.link_sent: Check your e-mail
auth.link_sent_hint: If that address can be used here, we have sent it a link. If the e-mail does not arrive, check your spam folder.
auth.redirecting: Redirecting…
auth.provider_failed: Could not log in
auth.try_again: Try again
auth.company_only: Log in with your company account.
auth.no_provider: The server has no log-in provider configured. Ask the person who runs it.
auth.account_link: Log in with your company account to link it to the member %s. If that is not you, close this page.
auth.account_kind: Account type
auth.site_account: Account on this site
auth.provider_login: "%s username"
auth.other_method: Log in another way

settings.title: Settings
settings.profile: Profile
settings.public_profile: Public profile
settings.account: Account
settings.access: Tokens and sessions
settings.avatar: Avatar
settings.avatar_hint: JPEG, PNG, GIF or WebP. It is cropped to a square.
settings.remove_avatar: Remove avatar
settings.display_name: Display name
settings.display_name_hint: Shown on your posts, beside your username. Leave this empty to be shown as %s.
settings.display_name_synced: You are shown as %s. This name comes from your company account, and can be changed only there.
settings.about: About you
settings.change_password: Change password
settings.change_password_hint: This logs you out everywhere else and revokes your API tokens.
settings.current_password: Current password
settings.contact: E-mail and phone
settings.tokens: API tokens
settings.tokens_hint: "A token lets a script use your account. Send it in the header “Authorization: Bearer TOKEN”."
settings.token_label: What is the new token for?
settings.token_scope: What may it do?
settings.token_days: Days until it expires
settings.token_days_hint: Leave this empty for a token that lasts until you revoke it.
settings.token_last_used: Last used
settings.token_unused: Not used yet
settings.tokens_company_hint: Your tokens pause when your company account has not been confirmed for %d h. They work again once you log in.
settings.create_token: Create token
settings.token_created: Copy your token now. You cannot look it up later.
settings.sessions: Active sessions
settings.this_session: This browser
settings.revoke: Revoke
settings.mail: E-mail notifications
settings.blocked: Blocked members
settings.verify_email: Verify e-mail address
settings.verify_email_hint: "%s will become your account's e-mail address."
settings.email_unverified: This address is not verified yet, so it receives no notifications.
settings.resend_verification: Resend verification e-mail
settings.linked_accounts: Linked accounts
settings.link: Link
settings.linked: Linked
settings.link_provider: Link your %s account
settings.provider_password: "%s password"
settings.unlink: Unlink

token_scope.read: Read
token_scope.write: Write
token_scope.admin: Full access

token_scope_choice.read: Read only
token_scope_choice.write: Read and write, as an ordinary member
token_scope_choice.admin: Everything, including your staff powers

two_factor.title: Two-factor authentication
two_factor.set_up: Set up an authenticator app
two_factor.enabled: Two-factor authentication is on
two_factor.scan_hint: Scan this QR code with an authenticator app, or enter the key by hand. You will then need a code each time you log in.
two_factor.qr_code: QR code of the key
two_factor.code: Authentication code
two_factor.app_code_hint: Enter the six digits that the app shows.
two_factor.any_code_hint: Enter the code from your authenticator app, or one of your recovery codes.
two_factor.turn_on: Turn on
two_factor.turn_off: Turn off
two_factor.new_recovery_codes: If you have lost your recovery codes, turn this off and on again to get new ones.
two_factor.recovery_codes: Keep these recovery codes somewhere safe. Each lets you log in once without the app. You cannot look them up later.

account_data.title: Your data
account_data.export: Export your data
account_data.export_hint: One JSON file with your account, posts, comments, messages, votes, points and orders.
account_data.download: Download
account_data.erase: Delete my account
account_data.erase_hint: This erases your username, contact details, sent messages, points and the addresses of finished orders. Your public posts and comments stay, without your name. An order that is paid and not yet shipped keeps its delivery address so that it can still be sent; that address is erased 30 days after the order is shipped or closed.
account_data.erase_posts: Also delete my posts, comments and uploads
account_data.erase_posts_hint: If others have answered one of your questions, its title and text are erased, and their answers stay.
account_data.erase_keeps_posts: This site keeps your published posts and comments, and the files in them. They will not show your name, and you will no longer be able to edit or delete them.
account_data.erase_suspended: An account cannot be deleted while it is suspended.

account_mail_subject.reset: Reset your password on %s
account_mail_subject.address: Verify your e-mail address on %s
account_mail_subject.invitation: Join %s
account_mail_subject.replaced: Your e-mail address on %s has changed

account_mail_body.reset: Use this link to set a new password for your account. It can be used once, and expires in one hour. If you did not request it, ignore this e-mail.
account_mail_body.address: Open this link while you are logged in to make this your account's e-mail address. It can be used once, and expires in three days. If you did not request it, ignore this e-mail.
account_mail_body.invitation: Use this link to create an account with this e-mail address. It can be used once, and expires in seven days.
account_mail_body.replaced: The e-mail address of your account has been changed. If you did not change it, contact the site's admins immediately.

member_admin.manage: Manage
member_admin.posts: View posts
member_admin.role: Role
member_admin.verified: verified
member_admin.password_link_hint: Anyone who has the link can set this member's password once. Doing so also turns off their two-factor authentication.
member_admin.suspend: Suspend
member_admin.days: Days
member_admin.days_hint: Enter 0 to suspend permanently.
member_admin.reason_hint: The member will see this.
member_admin.lift_suspension: Lift suspension
member_admin.purge: Purge spammer
member_admin.purge_hint: This suspends the member permanently, deletes their posts, comments, messages and uploads, and reverses their votes and what their posts earned.
member_admin.role_of: Role of %s
member_admin.password_link: Create password link
member_admin.account_link: Create account link
member_admin.account_link_hint: Anyone who opens the link and logs in with a company account is linked to this member, in place of any account from the same provider, whose sessions and API tokens then end. Use it for a member who cannot link it under Settings. If they log in with the account that is already linked, it turns off their two-factor authentication.
member_admin.account_link_created: Give this link to %s. It can be used once, and expires in three days.
member_admin.confirmed: Company account confirmed
member_admin.rename: Change username
member_admin.rename_hint: Links and mentions with the former name keep working, and nobody else can take it.
member_admin.merge: Merge into another account
member_admin.merge_hint: Nobody has signed in as %s. A merge moves this account's posts, comments, reputation and followers to another member, and deletes the account. Votes and accepted answers between the two are reversed, and groups do not move.
member_admin.merge_into: Username of the account to keep
member_admin.merge_into_hint: Links to the merged account's profile will lead to this member.
error.merge_source_signed_in: Somebody has signed in to this account, or it has had a password or an API token, so it cannot be merged.
error.merge_source_is_staff: A moderator's or an admin's account cannot be merged. Change its role to member first.
error.merge_into_self: Both names lead to the same account. It may have been merged already.
error.merge_target_unknown: No member has this username.
error.merge_target_suspended: This member is suspended. Lift the suspension before you merge an account into theirs.
member_admin.password_link_created: Give this link to %s to set their password. It can be used once, and expires in three days.

leaver.title: Leaving the organisation
leaver.badge: Has left
leaver.hint: A leaver cannot log in and gets no e-mail. Their posts stay.
leaver.remove: Remove as a leaver
leaver.remove_warning: This ends the member's sessions, revokes their API tokens and takes them out of every group, at once.
leaver.readmit: Let them log in again

departure.admin: An admin has removed this member as a leaver. They cannot log in, even with a company account.
departure.provider: The company's directory says that this member has left. They come back if they can log in through that same provider again.

suspension.reason: "This account is suspended: %s"
suspension.badge: Suspended
suspension.still_open: You can still secure your account and export your data.

invite.title: Invite
invite.new: New invitation
invite.hint: An invitation lets one person sign up within seven days, whatever the registration settings are.
invite.email_hint: Leave this empty to get a link that you can send yourself.
invite.note: Who is it for?
invite.note_hint: Only admins see this, in the list below.
invite.created: Send this link to the person you are inviting. You cannot look it up later.

registration_mode.open: Anyone
registration_mode.invitation: Only by invitation
registration_mode.domains: Only verified addresses at the listed domains
registration_mode.provider: Only through GitHub or a company account

session_binding.network: Networks that the member has logged in from
session_binding.address: IP addresses that the member has logged in from
session_binding.off: Anywhere

error.account_link_required: An account on this site already has your e-mail address, and cannot be linked automatically. Ask an admin for an account link.
error.admin_stays: An admin's account cannot be deleted. Ask another admin to change your role first.
error.already_member: This address already belongs to the member %s, so no invitation was sent.
error.already_verified: Your address is already verified.
error.bad_domain: "“%s” is not a valid e-mail domain, such as example.com."
error.bad_email: Enter an address such as name@example.com.
error.bad_id_token: You logged in to the provider, but this site could not verify its ID token. An admin can find the cause in the server's log.
error.bad_login: Incorrect account or password.
error.bad_name: Use letters or Chinese characters, and optionally digits, with no spaces. You can put a single - _ . or · between them.
error.bad_phone: This is not a valid phone number. Outside mainland China, start with + and the country code.
error.bad_token: The API token is invalid, has expired or has been revoked.
error.code_required: Enter the code from your authenticator app.
error.codes_on: Two-factor authentication is already on.
error.bad_display_name: A display name cannot have invisible characters, words with “@”, or words that mix Latin letters with Cyrillic or Greek letters.
error.company_sign_in_required: This site uses company accounts only, so passwords, their links and unlinking are turned off.
error.erasure_keeps_posts: This site keeps published posts and comments, without the name, when an account is deleted. You can delete your account, but not your posts with it.
error.display_name_synced: Your display name comes from your company account, and can be changed only there.
error.display_name_taken: This is the username of another member, or the name of a group.
error.fresh_sign_in_required: Log in with your company account to use this token again.
error.insufficient_scope: This API token's scope does not allow that.
error.member_has_left: This account is closed, because its member has left the organisation. If that is a mistake, ask an admin.
error.own_departure: You cannot remove yourself. Ask another admin.
error.wrong_provider_password: Incorrect username or password.
error.dead_link: This link has already been used or has expired. If you used it yourself, log in. Otherwise, request a new one.
error.email_taken: An account already has this e-mail address.
error.foreign_domain: This site accepts only verified addresses at %s.
error.invitation_only: This site is invitation-only. Ask an admin for an invitation.
error.last_way_in: This is your only way to log in. Set a password first.
error.link_first: An account on this site already has that e-mail address. Log in to it, and then link the provider under Settings.
error.link_taken: That account is already linked, or you have linked another account from the same provider.
error.mixed_name: A username cannot mix Latin letters with Cyrillic or Greek letters.
error.name_taken: This username, or one that looks like it, is taken.
error.new_network: You are on a new network. Confirm your identity.
error.no_mail: This site does not send e-mail. Ask an admin for a link.
error.not_linked: That account is not linked to yours. Confirm with your password, or with the account that you have linked.
error.own_role: You cannot change your own role. Ask another admin.
error.phone_taken: An account already has this phone number.
error.provider_only: You can sign up on this site only through GitHub or a company account.
error.public_account: This site is private, and that account is not allowed to sign up. Ask an admin for an invitation.
error.sign_in_again: To confirm that it is you, log out and log in again first. You then have ten minutes to do this.
error.sign_in_down: The log-in provider cannot be reached. Try again later.
error.sign_in_refused: The provider did not approve the log-in.
error.not_in_organization: That account does not belong to an active member of the organisation.
error.staff_stays: Moderators and admins cannot be suspended. Change the role first.
error.stale_trip: This log-in has expired, or was started in another browser. Please log in again.
error.too_many_tokens: You already have %d tokens. Revoke one first.
error.unknown_role: The role must be member, moderator or admin.
error.unverified: Verify your e-mail address first.
error.verify_first: This site accepts only members with a verified address at one of its domains.
error.wrong_code: That code is incorrect, or has already been used.
error.wrong_password: Incorrect password.
