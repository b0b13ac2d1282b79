package seed

import (
	"context"
	"fmt"
	"math/rand/v2"

	contentapp "github.com/wenji-forum/wenji/application/content"
	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/identity"
)

func (b builder) addGroup(ctx context.Context, repos identityapp.Repos, n int) error {
	return repos.Groups.Add(ctx, &identity.Group{Name: fmt.Sprint("g", n+1), CreatedAt: b.start})
}

// joinGroups puts regular number n in a random choice of groups, so that no two regulars read the same spaces.
func (b builder) joinGroups(ctx context.Context, repos identityapp.Repos, n int) error {
	// With a generator of its own, the rest of a site is the same with spaces as without.
	random := rand.New(rand.NewPCG(uint64(n), 0))
	for _, group := range random.Perm(b.size.Spaces)[:b.size.SpacesPerRegular] {
		if _, err := repos.Groups.AddMember(ctx, domain.ID(group+1), firstRegular+domain.ID(n)); err != nil {
			return fmt.Errorf("add member: %w", err)
		}
	}
	return nil
}

// addSpace adds a space that only the group with the same number may read.
func (b builder) addSpace(ctx context.Context, repos contentapp.Repos, n int) error {
	slug := fmt.Sprint("s", n+1)
	return repos.Spaces.Add(ctx, &content.Space{
		Slug:       slug,
		SpaceText:  content.SpaceText{Name: slug},
		SpaceRules: domain.SpaceRules{Restricted: true, Readers: domain.NewIDSet(domain.ID(n + 1))},
		CreatedAt:  b.start,
	})
}

// spaceOf returns the space of question number n. Two questions in a row share one, because their languages differ.
func (b builder) spaceOf(n int) domain.ID {
	if b.size.Spaces == 0 {
		return domain.NoSpace
	}
	return domain.ID(1 + n/2%b.size.Spaces)
}
