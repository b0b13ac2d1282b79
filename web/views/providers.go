package views

import (
	"slices"

	"github.com/wenji-forum/wenji/application/identity/auth"
)

// providerNames returns the names of some providers, as the options of a selectField.
func providerNames(providers []auth.Provider) []string {
	names := make([]string, len(providers))
	for i, provider := range providers {
		names[i] = provider.Name
	}
	return names
}

// providerLabel returns the label of the named provider, or its name if the site no longer has it.
func providerLabel(providers []auth.Provider, name string) string {
	for _, provider := range providers {
		if provider.Name == name {
			return provider.Label
		}
	}
	return name
}

// passwordProviders returns the providers whose passwords are typed on this site.
func passwordProviders(providers []auth.Provider) []auth.Provider {
	return slices.DeleteFunc(slices.Clone(providers), func(p auth.Provider) bool { return !p.TakesPassword })
}

// redirectProviders returns the providers that the browser visits.
func redirectProviders(providers []auth.Provider) []auth.Provider {
	return slices.DeleteFunc(slices.Clone(providers), func(p auth.Provider) bool { return p.TakesPassword })
}
