package content

import (
	"regexp"
	"slices"
	"strconv"

	"github.com/wenji-forum/wenji/domain"
)

// MaxGroupSizeForNewcomers is the most members of a group that a newcomer can mention without a review.
const MaxGroupSizeForNewcomers = 100

// groupMention captures the ID in the result of [groupMentionHTMLTag].
var groupMention = regexp.MustCompile(`<a class="mention" data-group="(\d{1,18})">`)

// groupMentionHTMLTag returns the opening tag for a mention of a group. It links to nothing. It has the group's ID, so
// it never comes to mean another group that takes the name.
func groupMentionHTMLTag(group domain.ID) string {
	return `<a class="mention" data-group="` + strconv.FormatInt(int64(group), 10) + `">`
}

// MentionedGroups returns the groups that [LinkMentions] has marked, each once.
func MentionedGroups(rendered string) []domain.ID {
	var groups []domain.ID
	for _, match := range groupMention.FindAllStringSubmatch(rendered, -1) {
		id, _ := strconv.ParseInt(match[1], 10, 64) // The pattern allows only numbers that fit.
		groups = append(groups, domain.ID(id))
	}
	return domain.NewIDSet(groups...).IDs()
}

// AddedGroupMentions returns the groups that only the later of two rendered texts mentions.
func AddedGroupMentions(before, after string) []domain.ID {
	earlier := MentionedGroups(before)
	wasMentioned := func(group domain.ID) bool { return slices.Contains(earlier, group) }
	return slices.DeleteFunc(MentionedGroups(after), wasMentioned)
}
