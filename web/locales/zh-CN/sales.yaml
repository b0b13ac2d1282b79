# Drops and orders

drop.none: 还没有抢购，敬请期待。
drop.intro: 帮助他人赚取积分，用积分抢购限量好物。
drop.balance: 我的积分：%d
drop.points_needed: 还差 %d 积分。
drop.earn_points: 去回答问题赚积分
drop.others: 看看其他抢购
drop.browse: 去逛逛
drop.points: "%d 积分"
drop.stock_left: 剩余 %d / %d
drop.starts: 开始时间
drop.ends: 结束时间
drop.starts_in: 距开始
drop.ends_in: 距结束
drop.days: "%d 天"
drop.buy: 立即抢购
drop.claim: 立即领取
drop.log_in: 登录后参与
drop.queued: 排队中，请稍候…
drop.won: 抢购成功！
drop.may_restock: 部分订单尚未付款，名额可能会重新释放。
drop.view_order: 查看订单
drop.refresh: 刷新
drop.back: 返回抢购页
drop.pay_within_minutes: 下单后请在 %d 分钟内付款
drop.one_per_member: 每人限一份
drop.one_per_network: 每人限一份，同一网络限一份
drop.min_reputation: 声望需达到 %d
drop.group: 仅限用户组“%s”的成员
drop.deleted_group: 仅限指定用户组（该用户组已删除）
drop.min_account_days: 注册需满 %d 天
drop.pay_within_hours: 下单后请在 %d 小时内付款
drop.choices: 可选规格：%s
drop.cancel_reason: 取消原因：%s
drop.list_price: 原价

drop_state.upcoming: 即将开始
drop_state.open: 进行中
drop_state.sold_out: 已抢完
drop_state.ended: 已结束
drop_state.cancelled: 已取消

goods.pickup: 凭核销码现场领取
goods.shipped: 快递寄送
goods.codes: 发放兑换码，在订单中查看

payment.free: 免费
payment.points: 积分
payment.stripe: 在线支付（Stripe）
payment.offline: 线下付款，由你确认

order.mine: 我的订单
order.none: 你还没有订单。
order.tracking: 快递单号
order.held_until: 名额保留至
order.pay: 支付 %s
order.pay_offline: 请向主办方付款，主办方确认后订单生效。
order.cancel: 取消订单…
order.shipping_details: 收货信息
order.shipping_details_hint: 仅管理员可见，发货 30 天后自动删除。
order.recipient: 收货人
order.phone: 联系电话
order.address: 收货地址
order.choice: 规格
order.address_first: 请先在下方保存收货信息，再付款。
order.cancel_warning: 取消后名额会重新开售，可能被其他人抢走。
order.overdue: 付款时间已过。在 Stripe 确认是否已付款之前，名额仍会保留。
order.saved_details: 当前已保存的信息

order_code.codes: 你的兑换码
order_code.pickup: 核销码

refund_state.due: 款项尚未退回，即将通过 Stripe 发起退款。
refund_state.made: 款项已原路退回，可能需要几天到账。
refund_state.owed: 款项尚未退还，将由主办方直接退还。
refund_state.pending: Stripe 正在处理退款，可能需要几天。
refund_state.failed: Stripe 退款失败，需由主办方通过其他方式退还。
refund_state.manual: 主办方已确认退还款项。

order_ended_by.drop: 抢购已取消，此订单随之关闭。
order_ended_by.organiser: 主办方取消了此订单。

order_dispute.open: 这笔付款正在银行争议处理中，处理完成前暂停发放。
order_dispute.lost: 争议处理后，银行已退回这笔付款。

order_state.held: 待付款
order_state.paid_pickup: 待领取
order_state.paid_shipped: 待发货
order_state.paid_codes: 已付款
order_state.delivered_pickup: 已领取
order_state.delivered_shipped: 已发货
order_state.delivered_codes: 已发放
order_state.expired: 超时未付
order_state.cancelled: 已取消
order_state.refunded: 已退款
order_state.overdue: 确认付款中
order_state.disputed: 付款争议中
order_state.refund_owed: 待主办方退款
order_state.refund_pending: 退款中
order_state.cancelled_after_sale: 成交后取消

drop_admin.new: 发起抢购
drop_admin.none: 还没有抢购。可以用周边、门票或兑换码来奖励热心的成员。
drop_admin.edit: 编辑
drop_admin.manage: 管理本场抢购
drop_admin.stock_hint: 库存总数，包含已售和待付款的部分。抢购进行中也可以修改。
drop_admin.codes_left: 尚未发出的兑换码：%d
drop_admin.add_codes: 添加兑换码
drop_admin.change_stock: 调整库存
drop_admin.orders: 订单
drop_admin.no_orders: 没有符合条件的订单。
drop_admin.find_order: 成员、收货人、电话、单号
drop_admin.all_states: 全部状态
drop_admin.export: 导出 CSV
drop_admin.check_in: 核销
drop_admin.checked_in: 已为 %s 核销。
drop_admin.cancel: 取消本场抢购…
drop_admin.cancel_warning: 此操作无法撤销。所有尚未发放的订单都会被取消，并通知买家。积分和 Stripe 款项会自动退回，线下款项会列在本页，由你自行退还。
drop_admin.orders_changed: 订单有更新，点击查看
drop_admin.refunds_owed: 尚未退还的款项
drop_admin.refunds_owed_hint: 标为“待主办方退款”的订单需要你自行退款，退款后请打开订单登记。
drop_admin.refunds_by_stripe: 其余的由 Stripe 处理。
drop_admin.cancel_reason: 取消原因（公开显示，选填）

drop_form.title: 标题
drop_form.description: 抢购介绍（支持 Markdown）
drop_form.picture: 图片
drop_form.picture_hint: 建议比例为 4:3，其他比例也会完整显示。
drop_form.keep_picture: 保留这张图片
drop_form.goods: 发放方式
drop_form.stock: 库存
drop_form.choices: 可选规格
drop_form.choices_hint: 每行一种，如尺码。各规格共用库存。
drop_form.codes: 兑换码
drop_form.codes_hint: 每行一个。库存将与兑换码数量相同，也可以另设更小的值。
drop_form.time_zone_hint: 按站点时区 %s 填写。
drop_form.payment: 支付方式
drop_form.currency: 币种
drop_form.currency_hint: 如 CNY、USD。
drop_form.price: 抢购价
drop_form.price_hint: 积分数或金额，免费则留空。
drop_form.list_price_hint: 以划线价显示，单位与抢购价相同。
drop_form.hold_minutes: 付款时限（分钟）
drop_form.hold_minutes_hint: 默认在线支付 15 分钟，线下付款一天。
drop_form.instructions: 买家须知
drop_form.instructions_hint: 显示在订单中，如付款方式、领取地点。修改后会通知买家。
drop_form.eligibility: 参与资格
drop_form.min_reputation: 最低声望
drop_form.min_account_days: 最短注册天数
drop_form.group: 仅限用户组
drop_form.group_hint: 填写用户组名称；留空则所有成员均可参加。
drop_form.one_per_network: 同一网络限一份（同一办公室视为一个网络）
drop_form.captcha: 需要验证码
drop_form.requires: 账号验证要求
drop_form.codes_later: 保存后再添加兑换码，在此之前库存为 0。
drop_form.check_codes: 尚未保存。请核对以下 %d 个兑换码，它们将原样发给买家。
drop_form.confirm_codes: 确认并保存
drop_form.conflict: 你打开此页后，有人修改了本场抢购，因此本次未保存。表单已合并对方的修改，请核对后再次保存。

drop_stat.sold: 已售
drop_stat.held: 待付款
drop_stat.free: 剩余
drop_stat.turned_away: 未抢到（次）
drop_stat.unsold: 未售出
drop_stat.refunds_owed: 待退款

order_admin.confirm_payment: 确认收款
order_admin.ship: 标记为已发货
order_admin.refund: 退款…
order_admin.refund_warning: 积分和 Stripe 款项会自动退回，线下款项请自行退还。尚未发放的名额会重新开售。
order_admin.record_refund: 登记已退款…
order_admin.record_refund_warning: 确认你已将 %s 退还给 %s，对方会收到通知。
order_admin.late_payment_hint: 如果款项逾期到账，只要还有库存，仍可确认收款。
order_admin.cancel_warning: 这是 %s 的订单。取消后对方会收到通知，名额将重新开售。
order_admin.cancel_free_warning: "%s 会收到通知。尚未发放的名额会重新开售。"

identity_proof.none: 有账号即可
identity_proof.email: 需验证邮箱，每个邮箱限一份
identity_proof.provider: 需绑定第三方账号，每个账号限一份

flash.order_cancelled: 订单已取消。
flash.payment_confirmed: 已确认收款。

error.already_paid: Stripe 已收到付款，订单已生效，未被取消。
error.bad_amount: 请直接填写数额，如 1200 或 12.50。积分和部分币种不能有小数。
error.bad_check_in: 本场抢购没有这个核销码。
error.bad_currency: 请填写币种代码，如 CNY、USD。暂不支持 BHD、ISK、JOD、KWD、OMR、TND 和 UGX。
error.bad_goods: 发放方式只能是 pickup、shipped 或 codes。
error.bad_payment: 请选择一种支付方式：free、points、stripe 或 offline。
error.bad_signature: 签名无效或已过期。
error.bad_time: 请填写日期和时间，年份在 2000 到 2200 之间。
error.cancelled: 抢购已取消。
error.checked_in: 这个核销码已经用过了。
error.code_repeated: 兑换码“%s”重复了。
error.codes_missing: 没有兑换码时库存为 0。请填写兑换码，或确认稍后添加。
error.crowded: 当前人数较多，正在为你排队，请稍候。
error.delivery_changed: 你打开此页后，收货或发货信息有变动，因此本次未保存。请核对后重新提交。
error.disputed: 这笔付款存在争议，暂时不能发放。
error.ended: 抢购已结束。
error.ends_first: 结束时间必须晚于开始时间。
error.ends_in_past: 结束时间已过，没有人能参加。
error.few_points: 你的积分不足。
error.low_reputation: 你的声望未达到本场抢购的要求。
error.not_in_group: 本场抢购仅限指定用户组的成员参加。
error.needs_email: 参加本场抢购需要先验证邮箱。
error.needs_provider: 参加本场抢购需要先绑定 GitHub 或企业账号。
error.network_taken: 你所在的网络已经有人抢到了。
error.new_account: 你的注册时间未达到本场抢购的要求。
error.no_parcel: 买家还没有填写收货信息。
error.no_provider: 本站尚未配置 Stripe。
error.no_unit_left: 已没有剩余库存。请先增加库存，或退还款项。
error.not_held: 此订单不在待付款状态。
error.not_offered: 请从可选规格中选择一项。
error.not_paid: 此订单尚未付款，或已退款。
error.not_shipped: 本场抢购不通过快递发放。
error.not_started: 抢购尚未开始。
error.nothing_owed: 此订单没有需要手动退还的款项。
error.order_failed: 下单失败，没有扣除任何费用，请重试。
error.other_order: 该成员或其网络、邮箱在本场抢购中已有其他订单。
error.other_payment: 此订单使用的是其他支付方式。
error.parcel_fixed: 订单已发货或已关闭，不能再修改收货信息。
error.pass_spent: 本次尝试已失效，请重新抢购。
error.payment_processing: Stripe 尚未确认这笔付款，请稍后再看。
error.price_refused: 价格低于 Stripe 的最低收款额，需由主办方调高。
error.price_too_low: 使用 Stripe 收款时，价格不能低于 %s。
error.priced_free: 免费抢购不能设置价格。请选择支付方式，或将此项留空。
error.proof_taken: 你的邮箱或第三方账号已经抢到过了。
error.provider_down: 暂时无法连接支付平台，请稍后重试。
error.saved_meanwhile: 对方在此处保存的是“%s”，再次保存将覆盖它。
error.sold_out: 很遗憾，已经抢完了。
error.stock_changed: 你打开此页后，库存已变为 %d。再次保存将覆盖它。
error.stock_taken: 库存不能少于已售和待付款的 %d 份。
error.takes_no_codes: 只有发放兑换码的抢购才能添加兑换码。
error.terms_changed: 价格或商品有变动，尚未下单。请确认最新信息后再抢购。
error.terms_fixed: 本场抢购已有订单，不能再修改价格、发放方式和网络限制。
error.too_few_codes: 现有兑换码最多只够 %d 份库存。
error.too_many_choices: 最多 %d 种规格。
error.too_many_codes: 每场抢购最多 %d 个兑换码。
