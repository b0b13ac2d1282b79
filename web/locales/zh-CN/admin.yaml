# The admin area

reward_rule.upvote: 帖子被赞同
reward_rule.downvote: 帖子被反对
reward_rule.accepted: 回答被采纳
reward_rule.daily_cap: 每日上限

grant.title: 发放或扣除积分
grant.import: 批量导入
grant.points_hint: 填负数表示扣除。
grant.reason_hint: 会显示在对方的积分明细里。
grant.file_hint: 三列依次为用户名、积分、原因。任何一行有误，整个文件都不会生效。
grant.default_reason: 默认原因（用于未填写原因的行）
grant.submit: 提交

reward_rules.title: 奖励规则
reward_rules.hint: 修改只影响之后的行为，已获得的声望和积分不变。

failed_delivery.none: 没有失败的投递。反复失败的邮件或通知会显示在这里。
failed_delivery.hint: 这些投递连续失败约一小时，已停止自动重试。请先排除故障，再重试。
failed_delivery.retry: 重试
failed_delivery.retry_all: 全部重试

admin_page.dashboard: 仪表盘
admin_page.review: 审核队列
admin_page.members: 成员
admin_page.groups: 用户组
admin_page.deleted: 已删除的帖子
admin_page.log: 操作日志
admin_page.site: 站点设置
admin_page.invitations: 邀请
admin_page.words: 敏感词
admin_page.points: 积分
admin_page.drops: 抢购
admin_page.search: 搜索
admin_page.events: 失败的投递
admin_page.status: 运行状态
admin_page.appearance: 外观

admin_group.overview: 概览
admin_group.moderation: 内容管理
admin_group.community: 社区运营
admin_group.settings: 设置
admin_group.system: 系统

checklist.title: 完成站点设置
checklist.progress: 已完成 %d / %d
checklist.hide: 不再显示
checklist.done: 已完成

checklist_step.name: 设置站点名称
checklist_step.brand: 设置 Logo 或主题色
checklist_step.welcome: 填写欢迎语
checklist_step.mail: 配置邮件服务器
checklist_step.question: 发布第一个问题
checklist_step.invite: 邀请成员

checklist_hint.name: 同一页面还可以设置谁能访问、谁能注册。
checklist_hint.brand: 让站点带上你们自己的品牌风格。
checklist_hint.welcome: 告诉访客这个社区是做什么的。
checklist_hint.mail: 在 wenji.yaml 中设置 smtp_url 和 mail_from，成员才能收到通知邮件、自助重置密码。
checklist_hint.question: 可以先挑一个大家常问的问题，自问自答。
checklist_hint.invite: 先把最懂行的几位请进来。

appearance.brand: 品牌
appearance.accent_color: 主题色
appearance.accent_color_hint: "如 #0b6b3a，用于链接和按钮。为保证文字清晰，会自动调深或调浅。留空则使用默认的蓝色。"
appearance.logo: Logo
appearance.logo_hint: 形状不限，显示高度为 32 像素，深色模式下会衬以白底。
appearance.logo_has_name: Logo 中已包含站点名称，不再另外显示
appearance.favicon: 网站图标
appearance.favicon_hint: 显示在浏览器标签页和分享卡片上，会裁剪成正方形。不设置则使用 Logo。
appearance.remove_logo: 移除 Logo
appearance.remove_favicon: 移除网站图标
appearance.pages: 页面
appearance.header_links: 顶部链接
appearance.header_links_hint: 最多 %d 个，每行一个，名称和网址用空格隔开，如“文档 https://example.com/docs”。
appearance.welcome: 欢迎语
appearance.welcome_hint: 显示在首页顶部，支持 Markdown。
appearance.custom_css: 自定义 CSS
appearance.custom_css_hint: 对本页之外的所有页面生效，因此写错了也能回到这里修改。

site_settings.general: 基本信息
site_settings.name: 站点名称
site_settings.name_hint: 当前为 %s。留空则使用服务器配置。
site_settings.language_hint: 浏览器未指定中文或英文时使用。
site_settings.language_default: 跟随服务器配置
site_settings.time_zone: 时区
site_settings.time_zone_hint: 决定站点的一天从何时开始，如 Asia/Shanghai。当前为 %s。
site_settings.announcement: 公告
site_settings.footer: 页脚
site_settings.footer_hint: 支持 Markdown，可填写 ICP 备案号及链接。
site_settings.features: 功能开关
site_settings.articles_disabled: 关闭文章
site_settings.drops_disabled: 关闭抢购
site_settings.features_hint: 关闭后对所有人隐藏，但不会删除任何内容。关闭抢购后订单列表也会隐藏，请先处理完待发货或待退款的订单。
site_settings.access: 访问与注册
site_settings.private: 私有站点：只有成员可以访问
site_settings.approve_everything: 先审后发：帖子、评论及其修改都需审核
site_settings.hold_newcomers: 新成员先审后发：仅审核新成员的帖子、评论及其修改
site_settings.read_only: 只读：只有管理人员可以发布内容
site_settings.erasure_keeps_posts: 成员注销账号后，始终匿名保留其已发布的内容
site_settings.registration: 注册方式
site_settings.registration_hint: 设为私有站点后，开放注册会改为邀请注册。在私有站点，仅有 GitHub 等公共平台的账号不能注册，还需要持有邀请、使用所列域名的邮箱，或属于允许的 GitHub 组织。
site_settings.mail_domains: 邮箱域名
site_settings.mail_domains_hint: 用于按邮箱域名注册，也用于私有站点通过 GitHub 等公共平台注册。多个域名用逗号分隔。
site_settings.session_binding: 登录状态的有效范围
site_settings.session_binding_hint: 在范围之外需要重新确认一次，Cookie 被盗也无法使用。
site_settings.company_sign_in: 企业账号登录
site_settings.require_company_sign_in: 只允许使用企业账号登录
site_settings.company_sign_in_hint: 开启后，本站密码、密码重置链接和解绑功能都会停用，用密码登录的成员会被退出。请先绑定你自己的企业账号。如需让新同事直接加入，请把注册方式设为企业账号。
site_settings.sign_in_interval: 登录有效期（小时）
site_settings.sign_in_interval_hint: 超过这个时间，成员的会话、API 令牌和邮件通知都会暂停，直到其重新登录。企业微信、钉钉、飞书和 LDAP 会在后台自动核实，对它们而言，这是可容忍的最长故障时间。
site_settings.privileges: 权限
site_settings.privileges_hint: 获得各项权限所需的声望，0 表示所有成员。管理人员拥有全部权限。
site_settings.search: 搜索
site_settings.search_dictionary: 启用内置中英术语词典
site_settings.search_dictionary_hint: 搜索“连接池”也能找到“connection pool”，反之亦然，这类结果排在精确匹配之后。词典由 AI 模型编写，可能有误。自定义同义词不受此开关影响。
site_settings.legal: 条款页面

privilege.vote_down: 投反对票
privilege.create_tags: 创建新标签
privilege.report: 举报
privilege.post_links: 新成员发帖不限链接数
privilege.edit_posts: 编辑他人的帖子
privilege.close_posts: 关闭和重新开放问题

word_filter.add: 添加敏感词
word_filter.action: 处理方式
word_filter.action_hint: "“放行”用于较长的短语，其中包含的敏感词不再触发。"
word_filter.words: 敏感词，每行一个
word_filter.file_hint: 每行一个词，或包含“敏感词”和“处理方式”两列。会与上面输入的词一起添加。
word_filter.test: 测试文本
word_filter.text: 文本
word_filter.no_match: 没有命中任何敏感词。
word_filter.find: 查找敏感词
word_filter.none: 还没有敏感词。
word_filter.clear: 清空词库

word_action.mask: 打码
word_action.review: 审核
word_action.block: 禁止
word_action.allow: 放行

status.services: 服务
status.up: 正常
status.down: 无响应
status.limits: 频率限制
status.limits_hint: 可在 wenji.yaml 中修改。“+”后的数字是允许的突发量。
status.limits_off: 频率限制已关闭或仅记录日志，不会拒绝任何请求。
status.permits: 同时占用不超过 %d
status.total_permits: 全站同时占用不超过 %d

service.database: 数据库
service.redis: Redis
service.search: 搜索引擎
service.uploads: 文件存储
service.mail: 邮件服务器

limit_scope.member: 按成员
limit_scope.address: 按 IP 地址
limit_scope.everyone: 全站合计
limit_scope.drop: 每场抢购
limit_scope.mailbox: 每个邮箱

error.bad_synonyms: 每组 2 到 %d 个词，用逗号分隔；每个词最多 %d 个字符，且须含有文字或数字。
error.bad_word: "“%s”中没有可供匹配的文字或数字。"
error.bad_zone: 请填写 Asia/Shanghai、Europe/Berlin 或 UTC 这样的时区名称。
error.blocked_word: 内容包含不允许使用的词：“%s”。
error.door_shut: 这样将无人能够注册：服务器没有配置所需的邮件或第三方登录。
error.made_private: 你打开本页后，站点已被设为私有，本次提交未保存。请重新打开本页，再修改注册方式。
error.no_member: 没有名为“%s”的成员。
error.no_points: 积分不能为 0。
error.read_only: 站点暂时处于只读状态。
error.too_many_words: 词库最多容纳 %d 个词。
error.bad_color: "请填写 #1a5bbd 这样的颜色值。"
error.bad_header_link: "第 %d 个链接需要名称，以及以 https://、http://、mailto: 或 / 开头的网址。"
error.too_many_header_links: 最多只能添加 %d 个链接。

chart.daily_members: 今日活跃成员
chart.weekly_members: 本周活跃成员
chart.monthly_members: 本月活跃成员
chart.questions: 近 30 天的问题
chart.answers: 近 30 天的回答
chart.answer_rate: 近 30 天的回答率
chart.show_values: 查看数据表

audit_action.account_link: 生成了绑定链接
audit_action.rename_member: 修改了用户名
audit_action.merge_member: 将一个账号合并到
audit_action.remove_leaver: 标记了离职成员
audit_action.readmit_leaver: 恢复了离职成员
audit_action.create_group: 创建了用户组
audit_action.edit_group: 编辑了用户组
audit_action.delete_group: 删除了用户组
audit_action.add_group_member: 添加了用户组成员
audit_action.remove_group_member: 移除了用户组成员
audit_action.add_group_mapping: 添加了用户组映射
audit_action.remove_group_mapping: 移除了用户组映射

error.group_name_taken: 已有同名或名称过于相似的用户组或成员。
error.unknown_provider: 本站没有配置这个登录方式。

error.would_lock_out: 开启后你自己将无法登录。请先到“设置”中绑定企业账号，或用它登录一次，然后再开启。

group.intro: 用户组是一组成员，例如一个部门。可以用 @ 提及用户组，也可以按用户组开放空间和抢购。
group.none: 还没有用户组。
group.new: 新建用户组
group.create: 创建用户组
group.all: 全部用户组
group.name: 名称
group.name_hint: 中英文均可，不能有空格，也不能与成员的用户名相同。
group.description: 说明（选填）
group.details: 名称与说明
group.no_members: 这个用户组还没有成员。
group.add_member: 加入用户组
group.add_to: 将该成员加入用户组
group.in_none: 该成员不属于任何用户组。
group.remove: 移除
group.manual: 手动添加
group.synced: 自动同步
group.remove_synced_warning: 除非同时在企业通讯录中将其移出，否则下次同步时会再次加入。
group.mappings: 从企业账号同步
group.mappings_hint: 所映射的部门或群组中的人会自动加入本组，调离后自动移出。手动添加的成员不受影响。
group.provider: 登录方式
group.external_id: 部门或群组标识
group.external_id_hint: 须与登录方式返回的标识完全一致。
group.add_mapping: 添加映射
group.remove_mapping_warning: 仅通过这条映射加入的成员会立即被移出本组。
group.reported: 从登录时获取到的标识中选择
group.find_reported: 查找标识
group.none_reported: 没有找到。部门或群组中有人登录过之后，就会显示在这里。
group.more_reported: 可能还有更多，请通过搜索缩小范围。
group.sample_member: 例如 %s
group.reported_for_member: 登录方式返回的该成员所在部门或群组：
group.delete: 删除用户组
group.delete_hint: 组内成员会失去由本组获得的权限。仅对本组开放的空间或抢购不会因此变为公开。

flash.group_deleted: 用户组已删除。
