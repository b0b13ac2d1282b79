package views

import (
	"fmt"
	"image/color"
	"strings"

	"github.com/boombuler/barcode/qr"
)

// qrPath draws a QR code as an SVG path, one unit a module. It has no size if the text is too long for one.
func qrPath(text string) (size int, path string) {
	code, err := qr.Encode(text, qr.M, qr.Auto)
	if err != nil {
		return 0, ""
	}
	var dark strings.Builder
	size = code.Bounds().Dx()
	for i := range size * size {
		if code.At(i%size, i/size) == color.Black {
			fmt.Fprintf(&dark, "M%d %dh1v1h-1z", i%size, i/size)
		}
	}
	return size, dark.String()
}
