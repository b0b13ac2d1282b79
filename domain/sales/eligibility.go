package sales

import (
	"slices"
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// Errors for a member who does not meet a drop's rules.
var (
	ErrLowReputation      = domain.NewError(domain.Forbidden, "low_reputation")
	ErrAccountTooNew      = domain.NewError(domain.Forbidden, "new_account")
	ErrNotInGroup         = domain.NewError(domain.Forbidden, "not_in_group")
	ErrInsufficientPoints = domain.NewError(domain.Conflict, "few_points")
	ErrNetworkHasOrder    = domain.NewError(domain.Conflict, "network_taken")
	ErrNeedsVerifiedEmail = domain.NewError(domain.Forbidden, "needs_email")
	ErrNeedsLinkedAccount = domain.NewError(domain.Forbidden, "needs_provider")
	ErrIdentityProofUsed  = domain.NewError(domain.Conflict, "proof_taken")
	ErrPassUsed           = domain.NewError(domain.Conflict, "pass_spent")
)

// Buyer is the part of an account that a drop's rules look at.
type Buyer struct {
	ID         domain.ID
	Reputation int
	Points     int
	CreatedAt  time.Time
	// IsInGroup says whether the member is in the drop's group, if it has one.
	IsInGroup bool
}

// Eligibility holds the facts that decide whether the members of some purchase attempts may buy from one drop.
type Eligibility struct {
	// Buyers is filled only if [Terms.HasEligibilityRules] is true.
	Buyers map[domain.ID]Buyer
	// SuspendedUntil has the end of each member's suspension. An erased member counts as suspended for ever.
	SuspendedUntil map[domain.ID]time.Time
	// Orders has each member's orders in the drop. Only their ID, UserID, AttemptID and State are filled.
	Orders map[domain.ID][]Order
	// Networks is the set of the attempts' networks that have an active order.
	Networks map[string]bool
	// Proofs has the hashes of each member's identity proofs. It has only the kind of [IdentityProof] that the drop
	// requires.
	Proofs map[domain.ID][]string
	// UsedProofs is the set of those hashes that an active order has used.
	UsedProofs map[string]bool
}

// ActiveOrder returns a member's active order, or the zero Order.
func (e Eligibility) ActiveOrder(member domain.ID) Order {
	for _, order := range e.Orders[member] {
		if order.State.IsActive() {
			return order
		}
	}
	return Order{}
}

// HasActiveOrder reports whether a member already has a unit of the drop.
func (e Eligibility) HasActiveOrder(member domain.ID) bool {
	return e.ActiveOrder(member).ID != 0
}

func (e Eligibility) hasOrderFrom(attempt PurchaseAttempt) bool {
	return slices.ContainsFunc(e.Orders[attempt.MemberID], func(o Order) bool { return o.AttemptID == attempt.ID })
}

func (e Eligibility) hasUsedProof(member domain.ID) bool {
	return slices.ContainsFunc(e.Proofs[member], func(proof string) bool { return e.UsedProofs[proof] })
}

// markUsed records the winner's network and proofs as used, so that later attempts cannot win with them.
func (e Eligibility) markUsed(winner PurchaseAttempt) {
	e.Networks[winner.Network] = true
	for _, proof := range e.Proofs[winner.MemberID] {
		e.UsedProofs[proof] = true
	}
}

// CheckEligibility returns the first rule that keeps the attempt's member from buying, or nil.
func (d Drop) CheckEligibility(attempt PurchaseAttempt, eligibility Eligibility, now time.Time) *domain.Error {
	member := attempt.MemberID
	if eligibility.hasOrderFrom(attempt) {
		return ErrPassUsed
	}
	if eligibility.SuspendedUntil[member].After(now) {
		return domain.ErrSuspended
	}
	if reason := d.checkBuyer(eligibility.Buyers[member], now); reason != nil {
		return reason
	}

	hasProof := len(eligibility.Proofs[member]) > 0
	switch {
	case d.OnePerNetwork && eligibility.Networks[attempt.Network]:
		return ErrNetworkHasOrder
	case d.RequiredProof == ProofVerifiedEmail && !hasProof:
		return ErrNeedsVerifiedEmail
	case d.RequiredProof == ProofLinkedAccount && !hasProof:
		return ErrNeedsLinkedAccount
	case eligibility.hasUsedProof(member):
		return ErrIdentityProofUsed
	}
	return nil
}

func (d Drop) checkBuyer(buyer Buyer, now time.Time) *domain.Error {
	switch {
	case d.GroupID != 0 && !buyer.IsInGroup:
		return ErrNotInGroup
	case d.MinReputation > 0 && buyer.Reputation < d.MinReputation:
		return ErrLowReputation
	case d.MinAccountDays > 0 && buyer.CreatedAt.AddDate(0, 0, d.MinAccountDays).After(now):
		return ErrAccountTooNew
	case d.Payment == PaymentPoints && buyer.Points < d.Amount:
		return ErrInsufficientPoints
	}
	return nil
}
