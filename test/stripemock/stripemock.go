// Package stripemock stands in for Stripe. Stripe's own mock checks each call
// against the API's description; this adds the little state that it lacks.
package stripemock

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/stripe/stripe-go/v85"
	"github.com/stripe/stripe-mock/embedded"
	"github.com/stripe/stripe-mock/server"
)

// The account's secrets.
const (
	SecretKey     = "sk_test_sample"
	WebhookSecret = "whsec_sample"
)

var mock = sync.OnceValues(func() (*server.StubServer, error) {
	spec, err := server.LoadSpec(embedded.OpenAPISpec, "")
	if err != nil {
		return nil, err
	}
	fixtures, err := server.LoadFixtures(embedded.OpenAPIFixtures, "")
	if err != nil {
		return nil, err
	}
	return server.NewStubServer(fixtures, spec, false, false)
})

// Stripe is one account.
type Stripe struct {
	URL string

	mu       sync.Mutex
	down     bool
	sessions []url.Values
	paid     map[string]bool
	expired  []string
	refunded []string
}

// Start returns an account that ends with the test.
func Start(t testing.TB) *Stripe {
	stub, err := mock()
	require.NoError(t, err)
	s := &Stripe{paid: map[string]bool{}}
	listener := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_ = r.ParseForm() // the mock then checks it
		checked, replay := httptest.NewRecorder(), httptest.NewRequestWithContext(r.Context(), r.Method, r.RequestURI, strings.NewReader(r.PostForm.Encode()))
		replay.Header = r.Header
		stub.HandleRequest(checked, replay)
		status, body := checked.Code, checked.Body.String()
		if status == http.StatusOK {
			status, body = s.answer(r, body)
		}
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}))
	t.Cleanup(listener.Close)
	s.URL = listener.URL
	return s
}

func (s *Stripe) answer(r *http.Request, fixture string) (int, string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	id, expiring := strings.CutSuffix(r.URL.Path, "/expire")
	switch id, charge := path.Base(id), r.PostForm.Get("payment_intent"); {
	case s.down:
		return http.StatusServiceUnavailable, `{"error": {"type": "api_error", "message": "down"}}`
	case id == "sessions":
		s.sessions = append(s.sessions, r.PostForm)
		return http.StatusOK, fmt.Sprintf(`{"id": "cs_%d", "url": "%s/pay"}`, len(s.sessions), s.URL)
	case id == "refunds" && slices.Contains(s.refunded, charge):
		return http.StatusBadRequest, `{"error": {"type": "invalid_request_error", "code": "charge_already_refunded"}}`
	case id == "refunds" && charge == "pi_lost_card":
		return http.StatusOK, `{"id": "re_1", "status": "failed"}`
	case id == "refunds":
		s.refunded = append(s.refunded, charge)
	case expiring && (s.paid[id] || slices.Contains(s.expired, id)):
		return http.StatusBadRequest, `{"error": {"type": "invalid_request_error", "message": "not open"}}`
	case expiring:
		s.expired = append(s.expired, id)
	case s.paid[id]:
		return http.StatusOK, session(id, "complete", "paid")
	case slices.Contains(s.expired, id):
		return http.StatusOK, session(id, "expired", "unpaid")
	}
	return http.StatusOK, fixture
}

func session(id, status, payment string) string {
	return fmt.Sprintf(`{"id": %q, "object": "checkout.session", "status": %q, "payment_status": %q, "payment_intent": "pi_%s"}`, id, status, payment, id)
}

// Down makes every call fail, or with false succeed again.
func (s *Stripe) Down(down bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.down = down
}

// Pay has a buyer pay a session, with no webhook. Sessions are "cs_1" and on.
func (s *Stripe) Pay(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.paid[id] = true
}

// Done returns what each session was made with, and the sessions expired and charges refunded.
func (s *Stripe) Done() (sessions []url.Values, expired, refunded []string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.sessions), slices.Clone(s.expired), slices.Clone(s.refunded)
}

// Webhook returns a signed event about a session, in an old version of the API.
func Webhook(event, id, status, payment string) (payload []byte, signature string) {
	payload = fmt.Appendf(nil, `{"object": "event", "api_version": "2020-08-27", "type": "checkout.session.%s", "data": {"object": %s}}`, event, session(id, status, payment))
	return payload, stripe.GenerateTestSignedPayload(&stripe.UnsignedPayload{Payload: payload, Secret: WebhookSecret}).Header
}
