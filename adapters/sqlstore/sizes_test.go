package sqlstore_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	contentapp "github.com/wenji-forum/wenji/application/content"
	salesapp "github.com/wenji-forum/wenji/application/sales"
	socialapp "github.com/wenji-forum/wenji/application/social"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/sales"
	"github.com/wenji-forum/wenji/domain/social"
	"github.com/wenji-forum/wenji/ports"
	"github.com/wenji-forum/wenji/test/apptest"
)

// Each list in these tests has itemCount items of about 3,000 bytes, so two of them fit in pageBytes.
const (
	itemCount = 5
	pageBytes = 7000
)

// noParent makes a comment a root comment.
const noParent = 0

// longText is 1,500 bytes in 500 characters. An item has it twice: as Markdown and as HTML.
var longText = strings.Repeat("字", 500)

var everybody = domain.PublishedAudience()

// reviewers is the audience of the staff.
var reviewers = apptest.Must(domain.AccessPolicy{}.Audience(domain.Actor{ID: 1000, Role: domain.RoleModerator}))

// checkPagingByBytes reads a list in pages of few bytes, and compares them with one page of unlimited size.
func checkPagingByBytes[T any](a *apptest.App, read func(ports.Page) (ports.List[T], error)) {
	a.T.Helper()
	whole := apptest.Must(read(ports.Page{Limit: ports.MaxPageLimit, MaxBytes: math.MaxInt}))
	a.Len(whole.Items, itemCount)

	pageLengthsByMaxBytes := map[int][]int{
		pageBytes: {2, 2, 1},
		1:         {1, 1, 1, 1, 1}, // A page has at least one item, even if that item does not fit.
	}
	for maxBytes, wantLengths := range pageLengthsByMaxBytes {
		var items []T
		var lengths []int
		page := ports.FirstPage(ports.MaxPageLimit)
		for {
			page.MaxBytes = maxBytes
			list := apptest.Must(read(page))
			items = append(items, list.Items...)
			lengths = append(lengths, len(list.Items))
			if list.Next == nil {
				break
			}
			page = apptest.Must(ports.ParsePage(*list.Next, ports.MaxPageLimit))
		}
		a.Equal(wantLengths, lengths, "pages of %d bytes", maxBytes)
		a.Equal(whole.Items, items)
	}
}

func addFlag(a *apptest.App, flag content.Flag) {
	flag.CreatedAt = a.Now()
	a.NoError(a.Stores.ContentStore().Update(a.Ctx, func(repos contentapp.Repos) error {
		return repos.Flags.Add(a.Ctx, flag)
	}))
}

func TestAnswersArePagedByBytes(t *testing.T) {
	apptest.EachDeployment(t, func(a *apptest.App) {
		ann := a.Member("ann", domain.RoleMember)
		withLongAnswers := a.Ask(ann, "Long answers")
		withLongComments := a.Ask(ann, "Long comments on answers")
		for range itemCount {
			answer := a.Answer(ann, withLongAnswers, longText)
			addFlag(a, content.Flag{Ref: content.Ref{PostID: answer}})
			a.Comment(ann, a.Answer(ann, withLongComments, "short"), noParent, longText)
		}

		read := a.Stores.ContentStore().Read
		for _, question := range []domain.ID{withLongAnswers, withLongComments} {
			checkPagingByBytes(a, func(page ports.Page) (ports.List[content.Post], error) {
				return read.Threads.ListAnswers(a.Ctx, everybody, question, page)
			})
		}
		checkPagingByBytes(a, func(page ports.Page) (ports.List[[]content.Flag], error) {
			return read.ReviewQueue.List(a.Ctx, reviewers, page)
		})
		a.Equal(itemCount, apptest.Must(read.ReviewQueue.Count(a.Ctx, reviewers, ports.MaxPageLimit)))
	})
}

func TestCommentsArePagedByBytes(t *testing.T) {
	apptest.EachDeployment(t, func(a *apptest.App) {
		ann := a.Member("ann", domain.RoleMember)
		bob := a.Member("bob", domain.RoleMember)
		question := a.Ask(ann, "Long comments")
		uncommented := a.Ask(ann, "No comments")
		for range itemCount {
			notification := social.Notification{
				UserID:    ann.ID,
				Kind:      social.NotifyFollowedTopicActivity,
				ActorID:   bob.ID,
				PostID:    question,
				CommentID: a.Comment(bob, question, noParent, longText),
				At:        a.Now(),
			}
			a.NoError(a.Stores.SocialStore().Update(a.Ctx, func(repos socialapp.Repos) error {
				return apptest.Err(repos.Notifications.Add(a.Ctx, &notification))
			}))
		}

		read := a.Stores.ContentStore().Read
		checkPagingByBytes(a, func(page ports.Page) (ports.List[content.Comment], error) {
			posts := []domain.ID{uncommented, question}
			byPost := apptest.Must(read.Threads.ListComments(a.Ctx, everybody, posts, page))
			return byPost[question], nil
		})
		checkPagingByBytes(a, func(page ports.Page) (ports.List[content.Comment], error) {
			return read.Activity.ListComments(a.Ctx, everybody, bob.ID, page)
		})
		checkPagingByBytes(a, func(page ports.Page) (ports.List[content.Comment], error) {
			return read.OwnContent.ListComments(a.Ctx, apptest.Must(a.Queries.AudienceOf(bob)), page)
		})
		checkPagingByBytes(a, func(page ports.Page) (ports.List[social.Notification], error) {
			return a.Stores.SocialStore().Read.Inboxes.ListNotifications(a.Ctx, everybody, ann.ID, page)
		})
	})
}

func addLongMessage(a *apptest.App, sender, recipient domain.ID) {
	message := social.Message{
		SenderID:    sender,
		RecipientID: recipient,
		Body:        longText,
		BodyHTML:    longText,
		CreatedAt:   a.Now(),
	}
	a.NoError(a.Stores.SocialStore().Update(a.Ctx, func(repos socialapp.Repos) error {
		return apptest.Err(repos.Messages.Add(a.Ctx, &message))
	}))
}

func TestMessagesArePagedByBytes(t *testing.T) {
	apptest.EachDeployment(t, func(a *apptest.App) {
		ann := a.Member("ann", domain.RoleMember).ID
		bob := a.Member("bob", domain.RoleMember).ID
		cat := a.Member("cat", domain.RoleMember).ID
		// Ann and Bob have one long conversation, and Cat has many short ones. The direction of
		// the messages alternates.
		for i := range itemCount {
			peer := a.Member(fmt.Sprint("peer", i), domain.RoleMember).ID
			if i%2 == 0 {
				addLongMessage(a, ann, bob)
				addLongMessage(a, peer, cat)
			} else {
				addLongMessage(a, bob, ann)
				addLongMessage(a, cat, peer)
			}
		}

		inboxes := a.Stores.SocialStore().Read.Inboxes
		checkPagingByBytes(a, func(page ports.Page) (ports.List[social.Message], error) {
			return inboxes.ListMessages(a.Ctx, ann, bob, page)
		})
		checkPagingByBytes(a, func(page ports.Page) (ports.List[social.ConversationSide], error) {
			return inboxes.ListConversations(a.Ctx, cat, page)
		})
	})
}

func TestDropsAndTheAuditLogArePagedByBytes(t *testing.T) {
	apptest.EachDeployment(t, func(a *apptest.App) {
		terms := sales.Terms{Description: longText, Stock: 1, StartsAt: a.Now(), EndsAt: a.Now().AddDate(0, 0, 1)}
		a.NoError(a.Stores.SalesStore().Update(a.Ctx, func(repos salesapp.Repos) error {
			for range itemCount {
				apptest.Must(repos.Drops.Add(a.Ctx, &sales.Drop{Terms: terms, DescriptionHTML: longText}))
				entry := domain.AuditEntry{Detail: longText + longText, CreatedAt: a.Now()}
				a.NoError(repos.AuditLog.Record(a.Ctx, entry))
			}
			return nil
		}))

		checkPagingByBytes(a, func(page ports.Page) (ports.List[sales.Drop], error) {
			return a.Stores.SalesStore().Read.Queries.ListDrops(a.Ctx, page)
		})
		checkPagingByBytes(a, func(page ports.Page) (ports.List[domain.AuditEntry], error) {
			return a.Stores.SiteStore().Read.AuditLog.ListEntries(a.Ctx, domain.PublishedAudience(), page)
		})
	})
}

func TestTheReviewQueueLoadsOnlyASubjectsLatestReports(t *testing.T) {
	apptest.EachDeployment(t, func(a *apptest.App) {
		subject := content.Ref{PostID: a.Ask(a.Member("ann", domain.RoleMember), "A title")}
		for i := range contentapp.MaxFlagsShown + 1 {
			reporter := a.Member(fmt.Sprint("reporter", i), domain.RoleMember)
			addFlag(a, content.Flag{Ref: subject, ReporterID: reporter.ID, Note: fmt.Sprint(i)})
		}

		queue := apptest.Must(a.Stores.ContentStore().Read.ReviewQueue.List(a.Ctx, reviewers, ports.FirstPage(1)))
		flags := slices.Concat(queue.Items...)
		a.Len(flags, contentapp.MaxFlagsShown)
		newestNote := fmt.Sprint(contentapp.MaxFlagsShown)
		a.Equal(newestNote, flags[len(flags)-1].Note)
	})
}
