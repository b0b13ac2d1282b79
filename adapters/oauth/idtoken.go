package oauth

import (
	"context"
	"errors"
	"fmt"

	"github.com/coreos/go-oidc/v3/oidc"
	"github.com/golang-jwt/jwt/v5"
	"golang.org/x/oauth2"
)

// readIDToken returns the claims of the ID token in a token response. It first checks the ID token's signature,
// issuer, audience, expiry and nonce.
func (o *OIDC) readIDToken(
	ctx context.Context, provider *oidc.Provider, token *oauth2.Token, nonce string,
) (userClaims, error) {
	rawIDToken, hasIDToken := token.Extra("id_token").(string)
	if !hasIDToken {
		return userClaims{}, errors.New("the provider has sent no ID token")
	}
	idToken, err := o.verifierFor(provider, rawIDToken).Verify(ctx, rawIDToken)
	if err != nil {
		return userClaims{}, fmt.Errorf("verify: %w", err)
	}
	if idToken.Nonce != nonce || idToken.Subject == "" {
		return userClaims{}, errors.New("the ID token does not belong to this log-in")
	}

	claims, err := decodeClaims(idToken.Subject, idToken.Claims)
	if err != nil {
		return userClaims{}, fmt.Errorf("read claims: %w", err)
	}
	return claims, nil
}

// verifierFor returns the verifier for a token's kind of signature. Each verifier has only the keys of its own kind, so
// the provider's public key can never be used as an HMAC secret.
func (o *OIDC) verifierFor(provider *oidc.Provider, rawIDToken string) *oidc.IDTokenVerifier {
	config := &oidc.Config{ClientID: o.credentials.ClientID}
	algorithm, isHMAC := hmacAlgorithm(rawIDToken)
	if !isHMAC {
		return provider.Verifier(config)
	}
	config.SupportedSigningAlgs = []string{algorithm}
	return oidc.NewVerifier(o.issuer.URL, hmacKeySet{clientSecret: o.credentials.ClientSecret}, config)
}

// hmacAlgorithm returns the algorithm in a token's header, and reports whether that is HS256, HS384 or HS512.
func hmacAlgorithm(rawToken string) (algorithm string, isHMAC bool) {
	token, _, err := jwt.NewParser().ParseUnverified(rawToken, jwt.MapClaims{})
	if err != nil {
		return "", false
	}
	_, isHMAC = token.Method.(*jwt.SigningMethodHMAC)
	return token.Method.Alg(), isHMAC
}

// hmacKeySet verifies ID tokens that are signed with an HMAC. Their key is the client secret, as section 10.1 of
// OpenID Connect Core says.
type hmacKeySet struct {
	clientSecret string
}

// VerifySignature implements [oidc.KeySet]. It returns the token's payload, whose claims the caller checks.
func (s hmacKeySet) VerifySignature(_ context.Context, rawToken string) ([]byte, error) {
	parser := jwt.NewParser(jwt.WithValidMethods([]string{"HS256", "HS384", "HS512"}), jwt.WithoutClaimsValidation())
	getKey := func(*jwt.Token) (any, error) { return []byte(s.clientSecret), nil }
	if _, err := parser.Parse(rawToken, getKey); err != nil {
		return nil, fmt.Errorf("check against the client secret: %w", err)
	}

	const payloadSegment = 1 // A token is a header, a payload and a signature.
	_, segments, err := parser.ParseUnverified(rawToken, jwt.MapClaims{})
	if err != nil {
		return nil, fmt.Errorf("split token: %w", err)
	}
	payload, err := parser.DecodeSegment(segments[payloadSegment])
	if err != nil {
		return nil, fmt.Errorf("decode payload: %w", err)
	}
	return payload, nil
}
