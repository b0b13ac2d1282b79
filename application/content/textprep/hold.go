package textprep

import (
	"context"
	"fmt"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/ports"
)

func (p *Preparer) holdPolicy() content.ReviewHoldPolicy {
	return content.ReviewHoldPolicy{
		Settings:   p.settings.Moderation(),
		Privileges: p.settings.AccessPolicy().Privileges,
		Origin:     p.urls.Origin(),
	}
}

// writtenText is what decides whether a post or a comment is held.
type writtenText struct {
	markdown string
	html     string
	// previousMarkdown is the text that an edit replaces.
	previousMarkdown string
	// reviewWord is the text's [content.WordFilterCheck.ReviewWord].
	reviewWord string
}

// decideHold returns why an author's text must be held for review, or the zero ReviewHold if it can be published. It
// loads the author's history only if the hold applies to newcomers alone.
func (p *Preparer) decideHold(ctx context.Context, author domain.Actor, text writtenText) (content.ReviewHold, error) {
	hold := p.holdPolicy().Decide(author, text.html, text.reviewWord)
	if !hold.IsRequired() && !author.IsStaff() {
		reason, err := p.findSignOfSpam(ctx, author, text)
		if err != nil {
			return content.ReviewHold{}, err
		}
		hold = content.ReviewHold{Reason: reason, NewcomersOnly: reason != ""}
	}
	if !hold.NewcomersOnly {
		return hold, nil
	}

	isNewcomer, err := p.IsNewcomer(ctx, author)
	if err != nil {
		return content.ReviewHold{}, err
	}
	if !isNewcomer {
		return content.ReviewHold{}, nil
	}
	return hold, nil
}

// findSignOfSpam returns a reason to hold the text if it is a newcomer's, or "". These reasons each take a query.
func (p *Preparer) findSignOfSpam(
	ctx context.Context, author domain.Actor, text writtenText,
) (content.FlagReason, error) {
	for _, group := range content.MentionedGroups(text.html) {
		const fromFirstMember = 0
		members, err := p.read.Groups.ListMemberIDs(ctx, group, fromFirstMember, content.MaxGroupSizeForNewcomers+1)
		if err != nil {
			return "", fmt.Errorf("list a mentioned group's members: %w", err)
		}
		if len(members) > content.MaxGroupSizeForNewcomers {
			return content.FlagLargeGroup, nil
		}
	}

	isSameAsBeforeEdit := content.RepeatsAny(text.markdown, []string{text.previousMarkdown})
	if isSameAsBeforeEdit || !content.CanBeRepetition(text.markdown) {
		return "", nil
	}
	earlier, err := p.read.RecentTexts.ListOfSimilarSize(ctx, author.ID, len(text.markdown))
	if err != nil {
		return "", fmt.Errorf("load the author's latest texts: %w", err)
	}
	if content.RepeatsAny(text.markdown, earlier) {
		return content.FlagRepeatedText, nil
	}
	return "", nil
}

// IsNewcomer reports whether a member is not yet trusted. A member is trusted if they are on the staff, if their
// account is marked as Trusted, or if they have enough reputation or enough activity.
func (p *Preparer) IsNewcomer(ctx context.Context, member domain.Actor) (bool, error) {
	if member.IsStaff() {
		return false, nil
	}
	audience, err := p.settings.AccessPolicy().Audience(member)
	if err != nil {
		return false, err
	}
	user, err := p.read.Users.Get(ctx, member.ID)
	if err != nil {
		return false, fmt.Errorf("load author: %w", err)
	}
	if user.Trusted || p.holdPolicy().IsTrustedByReputation(member, user.Reputation) {
		return false, nil
	}

	page := ports.FirstPage(content.MinPostsForTrust)
	published, err := p.read.Activity.ListPosts(ctx, audience.WithoutUnpublished(), member.ID, page)
	if err != nil {
		return false, fmt.Errorf("list author's posts: %w", err)
	}
	return !content.IsTrustedByActivity(user.CreatedAt, len(published.Items), p.now()), nil
}
