package social

import (
	"context"

	"github.com/wenji-forum/wenji/domain"
)

// MailChoices are the kinds that a member has turned on or off for mail.
type MailChoices map[Kind]bool

// Wants reports whether to mail a kind. Until the member chooses, that is all but likes.
func (c MailChoices) Wants(kind Kind) bool {
	if wanted, chosen := c[kind]; chosen {
		return wanted
	}
	return kind != Liked
}

// Preferences stores members' mail choices.
type Preferences interface {
	Of(ctx context.Context, member domain.ID) (MailChoices, error)
	// Choose stores these choices, and leaves the member's others as they are.
	Choose(ctx context.Context, member domain.ID, choices MailChoices) error
}
