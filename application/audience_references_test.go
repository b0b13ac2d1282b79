package application_test

import (
	"errors"

	contentapp "github.com/wenji-forum/wenji/application/content"
	rankingapp "github.com/wenji-forum/wenji/application/ranking"
	socialapp "github.com/wenji-forum/wenji/application/social"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/ranking"
	"github.com/wenji-forum/wenji/domain/social"
	"github.com/wenji-forum/wenji/ports"
	. "github.com/wenji-forum/wenji/test/apptest"
)

// heatDay is the day on which each post of a [randomSite] has a heat of 1.
const heatDay = ranking.Day("2026-03-01")

// tagsWithoutTopics are the tags of a [randomSite] that no question has.
var tagsWithoutTopics = []content.Tag{
	{Name: "unused"},
	{Name: "described", Description: "Text.", Excerpt: "Text."},
	{Name: "illustrated", Description: "![](picture.png)"},
}

// addReferences stores what refers to the posts and comments: flags, bookmarks, notifications and heat. The first
// author bookmarks every post and is notified of it. The second author is notified of every comment.
func (s *randomSite) addReferences(actor domain.Actor) {
	s.NoError(s.Stores.ContentStore().Update(s.Ctx, func(repos contentapp.Repos) error {
		for _, tag := range tagsWithoutTopics {
			s.NoError(repos.Tags.Save(s.Ctx, tag))
		}
		for _, comment := range s.comments {
			for _, subject := range []content.Ref{{PostID: comment.PostID}, commentRef(comment)} {
				s.NoError(repos.Flags.Add(s.Ctx, content.Flag{Ref: subject, ReporterID: actor.ID, CreatedAt: s.Now()}))
			}
		}
		return nil
	}))
	s.NoError(s.Stores.SocialStore().Update(s.Ctx, func(repos socialapp.Repos) error {
		for _, comment := range s.comments {
			Must(repos.Bookmarks.Add(s.Ctx, s.authors[0].ID, comment.PostID, s.Now()))
			Must(repos.Notifications.Add(s.Ctx, s.newMention(actor, s.authors[0], content.Ref{PostID: comment.PostID})))
			Must(repos.Notifications.Add(s.Ctx, s.newMention(actor, s.authors[1], commentRef(comment))))
		}
		return nil
	}))
	s.NoError(s.Stores.RankingStore().Update(s.Ctx, func(repos rankingapp.Repos) error {
		for _, post := range s.posts {
			s.NoError(repos.Heat.Add(s.Ctx, ranking.PostRef{ID: post.ID, TopicID: post.Topic.ID}, heatDay, 1))
		}
		return nil
	}))
}

func commentRef(comment content.Comment) content.Ref {
	return content.Ref{PostID: comment.PostID, CommentID: comment.ID}
}

func (s *randomSite) newMention(actor, recipient domain.Actor, subject content.Ref) *social.Notification {
	return &social.Notification{
		UserID:     recipient.ID,
		Kind:       social.NotifyMention,
		ActorID:    actor.ID,
		ActorCount: 1,
		PostID:     subject.PostID,
		CommentID:  subject.CommentID,
		Unread:     true,
		At:         s.Now(),
	}
}

func isAnyPost(content.Post) bool { return true }

func (s *randomSite) checkBookmarks(audience domain.Audience) {
	page := ports.FirstPage(ports.MaxPageLimit)
	bookmarks := Must(s.Stores.ContentStore().Read.Activity.ListBookmarks(s.Ctx, audience, s.authors[0].ID, page))
	s.ElementsMatch(s.visiblePosts(audience, isAnyPost), postIDs(bookmarks), "bookmarks for %+v", audience)
}

func (s *randomSite) checkNotifications(audience domain.Audience) {
	var withVisibleComment []domain.ID
	for i, comment := range s.comments {
		if comment.VisibleTo(audience) && s.posts[i].VisibleTo(audience) {
			withVisibleComment = append(withVisibleComment, comment.PostID)
		}
	}
	postsByRecipient := map[domain.ID][]domain.ID{
		s.authors[0].ID: s.visiblePosts(audience, isAnyPost),
		s.authors[1].ID: withVisibleComment,
	}

	inboxes := s.Stores.SocialStore().Read.Inboxes
	for recipient, want := range postsByRecipient {
		list := Must(inboxes.ListNotifications(s.Ctx, audience, recipient, ports.FirstPage(ports.MaxPageLimit)))
		posts := ports.MapList(list, func(n social.Notification) domain.ID { return n.PostID }).Items
		s.ElementsMatch(want, posts, "notifications for %+v", audience)

		unread := Must(inboxes.CountUnreadNotificationsAndMessages(s.Ctx, audience, recipient))
		s.Equal(min(len(want), socialapp.MaxUnreadCount), unread.Notifications, "unread count for %+v", audience)
	}
}

// checkHeat checks that only visible posts add to a topic's heat. The topic itself is checked later, when the hot list
// loads it.
func (s *randomSite) checkHeat(audience domain.Audience) {
	want := map[domain.ID]int64{}
	for _, post := range s.posts {
		if post.Post.VisibleTo(audience) {
			want[post.Topic.ID]++
		}
	}

	days := ranking.DayRange{First: heatDay, Last: heatDay}
	heat := map[domain.ID]int64{}
	for _, entry := range Must(s.Stores.RankingStore().Read.Heat.Hottest(s.Ctx, audience, days, ports.MaxPageLimit)) {
		heat[entry.ID] = entry.Score
	}
	s.Equal(want, heat, "heat for %+v", audience)
}

func (s *randomSite) checkTags(audience domain.Audience) {
	const (
		anyPrefix  = ""
		isFollower = false
	)
	names := []string{"go"}
	for _, tag := range tagsWithoutTopics {
		names = append(names, tag.Name)
	}
	for _, post := range s.posts {
		if isQuestion(post.Post) {
			names = append(names, post.Tags[1])
		}
	}

	read := s.Stores.ContentStore().Read
	var want []string
	for _, name := range names {
		tag, err := read.Tags.Get(s.Ctx, name)
		if errors.Is(err, domain.ErrNotFound) { // A tag is created when a topic that has it is published.
			continue
		}
		s.NoError(err)
		if tag.VisibleTo(audience, isFollower) {
			want = append(want, name)
		}
	}

	tags := Must(read.Lists.ListTags(s.Ctx, audience, anyPrefix, ports.FirstPage(ports.MaxPageLimit)))
	listed := ports.MapList(tags, func(tag content.Tag) string { return tag.Name }).Items
	s.ElementsMatch(want, listed, "tags for %+v", audience)
	s.Equal(len(want), Must(read.Overview.CountTags(s.Ctx, audience)), "count of tags for %+v", audience)

	wantCount := Must(read.Tags.Get(s.Ctx, "go")).PostCountFor(audience)
	for _, prefix := range []string{anyPrefix, "g"} {
		for _, mostUsed := range Must(read.Lists.ListTags(s.Ctx, audience, prefix, ports.FirstPage(1))).Items {
			s.Equal(wantCount, mostUsed.PostCount, "count of a tag with the prefix %q for %+v", prefix, audience)
		}
	}
}

func (s *randomSite) checkReviewQueue(audience domain.Audience) {
	var want []content.Ref
	for i, post := range s.posts {
		if !post.VisibleTo(audience) || !audience.Moderates(post.SpaceID) {
			continue
		}
		isUnderHiddenTopic := post.Kind == content.Answer && !post.Topic.IsPublished()
		if post.State != content.StateRemoved && !isUnderHiddenTopic {
			want = append(want, content.Ref{PostID: post.ID})
		}
		comment := s.comments[i]
		isCommentWaiting := comment.State != content.StateRemoved && post.IsPublishedWithTopic()
		if isCommentWaiting && comment.VisibleTo(audience) {
			want = append(want, commentRef(comment))
		}
	}

	queue := s.Stores.ContentStore().Read.ReviewQueue
	items := Must(queue.List(s.Ctx, audience, ports.FirstPage(ports.MaxPageLimit)))
	subjects := ports.MapList(items, func(flags []content.Flag) content.Ref { return flags[0].Ref }).Items
	s.ElementsMatch(want, subjects, "review queue for %+v", audience)
	s.Equal(len(want), Must(queue.Count(s.Ctx, audience, ports.MaxPageLimit)), "review count for %+v", audience)
}
