package importing

import (
	"cmp"
	"context"
	"errors"
	"strconv"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/ports"
)

// members makes accounts with no password and no address, so nobody can log in
// to one, or claim it, until an admin issues a link.
func (r *run) members(ctx context.Context) error {
	return inBatches(r, ports.Members, r.archive.Members(ctx), func(batch []ports.ArchivedMember) error {
		batch, err := missing(ctx, r, ports.Members, batch, func(m ports.ArchivedMember) int64 { return m.Key })
		if err != nil {
			return err
		}
		users := make([]identity.User, len(batch))
		for i, m := range batch {
			about := r.text(m.About)
			users[i] = identity.User{
				DisplayName: line(m.Name), Role: domain.Member, About: about.Body, AboutHTML: about.BodyHTML,
				Reputation: m.Reputation, BaseReputation: m.Reputation,
				CreatedAt: cmp.Or(m.CreatedAt, r.now()), Origin: r.origin(m.Key),
			}
		}
		return r.store.Update(ctx, func(tx ports.Tx) error {
			for _, user := range users {
				if user.Name, err = freeName(ctx, tx, user); err != nil {
					return err
				}
				if err := tx.Users.Add(ctx, &user); err != nil {
					return err
				}
				r.Taken[ports.Members]++
			}
			return nil
		})
	})
}

// freeName tries the display name, then adds the member's id on the source
// site, and then counts.
func freeName(ctx context.Context, tx ports.Tx, user identity.User) (string, error) {
	key := strconv.FormatInt(max(user.SourceKey, -user.SourceKey), 10)
	for try, suffix := 1, ""; ; try++ {
		name := identity.NameFrom(user.DisplayName, suffix)
		if _, err := tx.Users.Find(ctx, identity.ByName(name)); errors.Is(err, domain.ErrNotFound) {
			return name, nil
		} else if err != nil {
			return "", err
		}
		if suffix = key; try > 1 {
			suffix += "-" + strconv.Itoa(try)
		}
	}
}
