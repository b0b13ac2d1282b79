package sqlstore

import (
	"strconv"

	"github.com/wenji-forum/wenji/domain"
)

// PublishedPostCondition is an SQL condition for a published post p whose topic is published too. It is about state
// only, and is for counts and other bookkeeping. A query that lists content for a reader uses [VisiblePostCondition].
const PublishedPostCondition = `p.state = 'published'
	AND (p.parent_id IS NULL OR (SELECT state FROM posts WHERE id = p.parent_id) = 'published')`

// ListedMemberCondition is an SQL condition for a member u who is neither erased nor permanently suspended. Its
// parameter takes identity.PermanentSuspensionEnd.
const ListedMemberCondition = "NOT u.erased AND (u.suspended_until IS NULL OR u.suspended_until < ?)"

// VisibleSpaceCondition returns the predicate for a column that holds a space which the audience may see. It is the SQL
// form of [domain.Audience.CanSeeSpace]. It names the spaces that are allowed, so a space that this node has not loaded
// yet is hidden.
func VisibleSpaceCondition(audience domain.Audience, column string) string {
	switch {
	case audience.CanSeeEverySpace():
		return "TRUE"
	case audience.Spaces().Len() == 0:
		// With "= 0", a planner that has no statistics would expect few rows, and sort them instead of using an index.
		return column + " < 1"
	}
	return column + InIDs(append([]domain.ID{domain.NoSpace}, audience.Spaces().IDs()...))
}

// VisibleStateCondition returns the predicate for a post or comment whose state the audience may see, given the row's
// alias. It does not check the space, and so is only for the rows of a thread whose topic has been checked.
//
// The state is compared with a literal, not a parameter, because the partial indexes apply only then. The viewer's id
// is a literal too, so each viewer gets a different statement. A frequent query should therefore be given
// [domain.Audience.WithoutUnpublished], for which all viewers share one prepared statement.
func VisibleStateCondition(audience domain.Audience, alias string) string {
	return stateCondition(audience, func(column string) string { return alias + "." + column })
}

// stateCondition is [VisibleStateCondition] for a row whose columns have the given expressions.
func stateCondition(audience domain.Audience, expression func(column string) string) string {
	switch {
	case !audience.CanSeePublished():
		return "FALSE"
	case audience.CanSeeAllUnpublished():
		return "TRUE"
	case audience.ViewerID() == 0:
		return expression("state") + " = 'published'"
	}

	viewerID := strconv.FormatInt(int64(audience.ViewerID()), 10)
	condition := expression("state") + " = 'published' OR " + expression("author_id") + " = " + viewerID
	if moderated := audience.ModeratedSpaces(); moderated.Len() > 0 {
		condition += " OR " + expression("space_id") + InIDs(moderated.IDs())
	}
	return "(" + condition + ")"
}

// VisibleRowCondition returns the predicate for the row of posts or comments, with this alias, that the audience may
// see. It is the SQL form of content.Status.VisibleTo, and does not look at the state of the row's topic.
func VisibleRowCondition(audience domain.Audience, alias string) string {
	return VisibleStateCondition(audience, alias) + " AND " + VisibleSpaceCondition(audience, alias+".space_id")
}

// VisibleRowWithoutStateIndex is like [VisibleRowCondition], but hides the state from the planner by appending an empty
// text. The planner would otherwise read all published posts through one of the partial indexes.
func VisibleRowWithoutStateIndex(audience domain.Audience, alias string) string {
	state := stateCondition(audience, func(column string) string {
		if column == "state" {
			return alias + ".state || ''"
		}
		return alias + "." + column
	})
	return state + " AND " + VisibleSpaceCondition(audience, alias+".space_id")
}

// ModeratedSpaceCondition returns the predicate for a column that holds a space in which the audience sees everybody's
// held and removed content.
func ModeratedSpaceCondition(audience domain.Audience, column string) string {
	if audience.CanSeeAllUnpublished() {
		return VisibleSpaceCondition(audience, column)
	}
	return column + InIDs(audience.ModeratedSpaces().IDs())
}

// VisibleKindCondition returns the predicate for the row with this alias whose kind of post the audience may see. It is
// the SQL form of content.PostKind.VisibleTo.
func VisibleKindCondition(audience domain.Audience, alias string) string {
	if audience.CanSeeArticles() {
		return "TRUE"
	}
	return alias + ".kind <> 'article'"
}

// VisibleStateByIDCondition is like [VisibleStateCondition], for the row of a table whose id is the value of an SQL
// expression.
func VisibleStateByIDCondition(audience domain.Audience, table, id string) string {
	return stateCondition(audience, func(column string) string {
		return "(SELECT " + column + " FROM " + table + " WHERE id = " + id + ")"
	})
}

// VisiblePostCondition returns the predicate for a post p that the audience may see. For an answer, the audience must
// also be able to see its topic.
func VisiblePostCondition(audience domain.Audience) string {
	topic := VisibleStateByIDCondition(audience, "posts", "p.parent_id")
	return VisibleRowCondition(audience, "p") + " AND " + VisibleKindCondition(audience, "p") +
		" AND (p.parent_id IS NULL OR " + topic + ")"
}

// VisibleListedTopicCondition returns the predicate for the row, with this alias, of a table that holds only published
// topics, such as tagged_topics.
func VisibleListedTopicCondition(audience domain.Audience, alias string) string {
	if !audience.CanSeePublished() {
		return "FALSE"
	}
	return VisibleSpaceCondition(audience, alias+".space_id")
}

// VisibleTagCondition returns the predicate for a tag t that the audience may see. It is the SQL form of
// content.Tag.VisibleTo.
func VisibleTagCondition(audience domain.Audience, isFollower bool) string {
	if !audience.CanSeePublished() {
		return "FALSE"
	}
	const usesInSpaces = "SELECT 1 FROM space_tags WHERE tag = t.name AND "
	isSpaceVisible := VisibleSpaceCondition(audience, "space_id + 0") // Adding zero saves a lookup for each space.
	hasVisibleTopic := "t.post_count > 0 OR EXISTS (" + usesInSpaces + "post_count > 0 AND " + isSpaceVisible + ")"
	isVisibleWithoutTopics := "NOT EXISTS (" + usesInSpaces + "NOT " + isSpaceVisible + ")"
	if !isFollower && !audience.CanSeeAllUnpublished() {
		isVisibleWithoutTopics = "t.excerpt <> '' AND " + isVisibleWithoutTopics
	}
	return "(" + hasVisibleTopic + " OR " + isVisibleWithoutTopics + ")"
}
