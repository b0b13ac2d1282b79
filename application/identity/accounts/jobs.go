package accounts

import (
	"time"

	"github.com/wenji-forum/wenji/application/platform/jobs"
)

// RegisterJobs registers this package's background work.
func (a *Administration) RegisterJobs(registry *jobs.Registry) {
	// The first run does the work. The later ones matter only if it has failed.
	registry.AddPeriodicTask(jobs.PeriodicTask{
		Name:     "index the members' names",
		Interval: time.Hour,
		Run:      a.BackfillSearchKeysAsSystem,
	})
}
