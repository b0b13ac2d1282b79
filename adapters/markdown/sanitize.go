package markdown

import (
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/microcosm-cc/bluemonday"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// authorTags is the HTML that authors may write.
var authorTags = strings.Fields(`
	a abbr b blockquote br caption code dd del details div dl dt em h1 h2 h3 h4 h5 h6 hr i img ins kbd li mark
	ol p pre q rp rt ruby s small span strike strong sub summary sup table tbody td tfoot th thead tr u ul`)

// newPolicy allows no ids, styles or classes of the site's, so a post cannot
// pose as a part of the page.
func newPolicy() *bluemonday.Policy {
	number := regexp.MustCompile(`^\d{1,9}$`)
	p := bluemonday.NewPolicy()
	p.AllowElements(authorTags...)
	p.RequireParseableURLs(true)
	p.AllowRelativeURLs(true)
	p.AllowURLSchemes("http", "https", "ftp", "mailto")
	p.AllowAttrs("href").OnElements("a")
	p.AllowAttrs("src", "alt").OnElements("img")
	p.AllowAttrs("title").OnElements("a", "img", "abbr")
	p.AllowAttrs("width", "height").Matching(number).OnElements("img")
	p.AllowAttrs("start").Matching(number).OnElements("ol")
	p.AllowAttrs("colspan", "rowspan").Matching(number).OnElements("td", "th")
	p.AllowAttrs("align").Matching(regexp.MustCompile(`^(left|center|right)$`)).OnElements("td", "th", "p", "div")
	p.AllowAttrs("open").OnElements("details")
	p.AllowAttrs("class").Matching(regexp.MustCompile(`^language-[\pL\w+#.-]{1,30}$`)).OnElements("code")
	p.AllowAttrs("class").Matching(regexp.MustCompile(`^hl-[a-z]{1,10}$`)).OnElements("span")
	// Only task lists make inputs: authors' own are shown as text.
	p.AllowAttrs("type").Matching(regexp.MustCompile(`^checkbox$`)).OnElements("input")
	p.AllowAttrs("checked", "disabled").OnElements("input")
	return p
}

// finish writes sanitized HTML as a browser would understand it, so that no
// stray or unclosed tag can reach beyond the post.
func finish(w io.Writer, sanitized io.Reader) error {
	nodes, err := html.ParseFragment(sanitized, &html.Node{Type: html.ElementNode, Data: "div", DataAtom: atom.Div})
	if err != nil {
		return err
	}
	for _, node := range nodes {
		decorate(node)
		for inner := range node.Descendants() {
			decorate(inner)
		}
		if err := html.Render(w, node); err != nil {
			return err
		}
	}
	return nil
}

func decorate(n *html.Node) {
	if n.DataAtom == atom.Input { // a screen reader wants every box named
		n.Attr = append(n.Attr, html.Attribute{Key: "aria-label", Val: "✓"})
	}
	address := slices.IndexFunc(n.Attr, func(a html.Attribute) bool { return a.Key == "href" || a.Key == "src" })
	if address < 0 {
		return
	}
	target := &n.Attr[address].Val
	if n.DataAtom == atom.Img {
		// The content security policy allows other hosts' pictures by HTTPS only.
		if rest, ok := strings.CutPrefix(*target, "http://"); ok {
			*target = "https://" + rest
		}
		n.Attr = append(n.Attr, html.Attribute{Key: "loading", Val: "lazy"}, html.Attribute{Key: "referrerpolicy", Val: "no-referrer"})
	} else if strings.Contains(*target, "//") || strings.HasPrefix(*target, "http") {
		n.Attr = append(n.Attr, html.Attribute{Key: "rel", Val: "nofollow ugc"})
	}
}
