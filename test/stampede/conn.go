package stampede

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http/httputil"
	"strconv"
	"time"
)

// Conn is one kept-alive connection. It speaks only as much HTTP as it must,
// so that the load leaves the server most of a machine that they share.
type Conn struct {
	// Host is an address and port on loopback.
	Host string

	conn    net.Conn
	replies *bufio.Reader
	request []byte
	body    bytes.Buffer
}

// Call sends a request with no body. The status is zero if there was no reply; the next call connects again.
func (c *Conn) Call(ctx context.Context, method, path, token string) (status int, body string) {
	status, text := c.Send(ctx, method+" "+path, "Authorization: Bearer "+token+"\r\n", "")
	return status, string(text)
}

// Send is Call for a line such as "GET /", any header lines, and a body. The reply's body lasts until the next call.
func (c *Conn) Send(ctx context.Context, line, headers, body string) (status int, reply []byte) {
	c.request = fmt.Appendf(c.request[:0], "%s HTTP/1.1\r\nHost: site\r\nContent-Length: %d\r\n%s\r\n%s", line, len(body), headers, body)
	status, err := c.exchange(ctx)
	if err != nil {
		c.Close()
		return 0, []byte(err.Error())
	}
	return status, c.body.Bytes()
}

func (c *Conn) exchange(ctx context.Context) (status int, err error) {
	if c.conn == nil {
		if c.conn, err = (&net.Dialer{Timeout: time.Minute}).DialContext(ctx, "tcp", c.Host); err != nil {
			return 0, err
		}
		c.replies = bufio.NewReaderSize(c.conn, 16<<10)
	}
	if _, err := c.conn.Write(c.request); err != nil {
		return 0, err
	}
	c.body.Reset()
	for length, chunked := 0, false; ; {
		line, err := c.replies.ReadSlice('\n')
		if err != nil {
			return 0, err
		}
		if rest, ok := bytes.CutPrefix(line, []byte("HTTP/1.1 ")); ok {
			status, _ = strconv.Atoi(string(rest[:3]))
		} else if rest, ok := bytes.CutPrefix(line, []byte("Content-Length: ")); ok {
			length, _ = strconv.Atoi(string(bytes.TrimSpace(rest)))
		} else if len(line) == len("\r\n") {
			return status, c.readBody(length, chunked)
		}
		chunked = chunked || bytes.HasPrefix(line, []byte("Transfer-Encoding: chunked"))
	}
}

func (c *Conn) readBody(length int, chunked bool) error {
	if !chunked {
		_, err := io.CopyN(&c.body, c.replies, int64(length))
		return err
	}
	_, err := c.body.ReadFrom(httputil.NewChunkedReader(c.replies))
	_, endErr := c.replies.Discard(len("\r\n"))
	return errors.Join(err, endErr)
}

// Close ends the connection.
func (c *Conn) Close() {
	if c.conn != nil {
		_ = c.conn.Close()
		c.conn = nil
	}
}
