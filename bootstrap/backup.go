package bootstrap

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/wenji-forum/wenji/application/backup"
)

func backupCommand(p Process) *cobra.Command {
	return &cobra.Command{
		Use:   "backup FILE",
		Short: "Write the whole site, secrets and uploads included, into one file; the server may be running",
		Args:  cobra.ExactArgs(1),
		RunE: withTools(p, func(ctx context.Context, t tools, args []string) error {
			var contents backup.Contents
			err := replaceBackup(args[0], func(out io.Writer) (err error) {
				contents, err = t.backup.Write(ctx, out, printProgress(p.Stderr))
				return err
			})
			if err != nil {
				return err
			}
			if contents.Missing > 0 {
				fmt.Fprintf(p.Stderr, "wenji: warning: the files of %d uploads were not there, and are not in the backup\n", contents.Missing)
			}
			fmt.Fprintf(p.Stdout, "Backed up %d rows and %d uploads.\n", contents.Rows, contents.Uploads)
			return nil
		}),
	}
}

// replaceBackup leaves an earlier backup as it is until the new one is whole, and never replaces anything else.
func replaceBackup(path string, write func(io.Writer) error) error {
	if old, err := os.Open(path); err == nil {
		about, err := old.Stat()
		ours := err == nil && about.Mode().IsRegular() && (about.Size() == 0 || backup.Starts(old))
		if err := old.Close(); err != nil || !ours {
			return fmt.Errorf("%s is there already, and is no backup; name another file", path)
		}
	}
	file, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".partial-*")
	if err != nil {
		return err
	}
	out := bufio.NewWriterSize(file, 1<<16)
	if err = write(out); err == nil {
		err = errors.Join(out.Flush(), file.Sync())
	}
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return os.Rename(file.Name(), path)
}

func restoreCommand(p Process) *cobra.Command {
	return &cobra.Command{
		Use:   "restore FILE",
		Short: "Load a backup into an empty site, on either database; no server may be running",
		Args:  cobra.ExactArgs(1),
		RunE: func(c *cobra.Command, args []string) error {
			file, err := os.Open(args[0])
			if err != nil {
				return err
			}
			defer file.Close()
			// The site is not even opened for a file that is not sound.
			progress := printProgress(p.Stderr)
			manifest, err := backup.Check(c.Context(), file, progress)
			if err == nil {
				_, err = file.Seek(0, io.SeekStart)
			}
			if err != nil {
				return err
			}
			return withTools(p, func(ctx context.Context, t tools, _ []string) error {
				contents, err := t.backup.Restore(ctx, manifest, file, progress)
				if err == nil {
					fmt.Fprintf(p.Stdout, "Restored %d rows and %d uploads.\n", contents.Rows, contents.Uploads)
				}
				return err
			})(c, args)
		},
	}
}
