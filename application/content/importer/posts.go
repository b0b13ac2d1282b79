package importer

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/content/archive"
)

// placeholderTitle is the title of a question that has neither a title nor any text.
const placeholderTitle = "?"

func postKey(record archive.Post) int64 {
	return record.Key
}

func postAuthorKey(record archive.Post) int64 {
	return record.AuthorKey
}

func postParentKey(record archive.Post) int64 {
	return record.ParentKey
}

func (r *importRun) importQuestions(ctx context.Context) error {
	totalsBefore, err := r.store.Read.Overview.StoredTotals(ctx)
	if err != nil {
		return fmt.Errorf("count tags: %w", err)
	}
	records := r.reader.Posts(ctx, content.Question)
	if err := importInBatches(ctx, r, archive.KindQuestions, records, r.importQuestionBatch); err != nil {
		return err
	}

	// Adding a question creates any of its tags that the archive did not list.
	totalsAfter, err := r.store.Read.Overview.StoredTotals(ctx)
	if err != nil {
		return fmt.Errorf("count tags: %w", err)
	}
	r.report.Imported[archive.KindTags] += totalsAfter.Tags - totalsBefore.Tags
	return nil
}

func (r *importRun) importQuestionBatch(ctx context.Context, batch []archive.Post) error {
	records, err := selectNew(ctx, r, archive.KindQuestions, batch, postKey)
	if err != nil {
		return err
	}
	authorIDs, err := findIDs(ctx, r, archive.KindMembers, records, postAuthorKey)
	if err != nil {
		return err
	}
	questions := make([]content.Post, len(records))
	for i, record := range records {
		questions[i] = r.newQuestion(record, authorIDs[record.AuthorKey])
	}

	return r.store.Update(ctx, func(repos contentapp.Repos) error {
		tagNames, err := chooseTagNames(ctx, repos, questions)
		if err != nil {
			return err
		}
		for _, question := range questions {
			question.Tags = question.Tags.WithNamesReplaced(tagNames)
			if err := r.addPost(ctx, repos, archive.KindQuestions, &question); err != nil {
				return err
			}
		}
		return nil
	})
}

func (r *importRun) newQuestion(record archive.Post, authorID domain.ID) content.Post {
	question := r.newPost(content.Question, record, authorID)
	question.Title = cmp.Or(normalizeLine(record.Title), question.Excerpt, placeholderTitle)
	question.Tags = content.SanitizeTags(record.Tags)
	question.Views = record.Views
	question.BaseViews = record.Views
	question.ClosedAt = record.ClosedAt
	question.CloseReason = record.CloseReason
	return question
}

func (r *importRun) importAnswers(ctx context.Context) error {
	return importInBatches(ctx, r, archive.KindAnswers, r.reader.Posts(ctx, content.Answer), r.importAnswerBatch)
}

func (r *importRun) importAnswerBatch(ctx context.Context, batch []archive.Post) error {
	records, err := selectNew(ctx, r, archive.KindAnswers, batch, postKey)
	if err != nil {
		return err
	}
	authorIDs, err := findIDs(ctx, r, archive.KindMembers, records, postAuthorKey)
	if err != nil {
		return err
	}
	questionIDs, err := findIDs(ctx, r, archive.KindQuestions, records, postParentKey)
	if err != nil {
		return err
	}
	answers := make([]content.Post, len(records))
	for i, record := range records {
		answers[i] = r.newPost(content.Answer, record, authorIDs[record.AuthorKey])
		answers[i].ParentID = questionIDs[record.ParentKey]
		answers[i].Accepted = record.Accepted
	}

	return r.store.Update(ctx, func(repos contentapp.Repos) error {
		for _, answer := range answers {
			if err := r.addAnswer(ctx, repos, answer); err != nil {
				return err
			}
		}
		return nil
	})
}

// addAnswer stores an answer and updates its question, or counts the answer as skipped.
func (r *importRun) addAnswer(ctx context.Context, repos contentapp.Repos, answer content.Post) error {
	question, err := repos.Posts.Lock(ctx, answer.ParentID)
	if errors.Is(err, domain.ErrNotFound) {
		r.report.Skipped[reasonQuestionMissing]++
		return nil
	}
	if err != nil {
		return fmt.Errorf("lock question: %w", err)
	}
	if question.Kind != content.Question {
		r.report.Skipped[reasonQuestionMissing]++
		return nil
	}
	if !question.IsPublished() {
		r.report.Skipped[reasonQuestionDeleted]++
		return nil
	}

	answer.SpaceID = question.SpaceID
	if question.AcceptedID != 0 {
		answer.Accepted = false // The question keeps the accepted answer that it already has.
	}
	if err := r.addPost(ctx, repos, archive.KindAnswers, &answer); err != nil {
		return err
	}
	var noEarlierState content.Post
	answered := question.WithUpdatedAnswerStats(noEarlierState, answer)
	if err := repos.Posts.Save(ctx, question, answered); err != nil {
		return fmt.Errorf("save question: %w", err)
	}
	return nil
}

// newPost fills in the fields that questions and answers share. The post's ID is zero if none is reserved for it.
func (r *importRun) newPost(kind content.PostKind, record archive.Post, authorID domain.ID) content.Post {
	post := content.NewPost(kind, authorID, r.renderPost(record.Body), record.CreatedAt)
	post.ID = r.report.Source.LocalPostID(record.Key)
	post.ImportOrigin = r.report.Source.ImportOrigin(record.Key)
	post.Licence = normalizeLine(record.Licence)
	post.AuthorLabel = newAuthorLabel(authorID, record.AuthorLabel, record.AuthorKey)
	post.ActiveAt = cmp.Or(record.ActiveAt, record.CreatedAt)
	post.Score = record.Score
	post.BaseScore = record.Score
	return post
}

// addPost stores a post, and counts it in the report. A post without a reserved ID gets a new ID.
func (r *importRun) addPost(
	ctx context.Context, repos contentapp.Repos, kind archive.RecordKind, post *content.Post,
) error {
	hasReservedID := post.ID != 0
	if err := repos.Posts.Add(ctx, post); err != nil {
		return fmt.Errorf("add post: %w", err)
	}

	r.report.Imported[kind]++
	if !hasReservedID {
		r.report.Renumbered++
	}
	return nil
}
