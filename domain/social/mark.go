package social

import (
	"context"
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// Marks stores a yes or no for each member and thing: their likes of comments,
// their bookmarks of posts, or their blocks of other members.
type Marks interface {
	// Set turns the mark on or off, and reports whether that changed it.
	Set(ctx context.Context, member, thing domain.ID, on bool, now time.Time) (bool, error)
	// Of returns which of the things the member has marked.
	Of(ctx context.Context, member domain.ID, things []domain.ID) (map[domain.ID]bool, error)
}
