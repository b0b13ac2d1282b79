package stackexchange

import (
	"html"
	"regexp"
	"strings"
)

// mends turn Stack Exchange's older Markdown into CommonMark. In each pattern,
// the group named "sign" is what a reader sees if the form was not Markdown there.
var mends = []struct {
	form *regexp.Regexp
	with string
}{
	// "#Title#" and "# Title#" were headings.
	{regexp.MustCompile(`(?m)^((?:> ?)*)(?P<sign>(#{1,6})([^#\s][^\n]*?))#*[ \t]*$`), "$1$3 $4"},
	{regexp.MustCompile(`(?m)^((?:> ?)*#{1,6} [^\n]*)(?P<sign>([^#\s])#+)[ \t]*$`), "$1$3"},
	// A link's definition could follow a line of text directly.
	{regexp.MustCompile(`(?m)^( *[^\s\[][^\n]*|\[[^\n\]]*\][^:\n][^\n]*)\n {0,3}(?P<sign>\[\d+\]: )`), "$1\n\n$2"},
	// Its address could have a stray closing bracket.
	{regexp.MustCompile(`(?m)^( {0,3})(?P<sign>\[\d+\]: )([^\s<(]*\)\S*)$`), "$1$2<$3>"},
	// A space could part a link's text from its number.
	{regexp.MustCompile(`(?P<sign>\] \[(\d+)\])([^:]|$)`), "][$2]$3"},
	{regexp.MustCompile(`(?P<sign>\[tag:([\w+.-]+)\])`), "[$2](/tags/$2)"},
}

// modernise applies the mends. What the site showed as typed, such as
// "#include" in code, is left alone.
func modernise(source, shown string) string {
	shown = html.UnescapeString(shown)
	for _, m := range mends {
		source = m.form.ReplaceAllStringFunc(source, func(found string) string {
			parts := m.form.FindStringSubmatch(found)
			if strings.Contains(shown, parts[m.form.SubexpIndex("sign")]) {
				return found
			}
			return m.form.ReplaceAllString(found, m.with)
		})
	}
	return source
}
