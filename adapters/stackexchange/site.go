package stackexchange

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"path/filepath"
	"regexp"
	"strings"
)

// parseSite reads the source site's address, with or without its scheme.
func parseSite(site string) (string, error) {
	if site == "" {
		return "", nil
	}
	whole := site
	if !strings.Contains(site, "://") {
		whole = "https://" + site
	}
	u, err := url.Parse(whole)
	if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return "", fmt.Errorf("the site %q is not an address such as https://beer.stackexchange.com", site)
	}
	return u.Scheme + "://" + strings.ToLower(u.Host) + strings.TrimRight(u.EscapedPath(), "/"), nil
}

var siteName = regexp.MustCompile(`^([a-z0-9]+\.)*((stackexchange|stackoverflow|serverfault|superuser|askubuntu|stackapps)\.com|mathoverflow\.net)`)

// siteFromNames uses the name that dumps are published under, such as
// "beer.stackexchange.com.7z".
func siteFromNames(location string, files []file) string {
	location, _ = filepath.Abs(location) // so that "." has a name; without one there is no match
	for _, name := range []string{files[0].archive, location} {
		if host := siteName.FindString(strings.ToLower(filepath.Base(name))); host != "" {
			return "https://" + host
		}
	}
	return ""
}

var (
	questionLink = regexp.MustCompile(`https?://([a-z0-9.-]+)/questions/(\d{1,12})/([a-z0-9-]{8,})`)
	notInSlug    = regexp.MustCompile(`[^a-z0-9]`)
)

// siteFromLinks looks for a link to one of the dump's own questions. Both its
// id and its slug must fit, so a link to any other site cannot mislead.
func (d *Dump) siteFromLinks(ctx context.Context) (string, error) {
	const query = "SELECT html FROM posts WHERE html LIKE '%/questions/%' ORDER BY id DESC"
	text := func(rows *sql.Rows) (html string, err error) {
		err = rows.Scan(&html)
		return html, err
	}
	for html, err := range each(ctx, d.db, query, text) {
		if err != nil {
			return "", err
		}
		for _, link := range questionLink.FindAllStringSubmatch(html, -1) {
			var title string
			err := d.db.QueryRowContext(ctx, "SELECT title FROM posts WHERE id = ?", link[2]).Scan(&title)
			if err != nil && !errors.Is(err, sql.ErrNoRows) {
				return "", err
			}
			if title != "" && notInSlug.ReplaceAllString(strings.ToLower(title), "") == strings.ReplaceAll(link[3], "-", "") {
				return "https://" + link[1], nil
			}
		}
	}
	return "", nil
}
