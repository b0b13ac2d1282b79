package sqlstore_test

import (
	"database/sql"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/application/content/queries"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
	"github.com/wenji-forum/wenji/test/apptest"
	"github.com/wenji-forum/wenji/test/seed"
	"github.com/wenji-forum/wenji/test/testenv"
)

// reader is the seeded member m2, who follows members and a tag, and has notifications. Everybody follows m1, and t0 is
// the commonest tag.
var reader = domain.Actor{ID: 2, Role: domain.RoleMember}

// pageReads returns the reads behind each page, as a member makes them.
func pageReads(a *apptest.App, topic domain.ID) map[string]func() error {
	const (
		noFocusedAnswer = 0
		noPrefix        = ""
		defaultPeriod   = ""
	)
	ctx := a.Ctx
	page := ports.FirstPage(ports.DefaultPageLimit)
	fiveDaysAgo := a.Now().AddDate(0, 0, -5)
	deepPage := ports.Page{Limit: page.Limit, After: &ports.Cursor{Key: fiveDaysAgo.UnixMicro()}}
	questions := contentapp.TopicQuery{Kind: content.Question}
	admin := a.Admin()

	reads := map[string]func() error{
		"question": func() error {
			return apptest.Err(a.Queries.GetThread(ctx, reader, content.Question, topic, page, noFocusedAnswer))
		},
		"deep list": func() error {
			return apptest.Err(a.Queries.GetTopicListWithSidebar(ctx, reader, questions, deepPage))
		},
		"tag":           func() error { return apptest.Err(a.Queries.GetTag(ctx, reader, "t0")) },
		"tags":          func() error { return apptest.Err(a.Queries.ListTags(ctx, reader, noPrefix, page)) },
		"members":       func() error { return apptest.Err(a.Queries.ListMembers(ctx, reader, noPrefix, page)) },
		"review count":  func() error { return apptest.Err(a.Moderation.CountReviewItems(ctx, admin)) },
		"profile":       func() error { return apptest.Err(a.Queries.GetProfile(ctx, reader, "m1")) },
		"followers":     func() error { return apptest.Err(a.Follows.ListFollowers(ctx, reader, "m1", page)) },
		"feed":          func() error { return apptest.Err(a.Feed.List(ctx, reader, page)) },
		"notifications": func() error { return apptest.Err(a.Notifications.List(ctx, reader, page)) },
		"unread count": func() error {
			return apptest.Err(a.Notifications.CountUnreadNotificationsAndMessages(ctx, reader))
		},
		"messages": func() error { return apptest.Err(a.MessageQueries.ListConversations(ctx, reader, page)) },
		"hot": func() error {
			return apptest.Err(a.Trending.ListHotTopics(ctx, reader, defaultPeriod, page))
		},
		"revisions": func() error { return apptest.Err(a.Queries.ListRevisions(ctx, reader, topic, page)) },
		"ledger":    func() error { return apptest.Err(a.Points.GetStatement(ctx, reader, "m2", page)) },
	}
	for _, sort := range contentapp.TopicSorts() {
		for _, list := range []contentapp.TopicQuery{{Kind: content.Question, Sort: sort}, {Tag: "t0", Sort: sort}} {
			reads[fmt.Sprint("list ", list)] = func() error {
				return apptest.Err(a.Queries.GetTopicListWithSidebar(ctx, reader, list, page))
			}
		}
	}
	profileTabs := map[queries.ActivityTab]string{
		queries.TabPosts:     "m1",
		queries.TabQuestions: "m1",
		queries.TabComments:  "m1",
		queries.TabBookmarks: "m2", // Only the reader's own bookmarks are shown.
	}
	for tab, member := range profileTabs {
		reads[string(tab)] = func() error {
			return apptest.Err(a.Queries.ListMemberActivity(ctx, reader, member, tab, page))
		}
	}
	return reads
}

// pageQueries returns the queries that each page makes once its caches are filled.
func pageQueries(a *apptest.App, topic domain.ID) map[string][]sqlstore.Statement {
	byPage := map[string][]sqlstore.Statement{}
	for name, read := range pageReads(a, topic) {
		a.NoError(read(), name) // This first read fills the caches.
		byPage[name] = nil
		a.Store.ObserveReads(func(query sqlstore.Statement) { byPage[name] = append(byPage[name], query) })
		a.NoError(read(), name)
		a.Store.ObserveReads(func(sqlstore.Statement) {})
	}
	return byPage
}

func TestAPagesQueriesDoNotGrowWithItsAnswersAndComments(t *testing.T) {
	const maxQueries = 14
	a := apptest.New(t)
	a.NoError(seed.Fill(a.Ctx, a.Store, seed.Size{Questions: 200, Members: 30, Regulars: 2}, a.Now()))
	a.RequireConsistent()
	topic := domain.ID(seed.QuestionID(199))
	queriesBefore := len(pageQueries(a, topic)["question"])

	const (
		firstAuthorID = 4 // This member comes after m1 and the two regulars.
		authorCount   = 25
		noParent      = 0
	)
	for i := range domain.ID(authorCount) {
		author := domain.Actor{ID: firstAuthorID + i, Role: domain.RoleMember}
		answer := a.Answer(author, topic, "text")
		root := a.Comment(author, answer, noParent, "text")
		a.Comment(author, answer, root, "text")
		a.Comment(author, topic, noParent, "text")
	}

	for name, statements := range pageQueries(a, topic) {
		limit := maxQueries
		if name == "question" {
			limit = queriesBefore
		}
		a.NotEmpty(statements, name)
		a.LessOrEqual(len(statements), limit, name)
	}
}

var (
	// sqliteTableScan matches a full scan of a large table, by its name or its usual alias.
	sqliteTableScan = regexp.MustCompile(`(?m)^SCAN (p|c|l|n|x|posts|comments|tagged_topics|related_posts|` +
		`users|tags|follows|votes|notifications|ledger|heat)$`)
	// sqliteSortedScan matches a plan that sorts its rows after it has read all posts of a kind, all topics with a tag,
	// or a whole index.
	sqliteSortedScan = regexp.MustCompile(
		`(?m)^(SEARCH .*\((kind|tag)=\?\)|SCAN .* USING .*INDEX .*)$[\s\S]*TEMP B-TREE FOR ORDER BY`)
	// postgresRowCount captures how many rows one step of a plan has returned or discarded.
	postgresRowCount = regexp.MustCompile(`(?:actual \S+ rows=|Rows Removed by Filter: )(\d+)`)
)

func TestNoPageScansALargeTable(t *testing.T) {
	size := seed.Size{Questions: 1500, Members: 1000, Regulars: 20}
	testenv.EachDatabase(t, func(t *testing.T, address string) {
		a := apptest.Open(t, testenv.Deployment{Database: address})
		a.NoError(seed.Fill(a.Ctx, a.Store, size, a.Now()))
		byPage := pageQueries(a, domain.ID(seed.QuestionID(700)))
		conn := apptest.Must(apptest.WriterPool(a.Store).Conn(a.Ctx))
		defer conn.Close()

		if address == useSQLite {
			checkSQLitePlans(a, conn, byPage)
		} else {
			maxRowsPerStep := size.Questions / 5
			checkPostgresPlans(a, conn, byPage, maxRowsPerStep)
		}
	})
}

// addChineseTags adds tags whose names all start with different characters.
func addChineseTags(a *apptest.App, count int) {
	err := a.Stores.ContentStore().Update(a.Ctx, func(repos contentapp.Repos) error {
		for i := range count {
			tag := content.Tag{Name: string('一'+rune(i)) + "库", Excerpt: "text"}
			if err := repos.Tags.Save(a.Ctx, tag); err != nil {
				return err
			}
		}
		return nil
	})
	a.NoError(err)
}

func TestLookUpsByNameSearchTheirIndexes(t *testing.T) {
	const tagCount = 1000
	testenv.EachDatabase(t, func(t *testing.T, address string) {
		a := apptest.Open(t, testenv.Deployment{Database: address})
		a.NoError(seed.Fill(a.Ctx, a.Store, seed.Size{Questions: 200, Members: 1000, Regulars: 2}, a.Now()))
		addChineseTags(a, tagCount)

		var statements []sqlstore.Statement
		read := a.Stores.ContentStore().Read
		a.Store.ObserveReads(func(query sqlstore.Statement) { statements = append(statements, query) })
		a.Equal("东库", apptest.Must(read.Tags.Get(a.Ctx, "東庫")).Name)
		a.Len(apptest.Must(a.Queries.ListTags(a.Ctx, reader, "東", ports.FirstPage(5))).Items, 1)
		a.Len(apptest.Must(read.MemberLists.ListIDsByDisplayName(a.Ctx, "M7")), 1)
		a.Store.ObserveReads(func(sqlstore.Statement) {})

		conn := apptest.Must(apptest.WriterPool(a.Store).Conn(a.Ctx))
		defer conn.Close()
		apptest.Must(conn.ExecContext(a.Ctx, "ANALYZE"))
		for _, query := range statements {
			if address == useSQLite {
				a.NotRegexp(`SCAN (tags|users)`, explain(a, conn, "EXPLAIN QUERY PLAN", query), query.Text)
			} else {
				const fullScan = `Seq Scan on (tags|users)|tags_popular|(tags|users)_pkey`
				a.NotRegexp(fullScan, explain(a, conn, "EXPLAIN", query), query.Text)
			}
		}
	})
}

func checkSQLitePlans(a *apptest.App, conn *sql.Conn, byPage map[string][]sqlstore.Statement) {
	for name, statements := range byPage {
		for _, query := range statements {
			plan := explain(a, conn, "EXPLAIN QUERY PLAN", query)
			a.NotRegexp(sqliteTableScan, plan, "%s: %s", name, query.Text)
			a.NotRegexp(sqliteSortedScan, plan, "%s: %s", name, query.Text)
		}
	}
}

func checkPostgresPlans(a *apptest.App, conn *sql.Conn, byPage map[string][]sqlstore.Statement, maxRows int) {
	// PostgreSQL would scan tables this small by choice. With these settings, it scans only if it has no index to use.
	_, err := conn.ExecContext(a.Ctx, `ANALYZE;
		SET enable_seqscan = off; SET enable_bitmapscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off`)
	a.NoError(err)

	for name, statements := range byPage {
		for _, query := range statements {
			plan := explain(a, conn, "EXPLAIN ANALYZE", query)
			for _, match := range postgresRowCount.FindAllStringSubmatch(plan, -1) {
				a.Less(apptest.Must(strconv.Atoi(match[1])), maxRows, "%s: %s\n%s", name, query.Text, plan)
			}
		}
	}
}

// explain returns a query's plan, with one step on each line.
func explain(a *apptest.App, conn *sql.Conn, command string, query sqlstore.Statement) string {
	rows, err := conn.QueryContext(a.Ctx, command+" "+query.Text, query.Args...)
	a.NoError(err)
	defer rows.Close()

	// In both databases, the last column describes the step. Every column is scanned into step, so the last one stays.
	var step string
	targets := make([]any, len(apptest.Must(rows.Columns())))
	for i := range targets {
		targets[i] = &step
	}
	var steps []string
	for rows.Next() {
		a.NoError(rows.Scan(targets...))
		steps = append(steps, step)
	}
	a.NoError(rows.Err())
	a.NotEmpty(steps)
	return strings.Join(steps, "\n")
}
