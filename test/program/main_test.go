// Package program_test tries the whole program, through its commands and its HTTP port.
package program_test

import (
	"os"
	"os/exec"
	"slices"
	"testing"

	"github.com/wenji-forum/wenji/bootstrap"
	"github.com/wenji-forum/wenji/test/harness"
)

// TestMain lets this test binary stand in for the program, for tests that need a process to signal.
func TestMain(m *testing.M) {
	if os.Getenv("WENJI_TEST_AS_PROGRAM") != "" {
		os.Exit(bootstrap.Main())
	}
	m.Run()
}

type process struct {
	*os.Process
	stdout, stderr *harness.Output
	ended          chan error
}

func spawn(s *harness.Site, args ...string) process {
	c := exec.CommandContext(s.T.Context(), os.Args[0], args...)
	p := process{stdout: harness.NewOutput(), stderr: harness.NewOutput(), ended: make(chan error, 1)}
	c.Env, c.Stdout, c.Stderr = slices.Concat(s.Env, []string{"WENJI_TEST_AS_PROGRAM=1"}), p.stdout, p.stderr
	s.NoError(c.Start())
	p.Process = c.Process
	go func() {
		p.ended <- c.Wait()
		p.stdout.Close()
		p.stderr.Close()
		close(p.ended)
	}()
	s.T.Cleanup(func() { <-p.ended })
	return p
}
