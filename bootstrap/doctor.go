package bootstrap

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/wenji-forum/wenji/domain"
)

func doctorCommand(p Process) *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Check the settings, the services, and that drops, orders and points agree",
		Args:  cobra.NoArgs,
		RunE:  withTools(p, func(ctx context.Context, t tools, _ []string) error { return t.examine(ctx, p.Stdout) }),
	}
}

// examine prints a line for each check. Getting this far has shown the settings and the database to be sound.
func (t tools) examine(ctx context.Context, out io.Writer) error {
	sound := true
	report := func(promise string, fault error) {
		if fault == nil {
			fmt.Fprintln(out, "ok   ", promise)
		} else {
			sound = false
			fmt.Fprintf(out, "WRONG %s: %s\n", promise, cause(fault))
		}
	}
	report("the settings are valid, and the database opens", nil)
	if t.settings.Redis != nil {
		report("Redis answers", t.settings.Redis.Ping(ctx))
	}
	engine, err := t.app.Search.Engine(ctx, domain.Operator())
	report("search runs on "+cmp.Or(engine, "its engine"), err)
	findings, err := t.store.Read().Audit.Findings(ctx)
	for _, f := range findings {
		var fault error
		if len(f.Broken) > 0 {
			fault = fmt.Errorf("not so for the %s %v", f.Of, f.Broken)
		}
		report(f.Promise, fault)
	}
	if err == nil && !sound {
		return errors.New("something is wrong; see the lines above")
	}
	return err
}
