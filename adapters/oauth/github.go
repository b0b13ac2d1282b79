package oauth

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"golang.org/x/oauth2"

	"github.com/wenji-forum/wenji/adapters/auth"
	"github.com/wenji-forum/wenji/domain/identity"
)

// The addresses of the public GitHub.
const (
	publicGitHubServer = "github.com"
	publicGitHubWebURL = "https://github.com"
	publicGitHubAPIURL = "https://api.github.com"
)

// GitHubOptions say which GitHub a site uses, and how far it is trusted.
type GitHubOptions struct {
	// URL is that of a GitHub Enterprise Server. It is empty for github.com.
	URL string
	// Organizations are the GitHub organisations whose members belong to the organisation that runs the site.
	Organizations []string
	LinkDomains   auth.LinkDomains
}

// GitHub implements [identity.OAuthProvider] for github.com and for GitHub Enterprise Server.
type GitHub struct {
	credentials   ClientCredentials
	webURL        string
	apiURL        string
	client        *http.Client
	organizations []string
	linkDomains   auth.LinkDomains
}

// NewGitHub returns a provider. It makes no request.
func NewGitHub(credentials ClientCredentials, github GitHubOptions, options HTTPOptions) *GitHub {
	webURL := strings.TrimRight(github.URL, "/")
	apiURL := webURL + "/api/v3"
	if webURL == "" || CanonicalGitHubServer(webURL) == publicGitHubServer {
		webURL = publicGitHubWebURL
		apiURL = publicGitHubAPIURL
	}
	return &GitHub{
		credentials:   credentials,
		webURL:        webURL,
		apiURL:        apiURL,
		client:        options.NewClient(),
		organizations: github.Organizations,
		linkDomains:   github.LinkDomains,
	}
}

// CanonicalGitHubServer returns the canonical name of the server at a URL. It ignores letter case, the scheme, a
// default port and trailing slashes, so every spelling of one server's URL gives the same name.
func CanonicalGitHubServer(serverURL string) string {
	normalized := strings.TrimRight(strings.ToLower(serverURL), "/")
	if host, isHTTP := strings.CutPrefix(normalized, "http://"); isHTTP {
		return strings.TrimSuffix(host, ":80")
	}
	host := strings.TrimPrefix(normalized, "https://")
	return strings.TrimSuffix(host, ":443")
}

// Name implements [identity.Provider].
func (*GitHub) Name() string {
	return identity.GitHubProviderName
}

// Label implements [identity.Provider].
func (*GitHub) Label() string {
	return "GitHub"
}

// Server implements [identity.Provider].
func (g *GitHub) Server() string {
	return CanonicalGitHubServer(g.webURL)
}

// AuthURL implements [identity.OAuthProvider]. It makes no request, and never returns an error.
func (g *GitHub) AuthURL(_ context.Context, state identity.OAuthState) (string, error) {
	return g.oauthConfig(state).AuthCodeURL(state.State, oauth2.S256ChallengeOption(state.Verifier)), nil
}

// Exchange implements [identity.OAuthProvider]. It returns [identity.ErrProviderRefused] if GitHub rejects the code,
// and [identity.ErrProviderDown] for any other failure.
func (g *GitHub) Exchange(
	ctx context.Context, state identity.OAuthState, code string,
) (identity.ExternalIdentity, error) {
	token, err := exchangeCode(ctx, g.client, g.oauthConfig(state), state, code)
	if err != nil {
		return identity.ExternalIdentity{}, err
	}
	api := gitHubAPI{client: g.client, baseURL: g.apiURL, token: token}

	user, err := api.getUser(ctx)
	if err != nil {
		return identity.ExternalIdentity{}, auth.ProviderDown(fmt.Errorf("read user: %w", err))
	}
	if user.ID == 0 {
		return identity.ExternalIdentity{}, auth.ProviderDown(errors.New("GitHub has returned no user"))
	}
	email, err := api.findVerifiedEmail(ctx)
	if err != nil {
		return identity.ExternalIdentity{}, auth.ProviderDown(fmt.Errorf("read addresses: %w", err))
	}
	isInOrganization, err := api.isMemberOfAny(ctx, g.organizations)
	if err != nil {
		return identity.ExternalIdentity{}, auth.ProviderDown(fmt.Errorf("read memberships: %w", err))
	}

	return identity.ExternalIdentity{
		Subject:        identity.ServerScopedSubject(g.Server(), strconv.FormatInt(user.ID, 10)),
		Name:           user.Login,
		DisplayName:    auth.DisplayName(user.Name),
		Email:          email,
		CanLinkByEmail: g.linkDomains.Covers(email),
		InOrganization: isInOrganization,
	}, nil
}

// Check returns an error unless GitHub accepts the client's credentials. It sends a made-up code: GitHub objects to the
// code only if it has no objection to the client.
func (g *GitHub) Check(ctx context.Context) error {
	ctx = context.WithValue(ctx, oauth2.HTTPClient, g.client)
	_, err := g.oauthConfig(identity.OAuthState{}).Exchange(ctx, "check")
	if err == nil {
		return errors.New("the server has accepted a made-up code")
	}
	reply, hasReply := errors.AsType[*oauth2.RetrieveError](err)
	if hasReply && reply.ErrorCode == "bad_verification_code" {
		return nil
	}
	return fmt.Errorf("send a made-up code: %w", err)
}

func (g *GitHub) oauthConfig(state identity.OAuthState) *oauth2.Config {
	scopes := []string{"user:email"}
	if len(g.organizations) > 0 {
		scopes = append(scopes, "read:org")
	}
	return &oauth2.Config{
		ClientID:     g.credentials.ClientID,
		ClientSecret: g.credentials.ClientSecret,
		RedirectURL:  state.RedirectURL,
		Scopes:       scopes,
		Endpoint: oauth2.Endpoint{
			AuthURL:   g.webURL + "/login/oauth/authorize",
			TokenURL:  g.webURL + "/login/oauth/access_token",
			AuthStyle: oauth2.AuthStyleInParams,
		},
	}
}
