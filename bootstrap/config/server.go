package config

import (
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"regexp"
	"strconv"
	"strings"
	"time"

	"go.uber.org/zap/zapcore"

	"github.com/wenji-forum/wenji/web/middleware"
	"github.com/wenji-forum/wenji/web/urls"
)

var (
	errInvalidListen   = errors.New("want an address and a port, such as 127.0.0.1:8080 or :8080")
	errInvalidBaseURL  = errors.New("want an address such as https://example.com or https://example.com/qa")
	errInvalidLogLevel = errors.New("want debug, info, warn or error")
)

// subPathPattern matches "" or a path such as "/qa/en". No segment may start with a dot.
var subPathPattern = regexp.MustCompile(`^(/[\w~-][\w.~-]*)*$`)

// serverOptions say how the node listens and runs.
func (c *Config) serverOptions() []option {
	return []option{
		{
			key:          "listen",
			defaultValue: "127.0.0.1:8080",
			help:         "address and port to serve on",
			set:          setParsed(&c.Listen, parseListenAddress),
		},
		{
			key:  "base_url",
			help: "address that readers use, with any sub-path (default from the listen address)",
			set:  setParsed(&c.baseURL, parseBaseURL),
		},
		{
			key:  "tls_cert_file",
			help: "certificate chain in PEM, to serve HTTPS (default HTTP)",
			set:  setString(&c.TLSCertFile),
		},
		{
			key:  "tls_key_file",
			help: "private key of the certificate in tls_cert_file",
			set:  setString(&c.TLSKeyFile),
		},
		{
			key:  "metrics_listen",
			help: "address and port to serve Prometheus metrics on (default none)",
			set:  setParsed(&c.MetricsListen, parseListenAddress),
		},
		{
			key:          "trusted_proxies",
			isList:       true,
			defaultValue: "loopback",
			help:         `addresses or networks whose X-Forwarded-For is trusted, or "none"`,
			set:          setParsed(&c.TrustedProxies, parseTrustedProxies),
		},
		{
			key:          "event_lease",
			defaultValue: "20s",
			help:         "longest time that a crash can delay an event",
			set:          setDuration(&c.EventLease, 2*time.Second, 10*time.Minute),
		},
		{
			key:          "log_level",
			defaultValue: "info",
			help:         "debug, info, warn or error",
			set:          setParsed(&c.LogLevel, parseLogLevel),
		},
	}
}

func parseListenAddress(value string) (string, error) {
	_, port, err := net.SplitHostPort(value)
	if err != nil {
		return "", errInvalidListen
	}
	const portBits = 16
	if _, err := strconv.ParseUint(port, 10, portBits); err != nil {
		return "", errInvalidListen
	}
	return value, nil
}

func parseBaseURL(value string) (urls.BaseURL, error) {
	parsed, err := url.Parse(value)
	if err != nil {
		return urls.BaseURL{}, errInvalidBaseURL
	}
	isHTTP := parsed.Scheme == "http" || parsed.Scheme == "https"
	hasExtraParts := parsed.User != nil || strings.ContainsAny(value, "?#")
	if !isHTTP || parsed.Hostname() == "" || hasExtraParts {
		return urls.BaseURL{}, errInvalidBaseURL
	}

	subPath := strings.TrimRight(parsed.Path, "/")
	if !subPathPattern.MatchString(subPath) {
		return urls.BaseURL{}, errors.New("a sub-path may hold only a-z, A-Z, 0-9 and - _ . ~")
	}
	return urls.BaseURL{Origin: parsed.Scheme + "://" + strings.ToLower(parsed.Host), Prefix: subPath}, nil
}

func parseTrustedProxies(value string) (middleware.TrustedProxies, error) {
	value = strings.ToLower(value)
	if value == emptyList {
		return nil, nil
	}
	value = strings.ReplaceAll(value, "loopback", "127.0.0.0/8 ::1")

	var proxies middleware.TrustedProxies
	for _, entry := range splitList(value) {
		_, network, err := net.ParseCIDR(asNetwork(entry))
		if err != nil {
			return nil, fmt.Errorf("%s is neither an address nor a network such as 10.0.0.0/8", entry)
		}
		proxies = append(proxies, network)
	}
	return proxies, nil
}

// asNetwork writes an IP address as the network that holds only that address. It returns any other text unchanged.
func asNetwork(text string) string {
	address, err := netip.ParseAddr(text)
	if err != nil {
		return text
	}
	return netip.PrefixFrom(address, address.BitLen()).String()
}

func parseLogLevel(value string) (zapcore.Level, error) {
	level, err := zapcore.ParseLevel(value)
	if err != nil {
		return 0, errInvalidLogLevel
	}
	if level > zapcore.ErrorLevel {
		return 0, errInvalidLogLevel
	}
	return level, nil
}
