package redisstore_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wenji-forum/wenji/adapters/redisstore"
	"github.com/wenji-forum/wenji/application/events"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/ranking"
	"github.com/wenji-forum/wenji/domain/sales"
	"github.com/wenji-forum/wenji/ports"
	"github.com/wenji-forum/wenji/ports/porttest"
	. "github.com/wenji-forum/wenji/test/apptest"
	"github.com/wenji-forum/wenji/test/testenv"
)

// nodes returns two links of one new site.
func nodes(t *testing.T) (here, there *redisstore.Link) {
	store := Store(t, "", events.NewBus())
	here, there = Link(t, testenv.Redis(t), store), Link(t, testenv.Redis(t), store)
	require.NoError(t, here.Check(t.Context()))
	return here, there
}

func link(t *testing.T) *redisstore.Link {
	return Link(t, testenv.Redis(t), Store(t, "", events.NewBus()))
}

// away returns a link to a Redis that has just gone.
func away(t *testing.T) *redisstore.Link {
	cable := testenv.Connect(t, testenv.Redis(t))
	defer cable.Cut(true)
	return Link(t, cable.URL, Store(t, "", events.NewBus()))
}

func TestContracts(t *testing.T) {
	for name, open := range map[string]func(*testing.T) *redisstore.Link{"with Redis": link, "while it is away": away} {
		t.Run(name, func(t *testing.T) {
			porttest.Queue(t, func(t *testing.T) ports.Queue { return redisstore.NewQueue(open(t)) })
			porttest.Gate(t, func(t *testing.T) sales.Gate { return redisstore.NewGate(open(t)) })
			porttest.Sightings(t, redisstore.NewSightings(open(t)))
			porttest.Crowds(t, redisstore.NewCrowds(open(t)))
		})
	}
}

func TestBoards(t *testing.T) {
	porttest.Boards(t, func(t *testing.T) ranking.Boards { return redisstore.NewBoards(link(t)) })
}

func TestBearers(t *testing.T) {
	here, there := nodes(t)
	porttest.Bearers(t, redisstore.NewBearers(here), redisstore.NewBearers(there))
}

func TestCaptchas(t *testing.T) {
	here, there := nodes(t)
	porttest.Captchas(t, redisstore.NewCaptchas(here), redisstore.NewCaptchas(there))
	alone := redisstore.NewCaptchas(away(t))
	porttest.Captchas(t, alone, alone)
}

func TestBell(t *testing.T) {
	here, there := nodes(t)
	far := redisstore.NewBell(there)
	Background(t, far.Run)
	porttest.Bell(t, redisstore.NewBell(here), far)
}

func TestNodesShareTheQueueSightingsAndCrowds(t *testing.T) {
	ctx := t.Context()
	here, there := nodes(t)
	require.NoError(t, redisstore.NewQueue(here).Push(ctx, "a", []ports.Delivery{{ID: 1}}))
	require.Equal(t, 1, Must(redisstore.NewQueue(there).Len(ctx, "a")))
	require.True(t, redisstore.NewSightings(here).First(ctx, "a", time.Now()))
	require.False(t, redisstore.NewSightings(there).First(ctx, "a", time.Now()))
	nobody := func() ([]domain.ID, error) { return nil, nil }
	Must(redisstore.NewCrowds(here).Join(ctx, "a", time.Hour, []domain.ID{1}, nobody))
	require.Equal(t, 2, Must(redisstore.NewCrowds(there).Join(ctx, "a", time.Hour, []domain.ID{2}, nobody)))
}

func TestABoardLostDuringItsLoadIsNotBuiltFromIt(t *testing.T) {
	store := Store(t, "", events.NewBus())
	boards, shape := redisstore.NewBoards(Link(t, testenv.Redis(t), store)), ranking.Shape{Size: 5, Life: time.Hour}
	stale, fresh := []ranking.Rank{{Score: 1, ID: 1}}, []ranking.Rank{{Score: 2, ID: 2}}
	Must(boards.Read(t.Context(), "a", shape, func() ([]ranking.Rank, error) {
		testenv.Flush(t, Must(store.Read().Census.Keys(t.Context())).Key)
		return stale, nil
	}))
	require.Equal(t, fresh, Must(boards.Read(t.Context(), "a", shape, func() ([]ranking.Rank, error) { return fresh, nil })))
}

func TestAddresses(t *testing.T) {
	for _, good := range []string{
		"redis://a", "rediss://user:p%40ss@a:1/2?pool_size=3", "redis://[::1]:1",
		"redis+sentinel://a:1,b:2/1?master_name=m", "redis+cluster://:pass@a:1", "redis://a:1,b:2",
	} {
		require.NoError(t, Err(redisstore.ParseAddress(good)), good)
	}
	for _, bad := range []string{"a:6379", "http://a", "redis://", "redis://a/x", "redis://a?nosuch=1", "redis+sentinel://a:1", "redis://:p/ss@a"} {
		require.ErrorIs(t, Err(redisstore.ParseAddress(bad)), redisstore.ErrBadAddress, bad)
	}
}
