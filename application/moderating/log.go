package moderating

import (
	"context"
	"errors"
	"time"

	"github.com/wenji-forum/wenji/application/reading"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/ports"
)

// Act is a line of the audit log.
type Act struct {
	ID        domain.ID       `json:"id"`
	Actor     *reading.Author `json:"actor,omitempty" doc:"Left out for the command line."`
	Deed      ports.Deed      `json:"act"`
	Member    *reading.Author `json:"member,omitempty" doc:"Whom it was done to, or whose content."`
	PostID    domain.ID       `json:"post_id,omitempty"`
	CommentID domain.ID       `json:"comment_id,omitempty"`
	Detail    string          `json:"detail"`
	At        time.Time       `json:"at"`
}

// Log lists what the staff have done, newest first.
func (s *Service) Log(ctx context.Context, by domain.Actor, page ports.Page) (ports.List[Act], error) {
	if err := by.RequireStaff(); err != nil {
		return ports.List[Act]{}, err
	}
	acts, err := s.store.Read().Docket.Log(ctx, page)
	var people []domain.ID
	for _, a := range acts.Items {
		people = append(people, a.ActorID, a.MemberID)
	}
	cast, castErr := s.reading.Cast(ctx, people, nil)
	return ports.Map(acts, func(a ports.Act) Act {
		return Act{a.ID, member(cast, a.ActorID), a.Deed, member(cast, a.MemberID), a.PostID, a.CommentID, a.Detail, a.CreatedAt}
	}), errors.Join(err, castErr)
}
