package auth

import (
	"time"

	"github.com/wenji-forum/wenji/application/platform/jobs"
)

// directoryPollInterval is how often a node looks for members that a directory is due to be asked about.
const directoryPollInterval = time.Minute

// RegisterJobs registers this package's background work.
func (s *Service) RegisterJobs(registry *jobs.Registry) {
	registry.AddNightly(jobs.NightlyJob{Name: "delete expired tokens", Run: s.DeleteExpiredTokensAsSystem})
	registry.AddFlushFunc(s.FlushTokenUsageAsSystem)
	registry.AddPeriodicTask(jobs.PeriodicTask{
		Name:     "check members at the providers",
		Interval: directoryPollInterval,
		Run:      s.CheckDirectoriesAsSystem,
	})
}
