package writing

import (
	"cmp"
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
	case !content.LinkHeavy(html):
		return content.Flag{}, nil
	}
	user, err := s.store.Read().Users.Get(ctx, by.ID)
	if err != nil || user.Trusted || regime.Privileges.Empower(by, user.Reputation).May(domain.PostLinks) {
		return content.Flag{}, err
	}
	earlier, err := s.store.Read().Lists.ByAuthor(ctx, by.ID, "", ports.First(content.FirstPosts))
	if err != nil || len(earlier.Items) == content.FirstPosts {
		return content.Flag{}, err
	}
	return content.Flag{Ground: content.ManyLinks}, nil
}

// raise puts held content in the queue. Each change raises it anew, so that nobody approves what they have not read.
func (s *Service) raise(ctx context.Context, tx ports.Tx, subject content.Subject, flag content.Flag) error {
	flag.Subject, flag.Ground, flag.CreatedAt = subject, cmp.Or(flag.Ground, content.ApproveAll), s.now()
	return tx.Flags.Raise(ctx, flag)
}

// account records what one member has done to another's content, and clears the flags of what the staff have decided.
func (s *Service) account(ctx context.Context, tx ports.Tx, by domain.Actor, deed ports.Deed, subject content.Subject, was content.Status) (err error) {
	flagged := false
	if by.Staff() && deed != ports.Edited {
		flagged, err = tx.Flags.Settle(ctx, subject)
	}
	switch {
	case err != nil || by.Is(was.AuthorID) && !flagged || deed == ports.Restored && was.Public() && !flagged:
		return err
	case deed == ports.Restored && was.State == content.Held:
		deed = ports.Approved
	case deed == ports.Restored && was.Public():
		deed = ports.Dismissed
	}
	return tx.Docket.Record(ctx, ports.Act{ActorID: by.ID, Deed: deed, Subject: subject, MemberID: was.AuthorID, CreatedAt: s.now()})
}

// Decide deals with the subject of a flag: it publishes or keeps it, or else removes it.
func (s *Service) Decide(ctx context.Context, by domain.Actor, flagID domain.ID, keep bool) error {
	if err := by.RequireStaff(); err != nil {
		return err
	}
	flag, err := s.store.Read().Flags.Latest(ctx, flagID)
	if err != nil {
		return err
	}
	unchanged := func(tx ports.Tx, now content.Status) error {
		if _, err := tx.Flags.Latest(ctx, flagID); err != nil || now.State != content.Removed {
			return err
		}
		return content.ErrStaleFlag
	}
	deed := map[bool]ports.Deed{true: ports.Restored, false: ports.Removed}[keep]
	if flag.CommentID != 0 {
		return s.changeComment(ctx, by, flag.CommentID, deed, func(tx ports.Tx, c content.Comment) (content.Comment, error) {
			if err := unchanged(tx, c.Status); err != nil {
				return c, err
			} else if keep {
				return c.Restore(by)
			}
			return c.Remove(by, s.now())
		})
	}
	return s.change(ctx, by, flag.PostID, deed, func(tx ports.Tx, p content.Placed) (content.Post, error) {
		if err := unchanged(tx, p.Status); err != nil {
			return p.Post, err
		} else if keep {
			return p.Restore(by, s.now())
		}
		return p.Remove(by, s.now())
	})
}
