package queries

import (
	"slices"

	"github.com/wenji-forum/wenji/domain"
)

// ActivityTab names one of the lists on a member's profile. The API calls it a shelf.
type ActivityTab string

// tabParameter is the query parameter that selects a tab.
const tabParameter = "shelf"

// The tabs that every viewer may open. TabPosts has questions, answers and articles together, and is the default.
const (
	TabPosts     ActivityTab = "posts"
	TabQuestions ActivityTab = "questions"
	TabAnswers   ActivityTab = "answers"
	TabArticles  ActivityTab = "articles"
	TabComments  ActivityTab = "comments"
)

const (
	// TabBookmarks has the member's bookmarks. Only that member may open it.
	TabBookmarks ActivityTab = "bookmarks"
	// TabHeld has the member's posts that wait for a review. Only that member and the staff may open it.
	TabHeld ActivityTab = "held"
	// TabRemoved has the member's removed posts. Only that member and the staff may open it.
	TabRemoved ActivityTab = "deleted"
)

// listAllTabs returns every tab, in the order in which a profile shows them.
func listAllTabs() []ActivityTab {
	return []ActivityTab{
		TabPosts, TabQuestions, TabAnswers, TabArticles, TabComments, TabBookmarks, TabHeld, TabRemoved,
	}
}

// listVisibleTabs returns the tabs of a member's profile that the audience may open.
func listVisibleTabs(audience domain.Audience, memberID domain.ID) []ActivityTab {
	return slices.DeleteFunc(listAllTabs(), func(tab ActivityTab) bool { return !tab.isVisibleTo(audience, memberID) })
}

// isVisibleTo reports whether the audience may open this tab of a member's profile.
func (t ActivityTab) isVisibleTo(audience domain.Audience, memberID domain.ID) bool {
	switch t {
	case TabArticles:
		return audience.CanSeeArticles()
	case TabBookmarks:
		return audience.IsAuthor(memberID)
	case TabHeld, TabRemoved:
		return audience.CanSeeUnpublishedBy(memberID, domain.NoSpace)
	default:
		return true
	}
}
