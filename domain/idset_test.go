package domain_test

import (
	"slices"
	"testing"

	"github.com/wenji-forum/wenji/domain"
)

func TestIDSetHoldsEachIDOnceInOrder(t *testing.T) {
	set := domain.NewIDSet(300, 2, 70_000, 2)

	if got, want := set.IDs(), []domain.ID{2, 300, 70_000}; !slices.Equal(got, want) {
		t.Errorf("the IDs are %v, want %v", got, want)
	}
	for id, want := range map[domain.ID]bool{0: false, 2: true, 3: false, 300: true, 70_000: true, 70_001: false} {
		if got := set.Contains(id); got != want {
			t.Errorf("Contains(%d) = %t, want %t", id, got, want)
		}
	}
}

func TestIDSetsWithTheSameIDsAreEqual(t *testing.T) {
	if domain.NewIDSet(1, 2) != domain.NewIDSet(2, 1, 2) {
		t.Error("the order and repetition of IDs make sets differ")
	}
	if domain.NewIDSet() != (domain.IDSet{}) {
		t.Error("the empty set differs from the zero value")
	}
}
