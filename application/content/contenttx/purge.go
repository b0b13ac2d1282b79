package contenttx

import (
	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/domain"
)

// ForPurge returns a Runner whose transactions also find articles while they are switched off. Otherwise a spammer's
// articles would come back with the feature.
func (r *Runner) ForPurge() *Runner {
	purging := *r
	purging.findsDisabledArticles = true
	return &purging
}

// withArticles is a member locker that gives every actor an audience with articles.
type withArticles struct {
	contentapp.MemberLocker
}

// Audience implements [contentapp.MemberLocker].
func (l withArticles) Audience(actor domain.Actor) (domain.Audience, error) {
	audience, err := l.MemberLocker.Audience(actor)
	if err != nil {
		return domain.Audience{}, err
	}
	return audience.WithArticles(), nil
}
