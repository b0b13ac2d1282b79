package identity

import "github.com/wenji-forum/wenji/domain"

// ErrErasureKeepsPosts means that a member has asked to erase their published posts on a site that keeps them.
var ErrErasureKeepsPosts = domain.NewError(domain.Conflict, "erasure_keeps_posts").WithField("posts")

// ErasurePolicy is the site's rule on what members may erase with their accounts.
type ErasurePolicy struct {
	// KeepsPosts means that published posts and comments always stay, under no name. Otherwise the member chooses.
	KeepsPosts bool
}

// CheckScope returns [ErrErasureKeepsPosts] if the site does not let members choose this scope.
func (p ErasurePolicy) CheckScope(scope domain.ErasureScope) error {
	if p.KeepsPosts && scope == domain.EraseAll {
		return ErrErasureKeepsPosts
	}
	return nil
}
