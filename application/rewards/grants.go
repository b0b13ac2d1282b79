package rewards

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/domain/ranking"
	"github.com/wenji-forum/wenji/ports"
)

// ErrNoMember refuses a name that is nobody's.
var ErrNoMember = domain.NewError(domain.Invalid, "no_member").In("name")

// Grant gives points to a member or, if they are negative, takes them.
type Grant struct {
	Name   string `json:"name"`
	Points int    `json:"points"`
	Reason string `json:"reason" doc:"Shown to the member."`
}

// Granted is what has been given and taken.
type Granted struct {
	Grants int `json:"grants"`
	Points int `json:"points" doc:"Their sum."`
}

// Grant makes one grant. Sending it again with the same formKey changes nothing.
func (s *Service) Grant(ctx context.Context, by domain.Actor, g Grant, formKey string) (Granted, error) {
	if err := by.RequireAdmin(); err != nil {
		return Granted{}, err
	}
	entry, err := s.prepare(ctx, by, g)
	if err != nil {
		return Granted{}, err
	}
	return s.enter(ctx, by, []ranking.Entry{entry}, formKey)
}

// GrantByFile makes every grant in a CSV file or, if any line is at fault, none.
// The reason is for lines that give none.
func (s *Service) GrantByFile(ctx context.Context, by domain.Actor, file io.Reader, reason, formKey string) (Granted, error) {
	if err := by.RequireAdmin(); err != nil {
		return Granted{}, err
	}
	lines, err := readGrants(file, reason)
	if err != nil {
		return Granted{}, err
	}
	entries := make([]ranking.Entry, len(lines))
	for i, line := range lines {
		if entries[i], err = s.prepare(ctx, by, line.Grant); err != nil {
			return Granted{}, domain.OnLine(line.number, err)
		}
	}
	return s.enter(ctx, by, entries, formKey)
}

func (s *Service) prepare(ctx context.Context, by domain.Actor, g Grant) (ranking.Entry, error) {
	name := strings.TrimLeft(strings.TrimSpace(g.Name), "@＠")
	user, nameErr := s.db.Users.Find(ctx, identity.ByName(name))
	if errors.Is(nameErr, domain.ErrNotFound) {
		nameErr = ErrNoMember.With(domain.Clip(name, identity.NameField.Max))
	}
	entry, err := ranking.NewGrant(by, g.Points, g.Reason)
	entry.UserID = user.ID
	return entry, errors.Join(nameErr, err)
}

func (s *Service) enter(ctx context.Context, by domain.Actor, entries []ranking.Entry, formKey string) (Granted, error) {
	granted, members := Granted{Grants: len(entries)}, make([]domain.ID, len(entries))
	for i, e := range entries {
		members[i], granted.Points = e.UserID, granted.Points+e.Points
		entries[i].SubmitKey = content.SubmitKey(formKey, e.ActorID, fmt.Sprint(i, " ", e.Points), e.Reason)
	}
	return granted, s.store.Update(ctx, func(tx ports.Tx) error {
		if err := tx.Ledger.Lock(ctx, members...); err != nil {
			return err
		}
		if resent, err := allRepeat(ctx, tx, entries); err != nil || resent {
			return err
		}
		for _, e := range entries {
			if err := tx.Books(s.site, s.now()).Enter(ctx, e); err != nil {
				return err
			}
		}
		act := ports.Act{ActorID: by.ID, Deed: ports.Granted, Detail: fmt.Sprintf("%+d (%d)", granted.Points, granted.Grants), CreatedAt: s.now()}
		if len(members) == 1 {
			act.MemberID, act.Detail = members[0], fmt.Sprintf("%+d", granted.Points)
		}
		return tx.Docket.Record(ctx, act)
	})
}

// allRepeat stops at the first new entry, since the ledger itself passes over any others that it has.
func allRepeat(ctx context.Context, tx ports.Tx, entries []ranking.Entry) (bool, error) {
	for _, e := range entries {
		if repeated, err := tx.Ledger.Repeats(ctx, e); err != nil || !repeated {
			return false, err
		}
	}
	return true, nil
}
