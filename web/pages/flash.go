package pages

// flash is a message that is shown once, on the page after a redirect.
// Its key in the locales is "flash." followed by its value.
type flash string

const noFlash flash = ""

const (
	flashSaved     flash = "saved"
	flashUnchanged flash = "unchanged"

	flashWelcome         flash = "welcome"
	flashSetUp           flash = "set_up"
	flashLoggedOut       flash = "logged_out"
	flashPasswordSet     flash = "password_set"
	flashPasswordChanged flash = "password_changed"
	flashLinkMailed      flash = "mailed"
	flashEmailVerified   flash = "address_verified"
	flashCaptchaSolved   flash = "verified"
	flashInvited         flash = "invited"
	flashRevoked         flash = "revoked"
	flashErased          flash = "erased"
	flashPurged          flash = "purged"
	flashMerged          flash = "merged"
	flashGroupDeleted    flash = "group_deleted"

	flashPosted   flash = "posted"
	flashEdited   flash = "edited"
	flashRemoved  flash = "deleted"
	flashRestored flash = "restored"
	flashReported flash = "reported"

	flashSpaceMuted   flash = "space_muted"
	flashSpaceDeleted flash = "space_deleted"

	flashMessageSent  flash = "sent"
	flashNoSuchMember flash = "no_such_name"
	flashBlocked      flash = "blocked"
	flashUnblocked    flash = "unblocked"

	flashGranted          flash = "granted"
	flashCodesAdded       flash = "codes_added"
	flashOrderCancelled   flash = "order_cancelled"
	flashPaymentConfirmed flash = "payment_confirmed"
	flashRetrying         flash = "retrying"
)

// savedFlash says "Saved" only if a form has changed something.
func savedFlash(changed bool) flash {
	if changed {
		return flashSaved
	}
	return flashUnchanged
}
