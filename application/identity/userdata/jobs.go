package userdata

import (
	"time"

	"github.com/wenji-forum/wenji/application/platform/jobs"
)

// finishMergesInterval is how long an interrupted merge waits at most on a running server.
const finishMergesInterval = 10 * time.Minute

// RegisterJobs registers this package's background work.
func (s *Service) RegisterJobs(registry *jobs.Registry) {
	registry.AddPeriodicTask(jobs.PeriodicTask{
		Name:     "finish interrupted merges of accounts",
		Interval: finishMergesInterval,
		Run:      s.FinishMergesAsSystem,
	})
}
