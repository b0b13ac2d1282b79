# Drops and orders

drop.none: No drops yet. Check back later.
drop.intro: Help others to earn points, and spend them on limited rewards.
drop.balance: You have %d points
drop.balance.one: You have %d point
drop.points_needed: You need %d more points.
drop.points_needed.one: You need %d more point.
drop.earn_points: Answer questions to earn them
drop.others: See other drops
drop.browse: Browse drops
drop.points: "%d points"
drop.points.one: "%d point"
drop.stock_left: "%d of %d left"
drop.starts: Starts
drop.ends: Ends
drop.starts_in: Starts in
drop.ends_in: Ends in
drop.days: "%d d"
drop.buy: Buy
drop.claim: Claim
drop.log_in: Log in to take part
drop.queued: You are in the queue. Please wait…
drop.won: Your order is placed!
drop.may_restock: Some orders are not paid yet, so units may become available again.
drop.view_order: View order
drop.refresh: Refresh
drop.back: Back to the drop
drop.pay_within_minutes: Pay within %d minutes of ordering
drop.pay_within_minutes.one: Pay within %d minute of ordering
drop.one_per_member: Limit one per member
drop.one_per_network: Limit one per member and per network
drop.min_reputation: Requires a reputation of %d
drop.group: Only for members of the group %s
drop.deleted_group: Only for a group that no longer exists
drop.min_account_days: Requires an account that is at least %d days old
drop.min_account_days.one: Requires an account that is at least %d day old
drop.pay_within_hours: Pay within %d hours of ordering
drop.choices: "Choices: %s"
drop.cancel_reason: "Reason for cancellation: %s"
drop.list_price: List price

drop_state.upcoming: Coming soon
drop_state.open: Open
drop_state.sold_out: Sold out
drop_state.ended: Ended
drop_state.cancelled: Cancelled

goods.pickup: Pick-up with a check-in code
goods.shipped: Shipped to your address
goods.codes: Delivered as a redeem code

payment.free: Free
payment.points: Points
payment.stripe: Online, through Stripe
payment.offline: Offline, confirmed by you

order.mine: My orders
order.none: You have no orders yet.
order.tracking: Tracking number
order.held_until: Reserved until
order.pay: Pay %s
order.pay_offline: Pay the organiser, who will then confirm your order.
order.cancel: Cancel order…
order.shipping_details: Shipping details
order.shipping_details_hint: Only admins can see these details. They are erased 30 days after shipping.
order.recipient: Recipient
order.phone: Phone
order.address: Address
order.choice: Your choice
order.address_first: Save your address below, and then pay.
order.cancel_warning: The unit goes back on sale, and someone else may buy it.
order.overdue: The payment deadline has passed. The unit stays reserved until Stripe confirms whether it was paid for.
order.saved_details: Currently saved

order_code.codes: Your redeem code
order_code.pickup: Check-in code

refund_state.due: The payment has not been refunded yet. A refund will be requested from Stripe.
refund_state.made: Your payment has been refunded. It may take a few days to arrive.
refund_state.owed: The payment has not been refunded yet. The organiser will refund it directly.
refund_state.pending: Stripe is processing the refund. This can take a few days.
refund_state.failed: Stripe could not refund the payment. The organiser has to refund it another way.
refund_state.manual: The organiser has recorded that the payment was refunded.

order_ended_by.drop: This order was cancelled because the drop was cancelled.
order_ended_by.organiser: The organiser cancelled this order.

order_dispute.open: The payment is disputed with the bank. The order cannot be delivered until the dispute is resolved.
order_dispute.lost: The bank returned the payment after a dispute.

order_state.held: Awaiting payment
order_state.paid_pickup: Ready to pick up
order_state.paid_shipped: Awaiting shipment
order_state.paid_codes: Paid
order_state.delivered_pickup: Picked up
order_state.delivered_shipped: Shipped
order_state.delivered_codes: Code delivered
order_state.expired: Expired unpaid
order_state.cancelled: Cancelled
order_state.refunded: Refunded
order_state.overdue: Confirming payment
order_state.disputed: Payment disputed
order_state.refund_owed: Refund owed
order_state.refund_pending: Refund in progress
order_state.cancelled_after_sale: Cancelled after the sale

drop_admin.new: New drop
drop_admin.none: No drops yet. Offer swag, tickets or codes to reward your most helpful members.
drop_admin.edit: Edit
drop_admin.manage: Manage this drop
drop_admin.stock_hint: The total, including units that are sold or awaiting payment. You can change it while the drop is open.
drop_admin.codes_left: "Unused codes: %d"
drop_admin.add_codes: Add codes
drop_admin.change_stock: Change stock
drop_admin.orders: Orders
drop_admin.no_orders: No matching orders.
drop_admin.find_order: "Name, phone, tracking or order #"
drop_admin.all_states: All states
drop_admin.export: Export CSV
drop_admin.check_in: Check in
drop_admin.checked_in: "%s is checked in."
drop_admin.cancel: Cancel this drop…
drop_admin.cancel_warning: This cannot be undone. Every order that has not been delivered is cancelled, and its buyer is notified. Points and Stripe payments are refunded automatically. Offline payments are listed here for you to refund.
drop_admin.orders_changed: Orders have changed. Click to refresh
drop_admin.refunds_owed: Outstanding refunds
drop_admin.refunds_owed_hint: For each order marked “Refund owed”, refund the money yourself. Then open the order and record the refund.
drop_admin.refunds_by_stripe: Stripe is processing the others.
drop_admin.cancel_reason: Reason, shown publicly (optional)

drop_form.title: Title
drop_form.description: Description, in Markdown
drop_form.picture: Picture
drop_form.picture_hint: A picture of 4:3 fills the frame. Other shapes are shown whole.
drop_form.keep_picture: Keep this picture
drop_form.goods: Delivery method
drop_form.stock: Stock
drop_form.choices: Choices
drop_form.choices_hint: One per line, such as sizes. All choices share the stock.
drop_form.codes: Redeem codes
drop_form.codes_hint: One per line. The stock is set to the number of codes, unless you enter a lower stock.
drop_form.time_zone_hint: In the site's time zone, %s.
drop_form.payment: Payment method
drop_form.currency: Currency
drop_form.currency_hint: Such as CNY or USD.
drop_form.price: Drop price
drop_form.price_hint: In points or in the currency. Leave this empty for a free drop.
drop_form.list_price_hint: Shown struck through, in the same unit.
drop_form.hold_minutes: Payment deadline, in minutes
drop_form.hold_minutes_hint: The default is 15 minutes for online payment, and one day for offline payment.
drop_form.instructions: Instructions for buyers
drop_form.instructions_hint: Shown on their orders, such as how to pay or where to pick up. Buyers are notified when this changes.
drop_form.eligibility: Eligibility
drop_form.min_reputation: Minimum reputation
drop_form.min_account_days: Minimum account age, in days
drop_form.group: Only for this group
drop_form.group_hint: The name of a group. Leave it empty to admit every member.
drop_form.one_per_network: Limit one per network (an office counts as one network)
drop_form.captcha: Require a captcha
drop_form.requires: Account requirement
drop_form.codes_later: I will add the codes after saving. Until then the stock is 0.
drop_form.check_codes: Nothing is saved yet. Check these %d codes, which buyers will receive exactly as shown.
drop_form.check_codes.one: Nothing is saved yet. Check this %d code, which the buyer will receive exactly as shown.
drop_form.confirm_codes: Save with these codes
drop_form.conflict: Someone else edited this drop after you opened it, so nothing is saved yet. The form now has their changes as well as yours. Check it, and save again.

drop_stat.sold: sold
drop_stat.held: awaiting payment
drop_stat.free: available
drop_stat.turned_away: sold-out requests
drop_stat.unsold: unsold
drop_stat.refunds_owed: refunds owed

order_admin.confirm_payment: Confirm payment
order_admin.ship: Mark as shipped
order_admin.refund: Refund…
order_admin.refund_warning: Points and Stripe payments are refunded automatically. You must refund an offline payment yourself. The unit goes back on sale unless it has been delivered.
order_admin.record_refund: Record the refund…
order_admin.record_refund_warning: Confirm that you have refunded %s to %s. They will be notified.
order_admin.late_payment_hint: If the payment arrived late, you can still confirm it while a unit is available.
order_admin.cancel_warning: This order belongs to %s. They will be notified, and the unit goes back on sale.
order_admin.cancel_free_warning: "%s will be notified. The unit goes back on sale unless it has been delivered."

identity_proof.none: Any account
identity_proof.email: Requires a verified e-mail address; limit one per address
identity_proof.provider: Requires a linked account; limit one per linked account

flash.order_cancelled: The order is cancelled.
flash.payment_confirmed: The payment is confirmed.

error.already_paid: Stripe has received the payment, so the order is paid and was not cancelled.
error.bad_amount: Enter a plain amount, such as 1200 or 12.50. Points and some currencies have no decimals.
error.bad_check_in: No order of this drop has that code.
error.bad_currency: Enter a currency code, such as CNY or USD. BHD, ISK, JOD, KWD, OMR, TND and UGX are not supported.
error.bad_goods: The goods must be pickup, shipped or codes.
error.bad_payment: "Choose one payment method: free, points, stripe or offline."
error.bad_signature: The signature is invalid or has expired.
error.bad_time: Enter a date and a time, between the years 2000 and 2200.
error.cancelled: This drop has been cancelled.
error.checked_in: That code has already been used.
error.code_repeated: The code “%s” is a duplicate.
error.codes_missing: Without codes the stock would be 0. Enter some codes, or confirm that you will add them later.
error.crowded: Many people are trying to buy. You will be let in shortly.
error.delivery_changed: The shipping details changed after you opened this page, so nothing was saved. Check them, and submit the form again.
error.disputed: The payment is disputed, so the order cannot be delivered yet.
error.ended: This drop has ended.
error.ends_first: The end must be after the start.
error.ends_in_past: This time has passed, so nobody could take part.
error.few_points: You do not have enough points.
error.low_reputation: You do not have enough reputation for this drop.
error.not_in_group: This drop is only for the members of one group.
error.needs_email: This drop requires a verified e-mail address.
error.needs_provider: This drop requires a linked GitHub or company account.
error.network_taken: Someone on your network already has an order in this drop.
error.new_account: Your account is too new for this drop.
error.no_parcel: The buyer has not entered shipping details yet.
error.no_provider: Stripe is not set up on this site.
error.no_unit_left: No unit is available for this order. Increase the stock first, or refund the payment.
error.not_held: This order is not awaiting payment.
error.not_offered: Pick one of the choices.
error.not_paid: This order is not paid for, or has been refunded.
error.not_shipped: These goods are not shipped.
error.not_started: This drop has not started.
error.nothing_owed: This order needs no manual refund.
error.order_failed: Your order could not be placed, and nothing was charged. Try again.
error.other_order: This member, or their network or e-mail address, already has another order in this drop.
error.other_payment: This order uses a different payment method.
error.parcel_fixed: The order has been shipped or closed, so its shipping details cannot be changed.
error.pass_spent: That purchase attempt has ended. Please try again.
error.payment_processing: Stripe is still processing the payment. Check again later.
error.price_refused: This price is below Stripe's minimum, so the organiser has to raise it.
error.price_too_low: Stripe requires a price of at least %s.
error.priced_free: A free drop has no price. Choose a payment method, or leave this empty.
error.proof_taken: Your e-mail address or linked account already has an order in this drop.
error.provider_down: The payment provider cannot be reached. Try again in a moment.
error.saved_meanwhile: The other edit saved “%s” here. Saving again replaces that.
error.sold_out: Sorry, it is sold out.
error.stock_changed: The stock has changed to %d since you opened this page. Save again to replace that.
error.stock_taken: The stock cannot be less than the %d that are sold or awaiting payment.
error.takes_no_codes: Codes can be added only to a drop that sells redeem codes.
error.terms_changed: The price or the goods have changed, and nothing was bought. Check the new terms before you continue.
error.terms_fixed: The drop has orders, so its price, delivery method and network limit can no longer be changed.
error.too_few_codes: There are codes for a stock of only %d.
error.too_many_choices: A drop can have at most %d choices.
error.too_many_codes: A drop can have at most %d codes.
