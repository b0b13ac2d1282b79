package bootstrap

import (
	"cmp"
	"log/slog"
	"slices"
	"time"

	"go.uber.org/zap"
	"go.uber.org/zap/exp/zapslog"

	"github.com/wenji-forum/wenji/application/guarding"
	"github.com/wenji-forum/wenji/domain/throttling"
	"github.com/wenji-forum/wenji/web/httpthrottle"
)

// throttle is the settings of the rate limits.
type throttle struct {
	Enabled, LogOnly, SignUpCaptcha bool
	// Pause is how long limits stay in process after Redis has failed.
	Pause  time.Duration
	Rules  []throttling.Rule
	Routes []httpthrottle.Route
}

func (t throttle) rule(name string) int {
	return slices.IndexFunc(t.Rules, func(r throttling.Rule) bool { return r.Name == name })
}

func bridge(log *zap.Logger) *slog.Logger { return slog.New(zapslog.NewHandler(log.Core())) }

// provideFailover returns nil where rate limits have nothing to share.
func provideFailover(s settings, state shared, log *zap.Logger) *throttling.Failover {
	if state.link == nil {
		return nil
	}
	return &throttling.Failover{Shared: state.link.Counts(), Pause: s.Throttle.Pause, Log: bridge(log)}
}

func provideLimiter(s settings, failover *throttling.Failover, log *zap.Logger) (*throttling.Limiter, error) {
	var store throttling.Store = throttling.Memory{}
	if failover != nil {
		store = failover
	}
	return throttling.New(store, s.Throttle.Rules, throttling.Options{Off: !s.Throttle.Enabled, LogOnly: s.Throttle.LogOnly, Log: bridge(log)})
}

// provideRoutes puts the rules that all share last, so that a client who is refused spends nothing of them.
func provideRoutes(s settings) []httpthrottle.Route {
	if !s.Throttle.Enabled {
		return nil
	}
	place := func(r httpthrottle.Route) int {
		if s.Throttle.Rules[s.Throttle.rule(r.Rule)].By == throttling.ByEveryone {
			return 1
		}
		return 0
	}
	return slices.SortedStableFunc(slices.Values(s.Throttle.Routes), func(a, b httpthrottle.Route) int { return cmp.Compare(place(a), place(b)) })
}

func providePolicy(s settings) guarding.Policy {
	return guarding.Policy{
		SignUpCaptcha: s.Throttle.Enabled && s.Throttle.SignUpCaptcha,
		Limits:        guarding.Limits{Enabled: s.Throttle.Enabled, LogOnly: s.Throttle.LogOnly, Rules: guarding.Describe(s.Throttle.Rules)},
	}
}
