package contentapp

import (
	"context"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
)

// MaxFlagsShown is how many flags on one post or comment the review queue shows.
const MaxFlagsShown = 50

// ReviewQueue reads the flagged content. It leaves out content that is removed, or whose topic is removed. It has
// only the spaces that the audience moderates.
type ReviewQueue interface {
	// List returns one item for each flagged post or comment, oldest first. An item holds the latest
	// [MaxFlagsShown] flags, oldest first. The size of the flagged text counts towards the page's byte limit.
	// It leaves out the posts and comments that the audience may not see.
	List(ctx context.Context, audience domain.Audience, page ports.Page) (ports.List[[]content.Flag], error)
	// Count returns the number of items that List would return, or limit if there are more.
	Count(ctx context.Context, audience domain.Audience, limit int) (int, error)
}
