package content

// ReportsToHide is how many established members must report a post or a comment to hide it until the staff decide.
const ReportsToHide = 3

// ReportState says what members' reports have done to a post or a comment. Its values are stored.
type ReportState string

// The states of reports.
const (
	// ReportsBelowLimit is for content that reports have never hidden, or that has been edited since it was approved.
	ReportsBelowLimit ReportState = ""
	// ReportsHid is for content that reports have hidden, until the staff publish it again.
	ReportsHid ReportState = "hidden"
	// ReportsOverruled is for content that the staff have published again. Reports cannot hide the same text twice.
	ReportsOverruled ReportState = "overruled"
)

// CanBeHiddenByReports reports whether this many reports by established members hide the content.
func (s Status) CanBeHiddenByReports(establishedReports int) bool {
	return s.IsPublished() && s.ReportState == ReportsBelowLimit && establishedReports >= ReportsToHide
}

// WithHoldForReports returns the status of content that reports have hidden.
func (s Status) WithHoldForReports() Status {
	s.ReportState = ReportsHid
	return s.WithHoldForReview()
}

// afterEdit returns the status of edited content. The staff have not read its new text, so reports can hide it again.
func (s Status) afterEdit() Status {
	if s.ReportState == ReportsOverruled {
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
