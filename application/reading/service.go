// Package reading has the use cases that show things, and the views that pages
// and JSON share. A view holds only what its viewer may see, and each use case
// makes a fixed number of queries however much there is to show.
package reading

import (
	"github.com/wenji-forum/wenji/application/memo"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
)

// Service holds the use cases.
type Service struct {
	db       ports.Tx
	renderer content.Renderer
	site     ports.Site
	now      domain.Clock

	sheaves *memo.Cache[sheafKey, sheaf]
}

// New returns the service.
func New(store ports.Store, renderer content.Renderer, site ports.Site, now domain.Clock) *Service {
	return &Service{
		db: store.Read(), renderer: renderer, site: site, now: now,
		sheaves: memo.New(store.Changes(), now, 4<<20, func(_ sheafKey, s sheaf) int { return s.weight() }),
	}
}
