package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/wenji-forum/wenji/adapters/oauth"
	"github.com/wenji-forum/wenji/application/identity/accounts"
	"github.com/wenji-forum/wenji/bootstrap"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// userAddCommand holds the inputs of "wenji user add".
type userAddCommand struct {
	out        io.Writer
	names      []string
	role       string
	withTokens bool
	scope      string
}

func newUserAddCommand(process ProcessEnvironment) *cobra.Command {
	command := &userAddCommand{out: process.Stdout}
	cmd := &cobra.Command{
		Use:   "add NAME...",
		Short: "Create accounts that have no password yet",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, names []string) error {
			command.names = names
			return process.runOnNewOrExistingSite(cmd, command.run)
		},
	}
	cmd.Flags().StringVar(&command.role, "role", string(domain.RoleMember), "member, moderator or admin")
	cmd.Flags().BoolVar(&command.withTokens, "token", false, "print an API token after each name, with a tab between")
	cmd.Flags().StringVar(&command.scope, "scope", "", "the token's scope: read, write or admin, which is the default")
	return cmd
}

func (c *userAddCommand) run(ctx context.Context, services bootstrap.CLIServices) error {
	added, err := c.createAccounts(ctx, services)
	if err != nil {
		return fmt.Errorf("add accounts: %w", err)
	}

	for _, account := range added {
		if c.withTokens {
			fmt.Fprintf(c.out, "%s\t%s\n", account.Name, account.Token)
		} else {
			fmt.Fprintln(c.out, account.Name)
		}
	}
	return nil
}

func (c *userAddCommand) createAccounts(
	ctx context.Context, services bootstrap.CLIServices,
) ([]accounts.CreatedAccount, error) {
	role := domain.Role(strings.ToLower(c.role))
	if c.withTokens {
		scope := domain.Scope(strings.ToLower(c.scope))
		return services.Accounts.CreateAccountsWithAPITokensAsSystem(ctx, c.names, role, scope)
	}
	if c.scope != "" {
		return nil, errors.New("--scope needs --token")
	}
	return services.Accounts.CreateAccountsAsSystem(ctx, c.names, role)
}

func newUserLinkCommand(process ProcessEnvironment) *cobra.Command {
	return &cobra.Command{
		Use:   "link NAME",
		Short: "Print a one-time link that sets a member's password",
		Long: `Print a one-time link that sets a member's password.

While company sign-in is required, only an admin gets such a link, as their way back in. Any other member gets a link
that links their company account.`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			action := func(ctx context.Context, services bootstrap.CLIServices) error {
				return printLink(ctx, services, process.Stdout, args[0])
			}
			return process.runOnExistingSite(cmd, action)
		},
	}
}

func printLink(ctx context.Context, services bootstrap.CLIServices, out io.Writer, name string) error {
	if err := services.SettingsLoader.RefreshAsSystem(ctx); err != nil {
		return fmt.Errorf("load the site's settings: %w", err)
	}
	url, err := issueLink(ctx, services, identity.HyphenateName(name))
	if errors.Is(err, domain.ErrNotFound) {
		return fmt.Errorf("no member is named %q", name)
	}
	if err != nil {
		return fmt.Errorf("issue the link: %w", err)
	}
	fmt.Fprintln(out, url)
	return nil
}

// issueLink returns a member's password link or, if they may not use one, their account link.
func issueLink(ctx context.Context, services bootstrap.CLIServices, name string) (string, error) {
	passwordLink, err := services.Auth.IssuePasswordLinkAsSystem(ctx, name)
	if !errors.Is(err, identity.ErrCompanySignInRequired) {
		return passwordLink.URL, err
	}
	accountLink, err := services.Auth.IssueAccountLinkAsSystem(ctx, name)
	return accountLink.URL, err
}

func newUserRelinkCommand(process ProcessEnvironment) *cobra.Command {
	return &cobra.Command{
		Use:   "relink PROVIDER FORMER_SERVER",
		Short: "Keep members' linked accounts after a provider has changed its address, but not its users",
		Args:  cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			action := func(ctx context.Context, services bootstrap.CLIServices) error {
				return relinkAccounts(ctx, services, process.Stdout, args[0], args[1])
			}
			return process.runOnExistingSite(cmd, action)
		},
	}
}

// relinkAccounts moves the linked accounts at a provider's former server to the server that is configured now.
func relinkAccounts(
	ctx context.Context, services bootstrap.CLIServices, out io.Writer, provider, formerServer string,
) error {
	if provider == identity.GitHubProviderName {
		formerServer = oauth.CanonicalGitHubServer(formerServer)
	}
	result, err := services.Auth.MoveToCurrentServerAsSystem(ctx, provider, formerServer)
	if errors.Is(err, domain.ErrNotFound) {
		return fmt.Errorf("the settings have no provider named %q", provider)
	}
	if err != nil {
		return fmt.Errorf("move links: %w", err)
	}

	fmt.Fprintf(out, "Moved %d links from %s to %s.\n", result.Moved, formerServer, result.Server)
	if result.Left > 0 {
		fmt.Fprintf(out, "Left %d, whose users have another account here by now.\n", result.Left)
	}
	return nil
}
