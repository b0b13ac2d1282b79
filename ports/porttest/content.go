package porttest

import (
	"time"

	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/content/archive"
	"github.com/wenji-forum/wenji/ports"
)

// missingID belongs to nothing in a test's database.
const missingID domain.ID = 1 << 62

func (s *storeSuite) testPostRoundTrip() {
	// This text has the characters that SQL, drivers and placeholders treat specially.
	const awkward = "🍺 数据库 ' \" \\ \\x41 ? ?0 ?name @name %s $1 \r\n\t; --"
	text := content.PostText{
		Title:    awkward,
		Tags:     content.Tags{"c++", "中文"},
		Body:     awkward,
		BodyHTML: awkward,
		Excerpt:  awkward,
	}
	inShanghai := epoch.In(time.FixedZone("Shanghai", 8*60*60))
	post := content.NewPost(content.Question, s.addMember("ann").ID, text, inShanghai)
	post.Score = -3
	post.BaseScore = -2
	post.Views = 1 << 33 // This needs more than 32 bits.
	post.BaseViews = 4
	post.Licence = "licence"
	post.ClosedAt = epoch
	post.CloseReason = content.CloseDuplicate

	want := s.addPost(post)
	// Times come back in UTC.
	want.CreatedAt = epoch
	want.ActiveAt = epoch
	want.EditedAt = epoch

	posts := s.stores.Content.Read.Posts
	s.Equal(want, must(posts.Get(s.ctx, want.ID)))
	s.Equal(map[domain.ID]content.Post{want.ID: want}, must(posts.GetMany(s.ctx, []domain.ID{want.ID, missingID})))
	s.Empty(must(posts.GetMany(s.ctx, nil)))
	_, err := posts.Get(s.ctx, missingID)
	s.ErrorIs(err, domain.ErrNotFound)
}

func (s *storeSuite) testIdempotencyKeys() {
	post := content.NewPost(content.Question, s.addMember("ann").ID, content.PostText{}, epoch)
	post.IdempotencyKey = "key"
	first := s.addPost(post)

	repeated := post
	err := s.stores.Content.Update(s.ctx, func(repos contentapp.Repos) error {
		return repos.Posts.Add(s.ctx, &repeated)
	})
	s.ErrorIs(err, content.ErrDuplicateSubmission)
	s.Equal(first.ID, repeated.ID)

	post.AuthorID = s.addMember("bob").ID
	s.NotEqual(first.ID, s.addPost(post).ID, "another member may use the same key")
	s.Equal(2, s.totals().Questions)
}

func (s *storeSuite) testRevisions() {
	ann := s.addMember("ann")
	post := s.addQuestion(ann, "go")
	for _, body := range []string{"second", "third"} {
		text := content.PostText{Body: body, Tags: content.Tags{"redis"}}
		s.changePost(post.ID, func(p content.Post) content.Post {
			return must(p.Edit(ann, p.Revision, text, "note", epoch))
		})
	}

	read := s.stores.Content.Read
	const latestRevision = 3
	query := content.RevisionQuery{PostID: post.ID, Before: latestRevision, Limit: 10}
	earlier := must(read.Revisions.List(s.ctx, query))
	s.Len(earlier, 2)
	s.Equal("second", earlier[0].Body)
	s.Equal(post.CurrentRevision(), earlier[1])
	s.Equal("third", must(read.Posts.Get(s.ctx, post.ID)).Body)
	s.Zero(must(read.Tags.Get(s.ctx, "go")).PostCount)
	s.Equal(1, must(read.Tags.Get(s.ctx, "redis")).PostCount)
}

func (s *storeSuite) testTotals() {
	ann := s.addMember("ann")
	question := s.addQuestion(ann, "go")
	answer := s.addAnswer(ann, question)
	s.addComment(ann, question.ID)
	s.addComment(ann, answer.ID)
	whilePublished := contentapp.SiteTotals{Questions: 1, Answers: 1, Comments: 2, Users: 1, Tags: 1}
	s.Equal(whilePublished, s.totals())

	s.changePost(question.ID, func(p content.Post) content.Post { return must(p.Remove(ann, epoch)) })
	read := s.stores.Content.Read
	page := ports.FirstPage(10)
	const firstID, lastID, rangeLength = 0, 100, 100
	s.Equal(contentapp.SiteTotals{Users: 1, Tags: 1}, s.totals())
	s.Empty(must(read.Activity.ListPosts(s.ctx, everybody, ann.ID, page)).Items)
	s.Empty(must(read.Activity.ListComments(s.ctx, everybody, ann.ID, page)).Items)
	s.Empty(must(read.Lists.ListTopics(s.ctx, everybody, contentapp.TopicQuery{Tag: "go"}, page)).Items)
	s.Empty(must(read.Overview.SitemapEntries(s.ctx, everybody, firstID, lastID)))
	s.Empty(must(read.Overview.ListTopicIDRanges(s.ctx, everybody, rangeLength)))
	s.Len(must(read.Activity.ListRemovedPosts(s.ctx, audienceOf(ann), ann.ID, page)).Items, 1)

	s.changePost(question.ID, func(p content.Post) content.Post {
		return must(content.PostWithTopic{Post: p}.Restore(ann, epoch))
	})
	s.Equal(whilePublished, s.totals())
}

// reserveSource adds an import source, and reserves a post ID for each of its keys from 1 to lastKey.
func (s *storeSuite) reserveSource(lastKey int64) archive.Source {
	source := archive.Source{FirstPostSignature: "2020-01-01", LastKey: lastKey}
	commit(s, s.stores.Content, func(repos contentapp.Repos) error {
		return repos.Imports.AddSourceAndReserveIDs(s.ctx, &source)
	})
	return source
}

func (s *storeSuite) testReservedIDs() {
	imports := s.stores.Content.Read.Imports
	first := s.reserveSource(100)
	s.Zero(first.IDOffset)
	s.Equal(domain.ID(101), s.addQuestion(s.addMember("ann")).ID, "a new post should skip the reserved IDs")

	const noAuthor domain.ID = 0
	imported := content.NewPost(content.Question, noAuthor, content.PostText{}, epoch)
	imported.ID = first.LocalPostID(7)
	imported.ImportOrigin = domain.ImportOrigin{SourceID: first.ID, SourceKey: 7}
	s.addPost(imported)
	s.Equal(map[int64]domain.ID{7: 7}, must(imports.FindIDs(s.ctx, first.ID, archive.KindQuestions, []int64{7, 8})))

	// The IDs up to 101 are taken, so the second source gets 102 to 151.
	second := s.reserveSource(50)
	s.Equal(int64(101), second.IDOffset)
	s.Empty(must(imports.FindIDs(s.ctx, second.ID, archive.KindQuestions, []int64{7})))
	s.Equal(int64(151), s.reserveSource(10).IDOffset, "reserved ids count as taken before they are used")
	s.Len(must(imports.ListSources(s.ctx)), 3)
}
