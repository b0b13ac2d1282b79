package faults_test

import (
	"net/http"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"
)

func TestOneNodeOnSQLiteOutlivesAKillAndAFullDisk(t *testing.T) {
	n, transport := newNode(t, ""), &http.Transport{}
	n.Transport = transport
	n.start()
	tr, ann := drive(n.Site), n.Register("ann")
	n.Subset([]string{"write 0", "read 0", "search 0", "upload 0"}, tr.during("it is killed", func() { tr.dwell(); n.stop(syscall.SIGKILL); n.start() }))
	noLeaks := n.watch("writer")
	// Unlike a real disk, a limit on the size of files needs no privilege. It refuses every write.
	limit := func(bytes uint64) {
		n.NoError(unix.Prlimit(n.server.Pid, unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: bytes, Max: unix.RLIM_INFINITY}, nil))
	}
	met := tr.during("its disk is full", func() {
		limit(0)
		tr.dwell()
		tr.host.Get("/").Is(http.StatusOK)
		tr.host.Get("/questions/1").Is(http.StatusOK)
		tr.host.Get("/readyz").Is(http.StatusOK)
		ann.Submit("/ask", "title", "A title", "body", "My long text", "tags", "go").Is(http.StatusInternalServerError).Has("My long text")
		limit(unix.RLIM_INFINITY)
	})
	n.Subset([]string{"write 500", "upload 500"}, met)
	tr.settles()
	transport.CloseIdleConnections()
	noLeaks()
}
