// Package letters words the mail that members are sent. It is plain text, so
// what members wrote needs no escaping and can pose as nothing.
package letters

import (
	"strings"

	"github.com/wenji-forum/wenji/application/mailing"
	"github.com/wenji-forum/wenji/application/notifying"
	"github.com/wenji-forum/wenji/domain/social"
	"github.com/wenji-forum/wenji/web/locales"
)

// Compose implements [mailing.Composer].
func Compose(l mailing.Letter) (subject, text string) {
	lang, ok := locales.Match(l.Language)
	if !ok {
		lang = locales.English
	}
	if l.Errand != "" {
		return lang.T("errand."+l.Errand, l.Title), lang.T("errand."+l.Errand+"_text") + "\n\n" + l.URL + "\n"
	}
	subject = Headline(lang, l.Notification)
	paragraphs := []string{subject}
	if l.Title != "" {
		subject = lang.T("letter.subject", subject, l.Title)
		paragraphs = append(paragraphs, l.Title)
	}
	if l.Excerpt != "" {
		paragraphs = append(paragraphs, "> "+l.Excerpt)
	}
	return subject, strings.Join(append(paragraphs, l.URL, "-- \n"+lang.T("letter.unsubscribe")+"\n"+l.Unsubscribe+"\n"), "\n\n")
}

// Headline says in one sentence what a notification is of.
func Headline(lang locales.Language, n notifying.Notification) string {
	key := "told." + string(n.Kind)
	if n.Kind == social.Liked && n.CommentID != 0 {
		key += "_comment"
	} else if n.Kind == social.Ordered {
		key += "_" + n.Stage
	}
	who := n.Actor.DisplayName
	if n.Actors > 1 {
		who = lang.T("told.others", n.Actors-1, who)
	}
	return lang.T(key, who)
}
