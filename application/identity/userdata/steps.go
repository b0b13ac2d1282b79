package userdata

import (
	"context"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// StepPhase says when a step runs. Steps of one phase do not depend on each other.
type StepPhase int

// The phases, in their order.
const (
	// PhaseReactions takes back votes and likes, while the posts that they are on still count them.
	PhaseReactions StepPhase = iota
	// PhaseContent removes, erases or moves posts and comments.
	PhaseContent
	// PhaseMergedReactions settles the votes and likes of merged accounts, once the target is the author of the moved
	// content and can no longer react to it.
	PhaseMergedReactions
	// PhaseFollowsMessagesReports deletes or moves follows, and deletes messages and reports.
	PhaseFollowsMessagesReports
	// PhaseFiles deletes uploads, after the earlier phases have dropped the references to them.
	PhaseFiles
	phaseCount
)

// ErasureParams is a member's request to erase their own account.
type ErasureParams struct {
	Member domain.Actor
	// Name is the member's name before the erasure, and FormerNames are those that they have had before it.
	Name        string
	FormerNames []string
	// Scope says whether published posts and comments are erased too.
	Scope domain.ErasureScope
}

// PurgeParams is a moderator's request to undo all that a spammer has done.
type PurgeParams struct {
	Moderator domain.Actor
	SpammerID domain.ID
}

// StepRegistry holds the steps that other modules perform in an erasure, a purge and a merge. All steps are registered
// before the first use.
type StepRegistry struct {
	erasure stepsByPhase[ErasureParams]
	purge   stepsByPhase[PurgeParams]
	merge   stepsByPhase[identity.AccountMerge]
}

// NewStepRegistry returns a registry with no steps.
func NewStepRegistry() *StepRegistry {
	return &StepRegistry{}
}

// AddErasureStep registers a step of an erasure. It runs twice: before the account is erased, and after.
func (s *StepRegistry) AddErasureStep(phase StepPhase, step func(context.Context, ErasureParams) error) {
	s.erasure[phase] = append(s.erasure[phase], step)
}

// AddPurgeStep registers a step of a purge. It runs after the spammer has been suspended, and must be safe to repeat.
func (s *StepRegistry) AddPurgeStep(phase StepPhase, step func(context.Context, PurgeParams) error) {
	s.purge[phase] = append(s.purge[phase], step)
}

// AddMergeStep registers a step of a merge. It runs after the source has been erased. It must be safe to repeat, and to
// run on two nodes at once.
func (s *StepRegistry) AddMergeStep(phase StepPhase, step func(context.Context, identity.AccountMerge) error) {
	s.merge[phase] = append(s.merge[phase], step)
}

// stepsByPhase has a list of steps for each [StepPhase].
type stepsByPhase[Params any] [phaseCount][]func(context.Context, Params) error

func (s *stepsByPhase[Params]) run(ctx context.Context, params Params) error {
	for _, steps := range s {
		for _, step := range steps {
			if err := step(ctx, params); err != nil {
				return err
			}
		}
	}
	return nil
}
