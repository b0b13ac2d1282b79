package program_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"regexp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/wenji-forum/wenji/test/apptest"
	"github.com/wenji-forum/wenji/test/harness"
)

// routeCrawler calls any route, with input that gets as far as its use case. It is for tests that read the
// responses of all routes, whether or not those succeed.
type routeCrawler struct {
	openAPI gjson.Result
}

// pathValues has the value of each path parameter, by the segment before it, such as "posts". The default is 1.
type pathValues map[string]any

func newRouteCrawler(s *harness.Site) routeCrawler {
	return routeCrawler{openAPI: gjson.Parse(s.Visitor().Call("GET /openapi.json").Is(200).Body)}
}

// crawlerFormFields has the fields that most forms require.
var crawlerFormFields = []string{
	"title", "A title", "body", "text", "tags", "go", "value", "1", "on", "true",
	"reason", "other", "days", "1", "revision", "1", "sure", "true", "action", "mask",
}

// call sends one request to a route such as "GET /posts/:id".
func (c routeCrawler) call(client *harness.Client, route string, values pathValues, query string) harness.Response {
	method, pattern, _ := strings.Cut(route, " ")
	target := fillPath(pattern, values) + query
	if method == http.MethodGet {
		return client.Get(target)
	}
	apiPattern, isAPI := strings.CutPrefix(pattern, "/api/v1")
	if !isAPI {
		return client.Submit(target, crawlerFormFields...)
	}

	openAPIPath := parameterName.ReplaceAllString(apiPattern, "{$1}") // ":id" becomes "{id}"
	operations := c.openAPI.Get("paths").Map()[openAPIPath]
	bodies := operations.Get(strings.ToLower(method) + ".requestBody.content").Map()
	if bodies["multipart/form-data"].Exists() {
		return client.Upload(method+" "+target, "a.txt", []byte("unusual"))
	}
	body := apptest.Must(json.Marshal(c.minimalValue(bodies["application/json"].Get("schema"))))
	return client.Send(method, target, "application/json", bytes.NewReader(body))
}

var parameterName = regexp.MustCompile(`:(\w+)`)

func fillPath(pattern string, values pathValues) string {
	segments := strings.Split(strings.ReplaceAll(pattern, "*", "slug"), "/")
	for i, segment := range segments {
		if !strings.HasPrefix(segment, ":") {
			continue
		}
		segments[i] = "1"
		if value, isSet := values[segments[i-1]]; isSet {
			segments[i] = fmt.Sprint(value)
		}
	}
	return strings.Join(segments, "/")
}

// minimalValue returns a value that has only what a JSON schema requires.
func (c routeCrawler) minimalValue(schema gjson.Result) any {
	if reference := schema.Get("$ref").Str; reference != "" {
		schema = c.openAPI.Get(strings.ReplaceAll(strings.TrimPrefix(reference, "#/"), "/", "."))
	}
	if schema.Get("enum").Exists() {
		return schema.Get("enum|@reverse|0").Value() // the last value
	}
	if schema.Get("format").Str == "date-time" {
		return "2030-01-01T00:00:00Z"
	}

	switch schema.Get("type").String() {
	case "string":
		return "text"
	case "integer":
		return 1
	case "boolean":
		return true
	case "array":
		return []any{c.minimalValue(schema.Get("items"))}
	}
	object := map[string]any{}
	for _, name := range schema.Get("required").Array() {
		object[name.Str] = c.minimalValue(schema.Get("properties." + name.Str))
	}
	return object
}

// readAll calls every GET route, with each ID from 1 to lastID and each filter of its list, and passes on the
// responses.
func (c routeCrawler) readAll(client *harness.Client, values pathValues, lastID int, inspect func(harness.Response)) {
	for _, route := range harness.Routes() {
		if !strings.HasPrefix(route, "GET") {
			continue
		}
		idCount := 1
		if strings.Contains(route, ":id") {
			idCount = lastID
		}
		for id := 1; id <= idCount; id++ {
			for _, segment := range []string{"posts", "questions", "articles", "q", "a", "c", "comments"} {
				values[segment] = id
			}
			for _, query := range crawlerQueries(route) {
				response := c.call(client, route, values, query)
				if strings.Contains(response.Body, "unknown query parameter") {
					response = c.call(client, route, values, "")
				}
				inspect(response)
			}
		}
	}
}

func crawlerQueries(route string) []string {
	switch {
	case strings.HasSuffix(route, "/users/:name"), strings.HasSuffix(route, "/activity"):
		return []string{"", "?shelf=comments", "?shelf=held", "?shelf=deleted", "?shelf=bookmarks"}
	case strings.HasSuffix(route, "/questions/:id"):
		return []string{"", "?answer=2", "?answer=3"}
	}
	return []string{"?q=needle&title=needle"}
}

// isAccessDenied reports whether the caller of a route was rejected because of who they are.
func isAccessDenied(route string, response harness.Response) bool {
	if response.Status == http.StatusForbidden {
		return true
	}
	isAskedToLogIn := response.URL.Path == "/login" || response.Status == http.StatusUnauthorized
	return isAskedToLogIn && !strings.HasSuffix(route, "/login")
}
