package writing

import (
	"cmp"
	"context"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
)

// Edit replaces the text of revision base. If somebody else has saved since,
// it fails with [content.ErrEditConflict].
func (s *Service) Edit(ctx context.Context, by domain.Actor, id domain.ID, base int, draft content.Draft, note string) error {
	post, err := content.Find(ctx, s.store.Read().Posts, by, id)
	if err != nil {
		return err
	}
	if by, err = s.store.Read().Empower(ctx, s.site, by); err != nil {
		return err
	} else if err := post.MayEdit(by); err != nil {
		return err
	}
	text, err := s.vet(ctx, by, post.Kind, draft, &note)
	if err != nil {
		return err
	}
	own := by.Is(post.AuthorID)
	if !own && !by.Staff() && text.flag.Ground != "" { // or an editor could hide another's post
		return cmp.Or(text.words.Strict(), error(domain.ErrForbidden))
	}
	return s.change(ctx, by, id, ports.Edited, func(tx ports.Tx, p content.Placed) (content.Post, error) {
		after, err := p.Edit(by, base, text.Text, note, s.now())
		if err == nil && after.Revision != p.Revision {
			after.Status, err = s.reworded(ctx, tx, by, content.Subject{PostID: id}, p.Status, text.flag)
		}
		return after, err
	})
}

// Remove hides a post. Nothing is erased.
func (s *Service) Remove(ctx context.Context, by domain.Actor, id domain.ID) error {
	return s.change(ctx, by, id, ports.Removed, func(_ ports.Tx, p content.Placed) (content.Post, error) { return p.Remove(by, s.now()) })
}

// Disown removes a post or, if it is a question that has answers, only its words.
func (s *Service) Disown(ctx context.Context, by domain.Actor, id domain.ID) error {
	return s.change(ctx, by, id, ports.Removed, func(_ ports.Tx, p content.Placed) (content.Post, error) {
		if p.AnswerCount == 0 {
			return p.Remove(by, s.now())
		}
		return p.Blanked(s.now()), nil
	})
}

// clearing reports whether a change may be made even under a hidden post, so that spam does not come back with it.
func clearing(by domain.Actor, deed ports.Deed) bool {
	return by.Staff() && (deed == ports.Removed || deed == ports.Reverted)
}

// Restore brings a removed post back.
func (s *Service) Restore(ctx context.Context, by domain.Actor, id domain.ID) error {
	return s.change(ctx, by, id, ports.Restored, func(_ ports.Tx, p content.Placed) (content.Post, error) { return p.Restore(by, s.now()) })
}

// change saves what rule makes of a post, and what follows for its question.
func (s *Service) change(ctx context.Context, by domain.Actor, id domain.ID, deed ports.Deed, rule func(ports.Tx, content.Placed) (content.Post, error)) error {
	if err := s.guard.Writable(by); err != nil {
		return err
	}
	return s.store.Update(ctx, func(tx ports.Tx) error {
		before, err := content.Hold(ctx, tx.Posts, by, id)
		if err != nil {
			return err
		}
		if before.Frozen() && !clearing(by, deed) {
			return content.ErrRemoved
		}
		after, err := rule(tx, before)
		if err != nil {
			return err
		}
		if err := save(ctx, tx, before, after); err != nil {
			return err
		}
		switch {
		case before.Unseen && after.Public():
			err = s.announce(ctx, tx, after)
		case before.Public() != after.Public():
			err = s.rebook(ctx, tx, before, after)
		}
		if err == nil && !before.Unseen {
			err = remention(ctx, tx, content.MentionsEdited{EditorID: by.ID, PostID: id}, before.BodyHTML, after.BodyHTML)
		}
		if err == nil {
			err = s.account(ctx, tx, by, deed, content.Subject{PostID: id}, before.Status)
		}
		if err != nil {
			return err
		}
		return tx.Outbox.Add(ctx, content.PostChanged{PostID: id})
	})
}

// rebook takes back what a removed post had earned, or returns it to a restored one.
func (s *Service) rebook(ctx context.Context, tx ports.Tx, before content.Placed, after content.Post) error {
	books := tx.Books(s.site, s.now())
	if !after.Public() {
		return books.Remove(ctx, ports.Work(after))
	}
	if err := books.Restore(ctx, ports.Work(after)); err != nil || before.Accepted == after.Accepted {
		return err
	}
	return s.moveAcceptance(ctx, tx, before.Topic, before.Post, content.Post{})
}

// remention announces the mentions that a change of text adds or drops, if there are any.
func remention(ctx context.Context, tx ports.Tx, e content.MentionsEdited, before, after string) error {
	if e.Names = content.Rementioned(before, after); len(e.Names) == 0 {
		return nil
	}
	return tx.Outbox.Add(ctx, e)
}

func save(ctx context.Context, tx ports.Tx, before content.Placed, after content.Post) error {
	if err := tx.Posts.Save(ctx, before.Post, after); err != nil || after.Kind != content.Answer {
		return err
	}
	question := before.Topic.Reflect(before.Post, after)
	if before.Public() && !after.Public() && question.ActiveAt.Equal(before.ActiveAt) {
		last, err := tx.Posts.LastAnswered(ctx, question.ID)
		if err != nil {
			return err
		}
		question = question.Settle(last)
	}
	return tx.Posts.Save(ctx, before.Topic, question)
}
