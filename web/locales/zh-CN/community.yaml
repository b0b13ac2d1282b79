# Notifications, private messages, e-mail, follows and ranking

inbox.notifications: 通知
inbox.messages: 私信
inbox.review: 待审核
inbox.unread: 未读
inbox.mark_all_read: 全部标为已读
inbox.new_notifications: 有新的通知，点击查看
inbox.new_messages: 有新的私信，点击查看

notification.answer: "%s 回答了你的问题"
notification.comment: "%s 评论了你的帖子"
notification.reply: "%s 回复了你的评论"
notification.mention: "%s 提到了你"
notification.accepted: "%s 采纳了你的回答"
notification.like: "%s 赞同了你的帖子"
notification.like_comment: "%s 赞了你的评论"
notification.follow: "%s 关注了你"
notification.activity: "%s 回复了你关注的帖子"
notification.watched: "%s 在你关注的版块发了新帖"
notification.message: "%s 给你发了私信"
notification.post_approved: 你的帖子已通过审核并发布
notification.post_rejected: 你的帖子未通过审核，已被删除
notification.post_edit_approved: 你的修改已通过审核，帖子已重新公开
notification.post_edit_rejected: 你的修改未通过审核，帖子已恢复为修改前的内容
notification.comment_approved: 你的评论已通过审核并发布
notification.comment_rejected: 你的评论未通过审核，已被删除
notification.comment_edit_approved: 你的修改已通过审核，评论已重新公开
notification.others: "%[2]s 及其他 %[1]d 人"
notification.order_held: 抢购成功，请及时付款
notification.order_won: 抢购成功
notification.order_shipped: 你的订单已发货
notification.order_expired: 你的订单超时未付款，已关闭
notification.order_cancelled: 抢购已取消，你的订单随之关闭
notification.order_refunded: 你的订单已退款
notification.order_revoked: 主办方取消了你的订单
notification.order_refund_owed: 你的订单已取消，款项待主办方退还
notification.order_refund_pending: 你的订单已关闭，退款正在处理中
notification.order_refund_failed: 退款失败，需由主办方通过其他方式退还
notification.order_disputed: 你的付款存在争议，订单暂停发放
notification.order_instructions: 你的订单说明有更新，请查看

message.find_recipient: 输入用户名，发起私信
message.with: 与 %s 的私信
message.write: 发私信
message.label: 私信内容
message.send: 发送
message.you: 我
message.peer_erased: 对方已注销账号，其发出的私信已删除，无法再给对方发私信。

block.block: 屏蔽
block.unblock: 取消屏蔽
block.hint: 被屏蔽的成员无法给你发私信，其内容也不会出现在你的通知、邮件和动态中。可以在对方的个人主页进行屏蔽。
block.notice: 你已屏蔽该成员。对方无法给你发私信，其内容也不会出现在你的通知、邮件和动态中。

mail.kinds: 以下情况给我发邮件
mail.disabled: 本站目前没有开启邮件。你的选择会保留，开启后生效。
mail.no_address: 你的账号还没有填写邮箱，收不到邮件通知。
mail.add_address: 填写邮箱
mail.unverified: 邮箱 %s 尚未验证，验证后才能收到邮件通知。
mail.suspended: 账号封禁期间不会收到邮件通知。

unsubscribe.title: 退订邮件
unsubscribe.kind: 这封邮件的类型是：%s。
unsubscribe.stop_kind: 退订这类邮件
unsubscribe.stop_all: 退订全部邮件
unsubscribe.stopped_kind: 已退订这类邮件：%s。
unsubscribe.stopped_all: 已退订全部邮件。
unsubscribe.settings: 管理邮件通知

mail_kind.answer: 有人回答我的问题
mail_kind.comment: 有人评论我的帖子
mail_kind.reply: 有人回复我的评论
mail_kind.mention: 有人提到我
mail_kind.accepted: 我的回答被采纳
mail_kind.like: 有人赞同或点赞我的内容
mail_kind.follow: 有人关注我
mail_kind.activity: 我关注的帖子有新回复
mail_kind.watched: 我关注的版块有新帖
mail_kind.review: 我的帖子、评论或修改有了审核结果
mail_kind.message: 收到私信
mail_kind.order: 我的订单有新进展

notification_mail.subject: "%s：“%s”"
notification_mail.unsubscribe: 不想再收到这类邮件？可以退订：

follow.button: 关注
follow.button_pressed: 已关注
follow.followed: 关注了
follow.topics: 关注的帖子
follow.tags: 关注的标签
follow.members: 关注的人
follow.followers: 关注者
follow.following: 关注的人
follow.all_hidden: 本页的内容均已删除或被屏蔽，请查看下一页。

period.title: 时间范围
period.rolling: 近 %d 天
period.day: 今天
period.week: 本周
period.month: 本月
period.all: 总榜

leaderboard.title: 排行榜

ledger.title: 声望与积分
ledger.reputation: 声望
ledger.points: 积分
ledger.reason: 原因
ledger.how_to_earn: 如何获得
ledger.negative_balance: 积分为负，之后获得的积分会先用来抵扣。
ledger.imported: 其中 %d 点声望来自账号导入前所在的站点。

ledger_entry.upvote: 被赞同
ledger_entry.downvote: 被反对
ledger_entry.accepted: 回答被采纳
ledger_entry.deleted: 帖子被删除
ledger_entry.granted: 管理员调整
ledger_entry.spent: 抢购支出
ledger_entry.refunded: 退回积分

ledger_undo.upvote: 赞同被取消
ledger_undo.downvote: 反对被取消
ledger_undo.accepted: 采纳被取消
ledger_undo.deleted: 帖子已恢复

flash.blocked: 已屏蔽。
flash.unblocked: 已取消屏蔽。
error.newcomer_message_limit: 新成员最多向 %d 位尚未回复的成员发私信。收到回复或参与一段时间后即可继续发送。

error.bad_vote: 投票的值只能是 1、0 或 -1。
error.bad_day: 请按 2026-01-31 的格式填写日期。
error.bad_day_range: 时间范围最长 %d 天，开始日期不能晚于结束日期，结束日期不能晚于今天。
error.blocked: 对方不接收你的私信。
error.blocking: 你已屏蔽对方，取消屏蔽后才能发私信或关注。
error.oneself: 不能对自己进行这项操作。
error.own_post: 不能给自己的内容投票或点赞。
error.too_many_follows: 你的关注已达到 %d 个的上限，请先取消一些。
