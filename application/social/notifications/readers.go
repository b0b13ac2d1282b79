package notifications

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/wenji-forum/wenji/domain"
)

// errSpaceNotLoaded makes a handler run again, by which time this node has loaded a space that another has created.
var errSpaceNotLoaded = errors.New("the post's space is not loaded yet")

// keepReaders returns those of the members who may read the space that a post is in now. Nobody else is notified, so
// not even their data export shows that the post exists.
func (n *Notifier) keepReaders(ctx context.Context, postID domain.ID, members []domain.ID) ([]domain.ID, error) {
	if len(members) == 0 {
		return nil, nil
	}
	spaces, err := n.store.Read.Posts.GetSpaceIDs(ctx, []domain.ID{postID})
	if err != nil {
		return nil, fmt.Errorf("find the post's space: %w", err)
	}
	return n.keepReadersOfSpace(ctx, spaces[postID], members)
}

// keepReadersOfSpace returns those of the members who may read a space. It makes no query unless that is restricted.
func (n *Notifier) keepReadersOfSpace(ctx context.Context, space domain.ID, members []domain.ID) ([]domain.ID, error) {
	policy := n.store.Read.Settings.AccessPolicy().Spaces
	if !policy.Knows(space) {
		return nil, errSpaceNotLoaded
	}
	if !policy.IsRestricted(space) {
		return members, nil
	}

	actors, err := n.store.Read.Actors.GetActors(ctx, members, n.now())
	if err != nil {
		return nil, fmt.Errorf("load the recipients' groups: %w", err)
	}
	isOutsider := func(member domain.ID) bool { return !policy.CanRead(actors[member], space) }
	return slices.DeleteFunc(slices.Clone(members), isOutsider), nil
}
