package application_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"testing"

	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/application/content/spaces"
	"github.com/wenji-forum/wenji/application/platform/cache"
	siteapp "github.com/wenji-forum/wenji/application/site"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/content/fulltext"
	"github.com/wenji-forum/wenji/ports"
	. "github.com/wenji-forum/wenji/test/apptest"
)

// searchWord is in the title of every question of a [randomSite].
const searchWord = "needle"

// randomSite has questions, answers and comments by random authors, in random states.
type randomSite struct {
	*App
	random  *rand.Rand
	authors []domain.Actor
	// spaces has no space, an open one, one for the first author, who moderates it, and one for admins.
	spaces []domain.ID
	posts  []content.PostWithTopic
	// comments has one comment for each post, in the same order.
	comments []content.Comment
}

func TestEveryVisibilityCheckAgreesWithTheDomain(t *testing.T) {
	t.Run("on each database", func(t *testing.T) {
		for seed := range uint64(3) {
			t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
				EachDeployment(t, func(a *App) { checkAgreement(a, seed) })
			})
		}
	})
	t.Run("on each search engine", func(t *testing.T) {
		const seed = 3
		EachEngine(t, func(a *App) { checkAgreement(a, seed) })
	})
}

// checkAgreement checks, for each audience, that SQL, the cache and the search index show what the domain's rules
// allow.
func checkAgreement(a *App, seed uint64) {
	site := newRandomSite(a, seed)
	moderator := a.Member("mod", domain.RoleModerator)
	site.addReferences(moderator)
	visitor := domain.Actor{}
	suspendedAuthor := site.authors[0]
	suspendedAuthor.Suspended = true
	// The admin reads first and fills the cache. If a cache entry held hidden content, the others would then see
	// it.
	viewers := append([]domain.Actor{a.Admin(), moderator, visitor, suspendedAuthor}, site.authors...)

	audiences := site.checkViewers(viewers)
	a.UpdateSettings(func(settings *siteapp.Settings) { settings.Private = true })
	maps.Copy(audiences, site.checkViewers(viewers))

	for audience := range audiences {
		site.checkListsByAuthor(audience)
		site.checkTopicLists(audience)
		site.checkPinnedAndRelated(audience)
		site.checkSearch(audience)
		site.checkBookmarks(audience)
		site.checkNotifications(audience)
		site.checkHeat(audience)
		site.checkTags(audience)
		site.checkReviewQueue(audience)
		site.checkSpaceLists(audience)
	}
}

// checkViewers checks what is cached for each viewer under the current settings, and returns the set of their
// audiences. A viewer to whom the site is closed has the zero audience.
func (s *randomSite) checkViewers(viewers []domain.Actor) map[domain.Audience]bool {
	audiences := map[domain.Audience]bool{}
	for _, viewer := range viewers {
		audience, err := s.Site.AccessPolicy().Audience(viewer)
		audiences[audience] = true
		audiences[audience.WithoutUnpublished()] = true
		if err != nil {
			s.checkCachedThreadsAreClosed(viewer, err)
			continue
		}
		s.checkCachedThreads(viewer, audience)
		s.checkSharedListing(viewer, audience)
	}
	return audiences
}

func newRandomSite(a *App, seed uint64) *randomSite {
	const (
		questions   = 24
		answersEach = 2
	)
	site := &randomSite{
		App:     a,
		random:  rand.New(rand.NewPCG(seed, seed)),
		authors: []domain.Actor{a.Member("ann", domain.RoleMember), a.Member("bob", domain.RoleMember)},
	}
	a.Group("team", "ann")
	site.authors[0] = a.WithCurrentGroups(site.authors[0])
	site.spaces = []domain.ID{
		domain.NoSpace,
		a.Space(spaces.SpaceSettings{Slug: "open"}),
		a.Space(spaces.SpaceSettings{Slug: "team", Readers: []string{"team"}, Moderators: []string{"ann"}}),
		a.Space(spaces.SpaceSettings{Slug: "admins", Restricted: true}),
	}

	a.NoError(a.Stores.ContentStore().Update(a.Ctx, func(repos contentapp.Repos) error {
		for i := range questions {
			text := content.PostText{Title: searchWord, Tags: content.Tags{"go", fmt.Sprint("tag", i)}}
			question := content.Post{Kind: content.Question, PostText: text}
			question.PinnedAt = a.Now()
			question = site.addPost(repos, question, site.spaces[site.random.IntN(len(site.spaces))])
			site.posts = append(site.posts, content.PostWithTopic{Post: question, Topic: question})
			for range answersEach {
				blank := content.Post{Kind: content.Answer, ParentID: question.ID}
				answer := site.addPost(repos, blank, question.SpaceID)
				site.posts = append(site.posts, content.PostWithTopic{Post: answer, Topic: question})
			}
		}
		return nil
	}))
	a.NoError(a.SearchIndexer.EnsureIndexedAsSystem(a.Ctx, IgnoreProgress))
	return site
}

// addPost stores a post, and one comment on it.
func (s *randomSite) addPost(repos contentapp.Repos, post content.Post, space domain.ID) content.Post {
	post.Status = s.randomStatus(space)
	post.RevisionInfo = content.RevisionInfo{Revision: 1, EditedAt: s.Now()}
	post.Version = 1
	post.CreatedAt = s.Now()
	post.ActiveAt = s.Now()
	s.NoError(repos.Posts.Add(s.Ctx, &post))

	comment := content.Comment{PostID: post.ID, Status: s.randomStatus(space), CreatedAt: s.Now()}
	s.NoError(repos.Comments.Add(s.Ctx, &comment))
	s.comments = append(s.comments, comment)
	return post
}

func (s *randomSite) randomStatus(space domain.ID) content.Status {
	const noAuthor = 0
	authors := []domain.ID{s.authors[0].ID, s.authors[1].ID, noAuthor}
	states := []content.State{content.StatePublished, content.StatePublished, content.StateHeld, content.StateRemoved}
	return content.Status{
		AuthorID: authors[s.random.IntN(len(authors))],
		State:    states[s.random.IntN(len(states))],
		SpaceID:  space,
	}
}

// visiblePosts returns the posts that match a condition, and that the domain lets the audience see.
func (s *randomSite) visiblePosts(audience domain.Audience, matches func(content.Post) bool) []domain.ID {
	var ids []domain.ID
	for _, post := range s.posts {
		if matches(post.Post) && post.VisibleTo(audience) {
			ids = append(ids, post.ID)
		}
	}
	return ids
}

func isQuestion(post content.Post) bool { return post.Kind == content.Question }

func postIDs(list ports.List[content.Post]) []domain.ID {
	return ports.MapList(list, func(post content.Post) domain.ID { return post.ID }).Items
}

func (s *randomSite) checkListsByAuthor(audience domain.Audience) {
	activity := s.Stores.ContentStore().Read.Activity
	page := ports.FirstPage(ports.MaxPageLimit)
	for _, author := range s.authors {
		wantPosts := s.visiblePosts(audience, func(post content.Post) bool { return post.AuthorID == author.ID })
		posts := Must(activity.ListPosts(s.Ctx, audience, author.ID, page))
		s.ElementsMatch(wantPosts, postIDs(posts), "posts for %+v", audience)

		var wantComments []domain.ID
		for i, comment := range s.comments {
			if comment.AuthorID == author.ID && comment.VisibleTo(audience) && s.posts[i].VisibleTo(audience) {
				wantComments = append(wantComments, comment.ID)
			}
		}
		comments := Must(activity.ListComments(s.Ctx, audience, author.ID, page))
		commentIDs := ports.MapList(comments, func(c content.Comment) domain.ID { return c.ID }).Items
		s.ElementsMatch(wantComments, commentIDs, "comments for %+v", audience)
	}
}

func (s *randomSite) checkTopicLists(audience domain.Audience) {
	read := s.Stores.ContentStore().Read
	page := ports.FirstPage(ports.MaxPageLimit)
	want := s.visiblePosts(audience, isQuestion)

	questions := Must(read.Lists.ListTopics(s.Ctx, audience, contentapp.TopicQuery{Kind: content.Question}, page))
	s.ElementsMatch(want, postIDs(questions), "questions for %+v", audience)

	var inSitemap []domain.ID
	const firstID = 0
	lastID := s.posts[len(s.posts)-1].ID
	for _, entry := range Must(read.Overview.SitemapEntries(s.Ctx, audience, firstID, lastID)) {
		inSitemap = append(inSitemap, entry.ID)
	}
	s.ElementsMatch(want, inSitemap, "sitemap for %+v", audience)

	tagged := Must(read.Lists.ListTopics(s.Ctx, audience, contentapp.TopicQuery{Tag: "go"}, page))
	s.ElementsMatch(s.visiblePosts(audience.WithoutUnpublished(), isQuestion), postIDs(tagged), "tag for %+v", audience)
}

func (s *randomSite) checkSearch(audience domain.Audience) {
	const noOffset = 0
	planner := fulltext.Planner{Index: s.Index, Audience: audience}
	query := Must(planner.PlanSearch(s.Ctx, fulltext.Request{Text: searchWord})).Query
	var found []domain.ID
	for _, hit := range Must(s.Index.Search(s.Ctx, query, noOffset, ports.MaxPageLimit)).Hits {
		found = append(found, hit.TopicID)
	}
	s.ElementsMatch(s.visiblePosts(audience.WithoutUnpublished(), isQuestion), found, "search for %+v", audience)
}

// checkCachedThreads checks that a viewer gets the same threads from the cache as from the database, even if another
// viewer has filled the cache.
func (s *randomSite) checkCachedThreads(viewer domain.Actor, audience domain.Audience) {
	page := ports.FirstPage(ports.DefaultPageLimit)
	for _, post := range s.posts {
		if post.Kind != content.Answer {
			continue
		}
		cachedCtx := cache.WithCachedReads(s.Ctx)
		cached, err := s.Queries.GetThread(cachedCtx, viewer, content.Question, post.Topic.ID, page, post.ID)
		if !post.Topic.VisibleTo(audience) {
			s.ErrorIs(err, domain.ErrNotFound)
			continue
		}
		s.NoError(err)
		s.Equal(Must(s.Queries.GetThread(s.Ctx, viewer, content.Question, post.Topic.ID, page, post.ID)), cached)

		isShown := false
		for _, answer := range cached.Answers {
			isShown = isShown || answer.ID == post.ID
		}
		s.Equal(post.VisibleTo(audience), isShown, "answer %d for %+v", post.ID, audience)
	}
}

// checkCachedThreadsAreClosed checks that the cache gives no thread to a viewer who may not read the site.
func (s *randomSite) checkCachedThreadsAreClosed(viewer domain.Actor, want error) {
	page := ports.FirstPage(ports.DefaultPageLimit)
	cachedCtx := cache.WithCachedReads(s.Ctx)
	for _, post := range s.posts {
		s.ErrorIs(Err(s.Queries.GetThread(cachedCtx, viewer, content.Question, post.Topic.ID, page, post.ID)), want)
	}
}

// checkSharedListing checks that a viewer gets the same listing as a member with the same spaces does, because the
// pages cache one listing for all of them.
func (s *randomSite) checkSharedListing(viewer domain.Actor, audience domain.Audience) {
	if audience.WithoutUnpublished() != Must(s.Queries.AudienceOf(s.authors[1])).WithoutUnpublished() {
		return
	}
	page := ports.FirstPage(ports.MaxPageLimit)
	query := contentapp.TopicQuery{Kind: content.Question}
	want := Must(s.Queries.GetTopicListWithSidebar(s.Ctx, s.authors[1], query, page))
	s.Equal(want, Must(s.Queries.GetTopicListWithSidebar(s.Ctx, viewer, query, page)), "listing for %+v", viewer)
}

func (s *randomSite) checkPinnedAndRelated(audience domain.Audience) {
	read := s.Stores.ContentStore().Read
	questions := contentapp.TopicQuery{Kind: content.Question}
	pinned := ports.List[content.Post]{Items: Must(read.Lists.ListPinnedTopics(s.Ctx, audience, questions))}
	s.ElementsMatch(s.visiblePosts(audience, isQuestion), postIDs(pinned), "pinned topics for %+v", audience)

	otherTopic := content.Post{PostText: content.PostText{Tags: content.Tags{"go"}}}
	var related []domain.ID
	for _, question := range Must(read.Threads.ListRelatedQuestions(s.Ctx, audience, otherTopic, ports.MaxPageLimit)) {
		related = append(related, question.ID)
	}
	s.ElementsMatch(s.visiblePosts(audience.WithoutUnpublished(), isQuestion), related, "related for %+v", audience)
}

func (s *randomSite) checkSpaceLists(audience domain.Audience) {
	read := s.Stores.ContentStore().Read
	page := ports.FirstPage(ports.MaxPageLimit)
	for _, space := range s.spaces[1:] {
		want := s.visiblePosts(audience, func(post content.Post) bool {
			return isQuestion(post) && post.SpaceID == space
		})
		topics := Must(read.Lists.ListTopics(s.Ctx, audience, contentapp.TopicQuery{SpaceID: space}, page))
		s.ElementsMatch(want, postIDs(topics), "space %d for %+v", space, audience)
	}
	if audience.CanSeePublished() {
		want := len(s.visiblePosts(audience.WithoutUnpublished(), isQuestion))
		s.Equal(want, Must(read.Overview.Totals(s.Ctx, audience)).Questions, "total for %+v", audience)
	}
}
