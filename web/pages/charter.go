package pages

import (
	"errors"
	"net/url"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content/filter"
	"github.com/wenji-forum/wenji/ports"
	"github.com/wenji-forum/wenji/web/views"
)

// charterFields ties the form's fields to a charter's.
func charterFields(c *ports.Charter) (texts map[string]*string, switches map[string]*bool) {
	texts = map[string]*string{
		"name": &c.Name, "language": &c.Language, "time_zone": &c.TimeZone, "announcement": &c.Announcement, "footer": &c.Footer,
		"terms": &c.Terms, "privacy": &c.Privacy, "registration": (*string)(&c.Door), "session_binding": (*string)(&c.Binding),
	}
	return texts, map[string]*bool{"private": &c.Private, "read_only": &c.ReadOnly, "approve_everything": &c.ApproveAll, "hold_newcomers": &c.HoldNewcomers}
}

func charterValues(c ports.Charter) url.Values {
	values := url.Values{"mail_domains": {strings.Join(c.MailDomains, ", ")}}
	texts, switches := charterFields(&c)
	for name, text := range texts {
		values.Set(name, *text)
	}
	for name, on := range switches {
		values.Set(name, strconv.FormatBool(*on))
	}
	for _, t := range c.Privileges.All() {
		values.Set(t.Name, strconv.Itoa(*t.Reputation))
	}
	return values
}

// amend changes only the fields that were sent. A switch that is off is not sent.
func (r request) amend(c *ports.Charter) (err error) {
	typed := r.Request().PostForm
	texts, switches := charterFields(c)
	for name, text := range texts {
		if typed.Has(name) {
			*text = typed.Get(name)
		}
	}
	c.MailDomains = typed["mail_domains"]
	for name, on := range switches {
		*on = typed.Get(name) == "true"
	}
	for _, t := range c.Privileges.All() {
		if typed.Has(t.Name) {
			var fault error
			*t.Reputation, fault = r.number(t.Name)
			err = errors.Join(err, fault)
		}
	}
	return err
}

func (p pages) charter(r request) error {
	charter, err := p.Governing.Charter(r.ctx, r.by)
	page := func(f views.Form) templ.Component { return views.Charter(charterValues(charter), f) }
	switch {
	case err != nil:
		return err
	case !r.posted():
		return r.show(page(views.Form{}))
	case r.FormValue("form") != "logo":
		err = p.Governing.Amend(r.ctx, r.by, r.amend)
	case r.FormValue("clear") != "":
		err = p.Governing.SetLogo(r.ctx, r.by, nil)
	case r.file == nil:
		err = domain.ErrRequired.In("file")
	default:
		err = p.Governing.SetLogo(r.ctx, r.by, r.file)
	}
	if err != nil {
		return r.refused(err, page)
	}
	return r.done(r.Site.Path("/admin/site"), "saved")
}

// document is a page that admins have written, if they have.
func document(name string) func(request) error {
	return func(r request) error {
		if r.Site.Regime().HTML[name] == "" {
			return domain.ErrNotFound
		}
		return r.show(views.Document(name))
	}
}

func (p pages) words(r request) error {
	at, pageErr := r.page(ports.MaxLimit)
	listed, err := p.Governing.Words(r.ctx, r.by, r.QueryParam("q"), at)
	var tried *filter.Verdict
	page := func(f views.Form) templ.Component { return views.Words(r.QueryParam("q"), listed, tried, f) }
	switch form, action := r.FormValue("form"), filter.Action(r.FormValue("action")); {
	case err != nil || pageErr != nil:
		return errors.Join(err, pageErr)
	case !r.posted():
		return r.show(page(views.Form{}))
	case form == "try":
		var verdict filter.Verdict
		if verdict, err = p.Governing.Try(r.by, r.FormValue("text")); err == nil {
			tried = &verdict
			return r.show(page(views.Form{Values: r.Request().PostForm}))
		}
	case form == "clear" && r.FormValue("sure") == "true":
		err = p.Governing.ClearWords(r.ctx, r.by)
	case parseID(r.FormValue("remove")) != 0:
		err = p.Governing.RemoveWord(r.ctx, r.by, parseID(r.FormValue("remove")))
	case r.file != nil:
		err = p.Governing.AddWordFile(r.ctx, r.by, r.file, "file", action)
	default:
		err = p.Governing.AddWordFile(r.ctx, r.by, strings.NewReader(r.FormValue("words")), "words", action)
	}
	if err != nil {
		return r.refused(err, page)
	}
	return r.done(r.Site.Path(r.Request().URL.RequestURI()), "saved")
}
