# The language itself
language.name: 简体中文
number.unit: "10000"
number.short: "%s万"
site.description: 提问、回答，查找大家积累下来的经验。

# Around every page
nav.skip: 跳到正文
nav.sections: 栏目
nav.questions: 问题
nav.articles: 文章
nav.tags: 标签
nav.members: 成员
nav.account: "%s 的账号菜单"
nav.profile: 我的主页
foot.powered: 由问集驱动
foot.feed: Atom 订阅
foot.language: 语言
foot.theme: 外观
theme.system: 自动
theme.light: 浅色
theme.dark: 深色
script.offline: 连不上网站，请检查网络后重试。
script.just_now: 刚刚
script.uploading: 正在上传
script.nothing: 还没有可预览的内容。
failure.home: 返回首页
failure.request: 如果再次出现，请把这个请求编号告诉管理员：%s

# What a number counts; the number stands before it
count.questions: 问题
count.answers: 回答
count.articles: 文章
count.comments: 评论
count.members: 成员
count.posts: 篇内容
count.votes: 得票
count.likes: 赞
count.views: 浏览
count.reputation: 声望

# Lists
list.order: 排序
list.pages: 翻页
list.first: 回到第一页
list.next: 下一页
sort.newest: 最新
sort.active: 活跃
sort.unanswered: 待回答
sort.score: 高票
side.community: 社区概况
side.tags: 热门标签
side.articles: 最新文章
empty.question: 还没有问题，来提第一个吧。
empty.article: 还没有文章，分享一点你的心得吧。
empty.unanswered: 目前没有等待回答的问题。
empty.answers: 还没有人回答。
empty.tags: 没有找到标签。标签会在第一次使用时自动创建。
empty.members: 没有找到成员，试试只输入名字的开头。
empty.activity: 这里还没有内容。
empty.bookmarks: 还没有收藏。点击内容旁边的书签，就能在这里找到它。
empty.deleted: 没有已删除的内容。删除的内容会保留在这里，可以恢复。
empty.search: 没有找到相关内容。换个说法试试，或者直接提问。
search.title: 搜索
search.prompt: 搜索问题和文章
search.results: "“%s”的搜索结果"
search.hint: 输入几个关键词或一整句话，中英文都可以。

# Tags and members
tag.find: 查找标签
tag.describe: 编辑说明
tag.description: 说明
tag.more: 展开全文
member.find: 查找成员
member.unknown: 已注销的成员
member.joined: 加入于
member.edit: 编辑资料
member.activity: 动态
role.member: 成员
role.moderator: 版主
role.admin: 管理员
shelf.posts: 全部
shelf.questions: 提问
shelf.answers: 回答
shelf.articles: 文章
shelf.comments: 评论
shelf.bookmarks: 收藏
shelf.deleted: 已删除

# Posts
kind.question: 问题
kind.article: 文章
kind.answer: 回答
kind.comment: 评论
posted.question: 提问于
posted.article: 发布于
posted.answer: 回答于
post.active: 活跃于
post.edited: 编辑于
post.closed: 已关闭
post.solved: 已有采纳的回答
post.accepted: 已采纳
post.accept: 采纳这个回答
post.bookmark: 收藏
post.up: 有帮助
post.down: 没帮助
post.score: 得票
post.link: 链接
post.edit: 编辑
post.delete: 删除
post.restore: 恢复
post.removed: 这条内容已删除，只有作者和管理人员能看到。
thread.answers: "%d 个回答"
thread.invitation: 你知道答案吗？
thread.log_in: 登录后回答
closed.duplicate: 问题重复，已关闭。
closed.off_topic: 问题偏离主题，已关闭。
closed.unclear: 问题描述不清，已关闭。
closed.too_broad: 问题过于宽泛，已关闭。
closed.opinion: 问题偏主观，已关闭。
closed.other: 问题已关闭，不再接受回答。
closed.see: 相同的问题：
credit.from: 转自
credit.by: 作者
credit.original: 原文
history.title: 修订历史
history.revision: 第 %d 版
comment.add: 添加评论
comment.yours: 你的评论
comment.hint: 支持加粗、链接和代码。
comment.send: 发表评论
comment.more: 查看更多评论
comment.count: "%d 条评论"
comment.reply: 回复
comment.replying: 回复 %s
comment.to: 回复
comment.like: 赞
comment.edited: 已编辑
comment.gap: 这条评论已删除。

# The editor
editor.question: 提问
editor.article: 写文章
editor.answer: 写回答
editor.edit: 编辑
editor.title: 标题
editor.hint: 支持 Markdown。代码请用三个反引号包起来；图片和文件可以直接粘贴或拖入。
editor.tags_hint: 最多 %d 个，用空格或逗号分隔。英文词组用连字符连接，如 version-control。
editor.note: 修改说明（选填）
editor.attach: 添加图片或附件
editor.attach_hint: 最大 %d MB，预览或发布时会添加到正文末尾。
editor.write: 编写
editor.preview: 预览
editor.conflict: 再次保存将对最新版本做出以下改动
editor.restored: 已恢复上次未发布的草稿。
editor.discard: 丢弃草稿
title_hint.question: 用一句话说清楚你的问题。
title_hint.article: 告诉读者这篇文章讲什么。
body.question: 问题描述
body.article: 正文
body.answer: 你的回答
send.question: 发布问题
send.article: 发布文章
send.answer: 发布回答
send.edit: 保存修改
tool.heading: 小标题
tool.bold: 加粗
tool.italic: 斜体
tool.quote: 引用
tool.code: 行内代码
tool.block: 代码块
tool.link: 链接
tool.bullets: 无序列表
tool.numbers: 有序列表
tool.picture: 上传图片或附件

# Accounts
form.save: 保存
form.copy: 复制
form.copied: 已复制
form.cancel: 取消
form.markdown: 支持 Markdown。
form.log_in_elsewhere: 请在新标签页登录，再回来提交。
entry.log_in: 登录
entry.log_out: 退出登录
entry.register: 注册
entry.create: 创建账号
entry.login: 用户名、邮箱或手机号
entry.name: 用户名
entry.name_hint: 会显示在你发布的内容旁。中英文均可，不能有空格。
entry.email: 邮箱
entry.phone: 手机号（选填）
entry.phone_hint: 仅用于登录。中国大陆以外的号码请加上“+”和国家或地区代码。
entry.password: 密码
entry.new_password: 新密码
entry.password_hint: 至少 %d 个字符。
entry.remember: "30 天内保持登录"
entry.forgot: 忘记密码？请联系管理员获取重设密码的链接。
entry.new_here: 还没有账号？
entry.private: 本站不对外公开，只有成员登录后才能浏览。
entry.known: 已有账号？
entry.setup: 初始化网站
entry.setup_hint: 这个账号将成为网站的第一位管理员。
entry.set_password: 设置密码
entry.set_password_hint: 为 %s 设置密码。
settings.title: 设置
settings.profile: 个人资料
settings.account: 账号
settings.access: 令牌与会话
settings.avatar: 头像
settings.picture_hint: 支持 JPEG、PNG、GIF 和 WebP，会裁剪成正方形。
settings.clear_avatar: 移除头像
settings.about_label: 显示在你的主页上
settings.password: 修改密码
settings.password_hint: 修改后，其他设备会退出登录，API 令牌也会全部失效。
settings.current_password: 当前密码
settings.contact: 邮箱与手机号
settings.tokens: API 令牌
settings.tokens_hint: "脚本可以凭令牌以你的身份操作，请求时带上“Authorization: Bearer 令牌”即可。"
settings.token_label: 新令牌的用途
settings.create_token: 创建令牌
settings.fresh_token: 请立即复制令牌，它只显示这一次。
settings.sessions: 已登录的设备
settings.this_session: 当前浏览器
settings.revoke: 撤销
admin.title: 管理
admin.role_of: "%s 的角色"
admin.issue_link: 生成密码链接
admin.link_issued: 请把这个链接交给 %s。它可用来设置密码，三天内有效，只能用一次。

# Notifications and messages
inbox.notifications: 通知
inbox.messages: 私信
inbox.review: 待审核
inbox.unread: 未读
inbox.read_all: 全部标为已读
inbox.new_notifications: 有新的通知，点击查看
inbox.new_messages: 有新的私信，点击查看
told.answer: "%s 回答了你的问题"
told.comment: "%s 评论了你的内容"
told.reply: "%s 回复了你的评论"
told.mention: "%s 提到了你"
told.accepted: "%s 采纳了你的回答"
told.like: "%s 赞了你的内容"
told.like_comment: "%s 赞了你的评论"
told.follow: "%s 关注了你"
told.activity: "%s 参与了你关注的内容"
told.message: "%s 给你发了私信"
told.others: "%[2]s 及其他 %[1]d 人"
message.whom: 输入用户名，发起私信
message.with: 与 %s 的私信
message.write: 发私信
message.yours: 私信内容
message.send: 发送
message.you: 我
message.block: 屏蔽
message.unblock: 取消屏蔽
message.block_hint: 被屏蔽的成员无法给你发私信，你也不会收到与其有关的通知。可以在私信对话中屏蔽对方。
empty.notifications: 还没有通知。有人回答、评论、点赞或提到你时，会显示在这里。
empty.conversations: 还没有私信。可以从对方的主页发起。
empty.blocked: 你没有屏蔽任何人。

# Mail
settings.mail: 邮件
settings.blocked: 屏蔽
mail.when: 以下情况给我发邮件
mail.off: 本站目前没有开启邮件。你的选择会保留，开启后生效。
mail.unsubscribe: 退订邮件
mail.about: 这封邮件的类型是：%s。
mail.stop: 退订这类邮件
mail.stop_all: 退订全部邮件
mail.stopped: 已退订这类邮件：%s。
mail.stopped_all: 已退订全部邮件。
mail.choose: 选择要接收的邮件
mailed.answer: 有人回答我的问题
mailed.comment: 有人评论我的内容
mailed.reply: 有人回复我的评论
mailed.mention: 有人提到我
mailed.accepted: 我的回答被采纳
mailed.like: 有人给我点赞
mailed.follow: 有人关注我
mailed.activity: 我关注的内容有新动态
mailed.message: 收到私信
letter.subject: "%s：“%s”"
letter.unsubscribe: 不想再收到这类邮件？可以退订：

# Follows
nav.feed: 关注
follow.do: 关注
follow.done: 已关注
follow.followed: 关注了
follow.topics: 关注的内容
follow.tags: 关注的标签
follow.members: 关注的人
follow.followers: 关注者
follow.following: 关注的人
count.followers: 关注者
count.following: 关注的人
empty.feed: 关注成员、问题或标签后，相关的新内容会显示在这里。
empty.followed_topics: 关注一个问题，就能收到它的新回答和新评论。
empty.followed_tags: 关注一个标签，就能在这里看到它的新内容。
empty.followers: 还没有关注者。
empty.following: 还没有关注任何人。

# Hot lists, reputation and points
nav.hot: 热榜
period.title: 时间范围
period.rolling: 近 %d 天
period.day: 今天
period.week: 本周
period.month: 本月
period.all: 总榜
side.related: 相关问题
empty.related: 还没有其他问题使用这些标签。
empty.hot: 这段时间还没有浏览、投票或回答。
empty.leaders: 这段时间还没有人获得声望。写出有帮助的回答就能获得。
leaders.title: 排行榜
ledger.title: 声望与积分
ledger.reputation: 声望
ledger.points: 积分
ledger.cause: 事由
ledger.how: 如何获得
ledger.debt: 积分为负，之后获得的积分会先用来抵扣。
ledger.imported: 其中 %d 点声望来自账号导入前所在的网站。
tariff.upvote: 内容被赞同
tariff.downvote: 内容被反对
tariff.accepted: 回答被采纳
tariff.daily_cap: 每日上限
cause.upvote: 被赞同
cause.downvote: 被反对
cause.accepted: 回答被采纳
cause.deleted: 内容被删除
cause.granted: 管理员调整
undone.upvote: 赞同被取消
undone.downvote: 反对被取消
undone.accepted: 采纳被取消
undone.deleted: 内容已恢复
points.single: 发放或扣除积分
points.many: 批量处理
points.hint: 填负数表示扣除。
points.reason: 原因
points.reason_hint: 会显示在对方的积分明细里。
points.file: CSV 文件
points.file_hint: UTF-8 编码，三列依次为用户名、积分、原因。任何一行有误，整个文件都不会生效。
points.usual_reason: 未填写原因时使用的原因
points.apply: 提交
points.apply_file: 提交文件
points.tariff: 奖励规则
points.tariff_hint: 修改只影响之后的行为，已获得的声望和积分不变。
chart.daily: 今日活跃成员
chart.weekly: 本周活跃成员
chart.monthly: 本月活跃成员
chart.questions: 近 30 天的问题
chart.answers: 近 30 天的回答
chart.answered: 近 30 天的回答率
chart.peak: 最高 %s

# Events that keep failing
parked.none: 没有失败的任务。反复失败的邮件或通知会留在这里。
parked.hint: 这些任务连续失败约一小时，已停止重试。请先排除原因，再重试。
parked.retry: 重试
parked.retry_all: 全部重试

# Rate limits and the captcha
limited.title: 操作太频繁了
limited.busy: 网站正忙
limited.form: 操作太频繁了，你填写的内容都还在。
limited.wait: 还需等待
limited.over: 现在可以重试了。
limited.reloads: 时间一到，页面会自动刷新。
limited.verify: 做一道算术题，立即继续
limited.kept: 你写的内容
limited.resend: 重新提交
wait.seconds: "%d 秒"
wait.minutes: "%d 分钟"
wait.hours: "%d 小时"
captcha.title: 人机验证
captcha.why: 你或你所在的网络发来的请求较多。答对这道题即可继续浏览。
captcha.label: 请填写计算结果（数字）
captcha.alt: 算术题图片。输入框后的按钮可改用文字题。
captcha.another: 换一张
captcha.text: 改用文字题
captcha.go_on: 继续
captcha.plus: "%s加%s等于多少？"
captcha.minus: "%s减%s等于多少？"
number.to_nineteen: 一 二 三 四 五 六 七 八 九 十 十一 十二 十三 十四 十五 十六 十七 十八 十九
number.tens: 二十 三十 四十 五十 六十 七十 八十 九十
number.compound: "%s%s"

limited.file: 文件未能保留，请返回上一页重新选择。

# Drops
nav.drops: 抢购
drop.none: 还没有抢购活动。帮助他人可以赚取积分，留着以后用。
drop.points: "%d 积分"
drop.left: 剩余 %d / %d
drop.starts: 开始时间
drop.ends: 结束时间
drop.starts_in: 距开始
drop.ends_in: 距结束
drop.days: "%d 天"
drop.buy: 立即抢购
drop.log_in: 登录后参与
drop.queued: 排队中，请稍候…
drop.won: 抢到了！
drop.may_return: 部分订单尚未付款，名额可能会重新释放。
drop.see_order: 查看订单
drop.look_again: 刷新看看
drop.back: 返回活动页
drop.hold: 抢到后请在 %d 分钟内付款
drop.one_each: 每人限一份
drop.one_a_network: 每人限一份，同一网络限一份
drop.needs_reputation: 声望需达到 %d
drop.needs_days: 注册需满 %d 天
state.upcoming: 即将开始
state.open: 进行中
state.sold_out: 已抢完
state.ended: 已结束
state.cancelled: 已取消
goods.pickup: 凭核销码现场领取
goods.shipped: 快递寄送
goods.codes: 发放兑换码，在订单中查看
payment.free: 免费
payment.points: 积分
payment.stripe: 在线支付（Stripe）
payment.offline: 线下付款，由你确认

# Orders
order.mine: 我的订单
order.none: 你还没有订单。
order.code_codes: 你的兑换码
order.code_pickup: 核销码
order.tracking: 快递单号
order.held_until: 名额为你保留至
order.pay: 支付 %s
order.offline: 请向主办方付款，主办方确认后订单生效。
order.cancel: 放弃订单
order.repayment_due: 款项正在退回。
order.repayment_made: 款项已原路退回，可能需要几天到账。
order.parcel: 收货信息
order.parcel_hint: 仅管理员可见，发货 30 天后自动删除。
order.recipient: 收货人
order.phone: 联系电话
order.address: 收货地址
order.choice: 规格
stage.held: 待付款
stage.paid_pickup: 待领取
stage.paid_shipped: 待发货
stage.paid_codes: 已付款
stage.delivered_pickup: 已领取
stage.delivered_shipped: 已发货
stage.delivered_codes: 已发码
stage.expired: 超时未付
stage.cancelled: 已取消
stage.refunded: 已退款
told.order_held: 你抢到了，请及时付款
told.order_won: 你抢到了
told.order_shipped: 你的订单已发货
told.order_expired: 你的订单超时未付款，已关闭
told.order_cancelled: 活动已取消，你的订单随之关闭
told.order_refunded: 你的订单已退款
mailed.order: 我的订单有新进展
cause.spent: 抢购支出
cause.refunded: 退回积分

# Organising drops
organise.new: 发起抢购
organise.edit: 编辑
organise.manage: 管理此活动
organise.title: 标题
organise.description: 活动介绍（支持 Markdown）
organise.picture: 图片
organise.keep_picture: 保留这张图片
organise.goods: 发放方式
organise.stock: 库存
organise.total_hint: 库存总数，包含已售和待付款的部分。活动进行中也可以修改。
organise.choices: 可选规格
organise.choices_hint: 每行一种，如尺码。各规格共用库存。
organise.codes: 兑换码
organise.codes_hint: 每行一个，或使用含“兑换码”列的 CSV。每个码增加一份库存，之后只有抢到的人能看到。
organise.first_codes_hint: 每行一个。库存留空则与兑换码数量相同。保存后也可以上传文件。
organise.codes_file: 或上传文本、CSV 文件
organise.codes_left: 尚未发出的兑换码：%d
organise.add_codes: 添加兑换码
organise.zone: 按站点时区 %s 填写。
organise.payment: 支付方式
organise.currency: 币种
organise.currency_hint: 如 CNY、USD。
organise.price: 抢购价
organise.price_hint: 积分数或金额，免费则留空。
organise.list_price: 原价
organise.list_price_hint: 以划线价显示，单位与抢购价相同。
organise.hold: 付款时限（分钟）
organise.hold_hint: 默认在线支付 15 分钟，线下付款一天。
organise.instructions: 给抢到者的说明
organise.instructions_hint: 显示在订单中，如付款方式、领取地点。
organise.who: 参与条件
organise.min_reputation: 最低声望
organise.min_days: 最短注册天数
organise.one_per_network: 同一网络限一份（同一办公室视为一个网络）
organise.captcha: 需要验证码
organise.sold: 已售
organise.held: 待付款
organise.free: 剩余
organise.turned_away: 未抢到（次）
organise.change_stock: 调整库存
organise.orders: 订单
organise.no_orders: 没有符合条件的订单。
organise.find: 成员、收货人、电话、单号
organise.any_stage: 全部状态
organise.export: 导出 CSV
organise.check_in: 核销
organise.checked_in: 已为 %s 核销。
organise.confirm: 确认收款
organise.ship: 标记为已发货
organise.refund: 退款…
organise.refund_hint: 积分和 Stripe 款项会自动退回，线下款项请自行退还。尚未发放的名额会重新开售。
organise.cancel: 取消此活动…
organise.cancel_hint: 此操作无法撤销。所有尚未发放的订单都会被取消或退款。
organise.sure: 确定

drop.hold_hours: 抢到后请在 %d 小时内付款

# Search
search.help: 搜索技巧
search.order: 结果排序
search.partial: 搜索索引正在重建，结果可能不全。
search.engine: 搜索引擎：%s
search.synonyms: 同义词
search.synonyms_hint: 每行一组，用逗号分隔，如“k8s, kubernetes”。保存后立即生效。
order_by.relevance: 最相关
order_by.newest: 最新
order_by.score: 得分最高
operator.phrase_sample: "“连接池超时”"
operator.user_sample: user:用户名
operator.phrase: 必须包含这段完整的话
operator.without: 排除含有这个词的问题
operator.tag: 带有这个标签
operator.user: 这位成员写的内容
operator.unanswered: 还没有回答
operator.accepted: 已有采纳的回答
operator.dates: 在某个日期之后或之前提出
operator.period: 在某年、某月或某天提出
similar.title: 这些问题也许已经有答案
similar.solved: 已解决
similar.answers: "%d 个回答"

order.parcel_first: 请先在下方保存收货信息，再付款。
organise.changed: 订单有更新，点击查看

# Ways in
entry.confirm: 确认是你本人
entry.new_network: 此账号没有在当前网络登录过。确认一次即可继续，草稿不会丢失。
entry.other: 登录其他账号
entry.reset: 忘记密码？
entry.through: 使用 %s 继续
entry.agree: 注册即表示你同意：
entry.domains: 请使用 %s 的邮箱，注册链接会发送到该邮箱。
entry.send_link: 发送链接
entry.mailed: 请查收邮件
entry.mailed_hint: 如果该邮箱可以在本站使用，链接很快就会送达。没有收到的话，请看看垃圾邮件。
entry.leaving: 正在跳转…
entry.stumble: 没有成功
entry.again: 重试
entry.other_way: 换一种方式登录
settings.verify: 验证邮箱
settings.verify_hint: "%s 将成为你账号的邮箱。"
settings.unverified: 此邮箱尚未验证，暂时收不到通知邮件。
settings.resend: 重新发送验证邮件
settings.providers: 第三方账号
settings.link: 绑定
settings.unlink: 解绑
codes.title: 两步验证
codes.on: 两步验证已开启
codes.hint: 用身份验证器应用扫描二维码，或手动输入密钥。此后每次登录都需要输入动态码。
codes.qr: 密钥的二维码
codes.code: 动态码
codes.shown: 应用中显示的六位数字。
codes.either: 身份验证器中的六位数字，或任意一个恢复码。
codes.turn_on: 开启
codes.turn_off: 关闭
codes.recovery: 请妥善保存这些恢复码。没有身份验证器时，每个恢复码可用于登录一次。它们只显示这一次。
data.title: 个人数据
data.export: 导出数据
data.export_hint: 一个 JSON 文件，包含你的账号信息、帖子、评论、私信、投票、积分和订单。
data.download: 下载
data.erase: 注销账号
data.erase_hint: 你的用户名、联系方式、发出的私信、积分和收货地址都会被清除。公开的帖子和评论将匿名保留。
data.posts: 同时清除我的帖子、评论和上传的文件
form.sure: 我知道此操作无法撤销
errand.reset: 重置你在 %s 的密码
errand.reset_text: 点击下面的链接，即可为使用此邮箱的账号设置新密码。链接一小时内有效，只能使用一次。如果不是你本人的操作，请忽略本邮件。
errand.address: 验证你在 %s 的邮箱
errand.address_text: 请登录后打开下面的链接，将此邮箱设为账号的邮箱。链接三天内有效，只能使用一次。如果不是你本人的操作，请忽略本邮件。
errand.invitation: 加入 %s
errand.invitation_text: 点击下面的链接，即可用此邮箱注册账号。链接七天内有效，只能使用一次。
errand.replaced: 你在 %s 的邮箱已更换
errand.replaced_text: 你的账号已改用另一个邮箱。如果不是你本人的操作，请立即联系站点管理员。
organise.requires: 账号验证要求
proof.by_: 有账号即可
proof.by_email: 需验证邮箱，每个邮箱限一份
proof.by_provider: 需绑定第三方账号，每个账号限一份

# Moderation
post.held: 内容正在等待审核，通过前只有作者和管理人员可见。
post.pinned: 置顶
shelf.held: 待审核
tag.edit: 编辑标签
tag.rename: 重命名或合并
tag.new_name: 新名称
tag.rename_hint: 如果已有同名标签，本标签会并入其中。旧链接仍然有效。
moderate.report: 举报
moderate.note: 补充说明
moderate.note_hint: 举报内容只有管理人员可见。
moderate.close: 关闭
moderate.reopen: 重新开放
moderate.pin: 置顶
moderate.unpin: 取消置顶
moderate.lock: 锁定
moderate.unlock: 解除锁定
moderate.original: 原问题
moderate.original_hint: 如属重复问题，请填写原问题的链接或编号。
ground.word: 命中敏感词
ground.links: 新成员链接过多
ground.approval: 需要审核
ground.spam: 垃圾广告
ground.abuse: 辱骂或人身攻击
ground.illegal: 违法违规
ground.other: 其他
review.none: 没有待处理的内容。待审帖子和举报会显示在这里。
review.no_acts: 版主和管理员的操作会记录在这里。
review.approve: 通过
review.keep: 保留
review.author: 封禁或清除 %s…
review.wave: “删除”只处理这一条，清除账号会删除其全部内容。垃圾广告较多时，可请管理员在站点设置里开启新成员先审后发。
review.operator: 命令行
deed.approve: 通过审核
deed.dismiss: 驳回举报
deed.remove: 删除
deed.restore: 恢复
deed.edit: 编辑
deed.close: 关闭
deed.reopen: 重新开放
deed.pin: 置顶
deed.unpin: 取消置顶
deed.lock: 锁定
deed.unlock: 解除锁定
deed.merge_tag: 重命名标签
deed.suspend: 封禁
deed.reinstate: 解除封禁
deed.purge: 清除全部内容
deed.role: 更改角色
deed.password_link: 生成密码链接
deed.invite: 发出邀请
deed.site: 修改站点设置
deed.add_words: 添加敏感词
deed.remove_words: 删除敏感词
manage.title: 管理
manage.posts: 查看其发布的内容
manage.role: 角色
manage.verified: 已验证
manage.link_hint: 持有链接的人可以为该成员设置一次密码，同时会关闭其两步验证。
manage.suspend: 封禁
manage.days: 天数
manage.days_hint: 填 0 表示永久。
manage.reason_hint: 该成员可以看到。
manage.reinstate: 解除封禁
manage.suspended: 此账号已被封禁：%s
manage.is_suspended: 已封禁
manage.until: 截至
manage.purge: 按垃圾账号清除
manage.purge_hint: 永久封禁该成员，删除其帖子、评论、私信和上传的文件，撤销其投票，并收回帖子带来的声望和积分。
invite.title: 邀请
invite.hint: 每份邀请可供一人在七天内注册，不受注册方式的限制。
invite.email_hint: 留空则生成链接，由你自行转交。
invite.note: 链接给谁
invite.note_hint: 仅管理员可见，显示在下方列表里。
invite.made: 请把链接转交给对方，它只显示这一次。

# The admin area
backstage.dashboard: 概览
backstage.review: 审核
backstage.members: 成员
backstage.deleted: 已删除
backstage.log: 操作日志
backstage.site: 站点
backstage.invitations: 邀请
backstage.words: 敏感词
backstage.points: 积分
backstage.drops: 抢购
backstage.search: 搜索
backstage.events: 失败的任务
backstage.status: 运行状态
charter.basics: 基本信息
charter.name: 站点名称
charter.preset: 当前为 %s。留空则使用服务器配置。
charter.language_hint: 浏览器未指定中文或英文时使用。
charter.unset: 跟随服务器配置
charter.zone: 时区
charter.zone_hint: 决定站点的一天从何时开始，如 Asia/Shanghai。当前为 %s。
charter.announcement: 公告
charter.footer: 页脚
charter.footer_hint: 支持 Markdown，可填写 ICP 备案号及链接。
charter.access: 访问与注册
charter.private: 私密站点：只有成员可以访问
charter.approve: 先审后发：帖子、评论及其修改都需审核
charter.hold_newcomers: 新成员先审后发：仅审核新成员的帖子、评论及其修改
charter.read_only: 只读：只有管理人员可以发布内容
charter.door: 注册方式
charter.door_hint: 设为私密站点时，“开放注册”会自动改为“仅限邀请”。
charter.domains: 邮箱域名
charter.domains_hint: 按域名注册时使用，如：example.com, example.org
charter.binding: 登录状态的有效范围
charter.binding_hint: 在范围之外需要重新确认一次，Cookie 被盗也无法使用。
charter.privileges: 权限
charter.privileges_hint: 获得各项权限所需的声望，0 表示所有成员。管理人员拥有全部权限。
charter.logo: 站点标志
charter.clear_logo: 恢复默认
charter.pages: 条款页面
charter.terms: 服务条款
charter.privacy: 隐私政策
door.open: 开放注册
door.invitation: 仅限邀请
door.domains: 仅限指定域名的邮箱
door.provider: 仅限 GitHub 或企业账号
binding.network: 登录过的网络
binding.address: 登录过的 IP 地址
binding.off: 不限
privilege.vote_down: 投反对票
privilege.create_tags: 创建新标签
privilege.report: 举报
privilege.post_links: 初次发帖不限链接
privilege.edit_posts: 编辑他人的帖子
privilege.close_posts: 关闭和重新开放问题
words.add: 添加敏感词
words.action: 处理方式
words.action_hint: "“放行”用于较长的短语，其中包含的敏感词不再触发。"
words.words: 敏感词，每行一个
words.file: 或上传文本、CSV 文件
words.file_hint: 每行一个词，或包含 word 和 action 两列。
words.try: 测试文本
words.text: 文本
words.clean: 没有命中任何敏感词。
words.find: 查找敏感词
words.none: 还没有敏感词。
words.clear: 清空词库
action.mask: 打码
action.review: 审核
action.block: 禁止
action.allow: 放行
status.services: 服务
status.well: 正常
status.down: 无响应
status.limits: 频率限制
status.limits_hint: 可在 wenji.yaml 中修改。“+”后的数字是允许的突发量。
status.unlimited: 频率限制已关闭或仅记录日志，不会拒绝任何请求。
service.database: 数据库
service.redis: Redis
service.search: 搜索引擎
service.uploads: 文件存储
service.mail: 邮件服务器
scope.member: 按成员
scope.address: 按 IP 地址
scope.everyone: 全站合计

review.changes: 这是一次修改：查看改动
review.revert: 撤销修改
deed.revert: 撤销了修改
deed.describe_tag: 修改了标签介绍
deed.grant: 调整了积分
deed.tariff: 修改了奖励规则
deed.refund: 办理了退款
deed.cancel_drop: 取消了抢购
scope.drop: 每场抢购
scope.mailbox: 每个邮箱
data.posts_hint: 已有他人回答的问题只会清空标题和正文，回答仍然保留。

# How an action ended
flash.saved: 已保存。
flash.purged: 已封禁该账号，并删除其发布的全部内容。
flash.edited: 修改已保存。
flash.posted: 发布成功。
flash.deleted: 已删除，之后仍可恢复。
flash.restored: 已恢复。
flash.welcome: 注册成功，欢迎加入！
flash.set_up: 网站已就绪，你现在是管理员。
flash.password_set: 密码已设置。
flash.password_changed: 密码已修改。
flash.logged_out: 已退出登录。
flash.revoked: 已撤销。
flash.sent: 已发送。
flash.granted: 积分已更新。
failure.line: 第 %d 行：%s
flash.retrying: 正在重试。
flash.no_such_name: 没有叫这个名字的成员。
flash.verified: 验证通过，可以继续了。
flash.mailed: 验证链接已发往该邮箱。
flash.address_verified: 邮箱已验证。
flash.erased: 账号已注销。
flash.reported: 感谢举报，管理人员会尽快处理。
flash.invited: 邀请已发出。

# Refusals, by their codes
error.admin_stays: 管理员账号不能注销，请先让另一位管理员更改你的角色。
error.bad_amount: 请直接填写数额，如 1200 或 12.50。积分和部分币种不能有小数。
error.bad_bytes: 文本中含有 NUL 字符，或不是有效的 UTF-8 编码。
error.bad_check_in: 本活动没有这个核销码。
error.bad_choice: 只能从 %v 中选择。
error.bad_currency: 请填写币种代码，如 CNY、USD。暂不支持 BHD、ISK、JOD、KWD、OMR、TND 和 UGX。
error.bad_cursor: 翻页位置无效，请从第一页开始。
error.bad_domain: "“%s”不是有效的邮箱域名，应形如 example.com。"
error.bad_email: 请输入有效的邮箱，例如 name@example.com。
error.bad_goods: 发放方式只能是 pickup、shipped 或 codes。
error.bad_login: 账号或密码不正确。
error.bad_name: 用户名须包含汉字或字母，可以带数字，不能有空格；“-”“_”“.”只能单个用在中间。
error.bad_original: 请指定另一个公开的问题作为原问题。
error.bad_payment: 请选择一种支付方式：free、points、stripe 或 offline。
error.bad_phone: 手机号无效。中国大陆以外的号码请加上“+”和国家或地区代码。
error.bad_quotes: 引号位置不对，或没有闭合。
error.bad_signature: 签名无效或已过期。
error.bad_synonyms: 每组 2 到 %d 个词，用逗号分隔；每个词最多 %d 个字符，且须含有文字或数字。
error.bad_tag: "“%s”不能用作标签。标签最长 %d 个字符，可以使用汉字、字母、数字和 + # . - _"
error.bad_time: 请填写日期和时间，年份在 2000 到 2200 之间。
error.bad_token: API 令牌无效或已撤销。
error.bad_vote: 投票的值只能是 1、0 或 -1。
error.bad_word: "“%s”中没有可供匹配的文字或数字。"
error.bad_zone: 请填写 Asia/Shanghai、Europe/Berlin 或 UTC 这样的时区名称。
error.blocked: 对方不接收你的私信。
error.blocked_word: 内容包含不允许使用的词：“%s”。
error.blocking: 你已屏蔽对方，取消屏蔽后才能发私信。
error.broken_picture: 图片已损坏或不完整，也可能是暂不支持的 WebP 动图。
error.busy: 网站繁忙，请稍后再试。
error.cancelled: 活动已取消。
error.captcha_required: 请先完成这道算术题。
error.checked_in: 这个核销码已经用过了。
error.closed: 问题已关闭，不再接受回答。
error.code_mangled: "“%s”像是被表格软件改成科学计数法的长数字，请把该列设为文本格式。"
error.code_repeated: 兑换码“%s”重复了。
error.code_required: 请输入身份验证器中的动态码。
error.codes_on: 两步验证已经开启。
error.cross_origin: 这个请求来自其他网站，已被拒绝。
error.crowded: 当前人数较多，正在为你排队，请稍候。
error.dead_link: 链接已用过或已过期。如果是你用过的，请直接登录，否则请重新获取。
error.door_shut: 这样将无人能够注册：服务器没有配置所需的邮件或第三方登录。
error.edit_conflict: 你编辑期间有人保存了新的版本，你的修改还没有保存。请对比后再保存一次。
error.email_taken: 这个邮箱已经注册过了。
error.empty_file: 文件是空的。
error.ended: 活动已经结束。
error.ends_first: 结束时间必须晚于开始时间。
error.extra_cells: 这一行的列数似乎多了。数字请不要加千位分隔符，含逗号的文字请加上引号。
error.few_points: 你的积分不足。
error.file_too_large: 文件不能超过 %d MB。
error.files_unavailable: 暂时无法存取文件，请稍后再试。
error.forbidden: 你没有权限进行这项操作。
error.foreign_domain: 本站只接受 %s 的已验证邮箱。
error.internal: 服务器出了点问题，请重试。
error.invitation_only: 本站仅限受邀注册，请向管理员索取邀请。
error.last_way_in: 这是你唯一的登录方式，请先设置密码。
error.link_first: 本站已有账号使用该邮箱。请先登录那个账号，再到“设置”中绑定。
error.link_taken: 该第三方账号已被绑定，或你已绑定了同一平台的另一个账号。
error.locked: 此帖已锁定，只有管理人员可以操作。
error.low_reputation: 你的声望未达到本次活动的要求。
error.malformed: 无法解析请求（%s）。
error.many_links: 新成员在这里最多只能放 %d 个站外链接。
error.maybe_title: "“%s”不像兑换码，或带有列表符号。请删除标题和备注，并紧挨着第一个兑换码加上“兑换码”表头。"
error.method_not_allowed: 这个地址不支持该请求方法。
error.mixed_name: 用户名不能把拉丁字母和西里尔字母或希腊字母混用。
error.name_taken: 这个用户名已被使用，或与已有的用户名太像。
error.needs_email: 参加本次抢购需要先验证邮箱。
error.needs_provider: 参加本次抢购需要先绑定 GitHub 或企业账号。
error.network_taken: 你所在的网络已经有人抢到了。
error.new_account: 你的注册时间未达到本次活动的要求。
error.new_network: 你正在使用新的网络，请确认是你本人。
error.new_tag: "“%s”是新标签，你的声望还不足以创建标签。"
error.no_codes: 没有找到兑换码。
error.no_grants: 文件里没有“用户名,积分,原因”格式的内容。
error.no_mail: 本站未启用邮件，请向管理员索取链接。
error.no_member: 没有名为“%s”的成员。
error.no_parcel: 对方还没有填写收货信息。
error.no_points: 积分不能为 0。
error.no_provider: 本站尚未配置 Stripe。
error.no_tags: 请至少添加一个标签。
error.not_a_picture: 这不是 JPEG、PNG、GIF 或 WebP 图片。
error.not_a_question: 只有问题才能回答。
error.not_a_topic: 只有问题和文章可以置顶或锁定。
error.not_an_answer: 只能采纳回答。
error.not_found: 没有找到这项内容，它可能已被删除。
error.not_held: 此订单不在待付款状态。
error.not_linked: 该账号没有关联到你的账号。请用密码或已关联的账号确认身份。
error.not_offered: 请从可选规格中选择一项。
error.not_paid: 此订单尚未付款，或已退款。
error.not_shipped: 此活动不通过快递发放。
error.not_started: 活动还没开始。
error.not_utf8: 文件不是 UTF-8 编码。请在 Excel 中另存为“CSV UTF-8”。
error.not_whole: "“%s”不是整数，请写成 1000 或 -50 这样的形式。"
error.one_tag: 请填写一个与现在不同的名称。
error.oneself: 不能对自己进行这项操作。
error.order_failed: 下单失败，没有扣除任何费用，请重试。
error.other_payment: 此订单使用的是其他支付方式。
error.out_of_range: 请填写 %d 到 %d 之间的数。
error.overloaded: 网站正忙，请在 %s后重试。
error.own_post: 不能给自己的内容投票或点赞。
error.own_role: 不能修改自己的角色，请让其他管理员操作。
error.parcel_fixed: 订单已发货或已关闭，不能再修改收货信息。
error.pass_spent: 本次尝试已失效，请重新抢购。
error.pasted_and_file: 粘贴和上传请二选一。
error.phone_taken: 这个手机号已经注册过了。
error.priced_free: 免费活动不能设置价格。请选择支付方式，或将此项留空。
error.proof_taken: 你的邮箱或第三方账号已经抢到过了。
error.provider_down: 暂时连不上支付服务，请稍后重试。
error.provider_only: 本站只能通过 GitHub 或企业账号注册。
error.rate_limited: 操作太频繁了，请在 %s后重试。
error.read_only: 站点暂时处于只读状态。
error.removed: 这项内容或它所属的内容已被删除。
error.request_too_large: 请求不能超过 %d MB。
error.required: 此项不能为空。
error.search_unavailable: 搜索暂时不可用，其他功能不受影响，请稍后再试。
error.sign_in_again: 你还没有设置密码，请先退出并重新登录，然后在十分钟内完成此操作。
error.sign_in_down: 暂时无法连接到对方网站。
error.sign_in_refused: 对方网站没有批准这次登录。
error.sign_in_required: 请先登录。
error.sold_out: 很遗憾，已经抢完了。
error.split_number: "“%s”可能是一个数，也可能是两列。数字请不要加逗号，或改用分号、制表符分隔。"
error.staff_stays: 不能封禁版主或管理员，请先更改其角色。
error.stale_flag: 该内容已有变动或已被处理，请刷新审核列表。
error.stale_trip: 本次登录已超时，或是在别的浏览器中发起的，请重新登录。
error.stock_taken: 库存不能少于已售和待付款的 %d 份。
error.suspended: 你的账号已被封禁。
error.takes_no_codes: 只有发放兑换码的活动才能添加兑换码。
error.terms_fixed: 活动已有订单，不能再修改价格、发放方式和网络限制。
error.too_complex: 内容嵌套过深，或表格、重复引用的链接过多。
error.too_few_codes: 现有兑换码最多只够 %d 份库存。
error.too_long: 最多 %d 个字符，现在有 %d 个。
error.too_many_choices: 最多 %d 种规格。
error.too_many_codes: 一个活动最多 %d 个兑换码。
error.too_many_follows: 你的关注已达到 %d 个的上限，请先取消一些。
error.too_many_grants: 一个文件最多 %d 行。
error.too_many_pixels: 图片不能超过 %d00 万像素。
error.too_many_tags: 最多只能添加 %d 个标签。
error.too_many_tokens: 你已经有 %d 个令牌了，请先撤销一个。
error.too_many_words: 词库最多容纳 %d 个词。
error.too_short: 至少需要 %d 个字符。
error.unclear_row: 这一行有多个单元格。请每行只写一个词，或加上 word 和 action 表头。
error.unclear_word: 无法判断“%s”是标题、多个词，还是带备注的词。请删除这一行，或每行写一个词；若要原样收录，请在后面加上逗号和处理方式。
error.unearned: 你的声望还不够，暂时不能这样做。
error.unknown_role: 角色只能是 member、moderator 或 admin。
error.unverified: 请先验证你的邮箱。
error.verify_first: 本站只接受指定域名且已验证的邮箱注册。
error.which_column: 无法确定哪些是兑换码。请每行写一个完整的码（含逗号或分号时加引号），或给它们所在的那一列加上“兑换码”表头。
error.wrong_captcha: 答案不对或已过期，请回答这道新题。
error.wrong_code: 动态码不正确，或已经使用过。
error.wrong_parent: 要回复的评论不在这条内容下。
error.wrong_password: 密码不正确。
