package writing

import (
	"cmp"
	"context"
	"errors"

	"github.com/wenji-forum/wenji/application/guarding"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/ports"
)

// DescribeTag says what a tag is for. Only the staff may.
func (s *Service) DescribeTag(ctx context.Context, by domain.Actor, name, description string) error {
	if err := by.RequireStaff(); err != nil {
		return err
	}
	description, err := content.DescriptionField.Block(description)
	if err != nil {
		return err
	}
	words := s.site.Screening(s.renderer)
	text, err := content.Render(words.Typed("description", description), s.renderer)
	if err := errors.Join(err, words.Err()); err != nil {
		return err
	}
	return s.store.Update(ctx, func(tx ports.Tx) error {
		tag, err := tx.Tags.Get(ctx, content.TagName(name))
		if err != nil {
			return err
		}
		return errors.Join(tx.Tags.Put(ctx, tag.Described(text)), tx.Docket.Record(ctx, ports.Act{ActorID: by.ID, Deed: ports.DescribedTag, Detail: tag.Name, CreatedAt: s.now()}))
	})
}

// SetAbout replaces the Markdown on the caller's profile.
func (s *Service) SetAbout(ctx context.Context, by domain.Actor, about string) error {
	if err := s.guard.Admit(ctx, by, guarding.Post); err != nil {
		return err
	}
	about, err := identity.AboutField.Block(about)
	if err != nil {
		return err
	}
	words := s.site.Screening(s.renderer)
	about, html, err := words.Markdown("about", about, s.renderer.Post)
	if err := errors.Join(err, words.Strict()); err != nil {
		return err
	} else if heavy, err := s.overlinked(ctx, by, html); heavy || err != nil {
		return cmp.Or(err, error(content.ErrManyLinks.In("about")))
	}
	return s.store.Update(ctx, func(tx ports.Tx) error {
		user, err := tx.Users.Lock(ctx, by.ID)
		if err != nil {
			return err
		}
		user.About, user.AboutHTML = about, html
		return tx.Users.Save(ctx, user)
	})
}
