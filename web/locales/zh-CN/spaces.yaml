# Spaces: their pages, their settings and their errors.

nav.spaces: 版块
space.label: 版块
space.none: 不选版块
space.editor_hint: 发布到受限版块的内容，只有管理员和有权限的成员可见。
space.restricted: 受限版块
space.restricted_option: "%s（受限）"
space.restricted_notice: 仅部分用户组可见
space.posting_notice: 仅部分成员可以发帖
space.deleted: （已删除）
space.moderators: 版主：
space.manage: 管理版块
space.edit: 编辑版块
space.search: 在本版块搜索
space.watch: 关注
space.watching: 已关注
space.watch_hint: 有新问题或新文章时通知我
space.mute: 屏蔽
space.unmute: 取消屏蔽
space.muted: 已屏蔽
space.move: 移动
space.confirm_move: 我知道该帖子将移出受限版块，其他人可能因此看到它。
space.move_hint: 回答和评论会一并移动，能访问目标版块的人都可以看到。

empty.spaces: 还没有版块。
empty.space: 本版块还没有帖子。
flash.space_muted: 已屏蔽，本版块的帖子不再出现在你的首页和动态中。
flash.space_deleted: 版块已删除。

admin_page.spaces: 版块
space_admin.none: 还没有版块。版块用于给帖子分类，也可以设为仅部分用户组可见。
space_admin.new: 新建版块
space_admin.create: 创建版块
space_admin.slug: 标识
space_admin.slug_hint: 版块网址的最后一段，例如 design，创建后不能修改。
space_admin.name: 名称
space_admin.description: 简介
space_admin.template: 提问模板
space_admin.template_hint: 在本版块提问时预先填入的内容，支持 Markdown。
space_admin.reading: 阅读权限
space_admin.restricted: 仅管理员和下方勾选的用户组
space_admin.readers_hint: 勾选任一用户组即设为受限版块；如需对所有人开放，请取消以上全部勾选。
space_admin.posting: 发帖权限
space_admin.posting_restricted: 仅管理人员、本版版主和下方勾选的用户组
space_admin.posters_hint: 适用于提问、文章和回答；所有读者都可以评论和投票。用作公告版块时，不勾选用户组即可。
space_admin.no_groups: 还没有用户组，去创建
space_admin.moderators: 版主
space_admin.moderators_hint: 填写用户名，用逗号分隔。版主只能管理本版块，且必须有本版块的阅读权限。
space_admin.read_by_all: 所有人可见
space_admin.read_by_admins: 仅管理员可见
space_admin.read_by: 可见的用户组：%s
space_admin.delete: 删除版块
space_admin.delete_open: 其中的帖子会保留，但不再属于任何版块。
space_admin.delete_restricted: 其中的帖子会保留，但在移到其他版块之前仅管理员可见。

audit_action.move: 移动了
audit_action.create_space: 创建了版块
audit_action.edit_space: 修改了版块
audit_action.delete_space: 删除了版块

error.cannot_post_in_space: 你可以浏览该版块，但没有发帖权限。
error.tag_unavailable: 标签“%s”不可用，请换一个名称。
error.restricted_tag: 这个标签只在受限版块中使用，不能添加描述，否则任何人在别处使用它时，描述都会被公开。
error.bad_slug: 只能使用文字、字母和数字，词与词之间用一个连字符分隔。
error.slug_taken: 该标识已被其他版块使用。
error.too_many_spaces: 版块最多 %d 个。
error.unknown_group: 没有名为“%s”的用户组。
error.unknown_moderator: 没有名为“%s”的成员。
