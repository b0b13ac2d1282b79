// Package seed fills a database with a made-up community of any size. The same size always gives the same content.
package seed

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"github.com/wenji-forum/wenji/adapters/sqlstore"
	"github.com/wenji-forum/wenji/bootstrap/stores"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/ports"
)

// Size is how large a community is.
type Size struct {
	// Questions each have three answers and three comments.
	Questions int
	// ExtraAnswers is how many more answers the last question has.
	ExtraAnswers int
	// Members are called m1, m2 and so on. All the others follow m1.
	Members int
	// Regulars is how many of the members after m1 are logged in, follow members and a tag, and have notifications.
	Regulars int
	// Spaces is how many restricted spaces share the questions equally. Each has a group of its own.
	Spaces int
	// SpacesPerRegular is how many of those groups each regular is in.
	SpacesPerRegular int
}

// Tags is how many different tags questions may have. They are called t0, t1 and so on, and t0 is the commonest.
const Tags = 2000

const (
	answersPerQuestion  = 3
	commentsPerQuestion = 3
	questionInterval    = 10 * time.Minute

	// popularMember is m1, whom everybody follows.
	popularMember domain.ID = 1
	firstRegular  domain.ID = 2

	// batchSize is how many members or threads one transaction adds.
	batchSize = 2000
)

// QuestionID returns the id of question number n, counting from 0.
func QuestionID(n int) int {
	return 1 + (1+answersPerQuestion)*n
}

// firstAnswerID returns the id of the first answer to question number n. A question's answers take the ids that follow
// its own.
func firstAnswerID(n int) int {
	return QuestionID(n) + 1
}

// SessionToken returns the session cookie of regular number n, counting from 0. It is valid only from 127.0.0.1.
func SessionToken(n int) string {
	return fmt.Sprint("sample-session-", n)
}

// Fill adds a community to an empty database. The last question is asked shortly before now.
func Fill(ctx context.Context, database *sqlstore.Store, size Size, now time.Time) error {
	all := stores.Factory{SQL: database}
	b := newBuilder(size, now)

	if err := inBatches(ctx, all.IdentityStore(), size.Members, b.addMember); err != nil {
		return fmt.Errorf("add members: %w", err)
	}
	if err := inBatches(ctx, all.SocialStore(), size.Members, b.followPopularMember); err != nil {
		return fmt.Errorf("add followers: %w", err)
	}
	if err := inBatches(ctx, all.IdentityStore(), size.Spaces, b.addGroup); err != nil {
		return fmt.Errorf("add groups: %w", err)
	}
	if err := inBatches(ctx, all.IdentityStore(), size.Regulars, b.joinGroups); err != nil {
		return fmt.Errorf("add the regulars to groups: %w", err)
	}
	if err := inBatches(ctx, all.ContentStore(), size.Spaces, b.addSpace); err != nil {
		return fmt.Errorf("add spaces: %w", err)
	}
	if err := inBatches(ctx, all.ContentStore(), size.Questions, b.addThread); err != nil {
		return fmt.Errorf("add threads: %w", err)
	}
	if err := inBatches(ctx, all.IdentityStore(), size.Regulars, b.addSession); err != nil {
		return fmt.Errorf("add sessions: %w", err)
	}
	if err := inBatches(ctx, all.SocialStore(), size.Regulars, b.addRegularActivity); err != nil {
		return fmt.Errorf("add the regulars' follows and notifications: %w", err)
	}
	return nil
}

// inBatches calls add for each number below count, with one transaction for each batch.
func inBatches[Repos any](
	ctx context.Context, work ports.UnitOfWork[Repos], count int, add func(context.Context, Repos, int) error,
) error {
	for first := 0; first < count; first += batchSize {
		err := work.Update(ctx, func(repos Repos) error {
			for n := first; n < min(first+batchSize, count); n++ {
				if err := add(ctx, repos, n); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}

type builder struct {
	size  Size
	start time.Time
	texts TextGenerator
	// random is the text generator's own source, so one seed decides everything.
	random *rand.Rand
	// authorRanks and tagRanks draw low numbers most often, so that a few authors and tags have most of the posts.
	authorRanks *rand.Zipf
	tagRanks    *rand.Zipf
}

func newBuilder(size Size, now time.Time) builder {
	const randomSeed = 1
	texts := NewTextGenerator(randomSeed)
	return builder{
		size:        size,
		start:       now.Add(-time.Duration(size.Questions) * questionInterval).UTC().Truncate(time.Second),
		texts:       texts,
		random:      texts.random,
		authorRanks: rand.NewZipf(texts.random, 1.1, 20, uint64(size.Members-size.Regulars-1)),
		tagRanks:    rand.NewZipf(texts.random, 1.2, 2, Tags-1),
	}
}

// randomAuthor returns a random member, and m1 most often. It never returns a regular, so that the regulars have no
// posts of their own and can vote on any post.
func (b builder) randomAuthor() domain.ID {
	rank := int(b.authorRanks.Uint64())
	if rank == 0 {
		return popularMember
	}
	return popularMember + domain.ID(b.size.Regulars+rank)
}
