package config

import (
	"crypto/x509"
	"errors"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"time"
)

// emptyList is the value that empties a list whose default is not empty.
const emptyList = "none"

// setString returns a setter that accepts any value.
func setString(field *string) func(string) error {
	return func(value string) error {
		*field = value
		return nil
	}
}

// setParsed returns a setter that stores the result of parse.
func setParsed[T any](field *T, parse func(string) (T, error)) func(string) error {
	return func(value string) error {
		parsed, err := parse(value)
		if err != nil {
			return err
		}
		*field = parsed
		return nil
	}
}

// setPrefixed returns a setter that accepts a value that starts with one of the prefixes.
func setPrefixed(field *string, prefixes ...string) func(string) error {
	return func(value string) error {
		for _, prefix := range prefixes {
			if strings.HasPrefix(value, prefix) {
				*field = value
				return nil
			}
		}
		return fmt.Errorf("want one that starts with %s", strings.Join(prefixes, " or "))
	}
}

// setMatching returns a setter that accepts a value that matches a pattern. The description says what that is.
func setMatching(field *string, pattern *regexp.Regexp, description string) func(string) error {
	return func(value string) error {
		if !pattern.MatchString(value) {
			return errors.New("want " + description)
		}
		*field = value
		return nil
	}
}

// setList returns a setter that accepts any list.
func setList(field *[]string) func(string) error {
	return func(value string) error {
		*field = splitList(value)
		return nil
	}
}

// setDuration returns a setter that accepts a duration from shortest to longest.
func setDuration[D ~int64](field *D, shortest, longest time.Duration) func(string) error {
	return func(value string) error {
		invalid := fmt.Errorf("want a time from %s to %s", formatDuration(shortest), formatDuration(longest))
		duration, err := time.ParseDuration(value)
		if err != nil {
			return invalid
		}
		if duration < shortest || duration > longest {
			return invalid
		}
		*field = D(duration)
		return nil
	}
}

// formatDuration writes whole hours and minutes as an operator would: "10m", not "10m0s".
func formatDuration(duration time.Duration) string {
	switch {
	case duration%time.Hour == 0:
		return fmt.Sprintf("%dh", duration/time.Hour)
	case duration%time.Minute == 0:
		return fmt.Sprintf("%dm", duration/time.Minute)
	default:
		return duration.String()
	}
}

func parseBool(value string) (bool, error) {
	switch strings.ToLower(value) {
	case "true", "on", "yes", "1":
		return true, nil
	case "false", "off", "no", "0":
		return false, nil
	default:
		return false, errors.New("want true or false")
	}
}

// splitList splits at white space, and at commas and semicolons in both their ASCII and their full-width forms.
func splitList(value string) []string {
	return strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(",;，； \t\n", r) })
}

// readExtraAuthorities returns the system's certificate authorities together with those in a PEM file.
func readExtraAuthorities(path string) (*x509.CertPool, error) {
	pool, err := x509.SystemCertPool()
	if err != nil {
		pool = x509.NewCertPool() // A minimal container image may have no system certificates.
	}
	return addAuthorities(pool, path)
}

// readPinnedAuthorities returns the certificate authorities in a PEM file, without the system's.
func readPinnedAuthorities(path string) (*x509.CertPool, error) {
	return addAuthorities(x509.NewCertPool(), path)
}

func addAuthorities(pool *x509.CertPool, path string) (*x509.CertPool, error) {
	certificates, err := os.ReadFile(path)
	if err != nil {
		return nil, fmt.Errorf("read certificates: %w", err)
	}
	if !pool.AppendCertsFromPEM(certificates) {
		return nil, errors.New("the file holds no certificate in PEM form")
	}
	return pool, nil
}

// areAllOrNoneSet reports whether options that are useless without each other are either all set or all empty.
func areAllOrNoneSet(values ...string) bool {
	isNoneSet := strings.Join(values, "") == ""
	return isNoneSet || !slices.Contains(values, "")
}
