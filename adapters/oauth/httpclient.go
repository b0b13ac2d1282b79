package oauth

import (
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"net"
	"net/http"
	"net/http/httptrace"
	"net/url"
	"sync/atomic"
	"time"
)

const (
	maxAttempts = 3
	// retryDelayStep is the delay after the first attempt. Each later delay is longer by the same amount.
	retryDelayStep = 100 * time.Millisecond
)

// HTTPOptions say how to reach the providers. A provider may be slow or unreachable, as GitHub often is from China.
type HTTPOptions struct {
	// Proxy is the proxy for all requests. Nil means the proxy that the environment names, if any.
	Proxy *url.URL
	// Timeout is how long one attempt at a request may take.
	Timeout time.Duration
	// Authorities are the trusted certificate authorities. Nil means the system's.
	Authorities *x509.CertPool
}

// NewClient returns a client that retries the requests that are safe to repeat.
func (o HTTPOptions) NewClient() *http.Client {
	proxy := http.ProxyFromEnvironment
	if o.Proxy != nil {
		proxy = http.ProxyURL(o.Proxy)
	}
	transport := &http.Transport{
		Proxy:           proxy,
		DialContext:     (&net.Dialer{Timeout: o.Timeout}).DialContext,
		TLSClientConfig: &tls.Config{RootCAs: o.Authorities, MinVersion: tls.VersionTLS12},
		// An idle connection that a firewall has silently dropped would waste a whole attempt.
		DisableKeepAlives: true,
	}

	attemptClient := &http.Client{
		Transport: transport,
		Timeout:   o.Timeout,
		// The outer client follows redirects, so that each request in a chain gets its own attempts.
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}
	return &http.Client{Transport: retryTransport{attemptClient: attemptClient}}
}

// retryTransport repeats a GET request after a network error or a server error. It repeats a POST request only if none
// of it was sent, because an authorization code can be used only once.
type retryTransport struct {
	// attemptClient makes one attempt, with its own timeout.
	attemptClient *http.Client
}

// attemptResult is the outcome of one attempt. It has either a response or an error.
type attemptResult struct {
	response *http.Response
	err      error
	// wasSent is true if the server may have received the request.
	wasSent bool
}

func (r attemptResult) hasFailed() bool {
	if r.err != nil {
		return true
	}
	return r.response.StatusCode >= http.StatusInternalServerError
}

// RoundTrip implements [http.RoundTripper]. It returns the result of the last attempt.
func (t retryTransport) RoundTrip(request *http.Request) (*http.Response, error) {
	for attempt := 1; ; attempt++ {
		result := t.attempt(request)

		isSafeToRepeat := request.Method == http.MethodGet || !result.wasSent
		canRetry := isSafeToRepeat && attempt < maxAttempts && request.Context().Err() == nil
		if !result.hasFailed() || !canRetry {
			return result.response, result.err
		}

		if result.response != nil {
			_ = result.response.Body.Close() // The response is discarded, so an error does not matter.
		}
		time.Sleep(time.Duration(attempt) * retryDelayStep)
	}
}

func (t retryTransport) attempt(request *http.Request) attemptResult {
	var wasSent atomic.Bool
	trace := &httptrace.ClientTrace{WroteHeaders: func() { wasSent.Store(true) }}
	clone := request.Clone(httptrace.WithClientTrace(request.Context(), trace))
	if request.GetBody != nil {
		body, err := request.GetBody()
		if err != nil {
			return attemptResult{err: fmt.Errorf("copy request body: %w", err)}
		}
		clone.Body = body
	}

	//nolint:gosec,bodyclose // The operator chooses the providers. RoundTrip closes the body or returns it.
	response, err := t.attemptClient.Do(clone)
	return attemptResult{response: response, err: err, wasSent: wasSent.Load()}
}
