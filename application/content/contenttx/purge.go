package contenttx

import (
	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/domain"
)

// ForPurge returns a Runner whose transactions also find a spammer's hidden articles: see [domain.Audience.ForPurge].
func (r *Runner) ForPurge() *Runner {
	purging := *r
	purging.isForPurge = true
	return &purging
}

// purgeLocker is a member locker that gives every actor the audience of a purge.
type purgeLocker struct {
	contentapp.MemberLocker
}

// Audience implements [contentapp.MemberLocker].
func (l purgeLocker) Audience(actor domain.Actor) (domain.Audience, error) {
	audience, err := l.MemberLocker.Audience(actor)
	if err != nil {
		return domain.Audience{}, err
	}
	return audience.ForPurge(), nil
}
