package memory_test

import (
	"testing"

	"github.com/wenji-forum/wenji/adapters/memory"
	"github.com/wenji-forum/wenji/ports"
	"github.com/wenji-forum/wenji/ports/porttest"
)

func TestQueue(t *testing.T) {
	porttest.Queue(t, func(*testing.T) ports.Queue { return memory.NewQueue() })
}
