# Spaces: their pages, their settings and their errors.

nav.spaces: Spaces
space.label: Space
space.none: No space
space.editor_hint: Only admins and its readers see what is posted in a restricted space.
space.restricted: Restricted space
space.restricted_option: "%s (restricted)"
space.restricted_notice: Only some groups can read this space
space.posting_notice: Only some members can post here
space.deleted: (deleted)
space.moderators: "Moderators:"
space.manage: Manage spaces
space.edit: Edit space
space.search: Search this space
space.watch: Watch
space.watching: Watching
space.watch_hint: Get a notification of each new question and article
space.mute: Mute
space.unmute: Unmute
space.muted: Muted
space.move: Move
space.confirm_move: I understand that this topic leaves a restricted space, so others may be able to read it.
space.move_hint: The answers and comments move too. Everybody who may read the new space will see them.

empty.spaces: There are no spaces yet.
empty.space: Nothing has been posted in this space yet.
flash.space_muted: Muted. Its posts no longer appear on your home page or in your feed.
flash.space_deleted: The space is deleted.

admin_page.spaces: Spaces
space_admin.none: There are no spaces yet. A space is a category of posts, and can be restricted to some groups.
space_admin.new: New space
space_admin.create: Create space
space_admin.slug: Slug
space_admin.slug_hint: The last part of its address, such as “design”. It cannot be changed later.
space_admin.name: Name
space_admin.description: Description
space_admin.template: Question template
space_admin.template_hint: The Markdown that a new question in this space starts with.
space_admin.reading: Who can read
space_admin.restricted: Only admins and the groups ticked below
space_admin.readers_hint: Ticking a group restricts the space. To open it to everybody, clear all these boxes.
space_admin.posting: Who can post
space_admin.posting_restricted: Only the staff, its moderators and the groups ticked below
space_admin.posters_hint: This applies to questions, articles and answers. Every reader can comment and vote. For announcements, tick no group.
space_admin.no_groups: There are no groups yet. Create one.
space_admin.moderators: Moderators
space_admin.moderators_hint: Usernames, separated by commas. They moderate only this space, and only while they can read it.
space_admin.read_by_all: Everybody can read it
space_admin.read_by_admins: Only admins can read it
space_admin.read_by: "Readers: %s"
space_admin.delete: Delete space
space_admin.delete_open: Its posts stay on the site, in no space.
space_admin.delete_restricted: Its posts are kept, but only admins will see them, until an admin moves them to another space.

audit_action.move: moved
audit_action.create_space: created a space
audit_action.edit_space: edited a space
audit_action.delete_space: deleted a space

error.cannot_post_in_space: You can read this space, but you cannot post in it.
error.tag_unavailable: The tag “%s” cannot be used. Choose another name.
error.restricted_tag: Only restricted spaces use this tag, so it cannot have a description. Anybody could make that public by using the tag elsewhere.
error.bad_slug: Use only letters and digits, with single hyphens between words.
error.slug_taken: Another space has that slug.
error.too_many_spaces: A site can have at most %d spaces.
error.unknown_group: There is no group named “%s”.
error.unknown_moderator: There is no member named “%s”.
