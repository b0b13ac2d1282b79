package ranking

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"net/netip"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/wenji-forum/wenji/domain"
)

// ViewWindow is how long after a counted view the same reader's views of that topic do not count.
const ViewWindow = 5 * time.Hour

// Reader is who is looking at a page.
type Reader struct {
	MemberID domain.ID
	Address  string
	Browser  string
}

// Crawlers end their names in one of a few words, or give an address to complain to.
var (
	crawlerEndings = []string{"bot", "spider", "crawler"}
	crawlerMarks   = strings.Fields("+http googleother google- slurp externalhit mediapartners bingpreview feedfetcher ia_archiver")
)

// Crawler reports whether r says that it is no person. Every page asks, and a regular expression would double a cached one's cost.
func (r Reader) Crawler() bool {
	const phoneMaker = "CUBOT"
	browser := strings.ToLower(strings.ReplaceAll(domain.Clip(r.Browser, 400), phoneMaker, ""))
	for word := range strings.FieldsFuncSeq(browser, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if slices.ContainsFunc(crawlerEndings, func(ending string) bool { return strings.HasSuffix(word, ending) }) {
			return true
		}
	}
	return strings.HasPrefix(browser, "whatsapp/") || slices.ContainsFunc(crawlerMarks, func(mark string) bool { return strings.Contains(browser, mark) })
}

// Sighting stands for r looking at a topic. The salt keeps it from being traced
// to an address. An IPv6 reader is their /64, since they can change the rest at will.
func (r Reader) Sighting(topic domain.ID, salt string) string {
	who := r.Address
	if address, err := netip.ParseAddr(who); err == nil && address.Unmap().Is6() {
		who = netip.PrefixFrom(address, 64).Masked().String()
	}
	if r.MemberID != 0 {
		who = fmt.Sprint(r.MemberID)
	}
	sum := sha256.Sum256([]byte(salt + " view " + strconv.FormatInt(int64(topic), 10) + " " + who))
	return hex.EncodeToString(sum[:12])
}

// Sightings remembers recent views. If it forgets one, a view counts twice.
type Sightings interface {
	// First records a sighting, unless it has done so within the [ViewWindow], and reports which.
	First(ctx context.Context, sighting string, now time.Time) bool
}
