package harness

import (
	"regexp"
	"strings"
	"sync"
	"time"
)

// patience ends a wait for something that will never come. No test passes by it.
const patience = 90 * time.Second

// Output collects what a running program writes.
type Output struct {
	changed *sync.Cond
	text    strings.Builder
	closed  bool
}

// NewOutput returns an empty Output.
func NewOutput() *Output { return &Output{changed: sync.NewCond(new(sync.Mutex))} }

func (o *Output) Write(p []byte) (int, error) {
	o.changed.L.Lock()
	defer o.changed.L.Unlock()
	o.changed.Broadcast()
	return o.text.Write(p)
}

// Close says that the program has ended.
func (o *Output) Close() {
	o.changed.L.Lock()
	defer o.changed.L.Unlock()
	o.changed.Broadcast()
	o.closed = true
}

func (o *Output) String() string {
	o.changed.L.Lock()
	defer o.changed.L.Unlock()
	return o.text.String()
}

// Await waits for a pattern and returns its last group, or nothing if the program or our patience ends first.
func (o *Output) Await(pattern string) string {
	wanted := regexp.MustCompile(pattern)
	defer time.AfterFunc(patience, o.Close).Stop()
	o.changed.L.Lock()
	defer o.changed.L.Unlock()
	for {
		if match := wanted.FindStringSubmatch(o.text.String()); match != nil {
			return match[len(match)-1]
		}
		if o.closed {
			return ""
		}
		o.changed.Wait()
	}
}
