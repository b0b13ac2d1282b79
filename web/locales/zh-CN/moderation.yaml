# Moderation and the audit log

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

flag_reason.word: 命中敏感词
flag_reason.links: 新成员链接过多
flag_reason.approval: 需要审核
flag_reason.repeated: 新成员重复发布相同内容
flag_reason.large_group: 新成员提到了人数较多的用户组
flag_reason.reports: 因多人举报已自动隐藏
flag_reason.spam: 垃圾广告
flag_reason.abuse: 辱骂或人身攻击
flag_reason.illegal: 违法违规
flag_reason.other: 其他

review.none: 没有待处理的内容。待审帖子和举报会显示在这里。
review.approve: 通过
review.keep: 保留
review.manage_author: 封禁或清除 %s…
review.spam_hint: "“删除”只处理这一条，清除账号会删除其全部内容。垃圾广告较多时，可请管理员在站点设置里开启新成员先审后发。"
review.view_changes: 这是一次修改：查看改动
review.revert: 撤销修改

message_report.title: 举报私信
message_report.hint: 管理人员只会看到这一条私信及其收发双方，看不到对话中的其他内容。即使对方是管理人员，也看不到这条举报。
message_report.heading: "%s 发给 %s 的私信"
message_report.delete: 删除私信…
message_report.delete_warning: 这条私信将从双方的对话中删除，且无法恢复。
message_report.more: 查看更多被举报的私信
message_report.none: 这里没有待处理的私信举报。

audit_log.none: 版主和管理员的操作会记录在这里。
audit_log.operator: 命令行
audit_log.revision: 第 %s 版
audit_log.comment: "评论 #%d（%s）"

audit_action.approve: 审核通过了
audit_action.dismiss: 驳回了举报
audit_action.keep_message: 驳回了私信举报
audit_action.delete_message: 删除了被举报的私信
audit_action.remove: 删除了
audit_action.restore: 恢复了
audit_action.edit: 编辑了
audit_action.close: 关闭了
audit_action.reopen: 重新开放了
audit_action.pin: 置顶了
audit_action.unpin: 取消了置顶
audit_action.lock: 锁定了
audit_action.unlock: 解除了锁定
audit_action.merge_tag: 重命名了标签
audit_action.suspend: 封禁了
audit_action.reinstate: 解封了
audit_action.purge: 清除了垃圾账号
audit_action.role: 更改了角色
audit_action.password_link: 生成了密码链接
audit_action.invite: 发出了邀请
audit_action.site: 修改了站点设置
audit_action.add_words: 添加了敏感词
audit_action.remove_words: 删除了敏感词
audit_action.revert: 撤销了修改
audit_action.describe_tag: 修改了标签说明
audit_action.grant: 调整了积分
audit_action.tariff: 修改了奖励规则
audit_action.refund: 办理了退款
audit_action.cancel_drop: 取消了抢购
audit_action.delete_revision: 删除了历史版本
audit_action.cancel_order: 取消了订单
audit_action.mark_repaid: 登记了线下退款

error.bad_original: 请指定另一个公开的问题作为原问题。
error.locked: 此帖已锁定，只有管理人员可以操作。
error.many_links: 新成员在这里最多只能放 %d 个站外链接。
error.no_earlier_text: 之前的版本已被删除，无法撤销这次修改。请通过、编辑或删除该帖子。
error.not_a_topic: 只有问题和文章可以置顶或锁定。
error.one_tag: 请填写一个与现在不同的名称。
error.stale_flag: 该内容已有变动或已被处理，请刷新审核队列。
