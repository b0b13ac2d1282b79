package contentsql

import (
	"fmt"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
)

// isOwnText returns the condition that a member's export has the text of a revision of the post p. The revision is a
// row of posts or of revisions.
//
// The text of another member's post is left out, because it may be hidden from the member who edited it. So is another
// member's revision in a restricted space, which the author may have left by then.
func isOwnText(revision string) string {
	return `(p.author_id = @member AND (` + revision + `.revision = 1 OR ` + revision + `.editor_id = @member
		OR NOT EXISTS (SELECT 1 FROM spaces WHERE id = p.space_id AND restricted)))`
}

// exportedText returns the columns of a revision's text, which are empty unless it [isOwnText].
func exportedText(revision string) string {
	return fmt.Sprintf(`CASE WHEN %[1]s THEN %[2]s.title ELSE '' END AS title,
		CASE WHEN %[1]s THEN %[2]s.tags ELSE '[]' END AS tags,
		CASE WHEN %[1]s THEN %[2]s.body ELSE '' END AS body`, isOwnText(revision), revision)
}

var exportParts = []sqlstore.UserDataExportQuery{
	{
		Position: 50,
		Name:     "posts",
		Query: `SELECT p.id, p.kind, p.parent_id, p.state, ` + exportedText("p") + `, p.score, p.created_at
			FROM posts p WHERE p.author_id = @member ORDER BY p.id`,
		JSONColumns: []string{"tags"},
	},
	{
		Position: 60,
		Name:     "revisions",
		Query: `SELECT r.post_id, r.revision, ` + exportedText("r") + `, r.edit_note, r.edited_at
			FROM revisions r JOIN posts p ON p.id = r.post_id
			WHERE ` + isOwnText("r") + ` OR r.editor_id = @member
			ORDER BY r.post_id, r.revision`,
		JSONColumns: []string{"tags"},
	},
	{
		Position: 70,
		Name:     "edits",
		Query: `SELECT id AS post_id, revision, edit_note, edited_at
			FROM posts WHERE editor_id = @member AND revision > 1`,
	},
	{
		Position: 100,
		Name:     "comments",
		Query:    "SELECT id, post_id, state, body, created_at FROM comments WHERE author_id = @member ORDER BY id",
	},
	{
		Position: 180,
		Name:     "reports",
		Query: `SELECT post_id, comment_id, reason AS ground, note, created_at
			FROM flags WHERE reporter_id = @member`,
	},
	{
		Position: 185,
		Name:     "moderated_spaces",
		Query:    "SELECT space_id FROM space_moderators WHERE user_id = @member",
	},
	{
		Position: 210,
		Name:     "uploads",
		Query:    "SELECT '/uploads/' || key AS path, name, size, created_at FROM uploads WHERE owner_id = @member",
	},
}
