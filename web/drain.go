package web

import (
	"net/http"
	"sync/atomic"

	"github.com/labstack/echo/v4"
)

// retriesHeader is set by a proxy that takes a 502 to mean "ask another node, and leave this one alone for a while".
const retriesHeader = "X-Wenji-Retries"

// Drain is set on a node that is about to stop. A write that met its port closing could not be
// sent again safely, so the node first turns its proxy away by the reads, which can.
type Drain struct{ atomic.Bool }

// NewDrain returns one that is not set.
func NewDrain() *Drain { return new(Drain) }

func (d *Drain) turnAway(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		switch r := c.Request(); {
		case !d.Load():
		case r.URL.Path == "/readyz":
			return c.NoContent(http.StatusServiceUnavailable)
		case r.Method == http.MethodGet && r.Header.Get(retriesHeader) != "":
			return c.NoContent(http.StatusBadGateway)
		}
		return next(c)
	}
}
