package porttest

import (
	"math/rand/v2"
	"slices"
	"time"

	"github.com/wenji-forum/wenji/domain/throttling"
)

// trials runs a check on several random rules. Its next moves the clock on by
// about a step: often not at all, and now and then a long way.
func (l limits) trials(check func(random *rand.Rand, next func(step time.Duration) bool)) {
	for seed := range uint64(8) {
		random, calls := rand.New(rand.NewPCG(seed, 1)), 0
		check(random, func(step time.Duration) bool {
			scale := []float64{0, 0, 1, 1, 1, 2, 2, 30}[random.IntN(8)]
			if scale == 30 && random.IntN(5) > 0 {
				scale = 0.1
			}
			l.wait(time.Duration(random.Float64() * scale * float64(step)).Truncate(time.Microsecond))
			calls++
			return calls <= 300
		})
	}
}

func windowsModel(l limits) {
	l.trials(func(random *rand.Rand, next func(time.Duration) bool) {
		var rule throttling.Rule
		for i := range 1 + random.IntN(3) {
			rule.Windows = append(rule.Windows, throttling.Window{Limit: 1 + random.IntN(6*(i+1)), Per: time.Duration(1+random.IntN(7000*(i+1))) * time.Millisecond})
		}
		take := l.taker(rule)
		var log []time.Duration
		// full reports whether some window, made so many tenths long, has no room at a time.
		full := func(at time.Duration, tenths time.Duration) bool {
			return slices.ContainsFunc(rule.Windows, func(w throttling.Window) bool {
				return len(log) >= w.Limit && at-log[len(log)-w.Limit] <= w.Per*tenths/10
			})
		}
		for next(time.Second) {
			if d := take(); d.Allowed {
				l.False(full(l.now(), 10), "over the cap of %v", rule.Windows)
				log = append(log, l.now())
			} else {
				l.True(full(l.now(), 11), "refused for too long by %v", rule.Windows)
				l.False(full(l.now()+d.Reset, 10), "told to come back too soon")
			}
		}
		l.Less(len(log), 300)
	})
}

func bucketModel(l limits) {
	l.trials(func(random *rand.Rand, next func(time.Duration) bool) {
		b := throttling.Bucket{Rate: 0.5 + 20*random.Float64(), Burst: 1 + random.IntN(5), MaxWait: time.Duration(random.IntN(3)) * 300 * time.Millisecond}
		take, tokens, last := l.taker(throttling.Rule{Bucket: &b}), float64(b.Burst), l.now()
		for next(time.Duration(float64(time.Second) / b.Rate)) {
			tokens, last = min(tokens+(l.now()-last).Seconds()*b.Rate, float64(b.Burst)), l.now()
			wait, d := max(1-tokens-1e-9, 0)/b.Rate, take()
			if l.Equal(wait <= b.MaxWait.Seconds(), d.Allowed, "%+v", b); d.Allowed {
				tokens--
				l.InDelta(wait, d.Wait.Seconds(), 2e-6)
				l.Equal(int(max(tokens+1e-9, 0)), d.Remaining)
			} else {
				l.InDelta(wait-b.MaxWait.Seconds(), d.Reset.Seconds(), 2e-6)
			}
		}
	})
}

func warmUpModel(l limits) {
	l.trials(func(random *rand.Rand, next func(time.Duration) bool) {
		b := throttling.Bucket{Rate: 1 + 9*random.Float64(), WarmUp: time.Duration(1+random.IntN(5000)) * time.Millisecond, MaxWait: time.Second}
		take, interval, whole := l.taker(throttling.Rule{Bucket: &b}), 1/b.Rate, b.WarmUp.Seconds()*b.Rate
		var used, free float64 // calls since it was cold, and when the next may go
		for next(time.Duration(2 * float64(time.Second) / b.Rate)) {
			now, d := l.now().Seconds(), take()
			if l.Equal(free-now <= 1, d.Allowed, "%+v", b); !d.Allowed {
				continue
			}
			l.InDelta(max(free-now, 0), d.Wait.Seconds(), 1e-4)
			used, free = max(used-max(now-free-3*interval, 0)*b.Rate, 0), max(free, now)
			const steps = 2000
			for i := range steps {
				free += interval * max(3-4*(used+(float64(i)+0.5)/steps)/whole, 1) / steps
			}
			used = min(used+1, whole)
		}
	})
}

func paceModel(l limits) {
	l.trials(func(random *rand.Rand, next func(time.Duration) bool) {
		interval := time.Second / time.Duration([]int{1, 2, 8, 50}[random.IntN(4)])
		pace := throttling.Pace{Rate: float64(time.Second / interval), Queue: random.IntN(5)}
		take, turns := l.taker(throttling.Rule{Pace: &pace}), []time.Duration{l.now() - interval}
		for next(interval) {
			turn := max(turns[len(turns)-1]+interval, l.now())
			waiting := slices.DeleteFunc(append(slices.Clone(turns), turn), func(t time.Duration) bool { return t <= l.now() })
			d := take()
			if l.Equal(len(waiting) <= pace.Queue, d.Allowed, "%+v", pace); d.Allowed {
				l.Equal(turn, l.now()+d.Wait)
				turns = append(turns, turn)
			}
		}
	})
}
