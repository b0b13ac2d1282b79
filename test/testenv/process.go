package testenv

import (
	"bufio"
	"net"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// RedisProcess is a Redis that one test has to itself, and may kill. It keeps nothing on disk.
type RedisProcess struct {
	URL string

	t       testing.TB
	port    string
	running *exec.Cmd
}

// OwnRedis starts one.
func OwnRedis(t testing.TB) *RedisProcess {
	if os.Getenv("WENJI_TEST_REDIS_PROGRAM") == "" {
		t.Skip("WENJI_TEST_REDIS_PROGRAM is not set; test/run.sh sets it where it runs no containers")
	}
	r := &RedisProcess{t: t, port: freePort(t)}
	r.URL = "redis://127.0.0.1:" + r.port
	r.Start()
	t.Cleanup(r.Kill)
	return r
}

// Start returns when it takes connections.
func (r *RedisProcess) Start() {
	r.running = exec.Command(os.Getenv("WENJI_TEST_REDIS_PROGRAM"), "--bind", "127.0.0.1", "--port", r.port, "--save", "") //nolint:noctx // It must outlast the site.
	r.running.Dir = r.t.TempDir()
	log, err := r.running.StdoutPipe()
	require.NoError(r.t, err)
	require.NoError(r.t, r.running.Start())
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if strings.Contains(lines.Text(), "Ready to accept") {
			return
		}
	}
	r.t.Fatal("Redis did not start")
}

// Kill ends it as a crash would.
func (r *RedisProcess) Kill() {
	_ = r.running.Process.Kill() // it may be dead already
	_ = r.running.Wait()
}

func freePort(t testing.TB) string {
	free, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	defer free.Close()
	return strconv.Itoa(free.Addr().(*net.TCPAddr).Port)
}
