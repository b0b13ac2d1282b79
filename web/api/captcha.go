package api

import (
	"context"

	"github.com/wenji-forum/wenji/application/guarding"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/web/visit"
)

// Wording is a request for a captcha of one sort.
type Wording struct {
	Text bool `query:"text" doc:"Ask in words, for a reader who cannot see a picture. Fewer of these are allowed."`
}

func (w Wording) spell(ctx context.Context) func(identity.Sum) string {
	if !w.Text {
		return nil
	}
	return visit.From(ctx).Lang.Ask
}

func (a routes) captcha() {
	give(a, a.op("get-captcha", "GET /captcha", "Get a captcha, which is good for you and one purpose"),
		func(ctx context.Context, by domain.Actor, in *struct {
			Wording
			Purpose guarding.Purpose `query:"purpose" enum:"signup,login,unblock" required:"true"`
		}) (guarding.Challenge, error) {
			return a.Guarding.Pose(ctx, by, in.Purpose, in.spell(ctx))
		})
	do(a, a.op("verify", "POST /verify", "Reset your browsing limits with a solved captcha"),
		func(ctx context.Context, by domain.Actor, in *struct{ Body guarding.Solution }) error {
			return a.Guarding.Unblock(ctx, by, in.Body)
		})
}
