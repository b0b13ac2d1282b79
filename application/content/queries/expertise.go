package queries

import (
	"context"
	"fmt"

	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
)

// How many items each ranking has at most.
const (
	topTagCount      = 6
	bestAnswerCount  = 5
	topAnswererCount = 5
)

// answererCacheBytes is the capacity of the cache of top answerers.
const answererCacheBytes = 1 << 20

// answerersKey identifies a tag's top answerers in their cache.
type answerersKey struct {
	audience domain.Audience
	tag      string
	// spacesVersion changes when a topic is moved, even if this node misses the invalidation.
	spacesVersion int64
}

func estimateAnswerersBytes(key answerersKey, ranked []contentapp.AnswererTotals) int {
	const totalsBytes = 24
	return len(key.tag) + len(ranked)*totalsBytes
}

// Expertise says what a member is good at.
type Expertise struct {
	TopTags     []contentapp.TagTotals `json:"top_tags" doc:"The tags in which their answers have the highest total score."`
	BestAnswers []PostSummary          `json:"best_answers"`
}

// TopAnswerer is a member, with the totals of their answers in one tag.
type TopAnswerer struct {
	Member Author `json:"member"`
	contentapp.AnswerTotals
}

// GetExpertise returns the top tags and the best answers of the member with this name, or [domain.ErrNotFound].
func (s *Service) GetExpertise(ctx context.Context, viewer domain.Actor, name string) (Expertise, error) {
	audience, err := s.AudienceOf(viewer)
	if err != nil {
		return Expertise{}, err
	}
	published := audience.WithoutUnpublished()
	member, err := s.read.Users.Find(ctx, identity.LoginIdentifierFromName(name))
	if err != nil {
		return Expertise{}, fmt.Errorf("find member: %w", err)
	}

	tags, err := s.read.Expertise.ListTopTags(ctx, published, member.ID, topTagCount)
	if err != nil {
		return Expertise{}, fmt.Errorf("list top tags: %w", err)
	}
	answers, err := s.read.Expertise.ListBestAnswers(ctx, published, member.ID, bestAnswerCount)
	if err != nil {
		return Expertise{}, fmt.Errorf("list best answers: %w", err)
	}
	withQuestions, err := s.loadTopicsOf(ctx, answers)
	if err != nil {
		return Expertise{}, err
	}

	shared := s.newSharedContext(map[domain.ID]identity.User{member.ID: member})
	return Expertise{
		TopTags:     append([]contentapp.TagTotals{}, tags...), // An empty list is [] in JSON.
		BestAnswers: mapSlice(withQuestions, shared.buildSummary),
	}, nil
}

// ListTopAnswerers returns the members whose answers have the highest total score in the tag with this current or
// former name. An unknown tag has none. The ranking may be a minute old.
func (s *Service) ListTopAnswerers(ctx context.Context, viewer domain.Actor, tag string) ([]TopAnswerer, error) {
	audience, err := s.AudienceOf(viewer)
	if err != nil {
		return nil, err
	}
	tag, err = s.findCurrentTagName(ctx, tag)
	if err != nil {
		return nil, err
	}
	key := answerersKey{
		audience:      audience.WithoutUnpublished(),
		tag:           tag,
		spacesVersion: s.settings.AccessPolicy().Spaces.Version,
	}
	load := func(ctx context.Context) ([]contentapp.AnswererTotals, error) {
		return s.read.Expertise.ListTopAnswerers(ctx, key.audience, key.tag, topAnswererCount)
	}
	ranked, err := s.answererCache.GetStatistic(ctx, key, load)
	if err != nil {
		return nil, fmt.Errorf("list top answerers: %w", err)
	}

	memberIDs := mapSlice(ranked, func(totals contentapp.AnswererTotals) domain.ID { return totals.MemberID })
	shared, err := s.loadAuthors(ctx, memberIDs)
	if err != nil {
		return nil, err
	}
	return mapSlice(ranked, func(totals contentapp.AnswererTotals) TopAnswerer {
		member := shared.buildAuthor(totals.MemberID, noAuthorLabel)
		return TopAnswerer{Member: member, AnswerTotals: totals.AnswerTotals}
	}), nil
}
