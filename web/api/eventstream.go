package api

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/danielgtaylor/huma/v2"

	socialapp "github.com/wenji-forum/wenji/application/social"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/web/problem"
	"github.com/wenji-forum/wenji/web/reqctx"
)

const (
	eventStreamMediaType = "text/event-stream"
	// reconnectDelay is how long a browser waits before it opens a stream again.
	reconnectDelay = time.Second
	// sessionCheckInterval is how often an idle stream checks its session.
	sessionCheckInterval = 2 * time.Second
)

func describeEventStream() *huma.Response {
	return &huma.Response{
		Description: "Server-sent events. The stream ends after two minutes; connect again.",
		Content:     map[string]*huma.MediaType{eventStreamMediaType: {Schema: &huma.Schema{Type: huma.TypeString}}},
	}
}

func (h *handlers) watchUnread(_ context.Context, viewer domain.Actor, _ *noInput) (*huma.StreamResponse, error) {
	// The use case checks this too, but it runs inside the stream, where an error response can have no body.
	if err := viewer.RequireUnsuspendedMember(); err != nil {
		return nil, err
	}
	return &huma.StreamResponse{Body: h.streamUnread}, nil
}

// streamUnread sends the unread counts until the request times out, the session ends or the server stops.
// The browser then connects again, and is rejected at that point if its session has ended.
func (h *handlers) streamUnread(c huma.Context) {
	ctx, endStream := context.WithCancel(c.Context())
	defer endStream()
	stopWatchingServer := context.AfterFunc(h.serverCtx, endStream)
	defer stopWatchingServer()

	go func() {
		defer endStream()
		waitForSessionEnd(ctx)
	}()

	c.SetHeader("Content-Type", eventStreamMediaType)
	c.SetHeader("X-Accel-Buffering", "no") // Otherwise nginx would hold the events back.
	err := h.Notifications.WatchUnreadCounts(ctx, reqctx.Actor(ctx), func(unread socialapp.UnreadCounts) error {
		if !isStillMember(ctx) {
			endStream()
			return nil
		}
		if err := writeEvent(c.BodyWriter(), unread); err != nil {
			endStream() // The client has gone.
		}
		return nil
	})
	// A stream normally ends with its context. If the context is not done, the use case has failed.
	if ctx.Err() == nil {
		c.SetStatus(problem.FromError(ctx, err).Status)
	}
}

// waitForSessionEnd returns when the session has ended or ctx is done. It polls, because the broadcast that announces
// the end of a session can be lost.
func waitForSessionEnd(ctx context.Context) {
	ticker := time.NewTicker(sessionCheckInterval)
	defer ticker.Stop()
	for ctx.Err() == nil && isStillMember(ctx) {
		select {
		case <-ticker.C:
		case <-ctx.Done():
		}
	}
}

// isStillMember reports whether the request's session or token still belongs to a member who is not suspended, and who
// has the role and the groups that the stream began with.
func isStillMember(ctx context.Context) bool {
	viewer, err := reqctx.InfoFrom(ctx).Authenticate()
	if err != nil {
		return false
	}
	atStart := reqctx.Actor(ctx)
	hasSameAccess := viewer.Role == atStart.Role && viewer.Groups == atStart.Groups
	return hasSameAccess && viewer.RequireUnsuspendedMember() == nil
}

func writeEvent(w io.Writer, unread socialapp.UnreadCounts) error {
	data, err := json.Marshal(unread)
	if err != nil {
		return fmt.Errorf("encode event: %w", err)
	}
	if _, err := fmt.Fprintf(w, "retry: %d\ndata: %s\n\n", reconnectDelay.Milliseconds(), data); err != nil {
		return fmt.Errorf("write event: %w", err)
	}
	if flusher, ok := w.(http.Flusher); ok {
		flusher.Flush()
	}
	return nil
}
