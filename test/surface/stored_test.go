package surface_test

import (
	"database/sql"
	"net/http"
	"path/filepath"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/wenji-forum/wenji/test/harness"
)

// These are the package's only SQL. Change them when a table or column is renamed.
const (
	selectSiteSettings = "SELECT data FROM settings"
	selectRewardRules  = "SELECT reward_rules FROM site"
)

// releasedBackup has rows in every table.
const releasedBackup = "../program/testdata/releases/1/site.backup"

func TestStoredSiteSettings(t *testing.T) {
	site := harness.Start(t)
	site.AddAdmin("root").Call(`PATCH /admin/site {
		"name": "A name", "language": "zh-CN", "time_zone": "Asia/Shanghai",
		"announcement": "An announcement", "footer": "A footer", "terms": "Some terms", "privacy": "A policy",
		"private": true, "read_only": true, "approve_everything": true, "hold_newcomers": true,
		"registration": "invitation", "mail_domains": ["example.com"], "session_binding": "address",
		"search_dictionary": false, "erasure_keeps_posts": true,
		"privileges": {"vote_down": 1, "create_tags": 2, "report": 3,
			"post_links": 4, "edit_posts": 5, "close_posts": 6}
	}`).Is(http.StatusNoContent)
	checkGolden(t, "stored_site_settings", storedJSON(site, selectSiteSettings))
}

func TestStoredRewardRules(t *testing.T) {
	site := harness.Start(t)
	site.AddAdmin("root").Call(`PUT /admin/tariff {
		"upvote": {"reputation": 1, "points": 2}, "downvote": {"reputation": -3, "points": -4},
		"accepted": {"reputation": 5, "points": 6}, "daily_cap": {"reputation": 7, "points": 8}
	}`).Is(http.StatusNoContent)
	checkGolden(t, "stored_reward_rules", storedJSON(site, selectRewardRules))
}

func openDatabase(site *harness.Site) *sql.DB {
	db, err := sql.Open("sqlite", filepath.Join(site.Data, "wenji.db")+"?_pragma=busy_timeout(60000)")
	site.NoError(err)
	return db
}

// storedJSON lists the values in a JSON column, each with its path.
func storedJSON(site *harness.Site, query string) []string {
	db := openDatabase(site)
	defer db.Close()
	var stored string
	site.NoError(db.QueryRowContext(site.T.Context(), query).Scan(&stored))
	return flatten("$", gjson.Parse(stored))
}

func flatten(path string, value gjson.Result) []string {
	if !value.IsObject() {
		return []string{joinWords(path, value.Raw)}
	}
	var lines []string
	for key, member := range value.Map() {
		lines = append(lines, flatten(path+"."+key, member)...)
	}
	return lines
}

// TestMemberExport lists the fields in each part of a member's data export. It combines the exports of several members,
// because a part shows its fields only if it has a row.
func TestMemberExport(t *testing.T) {
	t.Parallel()
	site := harness.Install(t, harness.SQLite)
	site.Run("restore", releasedBackup)
	site.Serve()
	reportAMessage(site)
	joinGroups(site)
	site.LogIn("root").Call(`PUT /admin/users/sample-bob/name {"name": "bob"}`).Is(http.StatusNoContent)

	var lines []string
	rowCounts := map[string]int{}
	for _, name := range []string{"root", "sample-ann", "sample-bob"} {
		member := site.LogIn(name)
		for part, rows := range gjson.Parse(member.Call("GET /me/export").Is(http.StatusOK).Body).Map() {
			rowCounts[part] += len(rows.Array())
			for _, row := range rows.Array() {
				for field := range row.Map() {
					lines = append(lines, joinWords(part, field))
				}
			}
		}
	}
	for part, count := range rowCounts {
		site.NotZero(count, "no member has a row in the part %q; make one in this test", part)
	}
	checkGolden(t, "member_export", lines)
}

// reportAMessage adds a row of a kind that the released backup cannot have.
func reportAMessage(site *harness.Site) {
	messageID := site.LogIn("sample-bob").Create(`POST /messages/sample-ann {"body": "A sample message"}`)
	recipient := site.LogIn("sample-ann")
	recipient.Call(`POST /messages/sample-bob/%d/report {"reason": "spam"}`, messageID).Is(http.StatusNoContent)
}

// joinGroups puts a member in a group here, and in one at a provider. It also gives a space a moderator, who mutes it.
func joinGroups(site *harness.Site) {
	admin := site.LogIn("root")
	admin.Create(`POST /admin/groups {"name": "staff"}`)
	admin.Call("PUT /admin/groups/staff/members/sample-ann").Is(http.StatusNoContent)
	admin.Create(`POST /admin/spaces {"slug": "help", "name": "Help", "moderators": ["root"]}`)
	admin.Call("PUT /spaces/help/mute").Is(http.StatusNoContent)

	db := openDatabase(site)
	defer db.Close()
	_, err := db.ExecContext(site.T.Context(), `INSERT INTO provider_groups (user_id, provider, external_id)
		SELECT id, 'oidc', 'staff' FROM users WHERE name = 'sample-ann'`)
	site.NoError(err)
}
