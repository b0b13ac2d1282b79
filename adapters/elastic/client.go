// Package elastic searches on Elasticsearch 7.17 or OpenSearch. The engine is
// given the terms of our own analyser and, where it has the plugin, text for IK too.
package elastic

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/olivere/elastic/v7"

	"github.com/wenji-forum/wenji/domain/content"
)

// ErrBadURL never repeats the address, which may hold a password.
var ErrBadURL = errors.New("want http[s]://[USER:PASSWORD@]HOST:PORT, with any symbols in the password percent-encoded")

// Engine is how to reach one.
type Engine struct {
	URL    *url.URL
	APIKey string
	// Authorities are trusted in place of the system's, if there are any.
	Authorities *x509.CertPool
}

// ParseURL reads an engine's address.
func ParseURL(text string) (*url.URL, error) {
	u, err := url.Parse(text)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || u.RawQuery+u.Fragment != "" {
		return nil, ErrBadURL
	}
	return u, nil
}

// Index implements [content.Index]. Its name is an alias of the index that is live.
type Index struct{ intake }

// Open calls nothing, so the site starts while the engine is down.
func Open(e Engine, name string) (*Index, error) {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost, transport.TLSClientConfig = 32, &tls.Config{RootCAs: e.Authorities, MinVersion: tls.VersionTLS12}
	transport.ResponseHeaderTimeout = time.Minute
	address := *e.URL
	address.User = nil
	options := []elastic.ClientOptionFunc{elastic.SetURL(strings.TrimRight(address.String(), "/")), elastic.SetHttpClient(&http.Client{Transport: transport})}
	if password, _ := e.URL.User.Password(); e.APIKey != "" {
		options = append(options, elastic.SetHeaders(http.Header{"Authorization": {"ApiKey " + e.APIKey}}))
	} else if e.URL.User != nil {
		options = append(options, elastic.SetBasicAuth(e.URL.User.Username(), password))
	}
	// This sort of client neither sniffs nor checks health.
	client, err := elastic.NewSimpleClient(options...)
	return &Index{intake{client, name}}, err
}

// get makes a request that the library has no method for, or none that both engines take.
func (x intake) get(ctx context.Context, path string, reply any) error {
	response, err := x.client.PerformRequest(ctx, elastic.PerformRequestOptions{Method: http.MethodGet, Path: path})
	if err != nil || reply == nil {
		return err
	}
	return json.Unmarshal(response.Body, reply)
}

// blame tells a fault of one request from the engine's being of no use for now.
func blame(err error) error {
	if err == nil || elastic.IsStatusCode(err, http.StatusBadRequest) || errors.Is(err, content.ErrSearchDown) {
		return err
	}
	return fmt.Errorf("%w: %w", content.ErrSearchDown, err)
}

// hasIK asks by using it. A user who may not ask does without.
func (x *Index) hasIK(ctx context.Context) (bool, error) {
	_, err := x.client.IndexAnalyze().Analyzer("ik_smart").Text("问集").Do(ctx)
	if elastic.IsStatusCode(err, http.StatusBadRequest) || elastic.IsForbidden(err) {
		return false, nil
	}
	return err == nil, blame(err)
}

// Describe implements [content.Index].
func (x *Index) Describe(ctx context.Context) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var about struct {
		Version struct{ Distribution, Number string }
	}
	if err := x.get(ctx, "/", &about); err != nil {
		return "", blame(err)
	}
	name := "Elasticsearch "
	if about.Version.Distribution == "opensearch" {
		name = "OpenSearch "
	}
	ik, err := x.hasIK(ctx)
	analyser := "without the IK plugin, so on Wenji's own terms alone"
	if ik {
		analyser = "with IK"
	}
	return fmt.Sprintf("%s%s %s (index %s)", name, about.Version.Number, analyser, x.name), err
}
