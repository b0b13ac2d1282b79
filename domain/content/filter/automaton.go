package filter

// automaton is a trie of words' signs with Aho and Corasick's links. State 0 is its root.
type automaton struct {
	next   map[step]int32
	states []state
}

type step struct {
	from int32
	by   rune
}

type state struct {
	// fallback is the state of the longest proper ending of this one, and shorter that of the longest at which words end.
	fallback, shorter int32
	// words end here.
	words []int32
}

// build adds all the words a level at a time, so that the states that a link needs are there before it.
func build(words []reading) automaton {
	a := automaton{next: map[step]int32{}, states: make([]state, 1)}
	type walker struct{ word, at int32 }
	walkers := make([]walker, len(words))
	for i := range walkers {
		walkers[i].word = int32(i)
	}
	for depth := 0; len(walkers) > 0; depth++ {
		going := walkers[:0]
		for _, w := range walkers {
			signs := words[w.word].signs
			if w.at = a.grow(step{w.at, signs[depth].r}); depth+1 < len(signs) {
				going = append(going, w)
			} else {
				a.states[w.at].words = append(a.states[w.at].words, w.word)
			}
		}
		walkers = going
	}
	return a
}

func (a *automaton) grow(s step) int32 {
	if to, ok := a.next[s]; ok {
		return to
	}
	var fresh state
	if s.from != 0 {
		fresh.fallback = a.advance(a.states[s.from].fallback, s.by)
	}
	if fresh.shorter = fresh.fallback; len(a.states[fresh.fallback].words) == 0 {
		fresh.shorter = a.states[fresh.fallback].shorter
	}
	a.next[s], a.states = int32(len(a.states)), append(a.states, fresh) //nolint:gosec // The list's limits keep it far below.
	return a.next[s]
}

func (a *automaton) advance(at int32, by rune) int32 {
	for {
		if to, ok := a.next[step{at, by}]; ok || at == 0 {
			return to
		}
		at = a.states[at].fallback
	}
}

// scan reports each word whose signs end at a sign of the text.
func (a *automaton) scan(signs []sign, found func(word int32, last int)) {
	var at int32
	for i, s := range signs {
		at = a.advance(at, s.r)
		for ending := at; ending != 0; ending = a.states[ending].shorter {
			for _, word := range a.states[ending].words {
				found(word, i)
			}
		}
	}
}
