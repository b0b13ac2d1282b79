package porttest

import (
	"context"
	"slices"
	"time"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/content/fulltext"
)

const (
	// In the suite's threads, ann asks every question and bob writes every answer.
	askerID    domain.ID = 1
	answererID domain.ID = 2
	// answerIDFactor numbers the answers: those to topic 3 are 3000, 3001 and so on.
	answerIDFactor = 1000
	// commentIDFactor numbers the comments: that on topic 3 is 300.
	commentIDFactor = 100
)

// indexNames has the names that the suite's operators use.
type indexNames struct{}

func (indexNames) CurrentTagNames(context.Context, content.Tags) (map[string]string, error) {
	return map[string]string{"former-name": "sql"}, nil
}

func (indexNames) FindAuthors(_ context.Context, name string) ([]domain.ID, error) {
	authors := map[string][]domain.ID{"ann": {askerID}, "bob": {answererID}, "Ann or Bob": {askerID, answererID}}
	return authors[name], nil
}

// testThread is a topic with its parts.
type testThread struct {
	fulltext.Topic
	Parts []fulltext.Part
}

// newThread returns a question whose ID is also the day of 2025 on which it was created.
func newThread(id domain.ID, title, body string, answers ...string) testThread {
	thread := testThread{Topic: fulltext.Topic{
		ID:           id,
		Version:      1,
		IsPublished:  true,
		Kind:         content.Question,
		CreatedAt:    time.Date(2025, time.January, int(id), 0, 0, 0, 0, time.UTC),
		IsUnanswered: len(answers) == 0,
	}}
	question := fulltext.Part{PartID: fulltext.PartID{PostID: id}, AuthorID: askerID, Title: title, Body: body}
	thread = thread.withPart(question)
	for i, answer := range answers {
		answerID := fulltext.PartID{PostID: answerIDFactor*id + domain.ID(i)}
		thread = thread.withPart(fulltext.Part{PartID: answerID, AuthorID: answererID, Body: answer})
	}
	return thread
}

// newTitleThread returns a question that has only a title.
func newTitleThread(id domain.ID, title string) testThread {
	return newThread(id, title, "")
}

// newBodyThread returns a question whose title no test searches for.
func newBodyThread(id domain.ID, body string) testThread {
	return newThread(id, "Untitled", body)
}

func (t testThread) withPart(part fulltext.Part) testThread {
	part.TopicID = t.ID
	part.Version = t.Version
	part.IsPublished = true
	t.Parts = append(slices.Clone(t.Parts), part)
	return t
}

func (t testThread) withComment(body string) testThread {
	id := fulltext.PartID{PostID: t.ID, CommentID: commentIDFactor * t.ID}
	return t.withPart(fulltext.Part{PartID: id, Body: body})
}

// atVersion returns a copy in which the topic and its parts have another version.
func (t testThread) atVersion(version int64) testThread {
	t.Version = version
	t.Parts = slices.Clone(t.Parts)
	for i := range t.Parts {
		t.Parts[i].Version = version
	}
	return t
}

func newBatch(threads ...testThread) fulltext.Batch {
	var batch fulltext.Batch
	for _, thread := range threads {
		batch.Topics = append(batch.Topics, thread.Topic)
		batch.Parts = append(batch.Parts, thread.Parts...)
	}
	return batch
}

// FindSpace knows no space.
func (indexNames) FindSpace(string) (domain.ID, bool) { return 0, false }
