package queries

import (
	"time"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
)

// Author is the view of a member that appears beside a post or a comment.
type Author struct {
	Name        string `json:"name" doc:"Empty for an author who has no account."`
	DisplayName string `json:"display_name"`
	Avatar      string `json:"avatar,omitempty"`
	Reputation  int    `json:"reputation"`
}

// PostSummary is a post or a comment as a list shows it. An answer or a comment has its topic's title.
type PostSummary struct {
	ID           domain.ID   `json:"id"`
	Kind         string      `json:"kind" enum:"question,article,answer,comment"`
	URL          string      `json:"url"`
	Title        string      `json:"title"`
	Excerpt      string      `json:"excerpt"`
	Tags         []string    `json:"tags"`
	Space        *SpaceLabel `json:"space,omitempty" doc:"The space of its topic, if that is in one."`
	Score        int         `json:"score"`
	Views        int         `json:"views"`
	AnswerCount  int         `json:"answer_count"`
	CommentCount int         `json:"comment_count"`
	Accepted     bool        `json:"accepted" doc:"For a question, whether it has an accepted answer. For an answer, whether it is accepted."`
	Closed       bool        `json:"closed"`
	Pinned       bool        `json:"pinned"`
	Locked       bool        `json:"locked" doc:"Whether only the staff can change anything on its topic's page."`
	Hidden       bool        `json:"hidden,omitempty" doc:"Whether this is the caller's own post or comment that others cannot see, because it or a post above it is deleted or held."`
	Author       Author      `json:"author"`
	CreatedAt    time.Time   `json:"created_at"`
	ActiveAt     time.Time   `json:"active_at"`
}

// Post is a whole post with its first comments, as one viewer sees it.
type Post struct {
	PostSummary
	QuestionID       domain.ID           `json:"question_id,omitempty" doc:"An answer's question."`
	State            content.State       `json:"state" enum:"held,published,removed"`
	Body             string              `json:"body"`
	BodyHTML         string              `json:"body_html"`
	Revision         int                 `json:"revision"`
	EditedAt         time.Time           `json:"edited_at,omitzero"`
	AcceptedAnswerID *domain.ID          `json:"accepted_answer_id"`
	Closure          *QuestionClosure    `json:"closing,omitempty"`
	Source           *ImportAttribution  `json:"source,omitempty"`
	Comments         ports.List[Comment] `json:"comments"`
	Vote             int                 `json:"my_vote"`
	Bookmarked       bool                `json:"bookmarked"`
	Can              Permissions         `json:"can"`
}

// TopicID returns the question or article on whose page the post appears.
func (p Post) TopicID() domain.ID {
	if p.QuestionID != 0 {
		return p.QuestionID
	}
	return p.ID
}

// Thread is a topic with one page of its answers, as one viewer sees it.
type Thread struct {
	Post
	DuplicateOf []PostSummary     `json:"duplicate_of"`
	Related     []RelatedQuestion `json:"related" doc:"Questions with the most tags in common, then the most discussed."`
	Followed    bool              `json:"followed" doc:"Whether the caller follows this topic."`
	Answers     []Post            `json:"answers" doc:"One page: the accepted answer, then by score."`
	AnswersNext *string           `json:"answers_next" doc:"The cursor for /questions/{id}/answers; null if these are all."`
}

// RelatedQuestion is a link to a question that shares tags with the topic being shown.
type RelatedQuestion struct {
	ID    domain.ID `json:"id"`
	Title string    `json:"title"`
	URL   string    `json:"url"`
}

// QuestionClosure says when and why a question was closed to new answers.
type QuestionClosure struct {
	At     time.Time           `json:"at"`
	Reason content.CloseReason `json:"reason"`
}

// Permissions says what the viewer can do with a post or a comment. It is the view of [content.Permissions].
type Permissions struct {
	Vote     bool `json:"vote" doc:"Whether the caller may vote on the post, or like the comment."`
	Comment  bool `json:"comment" doc:"Whether the caller may comment on the post, or reply to the comment."`
	Answer   bool `json:"answer"`
	Accept   bool `json:"accept"`
	Edit     bool `json:"edit"`
	Remove   bool `json:"remove"`
	Restore  bool `json:"restore"`
	Report   bool `json:"report"`
	Close    bool `json:"close"`
	Moderate bool `json:"moderate" doc:"Whether the caller may pin, lock and move the topic."`
}

// Comment is a comment as one viewer sees it. If the viewer may not see a comment but may see its replies, they get a
// placeholder that has only ID, PostID and the State "removed".
type Comment struct {
	ID        domain.ID          `json:"id"`
	PostID    domain.ID          `json:"post_id"`
	ParentID  *domain.ID         `json:"parent_id" doc:"For a reply, the root comment that it is under."`
	URL       string             `json:"url"`
	State     content.State      `json:"state" enum:"held,published,removed"`
	Author    *Author            `json:"author,omitempty"`
	Addressee *Author            `json:"addressee,omitempty"`
	Body      string             `json:"body"`
	BodyHTML  string             `json:"body_html"`
	Likes     int                `json:"likes"`
	Liked     bool               `json:"liked"`
	Edited    bool               `json:"edited"`
	CreatedAt time.Time          `json:"created_at,omitzero"`
	Source    *ImportAttribution `json:"source,omitempty"`
	Can       Permissions        `json:"can"`
}
