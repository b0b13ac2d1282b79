package memory

import "github.com/hashicorp/golang-lru/v2/simplelru"

// recent returns a map that drops its least recently used entries beyond a size. It is not safe for concurrent use.
func recent[K comparable, V any](size int) *simplelru.LRU[K, V] {
	cache, err := simplelru.NewLRU[K, V](size, nil)
	if err != nil {
		panic(err) // the size is not positive
	}
	return cache
}
