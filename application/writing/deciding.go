package writing

import (
	"context"
	"slices"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
)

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

// Decide deals with the subject of a flag: it publishes or keeps it, or else removes it. A held edit of a post is undone instead.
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
	post, err := s.store.Read().Posts.Get(ctx, flag.PostID)
	var former *content.Text
	if err == nil && post.Doubted && !keep {
		if former, err = s.former(ctx, post, func(content.Revision) bool { return true }); former != nil {
			deed = ports.Reverted
		}
	}
	if err != nil {
		return err
	}
	return s.change(ctx, by, flag.PostID, deed, func(tx ports.Tx, p content.Placed) (_ content.Post, err error) {
		if err = unchanged(tx, p.Status); err == nil && former != nil {
			p.Post, err = p.Edit(by, post.Revision, *former, "", s.now())
		}
		if err != nil {
			return p.Post, err
		} else if deed == ports.Removed {
			return p.Remove(by, s.now())
		}
		return p.Restore(by, s.now())
	})
}

// Revert undoes the latest edits of a post that one member has made, for the staff.
func (s *Service) Revert(ctx context.Context, by domain.Actor, id, editor domain.ID) error {
	if err := by.RequireStaff(); err != nil {
		return err
	}
	post, err := s.store.Read().Posts.Get(ctx, id)
	if err != nil || post.EditorID != editor || post.State == content.Removed {
		return err
	}
	former, err := s.former(ctx, post, func(r content.Revision) bool { return r.EditorID != editor })
	if former == nil {
		return err
	}
	return s.change(ctx, by, id, ports.Reverted, func(_ ports.Tx, p content.Placed) (content.Post, error) {
		return p.Edit(by, post.Revision, *former, "", s.now())
	})
}

// former returns the newest fitting text that a post has had in public, or nil.
func (s *Service) former(ctx context.Context, post content.Post, fits func(content.Revision) bool) (*content.Text, error) {
	older, err := s.store.Read().Posts.Revisions(ctx, post.ID, post.Revision, ports.MaxLimit, false)
	i := slices.IndexFunc(older, fits)
	if i < 0 {
		return nil, err
	}
	text, err := content.Render(older[i].Body, s.renderer)
	if text.Title = older[i].Title; err == nil {
		text.Tags, err = s.presentTags(ctx, domain.Operator(), older[i].Tags)
	}
	if err == nil {
		text.BodyHTML, err = s.linkMentions(ctx, text.BodyHTML)
	}
	if err != nil {
		return nil, err
	}
	return &text, nil
}
