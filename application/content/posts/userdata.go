package posts

import (
	"github.com/wenji-forum/wenji/application/identity/userdata"
)

// RegisterUserDataSteps registers this package's steps of an erasure and of a merge.
func (s *Service) RegisterUserDataSteps(steps *userdata.StepRegistry) {
	steps.AddErasureStep(userdata.PhaseContent, s.eraseContent)
	steps.AddErasureStep(userdata.PhaseContent, s.unlinkMentions)
	steps.AddMergeStep(userdata.PhaseContent, s.mergeContent)
}
