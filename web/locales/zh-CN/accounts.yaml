# Logging in, accounts, their settings and their management

auth.log_in: 登录
auth.log_out: 退出登录
auth.sign_up: 注册
auth.create_account: 创建账号
auth.login: 用户名、邮箱或手机号
auth.name: 用户名
auth.name_hint: 会显示在你发布的内容旁。中英文均可，不能有空格。
auth.email: 邮箱
auth.phone: 手机号（选填）
auth.phone_hint: 仅用于登录。中国大陆以外的号码请加上“+”和国家或地区代码。
auth.password: 密码
auth.new_password: 新密码
auth.password_hint: 至少 %d 个字符。
auth.remember: "30 天内保持登录"
auth.forgot_password_ask_admin: 忘记密码？请联系管理员获取重置密码的链接。
auth.no_account: 还没有账号？
auth.private_site: 本站不对外公开，只有成员登录后才能浏览。
auth.have_account: 已有账号？
auth.setup: 初始化站点
auth.setup_hint: 这个账号将成为本站的第一位管理员。
auth.set_password: 设置密码
auth.set_password_hint: 为 %s 设置密码。
auth.confirm_identity: 确认身份
auth.new_network: 此账号未在当前网络登录过，请确认身份后继续。草稿不会丢失。
auth.other_account: 登录其他账号
auth.forgot_password: 忘记密码？
auth.continue_with: 使用 %s 账号继续
auth.accept_terms: 注册即表示你同意：
auth.domains_hint: 请使用 %s 的邮箱，注册链接会发送到该邮箱。
auth.send_link: 发送链接
auth.link_sent: 请查收邮件
auth.link_sent_hint: 如果该邮箱可以在本站使用，链接很快就会送达。如未收到，请检查垃圾邮件箱。
auth.redirecting: 正在跳转…
auth.provider_failed: 登录失败
auth.try_again: 重试
auth.company_only: 请使用企业账号登录。
auth.no_provider: 服务器尚未配置企业登录方式，请联系运维人员。
auth.account_link: 使用企业账号登录后，它会绑定到成员 %s。如果这不是你的账号，请关闭本页。
auth.account_kind: 账号类型
auth.site_account: 本站账号
auth.provider_login: "%s 用户名"
auth.other_method: 其他登录方式

settings.title: 设置
settings.profile: 个人资料
settings.public_profile: 公开资料
settings.account: 账号
settings.access: 令牌与会话
settings.avatar: 头像
settings.avatar_hint: 支持 JPEG、PNG、GIF 和 WebP，会裁剪成正方形。
settings.remove_avatar: 移除头像
settings.display_name: 显示名称
settings.display_name_hint: 会和用户名一起显示在你发布的内容旁。留空则显示为 %s。
settings.display_name_synced: 你的显示名称是“%s”。它来自企业账号，只能在企业账号中修改。
settings.about: 个人简介
settings.change_password: 修改密码
settings.change_password_hint: 修改后，其他设备会退出登录，API 令牌也会全部失效。
settings.current_password: 当前密码
settings.contact: 邮箱与手机号
settings.tokens: API 令牌
settings.tokens_hint: "脚本可以凭令牌以你的身份操作，请求时带上“Authorization: Bearer 令牌”即可。"
settings.token_label: 新令牌的用途
settings.token_scope: 权限范围
settings.token_days: 有效天数
settings.token_days_hint: 留空则长期有效，直到你将其撤销。
settings.token_last_used: 最近使用
settings.token_unused: 尚未使用
settings.tokens_company_hint: 企业账号超过 %d 小时未经确认时，令牌会暂停使用，重新登录后即可恢复。
settings.create_token: 创建令牌
settings.token_created: 请立即复制令牌，之后将无法再查看。
settings.sessions: 已登录的设备
settings.this_session: 当前浏览器
settings.revoke: 撤销
settings.mail: 邮件通知
settings.blocked: 屏蔽列表
settings.verify_email: 验证邮箱
settings.verify_email_hint: "%s 将成为你账号的邮箱。"
settings.email_unverified: 此邮箱尚未验证，暂时收不到通知邮件。
settings.resend_verification: 重新发送验证邮件
settings.linked_accounts: 第三方账号
settings.link: 绑定
settings.linked: 已绑定
settings.link_provider: 绑定 %s 账号
settings.provider_password: "%s 密码"
settings.unlink: 解绑

token_scope.read: 只读
token_scope.write: 读写
token_scope.admin: 全部权限

token_scope_choice.read: 只读
token_scope_choice.write: 读写（普通成员的权限）
token_scope_choice.admin: 全部权限（包括管理权限）

two_factor.title: 两步验证
two_factor.set_up: 绑定身份验证器
two_factor.enabled: 两步验证已开启
two_factor.scan_hint: 用身份验证器应用扫描二维码，或手动输入密钥。此后每次登录都需要输入动态码。
two_factor.qr_code: 密钥的二维码
two_factor.code: 动态码
two_factor.app_code_hint: 应用中显示的六位数字。
two_factor.any_code_hint: 身份验证器中的六位数字，或任意一个恢复码。
two_factor.turn_on: 开启
two_factor.turn_off: 关闭
two_factor.new_recovery_codes: 如果恢复码已丢失，可以先关闭再重新开启，以获取新的恢复码。
two_factor.recovery_codes: 请妥善保存这些恢复码，之后将无法再查看。没有身份验证器时，每个恢复码可用于登录一次。

account_data.title: 个人数据
account_data.export: 导出数据
account_data.export_hint: 一个 JSON 文件，包含你的账号信息、帖子、评论、私信、投票、积分和订单。
account_data.download: 下载
account_data.erase: 注销账号
account_data.erase_hint: 你的用户名、联系方式、发出的私信、积分和已结束订单的收货信息都会被删除。公开的帖子和评论将匿名保留。已付款但尚未发货的订单会保留收货信息以便发货，并在发货或订单关闭 30 天后删除。
account_data.erase_posts: 同时删除我的帖子、评论和上传的文件
account_data.erase_posts_hint: 已有他人回答的问题只会清空标题和正文，回答仍然保留。
account_data.erase_keeps_posts: 本站会匿名保留你已发布的帖子、评论及其中的文件。注销后，你将无法再编辑或删除这些内容。
account_data.erase_suspended: 封禁期间不能注销账号。

account_mail_subject.reset: 重置你在 %s 的密码
account_mail_subject.address: 验证你在 %s 的邮箱
account_mail_subject.invitation: 加入 %s
account_mail_subject.replaced: 你在 %s 的邮箱已更换

account_mail_body.reset: 点击下面的链接，即可为使用此邮箱的账号设置新密码。链接一小时内有效，只能使用一次。如果不是你本人的操作，请忽略本邮件。
account_mail_body.address: 请登录后打开下面的链接，将此邮箱设为账号的邮箱。链接三天内有效，只能使用一次。如果不是你本人的操作，请忽略本邮件。
account_mail_body.invitation: 点击下面的链接，即可用此邮箱注册账号。链接七天内有效，只能使用一次。
account_mail_body.replaced: 你的账号已改用另一个邮箱。如果不是你本人的操作，请立即联系站点管理员。

member_admin.manage: 管理
member_admin.posts: 查看其发布的内容
member_admin.role: 角色
member_admin.verified: 已验证
member_admin.password_link_hint: 持有链接的人可以为该成员设置一次密码，同时会关闭其两步验证。
member_admin.suspend: 封禁
member_admin.days: 天数
member_admin.days_hint: 填 0 表示永久。
member_admin.reason_hint: 该成员可以看到。
member_admin.lift_suspension: 解除封禁
member_admin.purge: 按垃圾账号清除
member_admin.purge_hint: 永久封禁该成员，删除其帖子、评论、私信和上传的文件，撤销其投票，并收回帖子带来的声望和积分。
member_admin.role_of: "%s 的角色"
member_admin.password_link: 生成密码链接
member_admin.account_link: 生成绑定链接
member_admin.account_link_hint: 打开链接并使用企业账号登录的人会绑定到该成员，并替换同一登录方式下原有的绑定，原有的会话和 API 令牌随之失效。适用于无法自行到“设置”中绑定的成员。如果用已绑定的账号登录，则会关闭该成员的两步验证。
member_admin.account_link_created: 请把这个链接交给 %s。三天内有效，只能用一次。
member_admin.confirmed: 企业账号确认于
member_admin.rename: 修改用户名
member_admin.rename_hint: 使用原用户名的链接和提及仍然有效，其他人也不能再使用原用户名。
member_admin.merge: 合并到其他账号
member_admin.merge_hint: 账号 %s 从未登录过。合并后，其帖子、评论、声望和关注者将转给另一位成员，该账号随即删除。两个账号之间的投票和采纳会被撤销，用户组不会转移。
member_admin.merge_into: 要保留的账号的用户名
member_admin.merge_into_hint: 被合并账号的主页链接将跳转到这位成员。
error.merge_source_signed_in: 该账号登录过，或设置过密码、API 令牌，不能合并。
error.merge_source_is_staff: 版主和管理员的账号不能合并，请先将其角色改为普通成员。
error.merge_into_self: 两个用户名指向同一个账号，可能已经合并过了。
error.merge_target_unknown: 没有使用该用户名的成员。
error.merge_target_suspended: 该成员已被封禁，请先解除封禁再合并。
member_admin.password_link_created: 请把这个链接交给 %s。它可用来设置密码，三天内有效，只能用一次。

leaver.title: 离职处理
leaver.badge: 已离职
leaver.hint: 离职成员无法登录，也不会再收到邮件，其发布的内容会保留。
leaver.remove: 标记为已离职
leaver.remove_warning: 该成员会立即退出登录，其 API 令牌全部失效，并被移出所有用户组。
leaver.readmit: 恢复登录

departure.admin: 管理员已将该成员标记为离职。即使使用企业账号，也无法登录。
departure.provider: 企业通讯录显示该成员已离职。如果该通讯录中的账号能再次登录，账号会自动恢复。

suspension.reason: 此账号已被封禁：%s
suspension.badge: 已封禁
suspension.still_open: 你仍然可以修改密码、管理登录设备和导出个人数据。

invite.title: 邀请
invite.new: 邀请新成员
invite.hint: 每份邀请可供一人在七天内注册，不受注册方式的限制。
invite.email_hint: 留空则生成链接，由你自行转交。
invite.note: 邀请对象
invite.note_hint: 仅管理员可见，显示在下方列表里。
invite.created: 请把链接转交给对方，之后将无法再查看。

registration_mode.open: 开放注册
registration_mode.invitation: 仅限邀请
registration_mode.domains: 仅限指定域名的邮箱
registration_mode.provider: 仅限 GitHub 或企业账号

session_binding.network: 登录过的网络
session_binding.address: 登录过的 IP 地址
session_binding.off: 不限

error.account_link_required: 本站已有账号使用你的邮箱，但无法自动绑定。请向管理员索取绑定链接。
error.admin_stays: 管理员账号不能注销，请先让另一位管理员更改你的角色。
error.already_member: 该邮箱已被成员 %s 使用，未发送邀请。
error.already_verified: 你的邮箱已经验证过了。
error.bad_domain: "“%s”不是有效的邮箱域名，应形如 example.com。"
error.bad_email: 请输入有效的邮箱，例如 name@example.com。
error.bad_id_token: 已在第三方平台登录，但本站无法验证其身份令牌（ID token）。管理员可在服务器日志中查看原因。
error.bad_login: 账号或密码不正确。
error.bad_name: 用户名须包含汉字或字母，可以带数字，不能有空格；“-”“_”“.”“·”只能单个用在中间。
error.bad_phone: 手机号无效。中国大陆以外的号码请加上“+”和国家或地区代码。
error.bad_token: API 令牌无效、已过期或已撤销。
error.code_required: 请输入身份验证器中的动态码。
error.codes_on: 两步验证已经开启。
error.bad_display_name: 显示名称不能包含不可见字符或带“@”的词，也不能在同一个词里混用拉丁字母和西里尔字母或希腊字母。
error.company_sign_in_required: 本站只能使用企业账号登录，本站密码、密码链接和解绑功能均已停用。
error.erasure_keeps_posts: 本站在账号注销后会匿名保留已发布的帖子和评论。你可以注销账号，但不能同时删除这些内容。
error.display_name_synced: 你的显示名称来自企业账号，只能在企业账号中修改。
error.display_name_taken: 这是其他成员的用户名或某个用户组的名称。
error.fresh_sign_in_required: 请先使用企业账号登录，之后即可继续使用该令牌。
error.insufficient_scope: 该 API 令牌的权限范围不允许此操作。
error.member_has_left: 该账号因成员离职已停用。如有疑问，请联系管理员。
error.own_departure: 不能将自己标记为离职，请让其他管理员操作。
error.wrong_provider_password: 用户名或密码不正确。
error.dead_link: 链接已被使用或已过期。如果是你本人使用的，请直接登录，否则请重新获取。
error.email_taken: 该邮箱已被注册。
error.foreign_domain: 本站只接受 %s 的已验证邮箱。
error.invitation_only: 本站仅限受邀注册，请向管理员索取邀请。
error.last_way_in: 这是你唯一的登录方式，请先设置密码。
error.link_first: 本站已有账号使用该邮箱。请先登录那个账号，再到“设置”中绑定。
error.link_taken: 该第三方账号已被绑定，或你已绑定了同一平台的另一个账号。
error.mixed_name: 用户名不能把拉丁字母和西里尔字母或希腊字母混用。
error.name_taken: 该用户名已被使用，或与已有的用户名过于相似。
error.new_network: 你正在使用新的网络，请确认身份。
error.no_mail: 本站未启用邮件，请向管理员索取链接。
error.not_linked: 该第三方账号未绑定到你的账号。请用密码或已绑定的账号确认身份。
error.own_role: 不能修改自己的角色，请让其他管理员操作。
error.phone_taken: 该手机号已被注册。
error.provider_only: 本站只能通过 GitHub 或企业账号注册。
error.public_account: 本站为私有站点，该账号不在允许注册的范围内。请联系管理员获取邀请。
error.sign_in_again: 为确认是你本人，请先退出并重新登录，然后在十分钟内完成此操作。
error.sign_in_down: 暂时无法连接第三方平台，请稍后再试。
error.sign_in_refused: 第三方平台未授权本次登录。
error.not_in_organization: 该账号不是本组织的在职成员。
error.staff_stays: 不能封禁版主或管理员，请先更改其角色。
error.stale_trip: 本次登录已超时，或是在别的浏览器中发起的，请重新登录。
error.too_many_tokens: 你已经有 %d 个令牌了，请先撤销一个。
error.unknown_role: 角色只能是 member、moderator 或 admin。
error.unverified: 请先验证你的邮箱。
error.verify_first: 本站只接受指定域名且已验证的邮箱注册。
error.wrong_code: 动态码不正确，或已经使用过。
error.wrong_password: 密码不正确。
