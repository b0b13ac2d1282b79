package testenv

import (
	"io"
	"net"
	"net/url"
	"sync"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"
)

// Redis returns the address of the server that all tests share. Each site's keys are its own.
func Redis(t testing.TB) string { return service(t, "WENJI_TEST_REDIS") }

// Shape is where a site keeps things. Both addresses are empty for a site with no services.
type Shape struct{ Database, Redis string }

// Scaled returns a shape with a new PostgreSQL database, and Redis.
func Scaled(t testing.TB) Shape { return Shape{Redis: Redis(t), Database: Postgres(t)} }

// Shapes runs test in both shapes, side by side.
func Shapes(t *testing.T, test func(*testing.T, Shape)) {
	t.Run("embedded", func(t *testing.T) { t.Parallel(); test(t, Shape{}) })
	t.Run("scaled", func(t *testing.T) { t.Parallel(); test(t, Scaled(t)) })
}

// RedisClient connects to the shared server.
func RedisClient(t testing.TB) *redis.Client {
	options, err := redis.ParseURL(Redis(t))
	require.NoError(t, err)
	client := redis.NewClient(options)
	t.Cleanup(func() { require.NoError(t, client.Close()) })
	return client
}

// Flush is a flush of Redis as far as one site can tell, and leaves other tests' keys alone.
func Flush(t testing.TB, siteKey string) {
	const dropAll = "for _, key in ipairs(redis.call('KEYS', ARGV[1])) do redis.call('DEL', key) end return 0"
	client := RedisClient(t)
	require.NoError(t, client.Eval(t.Context(), dropAll, nil, "wenji:"+siteKey+":*").Err())
	require.NoError(t, client.ScriptFlush(t.Context()).Err())
}

// Cable stands between a site and a service, and can be cut.
type Cable struct {
	// URL is the service's, by way of the cable.
	URL string

	mu    sync.Mutex
	cut   bool
	conns []net.Conn
}

// Connect lays a cable to the service at a URL.
func Connect(t testing.TB, service string) *Cable {
	address, err := url.Parse(service)
	require.NoError(t, err)
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	require.NoError(t, err)
	far := address.Host
	address.Host = listener.Addr().String()
	c := &Cable{URL: address.String()}
	go func() {
		for {
			near, err := listener.Accept()
			if err != nil {
				return
			}
			go c.carry(near, far)
		}
	}()
	t.Cleanup(func() { _ = listener.Close(); c.Cut(true) })
	return c
}

func (c *Cable) carry(near net.Conn, address string) {
	defer near.Close()
	far, err := net.Dial("tcp", address) //nolint:noctx // On loopback it returns at once.
	if err != nil {
		return
	}
	defer far.Close()
	c.mu.Lock()
	cut := c.cut
	c.conns = append(c.conns, near, far)
	c.mu.Unlock()
	if !cut {
		go func() { _, _ = io.Copy(far, near); _ = far.Close() }()
		_, _ = io.Copy(near, far)
	}
}

// Cut breaks every connection and refuses new ones, or with false takes them again.
func (c *Cable) Cut(cut bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, conn := range c.conns {
		_ = conn.Close()
	}
	c.cut, c.conns = cut, nil
}
