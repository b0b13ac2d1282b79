// Package migrations embeds the schema of both databases. Each change is one
// goose file in each folder, and a test holds the two results equal.
package migrations

import "embed"

// Files has a folder for each database: "postgres" and "sqlite".
//
//go:embed postgres/*.sql sqlite/*.sql
var Files embed.FS
