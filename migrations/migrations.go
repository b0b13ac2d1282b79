// Package migrations embeds the schema of both databases. Each change is one
// goose file in each folder, and a test holds the two results equal.
package migrations

import (
	"embed"
	"io/fs"
	"regexp"
	"sync"
)

// Files has a folder for each database: "postgres" and "sqlite".
//
//go:embed postgres/*.sql sqlite/*.sql
var Files embed.FS

// Makes reports whether some migration creates a table of this name.
func Makes(table string) bool { return tables()[table] }

var tables = sync.OnceValue(func() map[string]bool {
	made := map[string]bool{}
	paths, _ := fs.Glob(Files, "sqlite/*") // built in, so reading cannot fail
	for _, path := range paths {
		text, _ := Files.ReadFile(path)
		for _, match := range regexp.MustCompile(`CREATE TABLE (\w+)`).FindAllSubmatch(text, -1) {
			made[string(match[1])] = true
		}
	}
	return made
})
