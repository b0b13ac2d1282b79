package fts

import "github.com/wenji-forum/wenji/domain"

// topicNumber is a topic's index in a catalog. Zero stands for no topic.
type topicNumber uint32

// topicEntry has the fields that topics are filtered and sorted by.
type topicEntry struct {
	id      domain.ID
	spaceID domain.ID
	// tags are in the form of [encodeTags].
	tags         string
	createdMicro int64
	score        int32
	isArticle    bool
	isUnanswered bool
	isSolved     bool
}

// partKind says what a part is to its topic.
type partKind uint8

const (
	ownPost partKind = iota
	answerPost
	commentPart

	partKindBits = 2
)

// partEntry is what a search must know of each part that matches. It has the topic's number in its high bits, and the
// kind in its low bits.
type partEntry uint32

// removedPart is the entry of a part that is gone. Its topic is zero.
const removedPart partEntry = 0

func newPartEntry(topic topicNumber, kind partKind) partEntry {
	return partEntry(topic)<<partKindBits | partEntry(kind)
}

func (e partEntry) topic() topicNumber {
	return topicNumber(e >> partKindBits)
}

func (e partEntry) kind() partKind {
	return partKind(e % (1 << partKindBits))
}
