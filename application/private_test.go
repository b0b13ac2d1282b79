package application_test

import (
	"bytes"
	"image"
	"image/png"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	contentapp "github.com/wenji-forum/wenji/application/content"
	"github.com/wenji-forum/wenji/application/content/queries"
	"github.com/wenji-forum/wenji/application/content/spaces"
	"github.com/wenji-forum/wenji/application/sales/drops"
	siteapp "github.com/wenji-forum/wenji/application/site"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/content/fulltext"
	"github.com/wenji-forum/wenji/ports"
	. "github.com/wenji-forum/wenji/test/apptest"
)

// publicReads fills a site, and returns every read use case that a public site opens to signed-out visitors.
func publicReads(a *App, author domain.Actor) map[string]func(domain.Actor) error {
	const (
		noParent         = 0
		noFocusedAnswer  = 0
		firstSitemapPart = 0
		firstTagID       = 1
		anyPrefix        = ""
		defaultPeriod    = ""
	)
	var noMembers []domain.ID

	question := a.Ask(author, "How do goroutines work?")
	comment := a.Comment(author, question, noParent, "A comment.")
	a.Space(spaces.SpaceSettings{Slug: "help"})
	drop := a.Drop(drops.Draft{Stock: 1})
	upload := Must(a.Uploads.Upload(a.Ctx, author, "notes.txt", strings.NewReader("text")))
	a.Answer(author, question, upload.Markdown) // Others can fetch an upload once a published post uses it.
	ctx := a.Ctx
	page := ports.FirstPage(ports.DefaultPageLimit)
	topics := contentapp.TopicQuery{Kind: content.Question}
	ids := []domain.ID{question}

	return map[string]func(domain.Actor) error{
		"Queries.ListSpaces": func(viewer domain.Actor) error {
			return Err(a.Queries.ListSpaces(ctx, viewer))
		},
		"Queries.GetSpace": func(viewer domain.Actor) error {
			return Err(a.Queries.GetSpace(ctx, viewer, "help"))
		},
		"Queries.SelectSpaces": func(viewer domain.Actor) error {
			return Err(a.Queries.SelectSpaces(ctx, viewer, topics, "help"))
		},
		"Queries.GetSiteTotals": func(viewer domain.Actor) error {
			return Err(a.Queries.GetSiteTotals(ctx, viewer))
		},
		"Queries.ListSitemapParts": func(viewer domain.Actor) error {
			return Err(a.Queries.ListSitemapParts(ctx, viewer))
		},
		"Queries.ListSitemapEntries": func(viewer domain.Actor) error {
			return Err(a.Queries.ListSitemapEntries(ctx, viewer, firstSitemapPart))
		},
		"Queries.ListComments": func(viewer domain.Actor) error {
			return Err(a.Queries.ListComments(ctx, viewer, question, page))
		},
		"Queries.GetComment": func(viewer domain.Actor) error {
			return Err(a.Queries.GetComment(ctx, viewer, comment))
		},
		"Queries.LocatePost": func(viewer domain.Actor) error {
			return Err(a.Queries.LocatePost(ctx, viewer, question))
		},
		"Queries.LocateComment": func(viewer domain.Actor) error {
			return Err(a.Queries.LocateComment(ctx, viewer, comment))
		},
		"Queries.GetTopicListWithSidebar": func(viewer domain.Actor) error {
			return Err(a.Queries.GetTopicListWithSidebar(ctx, viewer, topics, page))
		},
		"Queries.GetPostSummaries": func(viewer domain.Actor) error {
			return Err(a.Queries.GetPostSummaries(ctx, viewer, ids))
		},
		"Queries.LoadMembersAndPosts": func(viewer domain.Actor) error {
			return Err(a.Queries.LoadMembersAndPosts(ctx, viewer, noMembers, ids))
		},
		"Queries.LoadPostsInAnyState": func(viewer domain.Actor) error {
			return Err(a.Queries.LoadPostsInAnyState(ctx, viewer, ids))
		},
		"Queries.GetProfilesByID": func(viewer domain.Actor) error {
			return Err(a.Queries.GetProfilesByID(ctx, viewer, []domain.ID{author.ID}))
		},
		"Queries.GetTagsByID": func(viewer domain.Actor) error {
			return Err(a.Queries.GetTagsByID(ctx, viewer, []domain.ID{firstTagID}))
		},
		"Queries.ListMembers": func(viewer domain.Actor) error {
			return Err(a.Queries.ListMembers(ctx, viewer, anyPrefix, page))
		},
		"Queries.GetProfile": func(viewer domain.Actor) error {
			return Err(a.Queries.GetProfile(ctx, viewer, "ann"))
		},
		"Queries.ListMemberActivity": func(viewer domain.Actor) error {
			return Err(a.Queries.ListMemberActivity(ctx, viewer, "ann", queries.TabPosts, page))
		},
		"Queries.GetExpertise": func(viewer domain.Actor) error {
			return Err(a.Queries.GetExpertise(ctx, viewer, "ann"))
		},
		"Queries.ListTopAnswerers": func(viewer domain.Actor) error {
			return Err(a.Queries.ListTopAnswerers(ctx, viewer, "go"))
		},
		"Purchase.ListOpenDrops": func(viewer domain.Actor) error {
			return Err(a.Purchase.ListOpenDrops(viewer))
		},
		"Queries.ListRevisions": func(viewer domain.Actor) error {
			return Err(a.Queries.ListRevisions(ctx, viewer, question, page))
		},
		"Queries.ListTags": func(viewer domain.Actor) error {
			return Err(a.Queries.ListTags(ctx, viewer, anyPrefix, page))
		},
		"Queries.GetTag": func(viewer domain.Actor) error {
			return Err(a.Queries.GetTag(ctx, viewer, "go"))
		},
		"Queries.GetThread": func(viewer domain.Actor) error {
			return Err(a.Queries.GetThread(ctx, viewer, content.Question, question, page, noFocusedAnswer))
		},
		"Queries.GetPost": func(viewer domain.Actor) error {
			return Err(a.Queries.GetPost(ctx, viewer, question))
		},
		"Queries.ListTopics": func(viewer domain.Actor) error {
			return Err(a.Queries.ListTopics(ctx, viewer, topics, page))
		},
		"Queries.ListPinnedTopics": func(viewer domain.Actor) error {
			return Err(a.Queries.ListPinnedTopics(ctx, viewer, contentapp.TopicQuery{Kind: content.Question}))
		},
		"Search.Search": func(viewer domain.Actor) error {
			return Err(a.Search.Search(ctx, viewer, fulltext.Request{Text: "goroutines"}, page))
		},
		"Search.SuggestTagsAndMembers": func(viewer domain.Actor) error {
			return Err(a.Search.SuggestTagsAndMembers(ctx, viewer, "ann"))
		},
		"Search.Suggest": func(viewer domain.Actor) error {
			return Err(a.Search.Suggest(ctx, viewer, "gorou"))
		},
		"Search.FindSimilarQuestions": func(viewer domain.Actor) error {
			return Err(a.Search.FindSimilarQuestions(ctx, viewer, "goroutines"))
		},
		"Trending.ListHotTopics": func(viewer domain.Actor) error {
			return Err(a.Trending.ListHotTopics(ctx, viewer, defaultPeriod, page))
		},
		"Points.ListReputationLeaders": func(viewer domain.Actor) error {
			return Err(a.Points.ListReputationLeaders(ctx, viewer, defaultPeriod, page))
		},
		"Points.RewardRules": func(viewer domain.Actor) error {
			return Err(a.Points.RewardRules(ctx, viewer))
		},
		"Follows.ListFollowers": func(viewer domain.Actor) error {
			return Err(a.Follows.ListFollowers(ctx, viewer, "ann", page))
		},
		"Follows.ListFollowedMembers": func(viewer domain.Actor) error {
			return Err(a.Follows.ListFollowedMembers(ctx, viewer, "ann", page))
		},
		"Notifications.BuildViews": func(viewer domain.Actor) error {
			return Err(a.Notifications.BuildViews(ctx, viewer))
		},
		"Purchase.ListDrops": func(viewer domain.Actor) error {
			return Err(a.Purchase.ListDrops(ctx, viewer, page))
		},
		"Purchase.GetDrop": func(viewer domain.Actor) error {
			return Err(a.Purchase.GetDrop(ctx, viewer, drop))
		},
		"Purchase.GetSupply": func(viewer domain.Actor) error {
			return Err(a.Purchase.GetSupply(ctx, viewer, drop))
		},
		"Atom.IDGenerator": func(viewer domain.Actor) error {
			return Err(a.Atom.IDGenerator(ctx, viewer))
		},
		"Uploads.Open": func(viewer domain.Actor) error {
			return fetchUpload(a, viewer, upload.URL)
		},
	}
}

func fetchUpload(a *App, viewer domain.Actor, url string) error {
	download, err := a.Uploads.Open(a.Ctx, viewer, path.Base(url))
	if err != nil {
		return err
	}
	return download.File.Close()
}

func TestAPrivateSiteClosesEveryReadToNonMembers(t *testing.T) {
	a := New(t)
	reads := publicReads(a, a.Member("ann", domain.RoleMember))
	visitor := domain.Actor{}
	member := a.Member("bob", domain.RoleMember)
	suspended := member
	suspended.Suspended = true
	for name, read := range reads {
		a.NoError(read(visitor), "%s on a public site", name)
	}

	a.UpdateSettings(func(settings *siteapp.Settings) { settings.Private = true })

	for name, read := range reads {
		t.Run(name, func(t *testing.T) {
			require.ErrorIs(t, read(visitor), domain.ErrSignInRequired)
			require.ErrorIs(t, read(suspended), domain.ErrSuspended)
			require.NoError(t, read(member))
		})
	}
}

func TestASuspendedMemberOfAPrivateSiteCanFetchTheirOwnUpload(t *testing.T) {
	a := New(t)
	owner := a.Member("ann", domain.RoleMember)
	upload := Must(a.Uploads.Upload(a.Ctx, owner, "notes.txt", strings.NewReader("text")))
	a.UpdateSettings(func(settings *siteapp.Settings) { settings.Private = true })
	owner.Suspended = true

	a.NoError(fetchUpload(a, owner, upload.URL))
	a.ErrorIs(fetchUpload(a, owner, "/uploads/missing"), domain.ErrSuspended)
}

func TestTheLogoOpensOnAPrivateSite(t *testing.T) {
	a := New(t)
	a.UpdateSettings(func(settings *siteapp.Settings) { settings.Private = true })
	a.ErrorIs(Err(a.Uploads.OpenLogo(a.Ctx)), domain.ErrNotFound)

	var picture bytes.Buffer
	a.NoError(png.Encode(&picture, image.NewGray(image.Rect(0, 0, 64, 64))))
	a.NoError(a.Settings.SetLogo(a.Ctx, a.Admin(), &picture))

	logo := Must(a.Uploads.OpenLogo(a.Ctx))
	a.NoError(logo.File.Close())
	a.Equal(a.Site.Snapshot().Logo, logo.Key)
}
