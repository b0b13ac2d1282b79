// Package images checks pictures by their content and rewrites them upright
// and without metadata. It takes JPEG, PNG, GIF and still WebP.
package images

import (
	"bytes"
	"context"
	"image"
	"image/jpeg"
	"image/png"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/disintegration/imaging"
	_ "golang.org/x/image/webp" // registers its decoder

	"github.com/wenji-forum/wenji/adapters/slots"
	"github.com/wenji-forum/wenji/domain/content"
)

const (
	avatarSize  = 256
	jpegQuality = 88
)

// Darkroom implements [content.Darkroom].
type Darkroom struct {
	slots slots.Slots
}

// New returns a darkroom that works on one picture at a time, because the
// largest allowed takes some hundreds of megabytes.
func New() *Darkroom { return &Darkroom{slots.New(1, 30*time.Second)} }

// Clean implements [content.Darkroom].
func (d *Darkroom) Clean(ctx context.Context, data []byte) (content.Picture, error) {
	return d.develop(ctx, data, func(img image.Image, format string) (content.Picture, error) {
		if format == "gif" {
			// Encoding it again would mean holding every frame of an animation at once.
			stripped, err := stripGIF(data)
			return content.Picture{Format: format, Data: stripped}, err
		}
		return encode(upright(img, orientation(format, data)), format)
	})
}

// Avatar implements [content.Darkroom].
func (d *Darkroom) Avatar(ctx context.Context, data []byte) (content.Picture, error) {
	return d.develop(ctx, data, func(img image.Image, format string) (content.Picture, error) {
		side := min(img.Bounds().Dx(), img.Bounds().Dy())
		square := imaging.Resize(imaging.CropCenter(img, side, side), avatarSize, avatarSize, imaging.Lanczos)
		return encode(upright(square, orientation(format, data)), format)
	})
}

func (d *Darkroom) develop(ctx context.Context, data []byte, finish func(image.Image, string) (content.Picture, error)) (content.Picture, error) {
	format := strings.TrimPrefix(http.DetectContentType(data), "image/")
	if !slices.Contains([]string{"jpeg", "png", "gif", "webp"}, format) {
		return content.Picture{}, content.ErrNotPicture
	}
	size, _, err := image.DecodeConfig(bytes.NewReader(data))
	if err != nil || size.Width == 0 || size.Height == 0 {
		return content.Picture{}, content.ErrBrokenPicture
	}
	if int64(size.Width)*int64(size.Height) > content.MaxPixels {
		return content.Picture{}, content.ErrTooManyPixels
	}
	var picture content.Picture
	err = d.slots.Do(ctx, func() error {
		img, _, err := image.Decode(bytes.NewReader(data))
		if err != nil || img.Bounds().Empty() {
			return content.ErrBrokenPicture
		}
		picture, err = finish(img, format)
		return err
	})
	return picture, err
}

// encode keeps photographs as JPEG and everything else as PNG. Neither encoder
// writes any metadata.
func encode(img image.Image, was string) (content.Picture, error) {
	var out bytes.Buffer
	solid, knows := img.(interface{ Opaque() bool })
	if was == "jpeg" || was == "webp" && knows && solid.Opaque() {
		err := jpeg.Encode(&out, img, &jpeg.Options{Quality: jpegQuality})
		return content.Picture{Format: "jpeg", Data: out.Bytes()}, err
	}
	err := png.Encode(&out, img)
	return content.Picture{Format: "png", Data: out.Bytes()}, err
}
