package reading_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/wenji-forum/wenji/application/reading"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/social"
	"github.com/wenji-forum/wenji/ports"
	. "github.com/wenji-forum/wenji/test/apptest"
)

var stranger = domain.Actor{}

func TestCompareWorksByWordsAndChineseCharacters(t *testing.T) {
	assert.Equal(t, reading.Diff{
		{Change: reading.Kept, Text: "配置连接"}, {Change: reading.Added, Text: "池"}, {Change: reading.Kept, Text: " in "},
		{Change: reading.Dropped, Text: "Java"}, {Change: reading.Added, Text: "JavaScript"},
	}, reading.Compare("配置连接 in Java", "配置连接池 in JavaScript"))
}

func TestRevisionsDifferFromTheOneBeforeAcrossPages(t *testing.T) {
	a := New(t)
	ann := a.Member("ann", domain.Member)
	id := a.Answer(ann, a.Ask(ann, "A title"), "v1")
	for n := 1; n < 5; n++ {
		a.NoError(a.Writing.Edit(a.Ctx, ann, id, n, content.Draft{Body: fmt.Sprint("v", n+1)}, ""))
	}
	var diffs []string
	for page := ports.First(2); ; {
		list := Must(a.Reading.Revisions(a.Ctx, stranger, id, page))
		diffs = append(diffs, ports.Map(list, func(r reading.Revision) string { return fmt.Sprint(r.BodyDiff) }).Items...)
		if list.Next == nil {
			break
		}
		page = Must(ports.ParsePage(*list.Next, 2))
	}
	a.Equal([]string{"[{dropped v4} {added v5}]", "[{dropped v3} {added v4}]", "[{dropped v2} {added v3}]", "[{dropped v1} {added v2}]", "[{kept v1}]"}, diffs)
}

func TestAnAnswerInFocusIsOnThePageOnlyIfItMayBe(t *testing.T) {
	a := New(t)
	ann := a.Member("ann", domain.Member)
	question := a.Ask(ann, "A title")
	first, last := a.Answer(ann, question, "first"), a.Answer(ann, question, "last")
	shown := func(viewer domain.Actor, focus domain.ID) []domain.ID {
		thread := Must(a.Reading.Thread(a.Ctx, viewer, content.Question, question, ports.First(1), focus))
		return ports.Map(ports.List[reading.Post]{Items: thread.Answers}, func(p reading.Post) domain.ID { return p.ID }).Items
	}
	a.Equal([]domain.ID{first}, shown(stranger, first))
	a.Equal([]domain.ID{last, first}, shown(stranger, last))
	a.Equal([]domain.ID{first}, shown(stranger, a.Answer(ann, a.Ask(ann, "Another"), "elsewhere")))
	a.NoError(a.Writing.Remove(a.Ctx, ann, last))
	a.Equal([]domain.ID{first}, shown(stranger, last))
	a.Equal([]domain.ID{last, first}, shown(ann, last))
}

// Whatever members do, in any order, the stored counts are what a stranger can count.
func TestCountsStayTrue(t *testing.T) {
	Each(t, func(a *App) {
		random := rand.New(rand.NewPCG(3, 4))
		members := []domain.Actor{a.Member("ann", domain.Member), a.Member("bob", domain.Member), a.Member("mod", domain.Moderator)}
		tags := []string{"a", "b", "c"}
		for range 500 {
			by, id := members[random.IntN(len(members))], domain.ID(1+random.IntN(20))
			draft := content.Draft{Title: "A title", Body: fmt.Sprint(random.Int()), Tags: tags[random.IntN(len(tags)):]}
			acts := []func() error{
				func() error { return Err(a.Writing.Publish(a.Ctx, by, content.Question, draft, "")) },
				func() error { return Err(a.Writing.Answer(a.Ctx, by, id, "answer", "")) },
				func() error { return Err(a.Writing.Answer(a.Ctx, by, 1+id%3, "answer", "")) },
				func() error { return Err(a.Writing.Comment(a.Ctx, by, id, 0, "comment", "")) },
				func() error { return Err(a.Reactions.Vote(a.Ctx, by, id, social.Up)) },
				func() error { return a.Writing.Edit(a.Ctx, by, id, 1, draft, "") },
				func() error { return a.Writing.Accept(a.Ctx, by, id, true) },
				func() error { return a.Writing.Remove(a.Ctx, by, id) },
				func() error { return a.Writing.Restore(a.Ctx, by, id) },
				func() error { return a.Writing.RemoveComment(a.Ctx, by, id) },
				func() error { return a.Writing.RestoreComment(a.Ctx, by, id) },
			}
			if err := acts[random.IntN(len(acts))](); len(domain.Refusals(err)) == 0 {
				a.NoError(err)
			}
		}

		counted, tagged := ports.Totals{Users: len(members), Tags: len(tags)}, map[string]int{}
		for _, topic := range Must(a.Reading.Topics(a.Ctx, ports.TopicQuery{Kind: content.Question}, ports.First(100))).Items {
			thread := Must(a.Reading.Thread(a.Ctx, stranger, content.Question, topic.ID, ports.First(100), 0))
			a.Len(thread.Answers, topic.AnswerCount)
			a.Equal(topic.Accepted, slices.ContainsFunc(thread.Answers, func(p reading.Post) bool { return p.Accepted }))
			counted.Questions++
			counted.Answers += len(thread.Answers)
			for _, post := range append(thread.Answers, thread.Post) {
				a.Len(Must(a.Reading.Comments(a.Ctx, stranger, post.ID, ports.First(100))).Items, post.CommentCount)
				counted.Comments += post.CommentCount
			}
			for _, tag := range topic.Tags {
				tagged[tag]++
			}
		}
		a.Positive(counted.Answers * counted.Comments)
		a.Equal(counted, Must(a.Reading.Totals(a.Ctx)))
		for _, tag := range tags {
			a.Equal(tagged[tag], Must(a.Reading.Tag(a.Ctx, stranger, tag)).PostCount)
			a.Len(Must(a.Reading.Topics(a.Ctx, ports.TopicQuery{Tag: tag}, ports.First(100))).Items, tagged[tag])
		}
	})
}
