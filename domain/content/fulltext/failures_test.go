package fulltext_test

import (
	"context"
	"errors"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/content/fulltext"
)

var errInjected = errors.New("injected failure")

// failingPorts wraps a planner's index and names. It counts their calls, and fails one of them.
type failingPorts struct {
	index fulltext.Searcher
	names fulltext.NameResolver
	calls int
	// failingCall is the number of the call that fails, counted from 1. If it is zero, no call fails.
	failingCall int
}

// wrapPorts returns a copy of the planner that calls its index and its names through ports.
func wrapPorts(planner fulltext.Planner, ports *failingPorts) fulltext.Planner {
	ports.index = planner.Index
	ports.names = planner.Names
	planner.Index = ports
	planner.Names = ports
	return planner
}

func (p *failingPorts) countCall() error {
	p.calls++
	if p.calls == p.failingCall {
		return errInjected
	}
	return nil
}

func (p *failingPorts) Search(ctx context.Context, query fulltext.Query, offset, limit int) (fulltext.Results, error) {
	if err := p.countCall(); err != nil {
		return fulltext.Results{}, err
	}
	return p.index.Search(ctx, query, offset, limit)
}

func (p *failingPorts) SuggestSpellings(ctx context.Context, words []string) (map[string][]string, error) {
	if err := p.countCall(); err != nil {
		return nil, err
	}
	return p.index.SuggestSpellings(ctx, words)
}

func (p *failingPorts) CurrentTagNames(ctx context.Context, names content.Tags) (map[string]string, error) {
	if err := p.countCall(); err != nil {
		return nil, err
	}
	return p.names.CurrentTagNames(ctx, names)
}

func (p *failingPorts) FindAuthors(ctx context.Context, name string) ([]domain.ID, error) {
	if err := p.countCall(); err != nil {
		return nil, err
	}
	return p.names.FindAuthors(ctx, name)
}

// planInEveryWay plans a search, explains it, and plans suggestions. It returns the first error.
func planInEveryWay(ctx context.Context, planner fulltext.Planner, text string) error {
	plan, err := planner.PlanSearch(ctx, fulltext.Request{Text: text})
	if err != nil {
		return err
	}
	if _, err := planner.ExplainNoResults(ctx, plan); err != nil {
		return err
	}
	_, err = planner.PlanSuggestions(ctx, text)
	return err
}

func TestThePlannerPassesOnTheErrorOfEveryCall(t *testing.T) {
	planner := newPlanner(t, "Kubernetes")
	tests := map[string]string{
		"an ambiguous exclusion":    "run rm -rf now",
		"a tag in a sentence":       "[x] a b c d e",
		"an author in a sentence":   "user:ann a b c d e",
		"a quotation in a sentence": `"x" a b c d e`,
		"a typo":                    "kuberntes",
		"another order":             "fix rm sort:newest",
	}
	for name, text := range tests {
		t.Run(name, func(t *testing.T) {
			working := &failingPorts{}
			require.NoError(t, planInEveryWay(t.Context(), wrapPorts(planner, working), text))
			require.NotZero(t, working.calls)

			for call := 1; call <= working.calls; call++ {
				err := planInEveryWay(t.Context(), wrapPorts(planner, &failingPorts{failingCall: call}), text)
				assert.ErrorIs(t, err, errInjected, "call %d has failed", call)
			}
		})
	}
}

func TestOrdinaryTextsNeedFewCallsToPlan(t *testing.T) {
	planner := newPlanner(t, "Connection pool")
	tests := map[string]struct {
		text  string
		calls int
	}{
		"Chinese":                               {text: "连接池"},
		"short words":                           {text: "go 1.21"},
		"a long sentence":                       {text: "first second third fourth fifth sixth seventh eighth ninth"},
		"known words need only their spellings": {text: "connection pool", calls: 1},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			ports := &failingPorts{}

			planSearch(t, wrapPorts(planner, ports), test.text)

			assert.Equal(t, test.calls, ports.calls)
		})
	}
}

// FindSpace knows no space.
func (*failingPorts) FindSpace(string) (domain.ID, bool) { return 0, false }
