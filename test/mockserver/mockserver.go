// Package mockserver is the HTTP server under the mocks of log-in providers. It counts requests, and makes them fail.
package mockserver

import (
	"bytes"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"
)

// Hang is a status for [Server.FailNext] that makes the server never respond.
const Hang = 0

// Server is a running server. It is safe for concurrent use.
type Server struct {
	// URL is the server's address.
	URL string

	// mu is held while the handler runs, so it also guards the state of the mock that the handler belongs to.
	mu      sync.Mutex
	handler http.Handler
	isDown  bool
	// failures has, for each path, the statuses of its next responses.
	failures   map[string][]int
	callCounts map[string]int
}

// Start starts a server that stops when the test ends. It calls the handler for one request at a time.
func Start(t testing.TB, handler http.Handler) *Server {
	server := &Server{handler: handler, failures: map[string][]int{}, callCounts: map[string]int{}}
	listener := httptest.NewServer(http.HandlerFunc(server.serveHTTP))
	t.Cleanup(listener.Close)
	server.URL = listener.URL
	return server
}

// Update runs a function while no request is being handled.
func (s *Server) Update(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()

	change()
}

// FailNext makes the next requests for a path fail, each with the next of the statuses. It also resets the path's
// [Server.CallCount].
func (s *Server) FailNext(path string, statuses ...int) {
	s.Update(func() {
		s.failures[path] = statuses
		s.callCounts[path] = 0
	})
}

// GoDown makes the server close every connection without a response, until [Server.ComeBack].
func (s *Server) GoDown() {
	s.Update(func() { s.isDown = true })
}

// ComeBack ends the outage that [Server.GoDown] has started.
func (s *Server) ComeBack() {
	s.Update(func() { s.isDown = false })
}

// CallCount returns how many requests the server has received for a path.
func (s *Server) CallCount(path string) int {
	s.mu.Lock()
	defer s.mu.Unlock()

	return s.callCounts[path]
}

func (s *Server) serveHTTP(w http.ResponseWriter, r *http.Request) {
	// The body must be read before a hang, or the server would not notice when the client disconnects.
	body, err := io.ReadAll(r.Body)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	r.Body = io.NopCloser(bytes.NewReader(body))

	status, mustFail := s.recordCall(r.URL.Path)
	switch {
	case !mustFail:
		s.Update(func() { s.handler.ServeHTTP(w, r) })
	case status == Hang:
		<-r.Context().Done()
	default:
		w.WriteHeader(status)
	}
}

// recordCall counts a request, and returns the status with which the request must fail, if there is one.
func (s *Server) recordCall(path string) (status int, mustFail bool) {
	s.mu.Lock()
	defer s.mu.Unlock()

	s.callCounts[path]++
	if s.isDown {
		panic(http.ErrAbortHandler)
	}
	statuses := s.failures[path]
	if len(statuses) == 0 {
		return 0, false
	}
	s.failures[path] = statuses[1:]
	return statuses[0], true
}

// WriteJSON sends a response.
func WriteJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // This fails only if the client has disconnected.
}
