package images

import (
	"bytes"
	"encoding/binary"
	"image"

	"github.com/disintegration/imaging"
)

// turns undoes each EXIF orientation but the first, which is upright.
var turns = map[uint16]func(image.Image) *image.NRGBA{
	2: imaging.FlipH, 3: imaging.Rotate180, 4: imaging.FlipV,
	5: imaging.Transpose, 6: imaging.Rotate270, 7: imaging.Transverse, 8: imaging.Rotate90,
}

func upright(img image.Image, orientation uint16) image.Image {
	if turn, ok := turns[orientation]; ok {
		return turn(img)
	}
	return img
}

// orientation reads a picture's EXIF orientation, or returns zero. The imaging
// library can do so only for JPEG, and only if EXIF is the first metadata.
func orientation(format string, data []byte) uint16 {
	const exifHeader = "Exif\x00\x00"
	var exif []byte
	switch format {
	case "jpeg":
		_, exif, _ = bytes.Cut(data, []byte(exifHeader))
	case "png":
		_, exif, _ = bytes.Cut(data, []byte("eXIf"))
	case "webp": // the chunk follows the pixels, and its name is followed by its length
		if at := bytes.LastIndex(data, []byte("EXIF")); at >= 0 {
			exif = bytes.TrimPrefix(data[min(at+8, len(data)):], []byte(exifHeader))
		}
	}
	return orientationIn(exif)
}

// orientationIn looks through the first directory of a TIFF structure.
func orientationIn(tiff []byte) uint16 {
	const orientationTag, entrySize = 0x0112, 12
	var order binary.ByteOrder
	switch {
	case len(tiff) < 8:
		return 0
	case bytes.HasPrefix(tiff, []byte("II*\x00")):
		order = binary.LittleEndian
	case bytes.HasPrefix(tiff, []byte("MM\x00*")):
		order = binary.BigEndian
	default:
		return 0
	}
	directory := int64(order.Uint32(tiff[4:]))
	if directory+2 > int64(len(tiff)) {
		return 0
	}
	entries := tiff[directory+2:]
	for n := order.Uint16(tiff[directory:]); n > 0 && len(entries) >= entrySize; n-- {
		if order.Uint16(entries) == orientationTag {
			return order.Uint16(entries[8:])
		}
		entries = entries[entrySize:]
	}
	return 0
}
