// Package porttest has the contract of each port as a test suite. An adapter's test is one call, which is given a way
// to open a new adapter.
package porttest

import (
	"context"
	"errors"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	contentapp "github.com/wenji-forum/wenji/application/content"
	identityapp "github.com/wenji-forum/wenji/application/identity"
	"github.com/wenji-forum/wenji/application/platform/events"
	socialapp "github.com/wenji-forum/wenji/application/social"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/ports"
)

// epoch is the time at which these tests do most things. It has microseconds, which a store must keep.
var epoch = time.Date(2026, 3, 1, 8, 0, 0, 123456000, time.UTC)

// everybody is the audience that sees published content, and nothing else.
var everybody = domain.PublishedAudience()

// audienceOf returns what an actor sees on a site with the default settings.
func audienceOf(actor domain.Actor) domain.Audience {
	return must(domain.AccessPolicy{}.Audience(actor))
}

// Stores are the modules' stores on one database.
type Stores struct {
	Identity identityapp.Store
	Content  contentapp.Store
	Social   socialapp.Store
	Events   events.OutboxStore
	Jobs     ports.UnitOfWork[ports.JobSchedule]
}

// Store checks the units of work and their repositories. open returns the stores of an empty database.
func Store(t *testing.T, open func(*testing.T, ports.EventDispatcher) Stores) {
	tests := map[string]func(*storeSuite){
		"a failed transaction leaves nothing":         (*storeSuite).testRollback,
		"a lock serialises writers":                   (*storeSuite).testLocking,
		"a user is found by each login":               (*storeSuite).testFindUser,
		"no two users share a login":                  (*storeSuite).testUniqueLogins,
		"adding a token deletes expired tokens":       (*storeSuite).testExpiredTokens,
		"tokens are revoked by purpose":               (*storeSuite).testRevokeAllTokens,
		"only its holder revokes a token, and once":   (*storeSuite).testRevokeToken,
		"linked accounts are removed by provider":     (*storeSuite).testRemoveLinkedAccounts,
		"a post comes back as it was stored":          (*storeSuite).testPostRoundTrip,
		"a submit key is used once":                   (*storeSuite).testIdempotencyKeys,
		"an edit keeps the earlier text":              (*storeSuite).testRevisions,
		"totals and lists follow what is published":   (*storeSuite).testTotals,
		"sources reserve their ids":                   (*storeSuite).testReservedIDs,
		"topics are paged in every order":             (*storeSuite).testTopicOrders,
		"a profile lists posts by kind and state":     (*storeSuite).testActivity,
		"names are found by prefix":                   (*storeSuite).testPrefixes,
		"members are found by display name":           (*storeSuite).testDisplayNames,
		"few members of one name are returned":        (*storeSuite).testDisplayNameLimit,
		"tags are found in either script":             (*storeSuite).testTagScripts,
		"tags are suggested in either script":         (*storeSuite).testTagPrefixScripts,
		"answers are ranked":                          (*storeSuite).testAnswerOrder,
		"replies follow their root comments":          (*storeSuite).testCommentOrder,
		"related questions are exact":                 (*storeSuite).testRelatedQuestions,
		"a vote replaces the earlier vote":            (*storeSuite).testVotes,
		"a mark is added and removed once":            (*storeSuite).testMarks,
		"likes share a notification, and notify once": (*storeSuite).testLikeNotifications,
		"deliveries are leased":                       (*storeSuite).testLeases,
		"a delivery is retried, and then fails":       (*storeSuite).testRetries,
		"failed deliveries are reset":                 (*storeSuite).testResetFailed,
		"a lost lease changes nothing":                (*storeSuite).testLostLease,
		"a job is claimed once":                       (*storeSuite).testJobClaims,
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			dispatcher := new(countingDispatcher)
			test(&storeSuite{
				Assertions: require.New(t),
				ctx:        t.Context(),
				stores:     open(t, dispatcher),
				dispatcher: dispatcher,
			})
		})
	}
}

// storeSuite is one test's database.
type storeSuite struct {
	*require.Assertions
	ctx        context.Context
	stores     Stores
	dispatcher *countingDispatcher
}

// must returns the result of a call that is expected to succeed. It panics if the call has failed.
func must[T any](result T, err error) T {
	if err != nil {
		panic(err)
	}
	return result
}

// mapSlice returns the result of pick for each item.
func mapSlice[T, U any](items []T, pick func(T) U) []U {
	return ports.MapList(ports.List[T]{Items: items}, pick).Items
}

// commit runs a transaction that is expected to succeed.
func commit[Repos any](s *storeSuite, work ports.UnitOfWork[Repos], fn func(Repos) error) {
	s.NoError(work.Update(s.ctx, fn))
}

func (s *storeSuite) addMember(name string) domain.Actor {
	user := identity.User{Name: name, Role: domain.RoleMember, CreatedAt: epoch}
	commit(s, s.stores.Identity, func(repos identityapp.Repos) error { return repos.Users.Add(s.ctx, &user) })
	return domain.Actor{ID: user.ID, Role: user.Role}
}

func (s *storeSuite) addPost(post content.Post) content.Post {
	commit(s, s.stores.Content, func(repos contentapp.Repos) error { return repos.Posts.Add(s.ctx, &post) })
	return post
}

func (s *storeSuite) addQuestion(author domain.Actor, tags ...string) content.Post {
	text := content.PostText{Title: "title", Body: "body", Tags: tags}
	return s.addPost(content.NewPost(content.Question, author.ID, text, epoch))
}

func (s *storeSuite) addAnswer(author domain.Actor, question content.Post) content.Post {
	return s.addAnswerWithScore(author, question, 0)
}

func (s *storeSuite) addAnswerWithScore(author domain.Actor, question content.Post, score int) content.Post {
	answer := must(question.NewAnswer(author.ID, content.PostText{Body: "answer"}, epoch))
	answer.Score = score
	answer = s.addPost(answer)
	s.changePost(question.ID, func(q content.Post) content.Post {
		var noEarlierState content.Post // The answer is new.
		return q.WithUpdatedAnswerStats(noEarlierState, answer)
	})
	return answer
}

func (s *storeSuite) addComment(author domain.Actor, post domain.ID) content.Comment {
	noRoot := content.Comment{PostID: post} // Its ID is zero, so the new comment is a root comment.
	return s.addReply(author, noRoot)
}

func (s *storeSuite) addReply(author domain.Actor, root content.Comment) content.Comment {
	comment := content.Comment{
		PostID:    root.PostID,
		RootID:    root.ID,
		Status:    content.Status{AuthorID: author.ID, State: content.StatePublished},
		CreatedAt: epoch,
	}
	commit(s, s.stores.Content, func(repos contentapp.Repos) error { return repos.Comments.Add(s.ctx, &comment) })
	return comment
}

// changePost locks a post, and saves what change makes of it.
func (s *storeSuite) changePost(id domain.ID, change func(content.Post) content.Post) {
	s.NoError(s.tryChangePost(id, change))
}

func (s *storeSuite) tryChangePost(id domain.ID, change func(content.Post) content.Post) error {
	return s.stores.Content.Update(s.ctx, func(repos contentapp.Repos) error {
		before, err := repos.Posts.Lock(s.ctx, id)
		if err != nil {
			return err
		}
		return repos.Posts.Save(s.ctx, before, change(before))
	})
}

func (s *storeSuite) totals() contentapp.SiteTotals {
	return must(s.stores.Content.Read.Overview.StoredTotals(s.ctx))
}

func (s *storeSuite) testRollback() {
	failure := errors.New("failure")
	err := s.stores.Identity.Update(s.ctx, func(repos identityapp.Repos) error {
		s.NoError(repos.Users.Add(s.ctx, &identity.User{Name: "ann", CreatedAt: epoch}))
		s.NoError(repos.Events.Add(s.ctx, content.PostPublished{PostID: 1}))
		return failure
	})
	s.ErrorIs(err, failure)

	_, err = s.stores.Identity.Read.Users.Find(s.ctx, identity.LoginIdentifierFromName("ann"))
	s.ErrorIs(err, domain.ErrNotFound)
	s.Zero(s.totals())
	s.Empty(must(s.stores.Events.Read.ListDueSubscribers(s.ctx, []string{firstSubscriber}, epoch)))
	s.Zero(s.dispatcher.wakeUps.Load())
}

func (s *storeSuite) testLocking() {
	const writers = 20
	post := s.addQuestion(s.addMember("ann"), "go")
	raiseScore := func(p content.Post) content.Post { return p.WithScore(p.Score + 1) }

	errs := make([]error, writers)
	var running sync.WaitGroup
	for i := range writers {
		running.Go(func() { errs[i] = s.tryChangePost(post.ID, raiseScore) })
	}
	running.Wait()

	s.NoError(errors.Join(errs...))
	s.Equal(writers, must(s.stores.Content.Read.Posts.Get(s.ctx, post.ID)).Score)
}
