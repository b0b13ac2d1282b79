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
	shown := url.Values{}
	for name := range values {
		shown.Set(name, digest(values.Get(name)))
	}
	values.Set("shown", shown.Encode())
	return values
}

// amend takes only what differs from what the form showed, so an old tab cannot undo a newer choice, such as a private site.
func (r request) amend(c *ports.Charter) error {
	typed := r.Request().PostForm
	shown, err := url.ParseQuery(typed.Get("shown"))
	if err != nil {
		return domain.ErrBadBytes
	}
	edited := func(name string) bool { return typed.Has(name) && digest(typed.Get(name)) != shown.Get(name) }
	texts, switches := charterFields(c)
	for name, text := range texts {
		if edited(name) {
			*text = typed.Get(name)
		}
	}
	if edited("mail_domains") {
		c.MailDomains = typed["mail_domains"]
	}
	for name, on := range switches {
		if ticked := typed.Get(name) == "true"; digest(strconv.FormatBool(ticked)) != shown.Get(name) {
			*on = ticked
		}
	}
	for _, t := range c.Privileges.All() {
		if edited(t.Name) {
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
	}
	err = p.Governing.Amend(r.ctx, r.by, r.amend)
	if err == nil && r.FormValue("clear") != "" {
		err = p.Governing.SetLogo(r.ctx, r.by, nil)
	} else if err == nil && r.file != nil {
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
