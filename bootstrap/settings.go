package bootstrap

import (
	"cmp"
	"errors"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"go.uber.org/zap/zapcore"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/ports"
	"github.com/wenji-forum/wenji/web"
	"github.com/wenji-forum/wenji/web/locales"
)

// settings are what the operator has chosen, checked.
type settings struct {
	Data        string
	Listen      string
	DatabaseURL string
	Proxies     web.TrustedProxies
	LogLevel    zapcore.Level
	// Site has no Origin unless a base URL was given.
	Site ports.Site
}

// option is one setting. The key "base_url" is that in wenji.yaml,
// WENJI_BASE_URL in the environment, and --base-url on the command line.
type option struct {
	key, preset, help string
	// secret keeps a bad value out of the error that names it.
	secret bool
	apply  func(s *settings, value string) error
}

var options = []option{
	{key: "data", preset: "./wenji-data", help: "folder for the SQLite database, search index and uploads",
		apply: func(s *settings, v string) error { s.Data = v; return nil }},
	{key: "listen", preset: "127.0.0.1:8080", help: "address and port to serve on", apply: setListen},
	{key: "base_url", help: "address that readers use, with any sub-path (default from the listen address)", apply: setBaseURL},
	{key: "database_url", help: "postgres://… (default SQLite in the data folder)", secret: true, apply: setDatabaseURL},
	{key: "trusted_proxies", preset: "loopback", help: `addresses or networks whose X-Forwarded-For is believed, or "none"`, apply: setProxies},
	{key: "site_name", preset: "问集 Wenji", help: "name at the top of every page", apply: setSiteName},
	{key: "language", preset: "en", help: "en or zh-CN, for browsers that ask for neither", apply: setLanguage},
	{key: "log_level", preset: "info", help: "debug, info, warn or error", apply: setLogLevel},
}

func (o option) flag() string     { return strings.ReplaceAll(o.key, "_", "-") }
func (o option) variable() string { return "WENJI_" + strings.ToUpper(o.key) }

func setListen(s *settings, v string) error {
	_, port, err := net.SplitHostPort(v)
	if _, portErr := strconv.ParseUint(port, 10, 16); err != nil || portErr != nil {
		return errors.New("want an address and a port, such as 127.0.0.1:8080 or :8080")
	}
	s.Listen = v
	return nil
}

var subPath = regexp.MustCompile(`^(/[\w~-][\w.~-]*)*$`)

func setBaseURL(s *settings, v string) error {
	u, err := url.Parse(v)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Hostname() == "" || u.User != nil || strings.ContainsAny(v, "?#") {
		return errors.New("want an address such as https://example.com or https://example.com/qa")
	}
	s.Site.Origin, s.Site.Prefix = u.Scheme+"://"+strings.ToLower(u.Host), strings.TrimRight(u.Path, "/")
	if !subPath.MatchString(s.Site.Prefix) {
		return errors.New("a sub-path may hold only a-z, A-Z, 0-9 and - _ . ~")
	}
	return nil
}

func setDatabaseURL(s *settings, v string) error {
	if u, err := url.Parse(v); err != nil || u.Scheme != "postgres" && u.Scheme != "postgresql" || u.Opaque != "" || u.Fragment != "" {
		return errors.New("want postgres://USER:PASSWORD@HOST/DATABASE, with any symbols in the password percent-encoded")
	}
	s.DatabaseURL = v
	return nil
}

func setProxies(s *settings, v string) error {
	v = strings.ReplaceAll(strings.ToLower(v), "loopback", "127.0.0.0/8 ::1")
	if v == "none" {
		return nil
	}
	for entry := range strings.FieldsFuncSeq(v, func(r rune) bool { return strings.ContainsRune(",;，； \t\n", r) }) {
		network := entry
		if address, err := netip.ParseAddr(entry); err == nil {
			network = netip.PrefixFrom(address, address.BitLen()).String()
		}
		_, trusted, err := net.ParseCIDR(network)
		if err != nil {
			return fmt.Errorf("%s is neither an address nor a network such as 10.0.0.0/8", entry)
		}
		s.Proxies = append(s.Proxies, trusted)
	}
	return nil
}

func setSiteName(s *settings, v string) (err error) {
	s.Site.Name, err = domain.Field{Min: 1, Max: 60}.Line(v)
	return err
}

func setLanguage(s *settings, v string) error {
	lang, ok := locales.Match(v)
	if !ok {
		return errors.New("want en or zh-CN")
	}
	s.Site.Language = string(lang)
	return nil
}

func setLogLevel(s *settings, v string) error {
	if s.LogLevel.Set(v) != nil || s.LogLevel > zapcore.ErrorLevel {
		return errors.New("want debug, info, warn or error")
	}
	return nil
}

// site is where readers find the site: at the base URL, or else at the listen address.
func (s settings) site() ports.Site {
	host, port, _ := net.SplitHostPort(s.Listen) // checked when it was set
	if host == "" || net.ParseIP(host).IsUnspecified() {
		host = "localhost"
	}
	s.Site.Origin = cmp.Or(s.Site.Origin, "http://"+net.JoinHostPort(host, port))
	return s.Site
}
