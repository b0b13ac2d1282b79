package seed

import (
	"context"
	"fmt"
	"slices"
	"time"

	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

const (
	maxQuestionScore = 19
	maxQuestionTags  = 4
)

// addThread adds question number n, with its answers and comments. Every other thread is in Chinese.
func (b builder) addThread(ctx context.Context, repos contentapp.Repos, n int) error {
	language := English
	if n%2 == 0 {
		language = Chinese
	}
	answers := answersPerQuestion
	if n == b.size.Questions-1 {
		answers += b.size.ExtraAnswers
	}

	question := b.newQuestion(language, b.start.Add(time.Duration(n)*questionInterval))
	question.SpaceID = b.spaceOf(n)
	if err := repos.Posts.Add(ctx, &question); err != nil {
		return fmt.Errorf("add question: %w", err)
	}
	if err := b.addAnswers(ctx, repos, question, answers, language); err != nil {
		return err
	}
	return b.addComments(ctx, repos, question, language)
}

// randomText returns between minWords and maxWords words.
func (b builder) randomText(minWords, maxWords int, language Language) string {
	return b.texts.Text(minWords+b.random.IntN(maxWords-minWords+1), language)
}

func (b builder) randomPostText(language Language) content.PostText {
	body := b.randomText(30, 149, language)
	return content.PostText{Body: body, BodyHTML: "<p>" + body + "</p>", Excerpt: content.Excerpt(body)}
}

func (b builder) newQuestion(language Language, at time.Time) content.Post {
	question := content.NewPost(content.Question, b.randomAuthor(), b.randomPostText(language), at)
	question.Title = b.randomText(6, 11, language)
	// The score has no votes behind it, so it is all base score, as that of an imported post is.
	question.BaseScore = b.random.IntN(maxQuestionScore + 1)
	question.Score = question.BaseScore
	for range 1 + b.random.IntN(maxQuestionTags) {
		tag := fmt.Sprint("t", b.tagRanks.Uint64())
		if !slices.Contains(question.Tags, tag) {
			question.Tags = append(question.Tags, tag)
		}
	}
	return question
}

func (b builder) addAnswers(
	ctx context.Context, repos contentapp.Repos, question content.Post, count int, language Language,
) error {
	for i := range count {
		at := question.CreatedAt.Add(time.Duration(i+1) * time.Second)
		answer, err := question.NewAnswer(b.randomAuthor(), b.randomPostText(language), at)
		if err != nil {
			return fmt.Errorf("make answer: %w", err)
		}
		if err := repos.Posts.Add(ctx, &answer); err != nil {
			return fmt.Errorf("add answer: %w", err)
		}
	}

	answered := question
	answered.AnswerCount = count
	if err := repos.Posts.Save(ctx, question, answered); err != nil {
		return fmt.Errorf("count answers: %w", err)
	}
	return nil
}

// addComments adds one comment to the question, and one to each of its first answers, whose ids follow its own.
func (b builder) addComments(
	ctx context.Context, repos contentapp.Repos, question content.Post, language Language,
) error {
	for i := range domain.ID(commentsPerQuestion) {
		body := b.randomText(5, 24, language)
		err := repos.Comments.Add(ctx, &content.Comment{
			PostID: question.ID + i,
			Status: content.Status{
				AuthorID: b.randomAuthor(),
				State:    content.StatePublished,
				SpaceID:  question.SpaceID,
			},
			CommentText: content.CommentText{Body: body, BodyHTML: "<p>" + body + "</p>"},
			CreatedAt:   question.CreatedAt,
		})
		if err != nil {
			return fmt.Errorf("add comment: %w", err)
		}
	}
	return nil
}
