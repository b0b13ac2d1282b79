// Package appapi calls the JSON APIs that WeCom, DingTalk and Feishu offer to a company's own apps, and caches an app's
// access token.
package appapi

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"net/url"
	"strings"

	"github.com/wenji-forum/wenji/adapters/oauth"
)

const maxResponseBytes = 8 << 20

// Request is one call of an API.
type Request struct {
	// URL has no query, so it may appear in errors.
	URL    string
	Query  url.Values
	Header http.Header
	// Body is sent as JSON, by POST. A request without one is a GET.
	Body any
	// Secret is the secret or the token that the request carries. No error shows it, even if the server repeats it.
	Secret string
}

func (r Request) redact(text string) string {
	if r.Secret == "" {
		return text
	}
	return strings.NewReplacer(r.Secret, "…", url.QueryEscape(r.Secret), "…").Replace(text)
}

// Client sends requests. It is safe for concurrent use.
type Client struct {
	http *http.Client
}

// NewClient returns a client that follows no redirects, which would pass a query's secrets on in the Referer header.
func NewClient(options oauth.HTTPOptions) Client {
	client := options.NewClient()
	client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return Client{http: client}
}

// Do sends a request, and decodes the response into result. It returns an [*Error] if the server reports a failure.
func (c Client) Do(ctx context.Context, request Request, result any) error {
	status, body, err := c.send(ctx, request)
	if err != nil {
		return fmt.Errorf("call %s: %s", request.URL, request.redact(withoutURL(err).Error()))
	}
	if failure := readError(status, body); failure != nil {
		failure.Message = request.redact(failure.Message)
		return fmt.Errorf("call %s: %w", request.URL, failure)
	}
	if err := json.Unmarshal(body, result); err != nil {
		return fmt.Errorf("decode the response of %s: %w", request.URL, err)
	}
	return nil
}

func (c Client) send(ctx context.Context, request Request) (status int, body []byte, err error) {
	httpRequest, err := request.toHTTP(ctx)
	if err != nil {
		return 0, nil, err
	}
	response, err := c.http.Do(httpRequest)
	if err != nil {
		return 0, nil, err
	}
	defer response.Body.Close()

	body, err = io.ReadAll(io.LimitReader(response.Body, maxResponseBytes))
	if err != nil {
		return 0, nil, fmt.Errorf("read response: %w", err)
	}
	return response.StatusCode, body, nil
}

func (r Request) toHTTP(ctx context.Context) (*http.Request, error) {
	method := http.MethodGet
	var body bytes.Buffer
	if r.Body != nil {
		method = http.MethodPost
		if err := json.NewEncoder(&body).Encode(r.Body); err != nil {
			return nil, fmt.Errorf("encode request: %w", err)
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, r.URL, &body)
	if err != nil {
		return nil, fmt.Errorf("build request: %w", err)
	}
	request.URL.RawQuery = r.Query.Encode()
	request.Header.Set("Content-Type", "application/json; charset=utf-8")
	maps.Copy(request.Header, r.Header)
	return request, nil
}

// withoutURL returns the cause of an HTTP client's error, whose own text quotes the URL with its query.
func withoutURL(err error) error {
	if urlErr, quotesURL := errors.AsType[*url.Error](err); quotesURL {
		return withoutURL(urlErr.Err)
	}
	return err
}
