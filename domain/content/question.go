package content

import (
	"slices"
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// Errors for questions and answers.
var (
	// ErrNotQuestion is returned for an action that only a question allows.
	ErrNotQuestion = domain.NewError(domain.Invalid, "not_a_question")
	// ErrNotAnswer is returned for an attempt to accept a post that is not an answer.
	ErrNotAnswer = domain.NewError(domain.Invalid, "not_an_answer")
	// ErrQuestionClosed is returned for an answer to a closed question.
	ErrQuestionClosed = domain.NewError(domain.Conflict, "closed")
)

// AcceptedAnswerSortKey is the [Post.AnswerSortKey] of an accepted answer. It is lower than the key for any possible
// score.
const AcceptedAnswerSortKey int64 = -1 << 40

// CheckAcceptsAnswers returns [ErrNotQuestion], [ErrNotPublished] or [ErrQuestionClosed] unless the post can be
// answered.
func (p Post) CheckAcceptsAnswers() error {
	switch {
	case p.Kind != Question:
		return ErrNotQuestion
	case !p.IsPublished():
		return ErrNotPublished
	case p.IsClosed():
		return ErrQuestionClosed
	}
	return nil
}

// NewAnswer returns a published answer to the question, or the error of [Post.CheckAcceptsAnswers].
func (p Post) NewAnswer(author domain.ID, text PostText, now time.Time) (Post, error) {
	if err := p.CheckAcceptsAnswers(); err != nil {
		return Post{}, err
	}
	answer := NewPost(Answer, author, text, now)
	answer.ParentID = p.ID
	answer.SpaceID = p.SpaceID
	return answer, nil
}

// WithUpdatedAnswerStats returns the question with its answer count, accepted answer and activity time updated for a
// change to one of its answers. For a new answer, before is the zero Post.
func (p Post) WithUpdatedAnswerStats(before, after Post) Post {
	p.Version++

	switch {
	case after.IsPublished() && !before.IsPublished():
		p.AnswerCount++
	case before.IsPublished() && !after.IsPublished():
		p.AnswerCount--
	}

	switch {
	case after.Accepted && after.IsPublished():
		p.AcceptedID = after.ID
	case p.AcceptedID == after.ID:
		p.AcceptedID = 0
	}

	if after.IsPublished() && after.ActiveAt.After(p.ActiveAt) {
		p.ActiveAt = after.ActiveAt
	}
	return p
}

// WithRecalculatedActivity returns the question with its activity time recalculated, for when its most recent answer
// has been hidden. lastAnswered is the [PostReader.LastAnswerTime] of the answers that remain.
func (p Post) WithRecalculatedActivity(lastAnswered time.Time) Post {
	p.ActiveAt = slices.MaxFunc([]time.Time{p.CreatedAt, p.EditedAt, lastAnswered}, time.Time.Compare)
	return p
}

// AuthorizeAccept checks that the actor may accept the answer, or withdraw its acceptance. Only the asker may, not
// even the staff. It returns [ErrNotAnswer], a permission error or [ErrNotPublished].
func (p PostWithTopic) AuthorizeAccept(actor domain.Actor) error {
	if p.Kind != Answer {
		return ErrNotAnswer
	}
	if err := actor.ForbidUnless(actor.Is(p.Topic.AuthorID)); err != nil {
		return err
	}
	return p.CheckAcceptsVotesAndComments()
}

// WithAccepted returns the answer with its Accepted field set to the given value.
func (p Post) WithAccepted(accepted bool) Post {
	p.Accepted = accepted
	return p
}

// AnswerSortKey returns the key by which answers are sorted, in ascending order: the accepted answer comes first, and
// then those with the highest scores.
func (p Post) AnswerSortKey() int64 {
	if p.Accepted {
		return AcceptedAnswerSortKey
	}
	return -int64(p.Score)
}
