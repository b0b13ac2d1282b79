package cli

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"
	"go.uber.org/zap"

	siteapp "github.com/wenji-forum/wenji/application/site"
	"github.com/wenji-forum/wenji/bootstrap"
)

// doctorCommand holds the inputs and the result of "wenji doctor". It prints one line for each check.
type doctorCommand struct {
	out          io.Writer
	shouldRepair bool
	hasFailures  bool
}

func newDoctorCommand(process ProcessEnvironment) *cobra.Command {
	doctor := &doctorCommand{out: process.Stdout}
	cmd := &cobra.Command{
		Use:   "doctor",
		Short: "Check the settings, the services, and every stored count against its rows",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return process.runOnExistingDatabase(cmd, doctor.run)
		},
	}
	cmd.Flags().BoolVar(&doctor.shouldRepair, "repair", false, "first fix wrong counts and unfinished tag renames")
	return cmd
}

func (c *doctorCommand) run(ctx context.Context, services bootstrap.CLIServices) error {
	if c.shouldRepair {
		if err := c.repair(ctx, services); err != nil {
			return err
		}
	}

	// The configuration has been loaded and the database has opened, so only the certificate is left to check.
	_, tlsErr := bootstrap.LoadTLSConfig(services.Config)
	c.report("the settings are valid, and the site opens in "+services.Config.DescribeDataLocation(), tlsErr)

	c.runHealthProbes(ctx, services)
	c.checkLoginProviders(ctx, services)
	c.report("a sample of the uploads have their files", services.Maintenance.SpotCheckUploadFilesAsSystem(ctx))
	if err := c.checkConsistency(ctx, services); err != nil {
		return err
	}

	if c.hasFailures {
		return errors.New("something is wrong; see the lines above")
	}
	return nil
}

func (c *doctorCommand) repair(ctx context.Context, services bootstrap.CLIServices) error {
	repaired, err := services.Maintenance.RepairInconsistenciesAsSystem(ctx)
	// The repairs that were made before a failure are committed, so they are listed in either case.
	for _, description := range repaired {
		fmt.Fprintln(c.out, "fixed", description)
	}
	if err != nil {
		return fmt.Errorf("repair: %w", err)
	}
	return nil
}

func (c *doctorCommand) runHealthProbes(ctx context.Context, services bootstrap.CLIServices) {
	for _, probe := range services.Health.CheckAsSystem(ctx) {
		if probe.IsHealthy {
			c.report(probe.Name+" runs on "+probe.Detail, nil)
		} else {
			c.report(probe.Name+" answers", errors.New(probe.Detail))
		}
	}
}

func (c *doctorCommand) checkLoginProviders(ctx context.Context, services bootstrap.CLIServices) {
	for _, provider := range bootstrap.NewLoginProviders(services.Config, zap.NewNop()) {
		c.report("the log-in provider "+provider.Name()+" answers for "+provider.Server(), provider.Check(ctx))
	}
}

func (c *doctorCommand) checkConsistency(ctx context.Context, services bootstrap.CLIServices) error {
	results, err := services.SiteReader.Consistency.RunChecks(ctx)
	// The checks that ran before a failure are reported in either case.
	for _, result := range results {
		var failure error
		if len(result.FailedIDs) > 0 {
			failure = fmt.Errorf("not so for the %s %v", result.Entity, result.FailedIDs)
			if result.Repair != siteapp.RepairNone {
				failure = fmt.Errorf("%w; --repair fixes this", failure)
			}
		}
		c.report(result.Description, failure)
	}
	if err != nil {
		return fmt.Errorf("run the consistency checks: %w", err)
	}
	return nil
}

// report prints the line of one check. The failure is nil if the check has passed.
func (c *doctorCommand) report(check string, failure error) {
	if failure != nil {
		c.hasFailures = true
		fmt.Fprintf(c.out, "WRONG %s: %s\n", check, describeError(failure))
		return
	}
	fmt.Fprintln(c.out, "ok   ", check)
}
