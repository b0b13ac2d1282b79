package program_test

import (
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/wenji-forum/wenji/test/harness"
	"github.com/wenji-forum/wenji/test/testenv"
)

func TestTheDoctorFindsAndRepairsEveryWrongCount(t *testing.T) {
	t.Parallel()
	testenv.EachDatabase(t, func(t *testing.T, databaseURL string) {
		s := harness.Install(t, databaseURL)
		fillEveryTable(s)
		want := dumpDatabase(s)
		countColumnsByTable := map[string]string{
			"posts":         "score answer_rank answer_count comment_count",
			"comments":      "likes",
			"tagged_topics": "score answer_count",
			"related_posts": "discussion_count",
			"tags":          "post_count",
			"users":         "reputation points",
			"follow_counts": "followers following total",
			"conversations": "unread",
			"drops":         "ordered codes",
			"site":          "questions articles answers comments users tags",
		}
		for table, columns := range countColumnsByTable {
			for column := range strings.FieldsSeq(columns) {
				execSQL(s, "UPDATE "+table+" SET "+column+" = "+column+" + 1")
			}
		}
		execSQL(s, "UPDATE drops SET sold = 0, held = 1; UPDATE notifications SET actor_count = 7 WHERE kind = 'like'")
		result := s.TryRun("doctor")
		s.Equal(1, result.Status)
		s.Contains(result.Stdout, "WRONG the site's count of tags is right")
		const failedChecks = 26
		s.Equal(failedChecks, strings.Count(s.Run("doctor", "--repair"), "fixed "))

		// A repair raises these columns. Everything else must be as it was before the damage.
		repairCounters := regexp.MustCompile(`(version|repairs):\d+`)
		for table, rows := range dumpDatabase(s) {
			s.Equal(repairCounters.ReplaceAllString(strings.Join(want[table], "\n"), ""),
				repairCounters.ReplaceAllString(strings.Join(rows, "\n"), ""), table)
		}
	})
}

func TestMetricsHaveAPortOfTheirOwn(t *testing.T) {
	t.Parallel()
	s := harness.InstallOn(t, testenv.Scaled(t), "WENJI_METRICS_LISTEN=127.0.0.1:0", harness.DefaultLimitsEnv,
		harness.RulesEnv(t, "search: 1/1h")).Serve()
	s.AddAdmin("root").CreateDrop(`"stock": 7`)
	visitor := s.Visitor()
	visitor.Get("/metrics").Is(404)
	visitor.Get("/search?q=a").Is(200)
	visitor.Get("/search?q=a").Is(429)
	metricsAddress := s.Log.Await(`"metrics":"([^"]+)`)
	visitor.Get("http://", metricsAddress, "/metrics").
		Has(`wenji_requests_total{route="/search",status="200"} 1`,
			`wenji_refusals_total{code="rate_limited",rule="search"} 1`,
			`wenji_request_seconds_count{route="/search"} 2`,
			`wenji_events_waiting{subscriber="search"} 0`,
			`wenji_events_oldest_seconds{subscriber="search"} 0`,
			`wenji_failovers_total{of="limits"}`,
			`wenji_drop_stock{drop="1"} 7`,
			`go_sql_open_connections{db_name="postgres"}`,
			"wenji_redis_up 1", "wenji_database_up 1")
}

func TestTheProgramServesTLS(t *testing.T) {
	folder, transport := testenv.Certificate(t)
	s := harness.Start(t, "WENJI_TLS_CERT_FILE="+filepath.Join(folder, "fullchain.pem"),
		"WENJI_TLS_KEY_FILE="+filepath.Join(folder, "privkey.pem"))
	defer transport.CloseIdleConnections()
	s.Transport = transport
	s.Regexp("^https://", s.URL)
	s.NotEmpty(s.Register("ann").Get("/settings").Is(http.StatusOK).Header.Get("Strict-Transport-Security"))
}

func TestTheManualHasEverySettingAndCommand(t *testing.T) {
	t.Parallel()
	s := harness.Install(t, harness.SQLite)
	manual := string(testenv.Read(t, "../../docs/running.md"))
	help := s.Run("--help")

	documentedDefaults := readDocumentedDefaults(manual)
	flagWithDefault := regexp.MustCompile(`(?m)^ +--([\w-]+) string .*?(?:\(default "(.+)"\))?$`)
	for _, match := range flagWithDefault.FindAllStringSubmatch(help, -1) {
		key, defaultValue := strings.ReplaceAll(match[1], "-", "_"), match[2]
		if key == "config" { // this flag names the configuration file, so it is not a key in that file
			continue
		}
		s.Contains(documentedDefaults, key)
		s.Contains(documentedDefaults[key], strings.ReplaceAll(defaultValue, "|", `\|`), key)
		delete(documentedDefaults, key)
	}
	s.Empty(documentedDefaults, "documented keys that have no flag")

	commands := regexp.MustCompile(`(?m)^  ([a-z]+)  `).FindAllStringSubmatch(help, -1)
	s.NotEmpty(commands)
	for _, match := range commands {
		command := match[1]
		s.True(command == "help" || strings.Contains(manual, "| `wenji "+command), command)
	}
}

// readDocumentedDefaults returns the default of each key in the manual's table. One row may have several keys.
func readDocumentedDefaults(manual string) map[string]string {
	_, table, _ := strings.Cut(manual, "| Key | Default |")
	table, _, _ = strings.Cut(table, "\n\n")

	defaults := map[string]string{}
	firstTwoCells := regexp.MustCompile(`(?m)^\| (.+?) \| (.+?) \|`)
	for _, row := range firstTwoCells.FindAllStringSubmatch(table, -1) {
		keys, defaultValue := row[1], row[2]
		for key := range strings.SplitSeq(keys, ", ") {
			defaults[strings.Trim(key, "`")] = defaultValue
		}
	}
	return defaults
}
