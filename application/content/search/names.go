package search

import (
	"context"
	"errors"
	"fmt"

	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/identity"
)

// nameResolver implements [fulltext.NameResolver] on the database.
type nameResolver struct {
	read     *contentapp.Reader
	spaces   content.SpaceDirectory
	audience domain.Audience
}

func (r nameResolver) FindSpace(slug string) (domain.ID, bool) {
	space, err := r.spaces.Find(r.audience, slug)
	if err != nil {
		return 0, false
	}
	return space.ID, true
}

func (r nameResolver) CurrentTagNames(ctx context.Context, names content.Tags) (map[string]string, error) {
	currentNames := map[string]string{}
	for _, name := range names {
		tag, err := content.FindVisibleTag(ctx, r.read.Tags, r.audience, name)
		if errors.Is(err, domain.ErrNotFound) {
			continue
		}
		if err != nil {
			return nil, err
		}
		currentNames[name] = tag.Name
	}
	return currentNames, nil
}

func (r nameResolver) FindAuthors(ctx context.Context, name string) ([]domain.ID, error) {
	ids, err := r.read.MemberLists.ListIDsByDisplayName(ctx, name)
	if err != nil {
		return nil, fmt.Errorf("find members by display name: %w", err)
	}
	member, err := r.read.Users.Find(ctx, identity.LoginIdentifierFromName(name))
	if errors.Is(err, domain.ErrNotFound) {
		return ids, nil
	}
	if err != nil {
		return nil, fmt.Errorf("find member: %w", err)
	}
	return append(ids, member.ID), nil
}
