# Messages that many pages share

language.name: 简体中文

number.unit: "10000"
number.short: "%s万"
number.to_nineteen: 一 二 三 四 五 六 七 八 九 十 十一 十二 十三 十四 十五 十六 十七 十八 十九
number.tens: 二十 三十 四十 五十 六十 七十 八十 九十
number.compound: "%s%s"

site.description: 提问、回答，查找大家积累下来的经验。

nav.skip: 跳到正文
nav.sections: 栏目
nav.questions: 问题
nav.articles: 文章
nav.tags: 标签
nav.members: 成员
nav.account: "%s 的账号菜单"
nav.profile: 我的主页
nav.feed: 动态
nav.hot: 热榜
nav.drops: 抢购
nav.links: 站点链接

footer.powered_by: 由问集驱动
footer.atom_feed: Atom 订阅
footer.language: 语言
footer.theme: 外观

theme.system: 自动
theme.light: 浅色
theme.dark: 深色

script.offline: 无法连接服务器，请检查网络后重试。
script.just_now: 刚刚
script.copy_code: 复制
script.code_copied: 已复制
script.uploading: 正在上传
script.empty_preview: 还没有可预览的内容。
script.still_uploading: 文件还在上传。请稍候，或从正文中删掉“正在上传”的占位文字。
script.diagram: 图表
script.diagram_source: 图表源码
script.diagram_failed: 无法绘制这张图表。

failure.home: 返回首页
failure.request_id: 如果再次出现，请把这个请求编号告诉管理员：%s
failure.line: 第 %d 行：%s

count.questions: 问题
count.answers: 回答
count.articles: 文章
count.comments: 评论
count.members: 成员
count.posts: 篇帖子
count.votes: 得分
count.likes: 赞
count.views: 浏览
count.reputation: 声望
count.followers: 关注者
count.following: 关注的人

list.sort: 排序
list.pages: 翻页
list.first: 第一页
list.previous: 上一页
list.next: 下一页
list.and_more: 另有 %d 项未列出。

sort.newest: 最新
sort.active: 活跃
sort.unanswered: 待回答
sort.score: 高分

sidebar.community: 社区概况
sidebar.tags: 热门标签
sidebar.articles: 最新文章
sidebar.related: 相关问题

empty.questions: 还没有问题，来提第一个吧。
empty.articles: 还没有文章，分享一点你的心得吧。
empty.unanswered: 目前没有等待回答的问题。
empty.answers: 还没有人回答。
empty.tags: 没有找到标签。标签会在第一次使用时自动创建。
empty.members: 没有找到成员，试试只输入用户名的开头。
empty.activity: 这里还没有内容。
empty.bookmarks: 还没有收藏。点击帖子旁边的收藏图标，就能在这里找到它。
empty.deleted: 没有已删除的内容。删除的内容会保留在这里，可以恢复。
empty.search: 没有找到相关内容。换个说法试试，或者直接提问。
empty.notifications: 还没有通知。有人回答、评论、点赞或提到你时，会显示在这里。
empty.conversations: 还没有私信。可以从对方的主页发起。
empty.blocked: 你没有屏蔽任何人。
empty.feed: 关注成员、问题或标签后，相关的新内容会显示在这里。
empty.followed_topics: 关注问题后，有新的回答和评论时会通知你。
empty.followed_tags: 关注标签后，它的新帖子会显示在你的动态中。
empty.followers: 还没有关注者。
empty.following: 还没有关注任何人。
empty.related: 还没有其他问题使用这些标签。
empty.hot: 这段时间还没有浏览、投票或回答。
empty.leaderboard: 这段时间还没有人获得声望。写出有帮助的回答就能获得。

member.find: 查找成员
member.former: 已注销的成员
member.joined: 加入于
member.edit: 编辑资料
member.activity: 个人动态

expertise.top_tags: 擅长的标签
expertise.best_answers: 高分回答
expertise.top_answerers: 优秀回答者

role.member: 成员
role.moderator: 版主
role.admin: 管理员

activity_tab.posts: 全部
activity_tab.questions: 提问
activity_tab.answers: 回答
activity_tab.articles: 文章
activity_tab.comments: 评论
activity_tab.bookmarks: 收藏
activity_tab.deleted: 已删除
activity_tab.held: 待审核

form.save: 保存
form.copy: 复制
form.copied: 已复制
form.cancel: 取消
form.markdown: 支持 Markdown。
form.log_in_new_tab: 请在新标签页登录，再回来提交。
form.confirm_irreversible: 我知道此操作无法撤销
form.current_value: 当前已保存的内容：
form.empty_value: （空）
form.overwrite: 再次保存将用你填写的内容覆盖它。
form.choose_file_again: 你选择的文件没有保存，请重新选择。
form.reason: 原因
form.continue: 继续
form.confirm: 确定

admin.title: 管理后台
admin.menu: 管理菜单

legal.terms: 服务条款
legal.privacy: 隐私政策

time.until: 截至

flash.saved: 已保存。
flash.purged: 已封禁该账号，并删除其发布的全部内容。
flash.merged: 账号已合并。
flash.edited: 修改已保存。
flash.posted: 发布成功。
flash.deleted: 已删除，之后仍可恢复。
flash.restored: 已恢复。
flash.welcome: 注册成功，欢迎加入！
flash.set_up: 站点已就绪，你现在是管理员。
flash.password_set: 密码已设置。
flash.password_changed: 密码已修改。
flash.logged_out: 已退出登录。
flash.revoked: 已撤销。
flash.sent: 已发送。
flash.granted: 积分已更新。
flash.retrying: 正在重试。
flash.no_such_name: 没有找到该用户名的成员。
flash.verified: 验证通过，可以继续了。
flash.mailed: 如果该邮箱可用，验证链接将很快发出，请注意查收。
flash.address_verified: 邮箱已验证。
flash.erased: 账号已注销。
flash.reported: 感谢举报，管理人员会尽快处理。
flash.invited: 邀请邮件即将发出。
flash.unchanged: 没有需要保存的修改。

error.bad_bytes: 文本中含有 NUL 字符，或不是有效的 UTF-8 编码。
error.bad_choice: 只能从 %v 中选择。
error.bad_cursor: 翻页位置无效，请从第一页开始。
error.busy: 服务器繁忙，请稍后再试。
error.changed_meanwhile: 此项在你打开页面后已被修改，本次提交未保存。
error.cross_origin: 这个请求来自其他站点，已被拒绝。
error.forbidden: 你没有权限进行这项操作。
error.internal: 服务器出了点问题，请重试。
error.malformed: 无法解析请求（%s）。
error.method_not_allowed: 这个地址不支持该请求方法。
error.not_found: 没有找到这项内容，它可能已被删除。
error.out_of_range: 请填写 %d 到 %d 之间的数字。
error.request_too_large: 请求不能超过 %d MB。
error.required: 此项不能为空。
error.sign_in_required: 请先登录。
error.suspended: 你的账号已被封禁。
error.too_long: 最多 %d 个字符，现在有 %d 个。
error.too_short: 至少需要 %d 个字符。
error.unearned: 你的声望不足，暂时无法进行此操作。
