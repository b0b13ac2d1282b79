package program_test

import (
	"net/http"
	"testing"

	"github.com/wenji-forum/wenji/test/harness"
	"github.com/wenji-forum/wenji/test/testenv"
)

func TestSearchOutlivesItsEngineAndItsIndex(t *testing.T) {
	t.Parallel()
	cable := testenv.Connect(t, testenv.Search(t))
	s := harness.In(t, testenv.Scaled(t), "WENJI_SEARCH_URL="+cable.URL).Serve()
	ann := s.Member("ann")
	index := s.Log.Await(`searching with .* \(index (wenji-\S+)\)`)
	s.Regexp(`ok +search runs on \w+ [\d.]+.* with(out the)? IK`, s.Run("doctor"))
	ann.Ask("数据库连接池应该如何配置", "text")
	harness.Await(func() bool { return ann.Call("GET /search?q=a").Status == http.StatusOK })
	ann.Finds("如何配置数据库连接池", "[1]")

	cable.Cut(true)
	ann.Ask("连接超时", "text")
	ann.Call("GET /search?q=a").Refuses(503, "search_unavailable")
	ann.Get("/search?q=go").Is(503).Has("Search is unavailable", `href="/tags/go"`)
	s.Contains(s.Try("doctor").Stdout, "WRONG search")
	cable.Cut(false)
	harness.Await(func() bool { return ann.Call("GET /search?q=a").Status == http.StatusOK })
	ann.Finds("超时", "[2]")

	s.Equal(http.StatusOK, testenv.AskEngine(t, http.MethodDelete, "/"+index+"-*"))
	harness.Await(func() bool { return ann.Call("GET /search?q=a").Status == http.StatusOK })
	ann.Finds("连接 sort:newest", "[2,1]")
	s.Equal("Indexed 2 questions and articles.\n", s.Run("reindex"))
	ann.Finds("连接 sort:newest", "[2,1]")
	s.Stop()
	testenv.AskEngine(t, http.MethodDelete, "/"+index+"-*")
}

func TestSearchPagesAndSynonyms(t *testing.T) {
	s := harness.Start(t)
	root, ann := s.Register("root"), s.Member("ann")
	s.Member("robot", "--role", "admin").Call(`PUT /admin/users/root/role {"role": "admin"}`).Is(204)
	ann.Ask("Kubernetes first", "kubernetes")
	ann.Ask("Second", "A longer text, which mentions kubernetes")
	ann.Call(`PUT /admin/synonyms {"synonyms": "a, b"}`).Is(403)
	root.Submit("/admin/search", "synonyms", "k8s,kubernetes\nalone").Is(422).Has("Line 2", "alone</textarea>")
	root.Submit("/admin/search", "synonyms", "k8s,kubernetes").Is(200).Has("SQLite FTS5")
	root.Sees("/admin/synonyms", "synonyms", `"k8s,kubernetes"`)
	ann.Finds("k8s", "[1,2]")
	s.Equal("Indexed 2 questions and articles.\n", s.Run("reindex"))
	ann.Sees("/search?q=k8s&sort=newest", "items.#.id", "[2,1]")
	ann.Get("/search?q=ann").Has(`href="/users/ann"`)
	ann.Get("/search?q=a&sort=odd").Is(422)
}

func TestAnEngineThatIsGoneBackToCatchesUp(t *testing.T) {
	s := harness.Start(t)
	ann := s.Member("ann")
	ann.Ask("Tapir first", "text")
	ann.Finds("tapir", "[1]")
	s.Stop()
	s.Serve("--search-url", testenv.Search(t))
	index := s.Log.Await(`\(index (wenji-\w+)\)`)
	ann.Ask("Tapir second", "text")
	harness.Await(func() bool { return ann.Call("GET /search?q=a").Status == http.StatusOK })
	ann.Finds("tapir sort:newest", "[2,1]")
	s.Stop()
	testenv.AskEngine(t, http.MethodDelete, "/"+index+"-*")
	s.Serve()
	ann.Finds("tapir sort:newest", "[2,1]")
}
