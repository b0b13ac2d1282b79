package oauth

import (
	"context"
	"fmt"
	"strings"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"
)

// userInfoReader asks the userinfo endpoint about the user of one log-in, at most once.
type userInfoReader struct {
	provider    *oidc.Provider
	token       *oauth2.Token
	fromIDToken userClaims
	// claims is nil until a read has succeeded.
	claims *userClaims
}

// read returns the endpoint's claims. They are empty if there is no endpoint, or if it has nothing usable to add.
func (r *userInfoReader) read(ctx context.Context) (userClaims, error) {
	if r.claims == nil {
		claims, err := r.fetch(ctx)
		if err != nil {
			return userClaims{}, err
		}
		r.claims = &claims
	}
	return *r.claims, nil
}

func (r *userInfoReader) fetch(ctx context.Context) (userClaims, error) {
	if r.provider.UserInfoEndpoint() == "" {
		return userClaims{}, nil
	}
	userInfo, err := r.provider.UserInfo(ctx, oauth2.StaticTokenSource(r.token))
	// Some providers do not accept their own access tokens at this endpoint. An ID token with an address is enough.
	if isAccessDenied(err) && r.fromIDToken.Email != "" {
		return userClaims{}, nil
	}
	if err != nil {
		return userClaims{}, fmt.Errorf("ask for userinfo: %w", err)
	}
	if userInfo.Subject != r.fromIDToken.Subject {
		return userClaims{}, nil // The reply is about another user, and must not be used.
	}

	claims, err := decodeClaims(userInfo.Subject, userInfo.Claims)
	if err != nil {
		return userClaims{}, fmt.Errorf("read userinfo: %w", err)
	}
	return claims, nil
}

// isAccessDenied reports whether an error is the status 401 or 403. The library gives the status only at the start of
// the error's text.
func isAccessDenied(err error) bool {
	if err == nil {
		return false
	}
	return strings.HasPrefix(err.Error(), "401 ") || strings.HasPrefix(err.Error(), "403 ")
}
