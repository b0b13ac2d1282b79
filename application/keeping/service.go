// Package keeping has the housework: clearing what is no longer needed, and mending counts.
package keeping

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/wenji-forum/wenji/application/uploads"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/ports"
)

// How long things stay.
const (
	day = 24 * time.Hour
	// OrphanLife leaves time to post a draft that shows an upload.
	OrphanLife = 30 * day
	ReadLife   = 90 * day
	UnreadLife = 365 * day
)

// Service holds the use cases.
type Service struct {
	store   ports.Store
	uploads *uploads.Service
	now     domain.Clock
}

// New returns the service.
func New(store ports.Store, uploads *uploads.Service, now domain.Clock) *Service {
	return &Service{store: store, uploads: uploads, now: now}
}

// Sweep deletes expired tickets and old notifications, in short transactions.
func (s *Service) Sweep(ctx context.Context) (err error) {
	for now, more := s.now(), true; more && err == nil; {
		err = s.store.Update(ctx, func(tx ports.Tx) (err error) {
			more, err = tx.Litter.Sweep(ctx, now, now.Add(-ReadLife), now.Add(-UnreadLife), 1000)
			return err
		})
	}
	return err
}

// DropOrphans deletes old uploads that nothing shows, not even a deleted post or a revision.
func (s *Service) DropOrphans(ctx context.Context) error {
	orphans, err := s.store.Read().Litter.Orphans(ctx, s.now().Add(-OrphanLife))
	for _, o := range orphans {
		if err == nil {
			err = s.uploads.Drop(ctx, o.OwnerID, o.Key)
		}
	}
	return err
}

// Repair counts again what is wrong, and returns the promises that it has mended. The site may be in use.
func (s *Service) Repair(ctx context.Context) (mended []string, _ error) {
	// One count may be worked out from another, so each is followed by a fresh look.
	for {
		findings, err := s.store.Read().Audit.Findings(ctx)
		i := slices.IndexFunc(findings, func(f ports.Finding) bool { return f.Count && len(f.Broken) > 0 && !slices.Contains(mended, f.Promise) })
		if i < 0 {
			return mended, err
		}
		promise := findings[i].Promise
		if err := errors.Join(err, s.store.Update(ctx, func(tx ports.Tx) error { return tx.Audit.Recount(ctx, promise) })); err != nil {
			return mended, err
		}
		mended = append(mended, promise)
	}
}

// CheckUploads looks for the files of a hundred uploads, which is enough to notice the wrong folder or bucket.
func (s *Service) CheckUploads(ctx context.Context) error {
	keys, err := s.store.Read().Litter.Samples(ctx, 100)
	for _, key := range keys {
		_, file, err := s.uploads.Open(ctx, key)
		if err != nil {
			return fmt.Errorf("%s: %w", key, err)
		}
		_ = file.Close() // nothing was written
	}
	return err
}
