package porttest

import (
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/wenji-forum/wenji/domain/identity"
)

// Captchas checks an [identity.Captchas], given two nodes' views of one.
func Captchas(t *testing.T, here, there identity.Captchas) {
	ctx, latest := t.Context(), identity.Captcha{Answer: 42, ExpiresAt: epoch}
	here.Put(ctx, "a", identity.Captcha{Answer: 1, ExpiresAt: epoch})
	here.Put(ctx, "a", latest)
	require.Zero(t, there.Take(ctx, "b"))

	var takers sync.WaitGroup
	var answers atomic.Int64
	for i := range 20 {
		takers.Go(func() { answers.Add(int64([]identity.Captchas{here, there}[i%2].Take(ctx, "a").Answer)) })
	}
	takers.Wait()
	require.EqualValues(t, latest.Answer, answers.Load(), "one taker gets it")
}
