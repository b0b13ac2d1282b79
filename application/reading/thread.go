package reading

import (
	"context"
	"errors"
	"slices"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/social"
	"github.com/wenji-forum/wenji/ports"
)

// commentsShown is how many comments appear under a post on its topic's page.
const commentsShown = 10

// relatedShown is how many related questions stand beside a topic.
const relatedShown = 10

// Thread returns a topic with one page of its answers. An answer to focus on
// comes first if it is not on that page, so that a link to it always lands.
// A post of another kind is not found.
func (s *Service) Thread(ctx context.Context, viewer domain.Actor, kind content.Kind, id domain.ID, page ports.Page, focus domain.ID) (Thread, error) {
	head, err := content.Find(ctx, s.db.Posts, viewer, id)
	if err != nil {
		return Thread{}, err
	}
	if head.Kind != kind {
		return Thread{}, domain.ErrNotFound
	}
	thread := Thread{DuplicateOf: []Summary{}}
	var answers ports.List[content.Post]
	if head.Kind == content.Question {
		if answers, err = s.answers(ctx, viewer, head.Post, page, focus); err != nil {
			return Thread{}, err
		}
		originals, err := s.db.Posts.Originals(ctx, id)
		if err == nil {
			thread.DuplicateOf, err = s.Summaries(ctx, originals)
		}
		if err != nil {
			return Thread{}, err
		}
	}
	views, err := s.wholePosts(ctx, viewer, head.Topic, append([]content.Post{head.Post}, answers.Items...))
	if err != nil {
		return Thread{}, err
	}
	thread.Post, thread.Answers, thread.AnswersNext = views[0], views[1:], answers.Next
	if thread.Followed, err = s.follows(ctx, viewer, social.Topic, id); err != nil {
		return Thread{}, err
	}
	related, err := s.db.Threads.Related(ctx, head.Post, relatedShown)
	if err == nil {
		thread.Related, err = s.Summaries(ctx, related)
	}
	return thread, err
}

func (s *Service) answers(ctx context.Context, viewer domain.Actor, question content.Post, page ports.Page, focus domain.ID) (ports.List[content.Post], error) {
	list, err := s.db.Threads.Answers(ctx, question.ID, page)
	if err != nil || focus == 0 || slices.ContainsFunc(list.Items, func(p content.Post) bool { return p.ID == focus }) {
		return list, err
	}
	answer, err := s.db.Posts.Get(ctx, focus)
	if err == nil && answer.ParentID == question.ID && answer.VisibleTo(viewer) {
		list.Items = slices.Insert(list.Items, 0, answer)
	}
	if errors.Is(err, domain.ErrNotFound) {
		return list, nil
	}
	return list, err
}

// Post returns one post of any kind.
func (s *Service) Post(ctx context.Context, viewer domain.Actor, id domain.ID) (Post, error) {
	post, err := content.Find(ctx, s.db.Posts, viewer, id)
	if err != nil {
		return Post{}, err
	}
	views, err := s.wholePosts(ctx, viewer, post.Topic, []content.Post{post.Post})
	if err != nil {
		return Post{}, err
	}
	return views[0], nil
}

// wholePosts makes the views of posts on one topic's page, each with its first comments.
func (s *Service) wholePosts(ctx context.Context, viewer domain.Actor, topic content.Post, posts []content.Post) ([]Post, error) {
	var commented []domain.ID
	for _, p := range posts {
		if p.CommentCount > 0 || viewer.SignedIn() { // a member may see removed ones, which are not counted
			commented = append(commented, p.ID)
		}
	}
	pages, err := s.db.Threads.Comments(ctx, commented, ports.First(commentsShown))
	if err != nil {
		return nil, err
	}
	var comments []content.Comment
	for _, page := range pages {
		comments = append(comments, page.Items...)
	}
	sc, err := s.fullScene(ctx, viewer, posts, comments)
	views := make([]Post, len(posts))
	for i, p := range posts {
		views[i] = sc.post(content.Placed{Post: p, Topic: topic}, pages[p.ID])
	}
	return views, err
}
