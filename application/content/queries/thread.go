package queries

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
)

const (
	// maxRelatedQuestions is how many related questions a topic's page shows.
	maxRelatedQuestions = 10

	// threadCacheBytes is the capacity of the cache of threads.
	threadCacheBytes = 4 << 20
	// These two constants estimate the memory that a cached post or comment takes besides its text.
	postOverheadBytes    = 2000
	commentOverheadBytes = 800
)

// firstPageCursor represents the first page in a [threadKey]. No answer has a negative ID.
var firstPageCursor = ports.Cursor{ID: -1}

// threadKey identifies one page of a thread in the cache.
type threadKey struct {
	// audience is published-only, so that viewers share an entry. What else a viewer sees is decided after the cache.
	audience domain.Audience
	topicID  domain.ID
	focusID  domain.ID
	after    ports.Cursor
	limit    int
}

// threadData is the stored data of one page of a thread. It includes hidden content, and many viewers share it through
// the cache, so nobody may change it.
type threadData struct {
	// postData has the topic as its first post, and then the answers.
	postData
	// answersNext is the cursor of the next page of answers, or nil if there is none.
	answersNext *string
	// originals are the questions that the topic is a duplicate of.
	originals []PostSummary
	related   []RelatedQuestion
}

func estimateThreadBytes(_ threadKey, data threadData) int {
	bytes := 0
	for _, post := range data.posts {
		bytes += postOverheadBytes + len(post.Body) + len(post.BodyHTML)
		for _, comment := range data.comments[post.ID].Items {
			bytes += commentOverheadBytes + len(comment.Body) + len(comment.BodyHTML)
		}
	}
	return bytes
}

// GetThread returns a topic with one page of its answers. It returns [domain.ErrNotFound] unless the topic has the
// given kind, and the viewer may see it.
//
// focusID is optional, and names the answer that a link points to. If that answer is not on the page, it is added
// before the others. It is ignored unless it is an answer to this topic that the viewer may see.
func (s *Service) GetThread(
	ctx context.Context, viewer domain.Actor, kind content.PostKind, id domain.ID, page ports.Page, focusID domain.ID,
) (Thread, error) {
	audience, err := s.AudienceOf(viewer)
	if err != nil {
		return Thread{}, err
	}

	key := threadKey{
		audience: audience.WithoutUnpublished(),
		topicID:  id,
		focusID:  focusID,
		after:    firstPageCursor,
		limit:    page.Limit,
	}
	if page.After != nil {
		key.after = *page.After
	}
	data, err := s.threadCache.Get(ctx, key, id, func(ctx context.Context) (threadData, error) {
		return s.loadThread(ctx, audience.WithoutUnpublished(), id, page, focusID)
	})
	if err != nil {
		return Thread{}, fmt.Errorf("load thread: %w", err)
	}
	if data.topic.Kind != kind || !data.topic.VisibleTo(audience) {
		return Thread{}, domain.ErrNotFound
	}

	data.postData, err = s.addHiddenComments(ctx, audience, data.postData)
	if err != nil {
		return Thread{}, err
	}
	viewCtx, err := s.loadPostContext(ctx, viewer, audience, data.postData)
	if err != nil {
		return Thread{}, err
	}
	posts := viewCtx.buildVisiblePosts(data.postData) // The topic comes first, and then its answers.
	return Thread{
		Post:        posts[0],
		DuplicateOf: data.originals,
		Related:     data.related,
		Followed:    viewCtx.state.Followed[id],
		Answers:     posts[1:],
		AnswersNext: data.answersNext,
	}, nil
}

// loadThread loads a topic in any state, if the audience may see its space. It also loads the part of its page that
// the audience may see.
func (s *Service) loadThread(
	ctx context.Context, audience domain.Audience, id domain.ID, page ports.Page, focusID domain.ID,
) (threadData, error) {
	topic, err := s.read.Posts.Get(ctx, id)
	if err != nil {
		return threadData{}, fmt.Errorf("load topic: %w", err)
	}
	if topic.Kind == content.Answer || !audience.CanSeeSpace(topic.SpaceID) {
		return threadData{}, domain.ErrNotFound
	}

	answerPage, err := s.read.Threads.ListAnswers(ctx, audience, id, page)
	if err != nil {
		return threadData{}, fmt.Errorf("list answers: %w", err)
	}
	answers, err := s.addFocusedAnswer(ctx, answerPage.Items, id, focusID)
	if err != nil {
		return threadData{}, err
	}
	posts, err := s.loadPostData(ctx, audience, topic, append([]content.Post{topic}, answers...))
	if err != nil {
		return threadData{}, err
	}

	originalIDs, err := s.read.Duplicates.ListOriginals(ctx, id)
	if err != nil {
		return threadData{}, fmt.Errorf("list originals: %w", err)
	}
	originals, err := s.loadSummaries(ctx, audience, originalIDs)
	if err != nil {
		return threadData{}, err
	}
	related, err := s.loadRelatedQuestions(ctx, audience, topic)
	if err != nil {
		return threadData{}, err
	}
	return threadData{postData: posts, answersNext: answerPage.Next, originals: originals, related: related}, nil
}

// addFocusedAnswer puts the answer with focusID, in any state, before a page of a question's answers. It returns the
// page unchanged if the page already has that answer, or if the question has no such answer.
func (s *Service) addFocusedAnswer(
	ctx context.Context, answers []content.Post, questionID, focusID domain.ID,
) ([]content.Post, error) {
	isOnPage := slices.ContainsFunc(answers, func(p content.Post) bool { return p.ID == focusID })
	if focusID == 0 || isOnPage {
		return answers, nil
	}

	focused, err := s.read.Posts.Get(ctx, focusID)
	if errors.Is(err, domain.ErrNotFound) {
		return answers, nil
	}
	if err != nil {
		return nil, fmt.Errorf("load focused answer: %w", err)
	}
	if focused.ParentID != questionID {
		return answers, nil
	}
	return slices.Insert(answers, 0, focused), nil
}

func (s *Service) loadRelatedQuestions(
	ctx context.Context, audience domain.Audience, topic content.Post,
) ([]RelatedQuestion, error) {
	titles, err := s.read.Threads.ListRelatedQuestions(ctx, audience, topic, maxRelatedQuestions)
	if err != nil {
		return nil, fmt.Errorf("list related questions: %w", err)
	}
	related := make([]RelatedQuestion, len(titles))
	for i, question := range titles {
		related[i] = RelatedQuestion{
			ID:    question.ID,
			Title: question.Title,
			URL:   s.urls.PostPath(content.Question, question.ID),
		}
	}
	return related, nil
}
