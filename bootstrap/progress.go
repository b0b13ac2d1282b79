package bootstrap

import (
	"fmt"
	"io"
	"time"

	"github.com/wenji-forum/wenji/ports"
)

// throttled passes on the first report of each stage, and then one in each interval.
func throttled(interval time.Duration, report ports.Progress) ports.Progress {
	var current string
	var last time.Time
	return func(stage string, done, total int) {
		if stage != current || time.Since(last) >= interval {
			current, last = stage, time.Now()
			report(stage, done, total)
		}
	}
}

func printProgress(w io.Writer) ports.Progress {
	return throttled(time.Second, func(stage string, done, total int) {
		if total > 0 {
			fmt.Fprintf(w, "%s: %d of %d\n", stage, done, total)
		} else {
			fmt.Fprintf(w, "%s: %d\n", stage, done)
		}
	})
}
