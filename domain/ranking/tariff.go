package ranking

import (
	"errors"

	"github.com/wenji-forum/wenji/domain"
)

// MaxAmount is the most that one entry or one cap may be, either way.
const MaxAmount = 1_000_000

// Amount is reputation, which shows what a member has done, and points, which they can spend.
type Amount struct {
	Reputation int `json:"reputation"`
	Points     int `json:"points"`
}

// Negated is what undoes a.
func (a Amount) Negated() Amount { return Amount{-a.Reputation, -a.Points} }

// Tariff is what each act is worth to the author of the post.
type Tariff struct {
	Upvote   Amount `json:"upvote"`
	Downvote Amount `json:"downvote" doc:"Zero or less."`
	Accepted Amount `json:"accepted"`
	DailyCap Amount `json:"daily_cap" doc:"The most that a member can earn in a day."`
}

// DefaultTariff holds until an admin sets another.
func DefaultTariff() Tariff {
	return Tariff{Upvote: Amount{10, 5}, Downvote: Amount{-2, 0}, Accepted: Amount{15, 20}, DailyCap: Amount{200, 200}}
}

// Line is one of a tariff's amounts, by its name.
type Line struct {
	Name string
	*Amount
}

// Lines lists t's amounts.
func (t *Tariff) Lines() []Line {
	return []Line{{"upvote", &t.Upvote}, {"downvote", &t.Downvote}, {"accepted", &t.Accepted}, {"daily_cap", &t.DailyCap}}
}

// Check reports every value that is out of range.
func (t Tariff) Check() (err error) {
	for _, line := range t.Lines() {
		least, most := 0, MaxAmount
		if line.Amount == &t.Downvote {
			least, most = -MaxAmount, 0
		}
		err = errors.Join(err, domain.InRange(line.Name+".reputation", line.Reputation, least, most), domain.InRange(line.Name+".points", line.Points, least, most))
	}
	return err
}

// Worth is what a cause credits to a member who has earned so much today.
func (t Tariff) Worth(cause Cause, earned Amount) Amount {
	full := map[Cause]Amount{Upvote: t.Upvote, Downvote: t.Downvote, Accepted: t.Accepted}[cause]
	return Amount{
		Reputation: min(full.Reputation, max(t.DailyCap.Reputation-earned.Reputation, 0)),
		Points:     min(full.Points, max(t.DailyCap.Points-earned.Points, 0)),
	}
}
