package pages

import (
	"maps"
	"math/rand/v2"
	"net/url"
	"strconv"

	"github.com/a-h/templ"

	"github.com/wenji-forum/wenji/application/guarding"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/web/problem"
	"github.com/wenji-forum/wenji/web/views"
)

// limited is the page of a request that a rate limit has refused. A page comes
// back by itself, and a form is offered for sending again.
func (r request) limited(p *problem.Problem) error {
	r.private()
	if !r.posted() {
		// Readers who were turned away together should not come back together.
		r.Response().Header().Set("Refresh", strconv.Itoa(p.RetryAfter+rand.IntN(4))) //nolint:gosec // It only has to vary.
		return r.render(p.Status, views.Limited(views.Form{Problem: p}, ""))
	}
	if r.Request().PostForm == nil {
		_, _ = r.readForm() // whatever can be read is kept
	}
	typed := url.Values{"back": {r.Here}}
	maps.Copy(typed, r.Request().PostForm)
	if r.Get(withFile) != nil {
		typed.Set("dropped", "file")
	}
	return r.render(p.Status, views.Limited(views.Form{Values: typed, Problem: p}, r.Request().URL.RequestURI()))
}

func (r request) solution() guarding.Solution {
	return guarding.Solution{ID: r.FormValue("captcha_id"), Answer: r.FormValue("captcha_answer")}
}

// swapping reports whether a form was sent only for another captcha, as it is without JavaScript.
func (r request) swapping() bool { return r.posted() && r.FormValue("swap") != "" }

// challenged gives a form a new captcha, of the sort that it had or asks for.
func (p pages) challenged(r request, purpose guarding.Purpose, page func(views.Form) templ.Component) func(views.Form) templ.Component {
	return func(f views.Form) templ.Component {
		var spell func(identity.Sum) string
		if sort := r.FormValue("swap"); sort == "text" || sort == "" && r.FormValue("captcha_sort") == "text" {
			spell = r.Lang.Ask
		}
		challenge, err := p.Guarding.Pose(r.ctx, r.by, purpose, spell)
		f.Captcha = &views.Captcha{Challenge: challenge, Source: "/captcha?purpose=" + string(purpose)}
		if err != nil {
			f.Captcha.Trouble = problem.Of(r.ctx, err).Detail
		}
		return page(f)
	}
}

// verify lets a reader whom a limit has stopped show that they are a person.
func (p pages) verify(r request) error {
	r.private()
	page := p.challenged(r, guarding.ForUnblock, views.Verify)
	if !r.posted() || r.swapping() {
		return r.show(page(views.Form{Values: url.Values{"next": {r.FormValue("next")}}}))
	}
	if err := p.Guarding.Unblock(r.ctx, r.by, r.solution()); err != nil {
		return r.refused(err, page)
	}
	return r.done(r.Local(r.FormValue("next")), "verified")
}
