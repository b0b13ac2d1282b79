// Package limits has the site's rate limits and concurrency limits. Use cases apply the limits themselves, so that
// the pages and the API share one budget.
package limits

import (
	"context"
	"fmt"
	"strconv"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/throttling"
)

// Settings are the site's settings as they are in force on this node.
type Settings interface {
	// AccessPolicy says who may read and write.
	AccessPolicy() domain.AccessPolicy
}

// BacklogWaiter slows writes to the pace at which their events are handled.
type BacklogWaiter interface {
	// Wait returns once there is room for one more write, or [domain.ErrBusy] if that takes too long.
	Wait(ctx context.Context) error
}

// Service applies the limits. When a limit is exceeded, its methods return a [*throttling.Refusal].
type Service struct {
	limiter  *throttling.Limiter
	overview RulesOverview
	settings Settings
	backlog  BacklogWaiter
}

// New returns the service. A rule that the limiter does not have sets no limit. The overview is shown to admins.
func New(limiter *throttling.Limiter, overview RulesOverview, settings Settings, backlog BacklogWaiter) *Service {
	return &Service{limiter: limiter, overview: overview, settings: settings, backlog: backlog}
}

// NewUnlimited returns a service that has no rules, for commands and other work that no request has asked for.
func NewUnlimited(settings Settings) *Service {
	return New(new(throttling.Limiter), RulesOverview{}, settings, noBacklog{})
}

// noBacklog is a [BacklogWaiter] that never waits.
type noBacklog struct{}

func (noBacklog) Wait(context.Context) error { return nil }

// CallerOf returns the identity under which the limiter counts an actor.
func CallerOf(actor domain.Actor) throttling.Caller {
	caller := throttling.Caller{Address: actor.Address}
	if actor.IsSignedIn() {
		caller.Member = formatID(actor.ID)
	}
	return caller
}

func formatID(id domain.ID) string {
	return strconv.FormatInt(int64(id), 10)
}

// IsExempt reports whether [Service.Allow] and the limits on request rates ignore an actor. They ignore admins.
func IsExempt(actor domain.Actor) bool {
	return actor.Role == domain.RoleAdmin
}

// Allow counts one action against a rule, unless the actor is exempt.
func (s *Service) Allow(ctx context.Context, actor domain.Actor, rule string) error {
	if IsExempt(actor) {
		return nil
	}
	return s.AllowCaller(ctx, CallerOf(actor), rule)
}

// AllowCaller counts one action against a rule. Nobody is exempt.
func (s *Service) AllowCaller(ctx context.Context, caller throttling.Caller, rule string) error {
	return s.AllowCallerN(ctx, caller, rule, 1)
}

// AllowCallerN counts n actions against a rule. Nobody is exempt.
func (s *Service) AllowCallerN(ctx context.Context, caller throttling.Caller, rule string, n int) error {
	if !s.limiter.Has(rule) {
		return nil
	}
	_, err := s.limiter.TakeN(ctx, rule, caller, n)
	return err
}

// AuthorizeWrite returns an error unless the actor may change what others see: they must be signed in and not
// suspended, their token must be one that may write, and the site must not be read-only for them.
func (s *Service) AuthorizeWrite(actor domain.Actor) error {
	if err := actor.RequireUnsuspendedMember(); err != nil {
		return err
	}
	if err := actor.RequireWriteScope(); err != nil {
		return err
	}
	return s.settings.AccessPolicy().CheckWritable(actor)
}

// AllowWrite is [Service.AuthorizeWrite] followed by [Service.Allow].
func (s *Service) AllowWrite(ctx context.Context, actor domain.Actor, rule string) error {
	if err := s.AuthorizeWrite(actor); err != nil {
		return err
	}
	return s.Allow(ctx, actor, rule)
}

// AllowPurchaseAttempt counts a purchase attempt against the limit that all the buyers of one drop share.
func (s *Service) AllowPurchaseAttempt(ctx context.Context, drop domain.ID) error {
	allBuyers := throttling.Caller{Member: formatID(drop)} // The limiter counts the drop as if it were one member.
	return s.AllowCaller(ctx, allBuyers, ruleDropAdmission)
}

// Reset clears a caller's counts for some rules. It skips a rule whose count all callers share.
func (s *Service) Reset(ctx context.Context, caller throttling.Caller, rules ...string) error {
	for _, rule := range rules {
		if !s.limiter.Has(rule) || s.limiter.Scope(rule) == throttling.ByEveryone {
			continue
		}
		if err := s.limiter.Reset(ctx, rule, caller); err != nil {
			return fmt.Errorf("reset rate limit %s: %w", rule, err)
		}
	}
	return nil
}

// AcquirePermits waits until it can take cost permits of a concurrency rule. The caller must release them. Admins are
// not exempt.
func (s *Service) AcquirePermits(
	ctx context.Context, actor domain.Actor, rule string, cost int,
) (throttling.Permit, error) {
	if !s.limiter.Has(rule) {
		return throttling.Permit{}, nil
	}
	return s.limiter.Acquire(ctx, rule, CallerOf(actor), cost)
}

// WaitForBacklog slows a post, comment, vote or follow while events are being handled too slowly. It returns
// [domain.ErrBusy] if the wait is too long. The removal of content does not call it, because the staff must be able to
// remove spam during a flood.
func (s *Service) WaitForBacklog(ctx context.Context) error {
	return s.backlog.Wait(ctx)
}
