package bootstrap

import (
	"fmt"
	"runtime"
	"runtime/debug"

	"github.com/spf13/cobra"
)

// version is what Go has recorded from Git: a tag, or else the commit and its time.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func versionCommand(p Process) *cobra.Command {
	return &cobra.Command{Use: "version", Short: "Name this build", Args: cobra.NoArgs, Run: func(*cobra.Command, []string) {
		fmt.Fprintf(p.Stdout, "wenji %s %s %s/%s\n", version(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	}}
}
