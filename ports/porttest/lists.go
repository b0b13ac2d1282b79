package porttest

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"time"

	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/ports"
)

// readAllPages follows a list's cursors to its end, three items at a time.
func readAllPages[T any](read func(ports.Page) (ports.List[T], error)) []T {
	var items []T
	page := ports.FirstPage(3)
	for {
		list := must(read(page))
		items = append(items, list.Items...)
		if list.Next == nil {
			return items
		}
		page = must(ports.ParsePage(*list.Next, page.Limit))
	}
}

func postIDs(posts []content.Post) []domain.ID {
	return mapSlice(posts, func(post content.Post) domain.ID { return post.ID })
}

func userNames(users []identity.User) []string {
	return mapSlice(users, func(user identity.User) string { return user.Name })
}

// addTopicsWithTies adds topics with few distinct sort keys, so that pages end inside ties. Some times have a
// fraction of a second and some have none, because those can sort wrongly when they are stored as text.
func (s *storeSuite) addTopicsWithTies() []content.Post {
	random := rand.New(rand.NewPCG(1, 2))
	offsets := []time.Duration{0, time.Microsecond, 500 * time.Millisecond, time.Second}
	randomTime := func() time.Time { return epoch.Truncate(time.Second).Add(offsets[random.IntN(len(offsets))]) }
	kinds := []content.PostKind{content.Question, content.Question, content.Article}
	tags := []string{"go", "c#"}
	ann := s.addMember("ann")

	var topics []content.Post
	for i := range 30 {
		text := content.PostText{Tags: content.Tags{tags[i%len(tags)]}}
		post := s.addPost(content.NewPost(kinds[i%len(kinds)], ann.ID, text, randomTime()))
		post.Score = random.IntN(4) - 2
		post.ActiveAt = randomTime()
		post.AnswerCount = random.IntN(2)
		s.changePost(post.ID, func(content.Post) content.Post { return post })
		topics = append(topics, post)
	}
	return topics
}

// isListed reports whether a query should list a topic. It does not use the store.
func isListed(post content.Post, query contentapp.TopicQuery) bool {
	hasKind := query.Kind == "" || post.Kind == query.Kind
	hasTag := query.Tag == "" || slices.Contains(post.Tags, query.Tag)
	isUnanswered := post.Kind == content.Question && post.AnswerCount == 0
	return hasKind && hasTag && (query.Sort != contentapp.SortUnanswered || isUnanswered)
}

// expectedTopics filters and sorts topics without the store.
func expectedTopics(all []content.Post, query contentapp.TopicQuery) []content.Post {
	sortKey := func(post content.Post) int64 {
		switch query.Sort {
		case contentapp.SortActive:
			return post.ActiveAt.UnixMicro()
		case contentapp.SortScore:
			return int64(post.Score)
		default:
			return post.CreatedAt.UnixMicro()
		}
	}
	listed := slices.DeleteFunc(slices.Clone(all), func(post content.Post) bool { return !isListed(post, query) })
	slices.SortFunc(listed, func(a, b content.Post) int {
		// The highest key comes first, and among equal keys the highest ID.
		return cmp.Or(cmp.Compare(sortKey(b), sortKey(a)), cmp.Compare(b.ID, a.ID))
	})
	return listed
}

func (s *storeSuite) testTopicOrders() {
	all := s.addTopicsWithTies()
	for _, sort := range contentapp.TopicSorts() {
		for _, query := range []contentapp.TopicQuery{
			{Sort: sort, Kind: content.Question},
			{Sort: sort, Tag: "go"},
			{Sort: sort, Kind: content.Question, Tag: "c#"},
		} {
			got := readAllPages(func(page ports.Page) (ports.List[content.Post], error) {
				return s.stores.Content.Read.Lists.ListTopics(s.ctx, everybody, query, page)
			})
			s.NotEmpty(got)
			s.Equal(postIDs(expectedTopics(all, query)), postIDs(got), "%+v", query)
		}
	}
}

func (s *storeSuite) testActivity() {
	ann := s.addMember("ann")
	bob := s.addMember("bob")
	question := s.addQuestion(ann)
	answer := s.addAnswer(ann, question)
	held := s.addQuestion(ann)
	s.changePost(held.ID, func(p content.Post) content.Post {
		p.Status = p.WithHoldForReview()
		return p
	})
	addRemoved := func(author domain.Actor) domain.ID {
		id := s.addQuestion(author).ID
		s.changePost(id, func(p content.Post) content.Post { return must(p.Remove(author, epoch)) })
		return id
	}
	annsRemoved := addRemoved(ann)
	bobsRemoved := addRemoved(bob)

	read := s.stores.Content.Read
	page := ports.FirstPage(10)
	allKinds := must(read.Activity.ListPosts(s.ctx, everybody, ann.ID, page))
	s.Equal([]domain.ID{answer.ID, question.ID}, postIDs(allKinds.Items))
	answers := must(read.Activity.ListPostsOfKind(s.ctx, everybody, ann.ID, content.Answer, page))
	s.Equal([]domain.ID{answer.ID}, postIDs(answers.Items))

	staff := audienceOf(domain.Actor{ID: bob.ID, Role: domain.RoleModerator})
	s.Equal([]domain.ID{held.ID}, postIDs(must(read.Activity.ListHeldPosts(s.ctx, staff, ann.ID, page)).Items))
	s.Equal([]domain.ID{annsRemoved}, postIDs(must(read.Activity.ListRemovedPosts(s.ctx, staff, ann.ID, page)).Items))
	s.Equal([]domain.ID{bobsRemoved, annsRemoved}, postIDs(must(read.Lists.ListRemovedPosts(s.ctx, staff, page)).Items))
}

func (s *storeSuite) testPrefixes() {
	names := []string{"c", "c++", "c-x", "cz", "d", "数据", "数据库", "数学"}
	for _, name := range names {
		s.addQuestion(s.addMember(name), name) // This makes both a member and a tag with the name.
	}
	read := s.stores.Content.Read

	matches := map[string][]string{
		"":   names,
		"c":  {"c", "c++", "c-x", "cz"},
		"c+": {"c++"},
		"数据": {"数据", "数据库"},
		// The wildcards of SQL's LIKE match only themselves.
		"%": {},
		"_": {},
	}
	for prefix, want := range matches {
		tags := readAllPages(func(page ports.Page) (ports.List[content.Tag], error) {
			return read.Lists.ListTags(s.ctx, everybody, prefix, page)
		})
		s.ElementsMatch(want, mapSlice(tags, func(tag content.Tag) string { return tag.Name }), prefix)
		users := readAllPages(func(page ports.Page) (ports.List[identity.User], error) {
			return read.MemberLists.ListByReputation(s.ctx, prefix, page)
		})
		s.ElementsMatch(want, userNames(users), prefix)
	}

	const emptyPrefix = ""
	newest := readAllPages(func(page ports.Page) (ports.List[identity.User], error) {
		return read.MemberLists.ListNewest(s.ctx, emptyPrefix, page)
	})
	slices.Reverse(names)
	s.Equal(names, userNames(newest))
}
