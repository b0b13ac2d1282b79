// Package backup writes a whole site into one file, and reads it back into either database.
package backup

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
)

// Service holds the use cases.
type Service struct {
	vault ports.Vault
	files content.Files
	now   domain.Clock
}

// New returns the service.
func New(vault ports.Vault, files content.Files, now domain.Clock) *Service {
	return &Service{vault: vault, files: files, now: now}
}

// Manifest is the head of a backup.
type Manifest struct {
	Format int       `json:"format"`
	MadeAt time.Time `json:"made_at"`
	ports.Layout
}

// Contents is how much a backup has.
type Contents struct {
	Rows, Uploads int
	// Missing counts the uploads whose files were not there: deleted meanwhile, or lost.
	Missing int
}

// Write streams the site as it is at one moment. Files never change, so they can follow the rows.
func (s *Service) Write(ctx context.Context, out io.Writer, progress ports.Progress) (c Contents, err error) {
	w := newWriter(out, s.now())
	putJSON := func(name string, v any) error {
		data, err := json.Marshal(v)
		return errors.Join(err, w.put(name, data))
	}
	var keys []string
	err = s.vault.Dump(ctx, func(l ports.Layout) error { return putJSON(manifestName, Manifest{Format, s.now(), l}) }, func(rows ports.Rows) error {
		for _, row := range rows.Values {
			if c.Rows++; rows.Table == "uploads" {
				keys = append(keys, fmt.Sprint(row[slices.Index(rows.Columns, "key")]))
			}
		}
		progress("rows", c.Rows, 0)
		return putJSON(fmt.Sprint(rowsFolder, rows.Table, ".", c.Rows, ".json"), rows)
	})
	for i := 0; i < len(keys) && err == nil; i++ {
		var data []byte
		if data, err = s.file(ctx, keys[i]); errors.Is(err, domain.ErrNotFound) {
			c.Missing, err = c.Missing+1, nil
		} else if err == nil {
			c.Uploads, err = c.Uploads+1, errors.Join(w.put(filesFolder+keys[i], data), ctx.Err())
		}
		progress("uploads", i+1, len(keys))
	}
	if err != nil {
		return c, err
	}
	return c, w.close()
}

func (s *Service) file(ctx context.Context, key string) ([]byte, error) {
	file, err := s.files.Open(ctx, key)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(file)
}

// Head returns the manifest of a file that begins as a backup does, and else the zero one.
func Head(in io.Reader) (m Manifest) {
	_ = read(in, func(_ string, data []byte) error { return errors.Join(json.Unmarshal(data, &m), io.EOF) }) // which stops it
	return m
}

// Check reads a whole backup, and changes nothing.
func Check(ctx context.Context, in io.Reader, progress ports.Progress) (m Manifest, err error) {
	entries := 0
	err = read(in, func(name string, data []byte) error {
		if entries++; name == manifestName && json.Unmarshal(data, &m) != nil {
			return ErrDamaged
		} else if m.Format > Format {
			return ErrNewer
		}
		progress("checking parts", entries, 0)
		return ctx.Err()
	})
	return m, err
}

var uploadName = regexp.MustCompile(`^` + filesFolder + `(\w+(?:\.\w+)?)$`)

// Restore loads a backup whose manifest [Check] has returned. If it fails, the site is still empty.
func (s *Service) Restore(ctx context.Context, m Manifest, in io.Reader, progress ports.Progress) (c Contents, err error) {
	err = s.vault.Load(ctx, m.Layout, func(put func(ports.Rows) error) error {
		return read(in, func(name string, data []byte) error {
			if upload := uploadName.FindStringSubmatch(name); upload != nil {
				c.Uploads++
				progress("uploads", c.Uploads, 0)
				return s.putFile(ctx, upload[1], data)
			} else if !strings.HasPrefix(name, rowsFolder) {
				return nil
			}
			var rows ports.Rows
			decoder := json.NewDecoder(bytes.NewReader(data))
			if decoder.UseNumber(); decoder.Decode(&rows) != nil {
				return ErrDamaged
			}
			c.Rows += len(rows.Values)
			progress("rows", c.Rows, 0)
			return put(rows)
		})
	})
	return c, err
}

// putFile leaves a file that is there already, as when a site changes databases and keeps its uploads.
func (s *Service) putFile(ctx context.Context, key string, data []byte) error {
	old, err := s.file(ctx, key)
	switch {
	case err == nil && bytes.Equal(old, data):
		return nil
	case err == nil: // half written by an earlier try
		err = s.files.Remove(ctx, key)
	case errors.Is(err, domain.ErrNotFound):
		err = nil
	}
	if err != nil {
		return err
	}
	return s.files.Put(ctx, key, data)
}
