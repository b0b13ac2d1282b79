package domain

import (
	"encoding/binary"
	"slices"
	"sort"
)

// idBytes is the size of one ID in an [IDSet].
const idBytes = 8

// IDSet is an immutable set of IDs. Unlike a map or a slice it is comparable, so it can be part of a cache key.
// The zero IDSet is empty.
type IDSet struct {
	// encoded holds the IDs in ascending order.
	encoded string
}

// NewIDSet returns the set of these IDs, which may be in any order and may repeat.
func NewIDSet(ids ...ID) IDSet {
	sorted := slices.Clone(ids)
	slices.Sort(sorted)
	sorted = slices.Compact(sorted)

	encoded := make([]byte, 0, len(sorted)*idBytes)
	for _, id := range sorted {
		encoded = binary.BigEndian.AppendUint64(encoded, uint64(id)) //nolint:gosec // at converts it back.
	}
	return IDSet{encoded: string(encoded)}
}

// Len returns the number of IDs in the set.
func (s IDSet) Len() int {
	return len(s.encoded) / idBytes
}

// Contains reports whether the ID is in the set.
func (s IDSet) Contains(id ID) bool {
	index := sort.Search(s.Len(), func(i int) bool { return s.at(i) >= id })
	return index < s.Len() && s.at(index) == id
}

// Intersects reports whether the two sets have an ID in common.
func (s IDSet) Intersects(other IDSet) bool {
	for i := range s.Len() {
		if other.Contains(s.at(i)) {
			return true
		}
	}
	return false
}

// IDs returns the IDs in ascending order.
func (s IDSet) IDs() []ID {
	ids := make([]ID, s.Len())
	for i := range ids {
		ids[i] = s.at(i)
	}
	return ids
}

func (s IDSet) at(index int) ID {
	encoded := s.encoded[index*idBytes : (index+1)*idBytes]
	return ID(binary.BigEndian.Uint64([]byte(encoded))) //nolint:gosec // It was an ID before it was encoded.
}
