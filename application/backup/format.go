package backup

import (
	"archive/tar"
	"compress/gzip"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"time"
)

// A backup is a gzipped tar. Its first entry is the manifest, and its last the SHA-256 of every name, size and content before it.
const (
	manifestName = "wenji-backup.json"
	rowsFolder   = "rows/"
	filesFolder  = "uploads/"
	sealName     = "SHA256"
	// maxEntry is above an upload of the most pixels, and any batch of rows.
	maxEntry = 512 << 20
)

// Format is the version of all that.
const Format = 1

// Refusals of files.
var (
	ErrNotBackup = errors.New("the file is no backup of wenji")
	ErrDamaged   = errors.New("the backup has been cut short or altered")
	ErrNewer     = errors.New("the backup is in the format of a newer release of wenji")
)

type writer struct {
	zipped  *gzip.Writer
	entries *tar.Writer
	sum     hash.Hash
	now     time.Time
}

func newWriter(out io.Writer, now time.Time) writer {
	zipped, _ := gzip.NewWriterLevel(out, gzip.BestSpeed) // the level is valid
	return writer{zipped, tar.NewWriter(zipped), sha256.New(), now}
}

func add(sum hash.Hash, name string, data []byte) {
	fmt.Fprintf(sum, "%s %d\n", name, len(data))
	sum.Write(data)
}

func (w writer) put(name string, data []byte) error {
	add(w.sum, name, data)
	err := w.entries.WriteHeader(&tar.Header{Name: name, Size: int64(len(data)), Mode: 0o600, ModTime: w.now})
	if err == nil {
		_, err = w.entries.Write(data)
	}
	return err
}

func (w writer) close() error {
	return errors.Join(w.put(sealName, hex.AppendEncode(nil, w.sum.Sum(nil))), w.entries.Close(), w.zipped.Close())
}

// read hands over each entry, and only at the end knows whether they were sound.
func read(in io.Reader, take func(name string, data []byte) error) error {
	zipped, err := gzip.NewReader(in)
	if err != nil {
		return ErrNotBackup
	}
	entries, sum := tar.NewReader(zipped), sha256.New()
	for first := true; ; first = false {
		header, err := entries.Next()
		if first && err == nil && header.Name != manifestName {
			return ErrNotBackup
		} else if err != nil || header.Size > maxEntry {
			return ErrDamaged
		}
		data, err := io.ReadAll(entries)
		if err != nil {
			return ErrDamaged
		} else if header.Name == sealName {
			// What is left is the tar's two empty blocks, and gzip checks itself at its end.
			const trailer = 1024 + 512
			if rest, err := io.Copy(io.Discard, io.LimitReader(zipped, trailer)); err != nil || rest == trailer || string(data) != hex.EncodeToString(sum.Sum(nil)) {
				return ErrDamaged
			}
			return nil
		}
		add(sum, header.Name, data)
		if err := take(header.Name, data); err != nil {
			return err
		}
	}
}
