package content

import "github.com/wenji-forum/wenji/domain"

// ReportsToHide is how many established members must report a post or a comment to hide it until the staff decide.
const ReportsToHide = 3

// ReportState says what members' reports have done to a post or a comment. Its values are stored.
type ReportState string

// The states of reports.
const (
	// ReportsBelowLimit is for content that reports have never hidden, or that has been edited since it was approved.
	ReportsBelowLimit ReportState = ""
	// ReportsHidden is for content that reports have hidden, until the staff publish it again.
	ReportsHidden ReportState = "hidden"
	// ReportsOverruled is for content whose reports the staff have dismissed. Reports cannot hide that text.
	ReportsOverruled ReportState = "overruled"
)

// CanBeHiddenByReports reports whether this many reports by established members hide the content.
func (s Status) CanBeHiddenByReports(establishedReports int) bool {
	return s.IsPublished() && s.ReportState == ReportsBelowLimit && establishedReports >= ReportsToHide
}

// WithHoldForReports returns the status of content that reports have hidden.
func (s Status) WithHoldForReports() Status {
	s.ReportState = ReportsHidden
	return s.WithHoldForReview()
}

// WithReportsOverruled returns the status of published content whose reports the staff have dismissed.
func (s Status) WithReportsOverruled() Status {
	s.ReportState = ReportsOverruled
	return s
}

// afterEdit returns the status of edited content. Reports can hide it again, unless a moderator wrote the new text.
func (s Status) afterEdit(editor domain.Actor) Status {
	if s.ReportState == ReportsOverruled && !s.IsModeratedBy(editor) {
		s.ReportState = ReportsBelowLimit
	}
	return s
}

// HideForReports returns the post held until the staff decide about its reports.
func (p Post) HideForReports() Post {
	p.Status = p.WithHoldForReports()
	p.Version++
	return p
}
