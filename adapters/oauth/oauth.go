// Package oauth lets members log in through GitHub and through OpenID Connect providers.
package oauth

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"golang.org/x/oauth2"

	"github.com/wenji-forum/wenji/adapters/auth"
	"github.com/wenji-forum/wenji/domain/identity"
)

// ClientCredentials are what a provider has issued to the site.
type ClientCredentials struct {
	// ClientID identifies the site at the provider.
	ClientID string
	// ClientSecret proves to the provider that a request comes from the site.
	ClientSecret string
}

// exchangeCode exchanges an authorization code for a token. It returns [identity.ErrProviderRefused] if the provider
// rejects the request, and [identity.ErrProviderDown] for any other failure.
func exchangeCode(
	ctx context.Context, client *http.Client, config *oauth2.Config, state identity.OAuthState, code string,
) (*oauth2.Token, error) {
	ctx = context.WithValue(ctx, oauth2.HTTPClient, client)
	token, err := config.Exchange(ctx, code, oauth2.VerifierOption(state.Verifier))
	if err != nil {
		return nil, classifyExchangeError(err)
	}
	return token, nil
}

func classifyExchangeError(err error) error {
	reply, hasReply := errors.AsType[*oauth2.RetrieveError](err)
	if hasReply && reply.Response.StatusCode < http.StatusInternalServerError {
		return fmt.Errorf("%w: %s %s", identity.ErrProviderRefused, reply.Response.Status, reply.ErrorCode)
	}
	return auth.ProviderDown(err)
}
