package stampede

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"strconv"
	"time"
)

// Conn is one kept-alive connection. It speaks only enough HTTP for short replies,
// so that the load leaves the server most of a machine that they share.
type Conn struct {
	// Host is an address and port on loopback.
	Host string

	conn    net.Conn
	replies *bufio.Reader
	buffer  []byte
}

// Call sends a request with no body. The status is zero if there was no reply; the next call connects again.
func (c *Conn) Call(ctx context.Context, method, path, token string) (status int, body string) {
	status, body, err := c.call(ctx, method, path, token)
	if err != nil {
		c.Close()
		return 0, err.Error()
	}
	return status, body
}

func (c *Conn) call(ctx context.Context, method, path, token string) (status int, body string, err error) {
	if c.conn == nil {
		if c.conn, err = (&net.Dialer{Timeout: time.Minute}).DialContext(ctx, "tcp", c.Host); err != nil {
			return 0, "", err
		}
		c.replies = bufio.NewReader(c.conn)
	}
	c.buffer = fmt.Appendf(c.buffer[:0], "%s %s HTTP/1.1\r\nHost: site\r\nAuthorization: Bearer %s\r\n\r\n", method, path, token)
	if _, err := c.conn.Write(c.buffer); err != nil {
		return 0, "", err
	}
	for length := 0; ; {
		line, err := c.replies.ReadSlice('\n')
		if err != nil {
			return 0, "", err
		}
		if rest, ok := bytes.CutPrefix(line, []byte("HTTP/1.1 ")); ok {
			status, _ = strconv.Atoi(string(rest[:3]))
		} else if rest, ok := bytes.CutPrefix(line, []byte("Content-Length: ")); ok {
			length, _ = strconv.Atoi(string(bytes.TrimSpace(rest)))
		} else if len(line) == len("\r\n") {
			text := make([]byte, length)
			_, err := io.ReadFull(c.replies, text)
			return status, string(text), err
		}
	}
}

// Close ends the connection.
func (c *Conn) Close() {
	if c.conn != nil {
		_ = c.conn.Close()
		c.conn = nil
	}
}
