package images

import (
	"bytes"

	"github.com/wenji-forum/wenji/domain/content"
)

// The bytes that start a GIF's blocks.
const (
	gifExtension = 0x21
	gifFrame     = 0x2C
	gifEnd       = 0x3B
	gifTiming    = 0xF9 // after gifExtension
)

// stripGIF copies a GIF's frames, timing and loop count, and leaves out every
// other block, such as comments and XMP, and whatever follows its end.
func stripGIF(data []byte) ([]byte, error) {
	const header, frameHeader = 13, 10
	at := header + paletteSize(data[10])
	out := bytes.Clone(data[:at])
	for at < len(data) && data[at] != gifEnd {
		block := data[at:]
		var length int
		switch {
		case block[0] == gifExtension:
			length = 2
		case block[0] == gifFrame && len(block) >= frameHeader:
			length = frameHeader + paletteSize(block[9]) + 1
		default:
			return nil, content.ErrBrokenPicture
		}
		for length < len(block) && block[length] != 0 {
			length += 1 + int(block[length])
		}
		if length++; length > len(block) {
			return nil, content.ErrBrokenPicture
		}
		if block[0] == gifFrame || block[1] == gifTiming || bytes.HasPrefix(block[2:], []byte("\x0bNETSCAPE2.0")) {
			out = append(out, block[:length]...)
		}
		at += length
	}
	return append(out, gifEnd), nil
}

func paletteSize(flags byte) int {
	if flags&0x80 == 0 {
		return 0
	}
	return 3 << (flags&7 + 1)
}
