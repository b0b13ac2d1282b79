package program_test

import (
	"net/url"

	"github.com/wenji-forum/wenji/test/harness"
	"github.com/wenji-forum/wenji/test/testenv"
)

// textToEscape has characters that SQL, a driver or the backup format could misread.
const textToEscape = "It's a \\ \"quoted\" ?0 $1 😀 数据库"

// fillEveryTable stores at least one row in every table, and leaves the site stopped.
func fillEveryTable(s *harness.Site) {
	dumpFolder := testenv.Folder(s.T, testenv.SampleDumpFiles(s.T))
	s.Run("import", "stackexchange", dumpFolder, "--site", "https://sample.example")
	s.Serve()
	root := s.RegisterStaff("root", "admin")
	ann, bob := s.Register("sample-ann"), s.Register("sample-bob")

	question := ann.Ask("Sample 连接池", textToEscape)
	answer := bob.Answer(question, bob.Upload(uploadRequest, "a.txt", []byte("A sample")).JSON("markdown").Str)
	comment := bob.Comment(question, "A sample")
	ann.Upload("POST /settings", "me.jpg", testenv.UprightPhoto(s.T), "form", "profile").Is(200)
	execSQL(s, "UPDATE users SET email_verified = TRUE WHERE name = 'sample-ann'")
	drop := root.CreateDrop(`"codes": "ONE\nTWO", "requires": "email"`)

	const edit = `PUT /posts/%d {"revision": 1, "title": "Sample 连接池", "body": %q, "tags": ["go", "c++"]}`
	ann.Call(edit, question, textToEscape+"!").IsSuccess()
	ann.Call(`PUT /posts/%d/vote {"value": 1}`, answer).IsSuccess()
	ann.Call("PUT /posts/%d/accept", answer).IsSuccess()
	ann.Call("PUT /comments/%d/like", comment).IsSuccess()
	ann.Call("PUT /posts/%d/bookmark", answer).IsSuccess()
	ann.Call("PUT /users/sample-bob/follow").IsSuccess()
	ann.Call("PUT /users/root/block").IsSuccess()
	message := ann.Create(`POST /messages/sample-bob {"body": "A sample"}`)
	bob.Call(`POST /messages/sample-ann/%d/report {"reason": "spam", "note": "A sample"}`, message).IsSuccess()
	ann.Call(`POST /posts/%d/report {"reason": "spam"}`, answer).IsSuccess()
	ann.Call(`PATCH /me/mail {"kinds": {"like": true, "answer": false}}`).IsSuccess()
	ann.Buy(drop)
	root.Call(`POST /admin/words {"words": ["赌博"], "action": "block"}`).IsSuccess()
	root.Call(`PATCH /admin/site {"name": "Sample"}`).IsSuccess()
	root.Create(`POST /admin/groups {"name": "研发部", "description": %q}`, textToEscape)
	root.Call("PUT /admin/groups/研发部/members/sample-ann").IsSuccess()
	ann.Call(`PUT /me/display-name {"display_name": "安妮"}`).IsSuccess()
	root.Call(`PUT /admin/users/robot-root/name {"name": "robot"}`).IsSuccess()
	s.Run("user", "add", "sample-unused")
	root.Call(`POST /admin/users/sample-unused/merge {"into": "sample-bob"}`).IsSuccess()
	root.Create(`POST /admin/spaces {"slug": "研发", "name": "研发", "readers": ["研发部"], "moderators": ["sample-ann"]}`)
	oldest := root.Call("GET /questions?limit=100").JSON("items.@reverse.0.id").Int()
	root.Call(`PUT /posts/%d/space {"space": "研发"}`, oldest).IsSuccess()
	root.Call("PUT /spaces/研发/mute").IsSuccess()
	bob.AwaitJSON("/unread", "notifications", "4")
	s.Stop()

	execSQL(s, `INSERT INTO linked_accounts (provider, subject, user_id, name)
		SELECT 'github', '1', id, name FROM users WHERE name = 'root'`)
	execSQL(s, `INSERT INTO group_mappings (group_id, provider, external_id)
		SELECT id, 'github', 'acme/dev' FROM member_groups`)
	execSQL(s, `INSERT INTO provider_groups (user_id, provider, external_id)
		SELECT id, 'github', 'acme/ops' FROM users WHERE name = 'root'`)
	execSQL(s, `INSERT INTO outbox (subscriber, event, payload, last_error)
		VALUES ('mail', 'link.wanted', '{}', 'A sample')`)
}

// requireSampleDataWorks starts a site that has the data of fillEveryTable, and requires that the data is usable.
func requireSampleDataWorks(s *harness.Site) {
	s.NotContains(s.Run("doctor"), "WRONG")
	ann := s.Serve().Visitor()
	ann.Submit("/login", "login", "sample-ann", "password", harness.Password).Is(200).Has("Sample 连接池")
	ann.Get(ann.Call("GET /me").JSON("avatar").Str).Is(200)
	ann.AwaitJSON("/search?q="+url.QueryEscape("连接池 user:sample-ann"), "items.#.title", `["Sample 连接池"]`)
	ann.AwaitJSON("/orders/1", "code", `"ONE"`)
	ann.Call(`POST /questions {"title": "赌博", "body": "text", "tags": ["go"]}`).IsError(422, "blocked_word")

	// IDs continue after the newest question and its answer.
	newest := ann.Call("GET /questions").JSON("items.0.id").Int()
	s.Equal(newest+2, ann.Ask("Another", "text"))
}
