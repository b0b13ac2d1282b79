package search_test

import (
	"context"
	"maps"
	"slices"
	"testing"
	"time"

	"github.com/wenji-forum/wenji/application/content/search"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/content/fulltext"
	"github.com/wenji-forum/wenji/domain/social"
	. "github.com/wenji-forum/wenji/test/apptest"
)

// deliverToIndex delivers the pending events, and makes the engine's writes searchable.
func deliverToIndex(a *App) {
	a.Deliver(search.SubscriberName, search.CommentSubscriberName, search.ThreadSubscriberName)
	const keepCheckpoint = 0 // MarkComplete never lowers the checkpoint.
	a.NoError(a.Index.MarkComplete(a.Ctx, keepCheckpoint))
}

// findInIndex returns the topics that match a text, which must name no tag and no member. It asks the index directly,
// because the service would hide stale hits.
func findInIndex(a *App, text string) []domain.ID {
	const offset, limit = 0, 20
	planner := fulltext.Planner{Index: a.Index, Audience: domain.PublishedAudience(), Zone: time.UTC}
	plan := Must(planner.PlanSearch(a.Ctx, fulltext.Request{Text: text, IsVerbatim: true}))

	var topics []domain.ID
	for _, hit := range Must(a.Index.Search(a.Ctx, plan.Query, offset, limit)).Hits {
		topics = append(topics, hit.TopicID)
	}
	return topics
}

func changeTitle(a *App, actor domain.Actor, question domain.ID, title string) {
	draft := content.Draft{Title: title, Body: "Details.", Tags: []string{"go"}}
	a.NoError(a.Posts.Edit(a.Ctx, actor, question, a.Thread(actor, question).Revision, draft, noEditNote))
}

// requireIndexed delivers the pending events, and then checks which topics the index finds, in order.
func requireIndexed(a *App, text string, want ...domain.ID) {
	a.T.Helper()
	deliverToIndex(a)
	a.Equal(want, findInIndex(a, text), text)
}

// requireNotIndexed delivers the pending events, and then checks that the index finds no topic.
func requireNotIndexed(a *App, text string) {
	a.T.Helper()
	deliverToIndex(a)
	a.Empty(findInIndex(a, text), text)
}

func TestTheIndexFollowsVotes(t *testing.T) {
	EachEngine(t, func(a *App) {
		fillIndex(a)
		ann := a.Member("ann", domain.RoleMember)
		older := a.Ask(ann, "Twin")
		newer := a.Ask(ann, "Twin")
		requireIndexed(a, "twin is:unanswered", newer, older)

		Must(a.Reactions.Vote(a.Ctx, a.Member("bob", domain.RoleMember), older, social.VoteUp))
		requireIndexed(a, "twin", older, newer)
	})
}

func TestTheIndexFollowsAnswers(t *testing.T) {
	EachEngine(t, func(a *App) {
		fillIndex(a)
		ann := a.Member("ann", domain.RoleMember)
		bob := a.Member("bob", domain.RoleMember)
		unanswered := a.Ask(ann, "Twin")
		answered := a.Ask(ann, "Twin")
		requireIndexed(a, "is:unanswered", answered, unanswered)

		answer := a.Answer(bob, answered, "回答")
		requireIndexed(a, "is:unanswered", unanswered)
		a.Len(find(a, "user:BOB"), 1)
		a.Empty(find(a, "twin user:nobody"))

		a.NoError(a.Posts.AcceptAnswer(a.Ctx, ann, answer))
		requireIndexed(a, "回答 is:accepted", answered)

		a.NoError(a.Posts.Remove(a.Ctx, bob, answer))
		requireNotIndexed(a, "回答")
		requireNotIndexed(a, "is:accepted")
	})
}

func TestTheIndexFollowsEditsRemovalsAndRestorations(t *testing.T) {
	EachEngine(t, func(a *App) {
		fillIndex(a)
		ann := a.Member("ann", domain.RoleMember)
		edited := a.Ask(ann, "Twin")
		removed := a.Ask(ann, "Twin")
		requireIndexed(a, "twin", removed, edited)

		changeTitle(a, ann, edited, "Other")
		a.NoError(a.Posts.Remove(a.Ctx, ann, removed))
		requireNotIndexed(a, "twin")

		a.NoError(a.Posts.Restore(a.Ctx, ann, removed))
		requireIndexed(a, "twin", removed)
	})
}

func TestADuplicateYieldsToItsOriginalUntilItIsReopened(t *testing.T) {
	EachEngine(t, func(a *App) {
		fillIndex(a)
		ann := a.Member("ann", domain.RoleMember)
		moderator := a.Member("mod", domain.RoleModerator)
		original := a.Ask(ann, "Twin")
		duplicate := a.Ask(ann, "Twin")
		requireIndexed(a, "twin", duplicate, original)

		a.NoError(a.Moderation.CloseQuestion(a.Ctx, moderator, duplicate, content.CloseDuplicate, original))
		requireIndexed(a, "twin", original, duplicate)

		a.NoError(a.Moderation.ReopenQuestion(a.Ctx, moderator, duplicate))
		requireIndexed(a, "twin", duplicate, original)
	})
}

func TestATagIsFoundByBothNamesAfterARename(t *testing.T) {
	EachEngine(t, func(a *App) {
		fillIndex(a)
		ann := a.Member("ann", domain.RoleMember)
		renamed := a.Ask(ann, "Twin")
		draft := content.Draft{Title: "Twin", Body: "Details.", Tags: []string{"rust"}}
		other := Must(a.Posts.CreateTopic(a.Ctx, ann, content.Question, draft, noFormKey))
		deliverToIndex(a)

		Must(a.Moderation.RenameTag(a.Ctx, a.Admin(), "go", "golang"))
		a.Deliver("tags")
		deliverToIndex(a)

		a.Equal([]domain.ID{renamed}, topicIDs(find(a, "[golang]")))
		a.Equal([]domain.ID{renamed}, topicIDs(find(a, "[go]")))
		a.Equal([]domain.ID{other}, topicIDs(find(a, "twin -[go]")))
	})
}

// recordingIndex wraps a real index, and records which parts are put into it.
type recordingIndex struct {
	fulltext.Index
	parts map[fulltext.PartID]bool
}

func (r recordingIndex) Put(ctx context.Context, batch fulltext.Batch) error {
	for _, part := range batch.Parts {
		r.parts[part.PartID] = true
	}
	return r.Index.Put(ctx, batch)
}

// recordIndexedParts delivers the pending events, and returns the parts that they put into the index.
func recordIndexedParts(a *App) []fulltext.PartID {
	index := recordingIndex{Index: a.Index, parts: map[fulltext.PartID]bool{}}
	withRecording := *a
	withRecording.Index = index
	deliverToIndex(withRecording.Node(a.RedisURL))
	return slices.Collect(maps.Keys(index.parts))
}

func TestIndexingAnAnswerOrACommentPutsOnlyThatPart(t *testing.T) {
	a := New(t)
	fillIndex(a)
	ann := a.Member("ann", domain.RoleMember)
	question := a.Ask(ann, "A title")
	a.Comment(ann, a.Answer(ann, question, "An earlier answer"), noParent, "An earlier comment")
	deliverToIndex(a)

	answer := a.Answer(ann, question, "An answer")
	a.Equal([]fulltext.PartID{{PostID: answer}}, recordIndexedParts(a), "a new answer")

	comment := a.Comment(ann, answer, noParent, "A comment")
	a.Equal([]fulltext.PartID{{PostID: answer, CommentID: comment}}, recordIndexedParts(a), "a new comment")

	const firstRevision = 1
	a.NoError(a.Posts.Edit(a.Ctx, ann, answer, firstRevision, content.Draft{Body: "A better answer"}, noEditNote))
	a.Equal([]fulltext.PartID{{PostID: answer}}, recordIndexedParts(a), "an edited answer")

	editComment(a, ann, comment, "A better comment")
	a.Equal([]fulltext.PartID{{PostID: answer, CommentID: comment}}, recordIndexedParts(a), "an edited comment")
}

// hookedIndex wraps a real index, and calls hooks during a rebuild.
type hookedIndex struct {
	fulltext.Index
	beforeFill func()
	afterFill  func()
}

func (h hookedIndex) Rebuild(ctx context.Context, owner string, fill func(fulltext.IndexWriter) error) error {
	return h.Index.Rebuild(ctx, owner, func(newIndex fulltext.IndexWriter) error {
		h.beforeFill()
		if err := fill(newIndex); err != nil {
			return err
		}
		h.afterFill()
		return nil
	})
}

func TestReindexingLosesNoWriteAndKeepsServing(t *testing.T) {
	EachEngine(t, func(a *App) {
		fillIndex(a)
		ann := a.Member("ann", domain.RoleMember)

		// prepareWrites asks two questions. It returns a hook that edits one, removes the other, and asks a third.
		var titledNew []domain.ID
		prepareWrites := func() func() {
			edited := a.Ask(ann, "Old")
			removed := a.Ask(ann, "Old")
			return func() {
				changeTitle(a, ann, edited, "New")
				a.NoError(a.Posts.Remove(a.Ctx, ann, removed))
				added := a.Ask(ann, "New")
				titledNew = append(titledNew, edited, added)

				deliverToIndex(a)
				a.ElementsMatch(titledNew, findInIndex(a, "new"), "the old index serves during the rebuild")
			}
		}
		a.Index = hookedIndex{Index: a.Index, beforeFill: prepareWrites(), afterFill: prepareWrites()}

		topicCount := Must(a.Node(a.RedisURL).SearchIndexer.ReindexAsSystem(a.Ctx, IgnoreProgress))

		a.Equal(6, topicCount, "each of the two hooks has three questions")
		a.ElementsMatch(titledNew, findInIndex(a, "new"))
		a.Empty(findInIndex(a, "old"))
	})
}

func TestReindexingLosesNoChangeToAComment(t *testing.T) {
	EachEngine(t, func(a *App) {
		fillIndex(a)
		ann := a.Member("ann", domain.RoleMember)

		// prepareWrites returns a hook that adds, edits and removes a comment. Each is the only change to its thread.
		var commentedNew []domain.ID
		prepareWrites := func() func() {
			withAdded := a.Ask(ann, "A title")
			answer := a.Answer(ann, withAdded, "An answer")
			withEdited := a.Ask(ann, "A title")
			edited := a.Comment(ann, withEdited, noParent, "Old")
			removed := a.Comment(ann, a.Ask(ann, "A title"), noParent, "Old")
			return func() {
				a.Comment(ann, answer, noParent, "New")
				editComment(a, ann, edited, "New")
				a.NoError(a.Posts.RemoveComment(a.Ctx, ann, removed))
				commentedNew = append(commentedNew, withAdded, withEdited)
				deliverToIndex(a) // These events reach only the old index.
			}
		}
		a.Index = hookedIndex{Index: a.Index, beforeFill: prepareWrites(), afterFill: prepareWrites()}

		Must(a.Node(a.RedisURL).SearchIndexer.ReindexAsSystem(a.Ctx, IgnoreProgress))

		a.ElementsMatch(commentedNew, findInIndex(a, "new"))
		a.Empty(findInIndex(a, "old"))
	})
}

func TestAnIndexFromAnotherTokenizerIsFilledAgain(t *testing.T) {
	EachEngine(t, func(a *App) {
		question := a.Ask(a.Member("ann", domain.RoleMember), "Needle")
		siteKey := Must(a.Stores.ContentStore().Read.Site.KeyAndSecret(a.Ctx)).Key
		// The index claims to be complete, but was built with another tokenizer.
		const oldTokenizerVersion, highCheckpoint = "0", 5
		Must(a.Index.ResetUnlessOwnedBy(a.Ctx, siteKey+"/"+oldTokenizerVersion))
		a.NoError(a.Index.MarkComplete(a.Ctx, highCheckpoint))

		fillIndex(a)

		a.Equal([]domain.ID{question}, findInIndex(a, "needle"))
	})
}

func TestANewSitesFirstSearchSucceeds(t *testing.T) {
	EachEngine(t, func(a *App) {
		a.NoError(a.SearchIndexer.RecordActiveEngineAsSystem(a.Ctx, "an engine"))

		a.Empty(find(a, "needle"))
	})
}
