package writing

import (
	"context"
	"slices"

	"github.com/wenji-forum/wenji/application/guarding"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
)

// vetted is a text that may be stored, and the flag that it must wait under, if any.
type vetted struct {
	content.Text
	words *content.Screening
	flag  content.Flag
}

// vet takes the note of an edit too.
func (s *Service) vet(ctx context.Context, by domain.Actor, kind content.Kind, draft content.Draft, note *string) (v vetted, err error) {
	if err := s.guard.Admit(ctx, by, guarding.Post); err != nil {
		return v, err
	}
	if v.words = s.site.Screening(s.renderer); note != nil {
		if *note, err = content.NoteField.Line(*note); err != nil {
			return v, err
		}
		*note = v.words.Typed("note", *note)
	}
	if v.Text, err = draft.Check(kind, v.words); err != nil {
		return v, err
	}
	if v.Tags, err = s.presentTags(ctx, by, v.Tags); err != nil {
		return v, err
	}
	if v.BodyHTML, err = s.linkMentions(ctx, v.BodyHTML); err != nil {
		return v, err
	}
	v.flag, err = s.doubt(ctx, by, v.words, v.BodyHTML)
	return v, err
}

// presentTags gives renamed tags their new names, and lets only those who may make new ones.
func (s *Service) presentTags(ctx context.Context, by domain.Actor, tags content.Tags) (content.Tags, error) {
	if len(tags) == 0 {
		return tags, nil
	}
	known, err := s.store.Read().Tags.Successors(ctx, tags)
	if i := slices.IndexFunc(tags, func(name string) bool { return known[name] == "" }); err == nil && i >= 0 {
		if by, err = s.store.Read().Empower(ctx, s.site, by); err == nil && !by.May(domain.CreateTags) {
			err = content.ErrNewTag.With(tags[i])
		}
	}
	return tags.Replaced(known), err
}

// doubt says why a text must wait for the staff, or returns the zero Flag.
func (s *Service) doubt(ctx context.Context, by domain.Actor, words *content.Screening, html string) (content.Flag, error) {
	regime := s.site.Regime()
	switch {
	case words.Doubt != "":
		return content.Flag{Ground: content.ListedWord, Note: words.Doubt}, nil
	case by.Staff():
		return content.Flag{}, nil
	case regime.ApproveAll:
		return content.Flag{Ground: content.ApproveAll}, nil
	}
	heavy := s.linkHeavy(html)
	if !heavy && !regime.HoldNewcomers {
		return content.Flag{}, nil
	}
	if fresh, err := s.newcomer(ctx, by); !fresh {
		return content.Flag{}, err
	} else if heavy {
		return content.Flag{Ground: content.ManyLinks}, nil
	}
	return content.Flag{Ground: content.ApproveAll}, nil
}

// overlinked reports whether by is a newcomer whose text has too many links.
func (s *Service) overlinked(ctx context.Context, by domain.Actor, html string) (bool, error) {
	if by.Staff() || !s.linkHeavy(html) {
		return false, nil
	}
	return s.newcomer(ctx, by)
}

func (s *Service) linkHeavy(html string) bool {
	return s.site.Regime().Privileges.PostLinks > 0 && content.LinkHeavy(html, s.site.Origin)
}

// newcomer reports whether by has yet to earn trust, by reputation or by a day with some public posts.
func (s *Service) newcomer(ctx context.Context, by domain.Actor) (bool, error) {
	user, err := s.store.Read().Users.Get(ctx, by.ID)
	privileges := s.site.Regime().Privileges
	// A privilege that everybody has says nothing of this member.
	reputed := privileges.PostLinks > 0 && privileges.Empower(by, user.Reputation).May(domain.PostLinks)
	if err != nil || user.Trusted || reputed {
		return false, err
	}
	earlier, err := s.store.Read().Lists.ByAuthor(ctx, by.ID, "", ports.First(content.FirstPosts))
	return err == nil && (len(earlier.Items) < content.FirstPosts || s.now().Sub(user.CreatedAt) < content.FirstDay), err
}

// raise puts held content in the queue.
func (s *Service) raise(ctx context.Context, tx ports.Tx, subject content.Subject, flag content.Flag) error {
	flag.Subject, flag.CreatedAt = subject, s.now()
	return tx.Flags.Raise(ctx, flag)
}

// reworded returns the status of content after an edit, which is held if it has a flag.
func (s *Service) reworded(ctx context.Context, tx ports.Tx, by domain.Actor, subject content.Subject, was content.Status, flag content.Flag) (content.Status, error) {
	if by.Staff() {
		return was, nil
	} else if flag.Ground == "" {
		return was, tx.Flags.Renew(ctx, subject)
	}
	return was.Withheld(false), s.raise(ctx, tx, subject, flag)
}
