package selling

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/wenji-forum/wenji/application/guarding"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/domain/sales"
	"github.com/wenji-forum/wenji/domain/throttling"
)

// ErrCrowded asks a buyer to wait a moment, and try the same address again.
var ErrCrowded = domain.NewError(domain.Limited, "crowded")

// Result is how the caller's try has gone.
type Result struct {
	Status  sales.Status `json:"status" enum:"none,queued,won,lost"`
	OrderID domain.ID    `json:"order_id,omitempty" doc:"Of a winner."`
	Reason  string       `json:"reason,omitempty" doc:"The code of why the try was lost."`
}

func result(p sales.Place) Result { return Result{p.Status, p.OrderID, p.Reason} }

// refusal says why nothing can be bought now, or is nil.
func (st *stall) refusal(now time.Time) error {
	if err := st.latest.Load().State(now).Refusal(); err != nil || !st.emptied.Load() {
		return err
	}
	return sales.ErrSoldOut
}

func (st *stall) turnAway(refusal error) error {
	if errors.Is(refusal, sales.ErrSoldOut) {
		st.turnedAway.Add(1)
	}
	return refusal
}

// TurnAway refuses a pass to a drop that this node knows to be sold out. It
// asks nothing of any service, not even who the caller is.
func (s *Service) TurnAway(id domain.ID) error {
	if st := s.known(id); st != nil && errors.Is(st.refusal(s.now()), sales.ErrSoldOut) {
		return st.turnAway(sales.ErrSoldOut)
	}
	return nil
}

// open finds a drop that a member can buy from now.
func (s *Service) open(ctx context.Context, by domain.Actor, id domain.ID) (*stall, error) {
	if err := by.RequireMember(); err != nil {
		return nil, err
	}
	st, err := s.find(ctx, id)
	if err != nil {
		return nil, err
	}
	return st, st.turnAway(st.refusal(s.now()))
}

func purpose(drop domain.ID) guarding.Purpose { return guarding.Purpose(fmt.Sprint("drop-", drop)) }

// Captcha gives the caller the captcha for a pass. There is none before the start, so nobody has it solved by then.
func (s *Service) Captcha(ctx context.Context, by domain.Actor, id domain.ID, spell func(identity.Sum) string) (guarding.Challenge, error) {
	if _, err := s.open(ctx, by, id); err != nil {
		return guarding.Challenge{}, err
	}
	return s.guard.Pose(ctx, by, purpose(id), spell)
}

// Pass gives an eligible member the secret that [Service.Buy] takes.
func (s *Service) Pass(ctx context.Context, by domain.Actor, id domain.ID, answer string) (string, error) {
	st, err := s.open(ctx, by, id)
	if err != nil {
		return "", err
	}
	if err := s.guard.Spend(ctx, by, guarding.Pass); err != nil {
		return "", err
	}
	d := st.latest.Load()
	if d.Captcha {
		if err := s.guard.Check(ctx, by, purpose(id), guarding.Solution{Answer: answer}); err != nil {
			return "", err
		}
	}
	t := st.signer.Ticket(*d, by.ID, throttling.Network(by.Address), s.now())
	if d.Screens() {
		crowd, err := st.screening.crowd(ctx, s.store.Read().Orders, *d, t)
		if err != nil {
			return "", err
		} else if refusal := d.Screen(t, crowd, s.now()); refusal != nil && crowd.Live(by.ID).ID == 0 {
			return "", refusal
		}
	}
	return st.signer.Pass(*d, t), nil
}

// Buy starts the try that a pass is for. Repeating it gives that try's result, whatever has become of the drop.
func (s *Service) Buy(ctx context.Context, by domain.Actor, id domain.ID, pass string) (Result, error) {
	if err := by.RequireMember(); err != nil {
		return Result{}, err
	}
	st, err := s.find(ctx, id)
	if err != nil {
		return Result{}, err
	}
	t, err := st.signer.Read(*st.latest.Load(), by.ID, pass)
	if err != nil {
		return Result{}, err
	}
	if refusal := s.admit(ctx, st, t); refusal != nil {
		place, err := s.place(ctx, st, by.ID)
		if err != nil || place.Status == sales.Won || place.Status == sales.Queued || place.Ticket == t.ID {
			return result(place), err
		}
		return Result{}, st.turnAway(refusal)
	}
	place, err := s.atGate(ctx, st, func() (sales.Place, error) { return s.gate.Enter(ctx, t) })
	if err == nil && place.Status == sales.None {
		st.emptied.Store(true)
		err = st.turnAway(sales.ErrSoldOut)
	}
	return result(place), err
}

func (s *Service) admit(ctx context.Context, st *stall, t sales.Ticket) error {
	if err := st.refusal(s.now()); err != nil {
		return err
	} else if !t.Fresh(s.now()) {
		return sales.ErrPassSpent
	} else if err := s.guard.Crowd(ctx, t.DropID); err != nil {
		return errors.Join(ErrCrowded, err)
	}
	return nil
}

// Result says how the caller stands in a drop.
func (s *Service) Result(ctx context.Context, by domain.Actor, id domain.ID) (Result, error) {
	if err := by.RequireMember(); err != nil {
		return Result{}, err
	}
	st, err := s.find(ctx, id)
	if err != nil {
		return Result{}, err
	}
	place, err := s.place(ctx, st, by.ID)
	return result(place), err
}

func (s *Service) place(ctx context.Context, st *stall, member domain.ID) (sales.Place, error) {
	d := st.latest.Load()
	if s.current(d) {
		return s.atGate(ctx, st, func() (sales.Place, error) { return s.gate.Place(ctx, d.ID, member) })
	}
	crowd, err := s.store.Read().Orders.Crowd(ctx, *d, []sales.Ticket{{MemberID: member}})
	if order := crowd.Live(member); order.ID != 0 {
		return sales.Place{Status: sales.Won, OrderID: order.ID}, err
	}
	return sales.Place{Status: sales.None}, err
}
