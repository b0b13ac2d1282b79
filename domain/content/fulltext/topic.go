package fulltext

import (
	"math"
	"time"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/content/searchterms"
)

// How votes and acceptance change a topic's relevance. The effects are small, so that they decide only between matches
// that are almost equally good.
const (
	// boostPerDoubling is added each time that the score doubles, and subtracted for a negative score.
	boostPerDoubling = 0.025
	maxScoreBoost    = 0.15
	solvedBoost      = 0.05
	// duplicateBoost replaces the others. It is lower than that of any topic which is no duplicate.
	duplicateBoost = 0.7
)

// Batch is what one call stores in an index. It has the topic of each of its parts.
type Batch struct {
	Topics []Topic
	Parts  []Part
}

// Topic is what an index knows of a question or an article, apart from its text.
type Topic struct {
	ID domain.ID
	// Version is the topic's [content.Post.Version].
	Version int64
	// IsPublished is false for a tombstone, which has no further fields. A tombstone hides all the topic's parts, and
	// keeps older versions out of the index.
	IsPublished bool
	Kind        content.PostKind
	SpaceID     domain.ID
	// Tags are folded by [FoldTag].
	Tags      []string
	CreatedAt time.Time
	Score     int
	// IsUnanswered is true for a question that has no answers.
	IsUnanswered bool
	// IsSolved is true for a question that has an accepted answer.
	IsSolved bool
	// IsDuplicate is true for a question that repeats another.
	IsDuplicate bool
}

// NewTopic returns the index's record of a question or an article. The caller sets IsDuplicate.
func NewTopic(post content.Post) Topic {
	if !post.IsPublished() {
		return Topic{ID: post.ID, Version: post.Version}
	}
	tags := make([]string, len(post.Tags))
	for i, tag := range post.Tags {
		tags[i] = FoldTag(tag)
	}
	return Topic{
		ID:           post.ID,
		Version:      post.Version,
		IsPublished:  true,
		Kind:         post.Kind,
		SpaceID:      post.SpaceID,
		Tags:         tags,
		CreatedAt:    post.CreatedAt,
		Score:        post.Score,
		IsUnanswered: post.Kind == content.Question && post.AnswerCount == 0,
		IsSolved:     post.AcceptedID != 0,
	}
}

// FoldTag returns a tag's name as an index has it. Names that differ only in script or accents become the same.
func FoldTag(name string) string {
	return searchterms.Fold(name)
}

// Boost returns the factor by which the relevance of the topic's parts is multiplied. It is 1 for a topic that nobody
// has voted on or answered.
func (t Topic) Boost() float64 {
	if t.IsDuplicate {
		return duplicateBoost
	}

	scoreBoost := min(boostPerDoubling*math.Log2(1+math.Abs(float64(t.Score))), maxScoreBoost)
	boost := 1 + math.Copysign(scoreBoost, float64(t.Score))
	if t.IsSolved {
		boost += solvedBoost
	}
	return boost
}
