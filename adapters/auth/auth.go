// Package auth holds what the adapters of all log-in providers share. Its sub-packages are the adapters for a company's
// own providers. GitHub and OpenID Connect are in adapters/oauth.
package auth

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wenji-forum/wenji/domain/identity"
)

// AnyDomain is the entry of [LinkDomains] that stands for every domain.
const AnyDomain = "*"

// LinkDomains are the e-mail domains in which the operator trusts a provider to say who owns an address. They are in
// lower case, and do not include their subdomains.
type LinkDomains []string

// Covers reports whether an address is in one of the domains.
func (d LinkDomains) Covers(email string) bool {
	_, domain, isAddress := strings.Cut(strings.ToLower(email), "@")
	return isAddress && (slices.Contains(d, AnyDomain) || slices.Contains(d, domain))
}

// DisplayName returns a person's name without any e-mail address in it, because a display name becomes public.
func DisplayName(name string) string {
	words := slices.DeleteFunc(strings.Fields(name), func(word string) bool { return strings.Contains(word, "@") })
	return strings.Join(words, " ")
}

// Username returns a log-in name without everything from an "@" on, because a username becomes public.
func Username(name string) string {
	username, _, _ := strings.Cut(name, "@")
	return username
}

// UserID returns the id in an [identity.ServerScopedSubject]. It returns [identity.ErrProviderDown] for a subject of
// another server, about which the provider can say nothing.
func UserID(provider identity.Provider, subject string) (string, error) {
	id, isOwn := strings.CutPrefix(subject, identity.ServerScopedSubject(provider.Server(), ""))
	if !isOwn || id == "" {
		return "", ProviderDown(fmt.Errorf("%q is not an account at %s", subject, provider.Server()))
	}
	return id, nil
}

// ProviderDown wraps the cause of a failure in [identity.ErrProviderDown].
func ProviderDown(cause error) error {
	return fmt.Errorf("%w: %w", identity.ErrProviderDown, cause)
}

// NotInOrganization adds the reason, for the log, to [identity.ErrNotInOrganization].
func NotInOrganization(reason string) error {
	return fmt.Errorf("%w: %s", identity.ErrNotInOrganization, reason)
}
