// Package testenv finds the services and data that test/run.sh provides. A test
// whose service is missing is skipped, so plain "go test" needs none.
package testenv

import (
	"context"
	"crypto/rand"
	"database/sql"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	_ "github.com/lib/pq" // the driver
	"github.com/stretchr/testify/require"
)

// service returns the value of a variable that says where a service is.
func service(t testing.TB, variable string) string {
	t.Helper()
	value := os.Getenv(variable)
	if value == "" && os.Getenv("WENJI_TEST_STRICT") != "" {
		t.Fatalf("%s is not set, and WENJI_TEST_STRICT forbids skipping", variable)
	} else if value == "" {
		t.Skipf("%s is not set; test/run.sh sets it", variable)
	}
	return value
}

// Browser returns the path of Chromium.
func Browser(t testing.TB) string { return service(t, "WENJI_TEST_BROWSER") }

// Axe returns the script of axe-core, which checks a page's accessibility.
func Axe(t testing.TB) string { return string(Read(t, service(t, "WENJI_TEST_AXE"))) }

// Nginx returns the path of nginx.
func Nginx(t testing.TB) string { return service(t, "WENJI_TEST_NGINX") }

// S3 returns the address of a new folder in the bucket that all tests share.
func S3(t testing.TB) string { return service(t, "WENJI_TEST_S3") + "/" + rand.Text() }

// Postgres returns the address of a new, empty database, which ends with the test.
func Postgres(t testing.TB) string {
	t.Helper()
	address, err := url.Parse(service(t, "WENJI_TEST_POSTGRES"))
	require.NoError(t, err)
	server, err := sql.Open("postgres", address.String())
	require.NoError(t, err)
	name := "wenji_test_" + strings.ToLower(rand.Text())
	_, err = server.ExecContext(t.Context(), "CREATE DATABASE "+name)
	require.NoError(t, err)
	t.Cleanup(func() {
		defer server.Close()
		_, err := server.ExecContext(context.WithoutCancel(t.Context()), "DROP DATABASE "+name+" WITH (FORCE)")
		require.NoError(t, err)
	})
	address.Path = "/" + name
	return address.String()
}

// Databases runs test on each database, side by side. The address is empty for SQLite.
func Databases(t *testing.T, test func(t *testing.T, address string)) {
	t.Run("sqlite", func(t *testing.T) { t.Parallel(); test(t, "") })
	t.Run("postgres", func(t *testing.T) { t.Parallel(); test(t, Postgres(t)) })
}

// Data returns a path in the folder of outside data sets, which is not part of the project.
func Data(t testing.TB, name string) string {
	t.Helper()
	folder := os.Getenv("WENJI_TEST_DATA")
	if folder == "" {
		t.Skip("WENJI_TEST_DATA does not name the outside data sets")
	}
	return filepath.Join(folder, name)
}

// Read returns a file's bytes.
func Read(t testing.TB, path string) []byte {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return data
}

// Folder returns a new folder that holds the given files.
func Folder(t testing.TB, files map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	for name, text := range files {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600))
	}
	return folder
}
