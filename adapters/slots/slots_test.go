package slots_test

import (
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"

	"github.com/wenji-forum/wenji/adapters/slots"
	"github.com/wenji-forum/wenji/domain"
)

// Two slots and jobs of a second let six jobs start within the patience.
func TestACrowdWaitsItsTurnAndThenIsTurnedAway(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := slots.New(2, 2500*time.Millisecond)
		var mu sync.Mutex
		var crowd sync.WaitGroup
		outcomes := map[error]int{}
		for range 10 {
			crowd.Go(func() {
				err := s.Do(t.Context(), func() error { time.Sleep(time.Second); return nil })
				mu.Lock()
				defer mu.Unlock()
				outcomes[err]++
			})
		}
		crowd.Wait()
		assert.Equal(t, map[error]int{nil: 6, domain.ErrBusy: 4}, outcomes)
	})
}
