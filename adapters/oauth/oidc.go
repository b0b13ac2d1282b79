package oauth

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"strings"
	"sync/atomic"

	"github.com/coreos/go-oidc/v3/oidc"
	"golang.org/x/oauth2"

	"github.com/wenji-forum/wenji/domain/identity"
)

// OIDC implements [identity.Provider].
type OIDC struct {
	credentials   Credentials
	issuer, label string
	client        *http.Client
	discovered    atomic.Pointer[oidc.Provider]
}

// NewOIDC asks nothing of the issuer yet, so the site starts without it.
func NewOIDC(c Credentials, issuer, label string, line Line) *OIDC {
	return &OIDC{credentials: c, issuer: issuer, label: label, client: line.client()}
}

// Name implements [identity.Provider].
func (*OIDC) Name() string { return "oidc" }

// Label implements [identity.Provider].
func (o *OIDC) Label() string { return o.label }

func (o *OIDC) discover(ctx context.Context, t identity.Trip) (provider *oidc.Provider, _ *oauth2.Config, err error) {
	if provider = o.discovered.Load(); provider == nil {
		if provider, err = oidc.NewProvider(oidc.ClientContext(ctx, o.client), o.issuer); err != nil {
			return nil, nil, down(err)
		}
		o.discovered.Store(provider)
	}
	// Left to find the style out, the library would send a code again after any failure.
	endpoint := provider.Endpoint()
	endpoint.AuthStyle = oauth2.AuthStyleInHeader
	return provider, &oauth2.Config{
		ClientID: o.credentials.ID, ClientSecret: o.credentials.Secret, RedirectURL: t.Return,
		Scopes: []string{oidc.ScopeOpenID, "profile", "email"}, Endpoint: endpoint,
	}, nil
}

// Depart implements [identity.Provider].
func (o *OIDC) Depart(ctx context.Context, t identity.Trip) (string, error) {
	_, config, err := o.discover(ctx, t)
	if err != nil {
		return "", err
	}
	return config.AuthCodeURL(t.State, oauth2.S256ChallengeOption(t.Verifier), oidc.Nonce(t.Nonce)), nil
}

type claims struct {
	Username string `json:"preferred_username"`
	Name     string `json:"name"`
	Email    string `json:"email"`
	// Verified is a string at some providers.
	Verified any `json:"email_verified"`
	// DomainVerified is what Microsoft Entra ID says instead.
	DomainVerified any `json:"xms_edov"`
}

// Arrive implements [identity.Provider].
func (o *OIDC) Arrive(ctx context.Context, t identity.Trip, code string) (identity.Outsider, error) {
	provider, config, err := o.discover(ctx, t)
	if err != nil {
		return identity.Outsider{}, err
	}
	token, err := exchange(ctx, o.client, config, t, code)
	// How a client must show its secret is set when it is registered, and discovery does not tell.
	// A code that was sent with the secret in the wrong place is not spent.
	if errors.Is(err, identity.ErrProviderRefused) {
		config.Endpoint.AuthStyle = oauth2.AuthStyleInParams
		token, err = exchange(ctx, o.client, config, t, code)
	}
	if err != nil {
		return identity.Outsider{}, err
	}
	ctx = oidc.ClientContext(ctx, o.client)
	raw, _ := token.Extra("id_token").(string)
	id, err := provider.Verifier(&oidc.Config{ClientID: o.credentials.ID}).Verify(ctx, raw)
	var c claims
	if err == nil && (id.Nonce != t.Nonce || id.Subject == "") {
		err = errors.New("the ID token is not of this log-in")
	} else if err == nil {
		err = id.Claims(&c)
	}
	if err != nil {
		return identity.Outsider{}, fmt.Errorf("%w: %w", identity.ErrProviderRefused, err)
	}
	// A provider need not put more than the subject in the ID token.
	if c.Email == "" && provider.UserInfoEndpoint() != "" {
		info, err := provider.UserInfo(ctx, oauth2.StaticTokenSource(token))
		if err == nil && info.Subject == id.Subject {
			err = info.Claims(&c)
		}
		if err != nil {
			return identity.Outsider{}, down(err)
		}
	}
	// A subject is unique only at its issuer, which the operator may change. A user name that is an address must not be shown whole.
	name, _, _ := strings.Cut(cmp.Or(c.Username, c.Name, c.Email), "@")
	outsider := identity.Outsider{Subject: o.issuer + " " + id.Subject, Name: name}
	if said := fmt.Sprint(cmp.Or(c.Verified, c.DomainVerified)); said == "true" || said == "1" {
		outsider.Email = c.Email
	}
	return outsider, nil
}
