package uploads

import (
	"context"

	"github.com/wenji-forum/wenji/application/identity/userdata"
	"github.com/wenji-forum/wenji/domain"
)

// RegisterUserDataSteps registers this package's steps of an erasure and of a purge.
func (s *Service) RegisterUserDataSteps(steps *userdata.StepRegistry) {
	steps.AddErasureStep(userdata.PhaseFiles, func(ctx context.Context, erasure userdata.ErasureParams) error {
		if erasure.Scope == domain.EraseAll {
			return s.DeleteMemberUploads(ctx, erasure.Member, erasure.Member.ID)
		}
		return s.DeleteUnusedOfMember(ctx, erasure.Member, erasure.Member.ID)
	})
	steps.AddPurgeStep(userdata.PhaseFiles, func(ctx context.Context, purge userdata.PurgeParams) error {
		// A file may be in a space that the moderator cannot read. Those of the purged posts are hidden with them.
		if purge.Moderator.Role != domain.RoleAdmin && s.settings.AccessPolicy().Spaces.HasRestrictedSpaces() {
			return s.DeleteUnusedOfMember(ctx, purge.Moderator, purge.SpammerID)
		}
		return s.DeleteMemberUploads(ctx, purge.Moderator, purge.SpammerID)
	})
}
