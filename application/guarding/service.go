// Package guarding has the site's rate limits and its captcha. Use cases spend
// the limits themselves, so that pages and the API share one budget.
package guarding

import (
	"cmp"
	"context"
	"errors"
	"strconv"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/domain/throttling"
	"github.com/wenji-forum/wenji/ports"
)

// Policy is what the operator has chosen.
type Policy struct {
	SignUpCaptcha bool
	Limits
}

// Service holds the use cases.
type Service struct {
	limiter  *throttling.Limiter
	captchas identity.Captchas
	painter  identity.Painter
	policy   Policy
	site     ports.Site
	now      domain.Clock
}

// New returns the service. A rule that the limiter lacks is off.
func New(limiter *throttling.Limiter, captchas identity.Captchas, painter identity.Painter, policy Policy, site ports.Site, now domain.Clock) *Service {
	return &Service{limiter: limiter, captchas: captchas, painter: painter, policy: policy, site: site, now: now}
}

// Unlimited returns a guard with no rules, for acts that come from no visitor.
func Unlimited() *Service { return &Service{limiter: new(throttling.Limiter)} }

// Caller is an actor as the limiter knows them.
func Caller(by domain.Actor) throttling.Caller {
	c := throttling.Caller{Address: by.Address}
	if by.SignedIn() {
		c.Member = strconv.FormatInt(int64(by.ID), 10)
	}
	return c
}

// Exempt reports whether no limit on a member's or a client's rate holds for by.
func Exempt(by domain.Actor) bool { return by.Role == domain.Admin }

// Spend counts an act against a rule. Its refusal is a [*throttling.Refusal].
func (s *Service) Spend(ctx context.Context, by domain.Actor, rule string) error {
	if Exempt(by) {
		return nil
	}
	return s.take(ctx, rule, Caller(by))
}

// Writable says whether by is a member who may change what others see.
func (s *Service) Writable(by domain.Actor) error {
	return cmp.Or(by.RequireMember(), s.site.Regime().Writable(by))
}

// Admit is Spend for an act that must be [Service.Writable].
func (s *Service) Admit(ctx context.Context, by domain.Actor, rule string) error {
	if err := s.Writable(by); err != nil {
		return err
	}
	return s.Spend(ctx, by, rule)
}

// Crowd counts a buyer against a drop's own bucket, which all its buyers share.
func (s *Service) Crowd(ctx context.Context, drop domain.ID) error {
	return s.take(ctx, admission, throttling.Caller{Member: strconv.FormatInt(int64(drop), 10)})
}

func (s *Service) take(ctx context.Context, rule string, c throttling.Caller) (err error) {
	if s.limiter.Has(rule) {
		_, err = s.limiter.Take(ctx, rule, c)
	}
	return err
}

// reset leaves alone what all callers share.
func (s *Service) reset(ctx context.Context, c throttling.Caller, rules ...string) (err error) {
	for _, rule := range rules {
		if s.limiter.Has(rule) && s.limiter.Scope(rule) != throttling.ByEveryone {
			err = errors.Join(err, s.limiter.Reset(ctx, rule, c))
		}
	}
	return err
}
