// Release builds static archives of the program. Run it from the repository's root:
//
//	go run ./deploy/release [-to FOLDER] [OS/ARCH...]
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

func main() {
	folder := flag.String("to", "dist", "where to put the archives")
	flag.Parse()
	targets := flag.Args()
	if len(targets) == 0 {
		targets = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64"}
	}
	if err := release(context.Background(), *folder, targets); err != nil {
		log.Fatal(err)
	}
}

func release(ctx context.Context, folder string, targets []string) error {
	if err := os.MkdirAll(folder, 0o750); err != nil {
		return err
	}
	var sums []byte
	for _, target := range targets {
		name, archive, err := pack(ctx, target)
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		if err := os.WriteFile(filepath.Join(folder, name), archive, 0o600); err != nil {
			return err
		}
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
		fmt.Println(filepath.Join(folder, name))
	}
	return os.WriteFile(filepath.Join(folder, "SHA256SUMS"), sums, 0o600)
}

// pack returns an archive of one folder, with the program and its manual.
func pack(ctx context.Context, target string) (name string, archive []byte, err error) {
	system, processor, _ := strings.Cut(target, "/")
	scratch, err := os.MkdirTemp("", "wenji-release")
	if err != nil {
		return "", nil, err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	name = "wenji-" + system + "-" + processor
	inside := filepath.Join(scratch, name)
	if err := os.CopyFS(filepath.Join(inside, "docs"), os.DirFS("docs")); err != nil {
		return "", nil, err
	}
	build := exec.CommandContext(ctx, "go", "build", "-trimpath", "-buildvcs=auto", "-ldflags=-s", "-o", inside, ".") //nolint:gosec // The folder is ours.
	build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+processor), os.Stderr
	if err := errors.Join(build.Run(), copyTo(inside, "README.md", "README.zh-CN.md", "CHANGELOG.md", "deploy/nginx.conf", "deploy/wenji.service")); err != nil {
		return "", nil, err
	}
	var out bytes.Buffer
	if system == "windows" {
		w := zip.NewWriter(&out)
		err = errors.Join(w.AddFS(os.DirFS(scratch)), w.Close())
		return name + ".zip", out.Bytes(), err
	}
	zipped := gzip.NewWriter(&out)
	w := tar.NewWriter(zipped)
	err = errors.Join(w.AddFS(os.DirFS(scratch)), w.Close(), zipped.Close())
	return name + ".tar.gz", out.Bytes(), err
}

func copyTo(folder string, paths ...string) error {
	for _, path := range paths {
		data, err := fs.ReadFile(os.DirFS("."), path)
		if err == nil {
			err = os.WriteFile(filepath.Join(folder, filepath.Base(path)), data, 0o644) //nolint:gosec // Anybody may read the manual.
		}
		if err != nil {
			return err
		}
	}
	return nil
}
