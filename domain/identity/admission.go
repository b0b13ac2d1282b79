package identity

import (
	"errors"
	"slices"
	"strings"

	"github.com/wenji-forum/wenji/domain"
)

// Refusals of newcomers.
var (
	ErrInvitationOnly = domain.NewError(domain.Forbidden, "invitation_only")
	ErrProviderOnly   = domain.NewError(domain.Forbidden, "provider_only")
	ErrVerifyFirst    = domain.NewError(domain.Forbidden, "verify_first")
	ErrForeignDomain  = domain.NewError(domain.Forbidden, "foreign_domain").In("email")
	ErrBadDomain      = domain.NewError(domain.Invalid, "bad_domain").In("mail_domains")
)

// Door is who may sign up. Whoever has an invitation always may.
type Door string

// The doors.
const (
	Open         Door = "open"
	ByInvitation Door = "invitation"
	ByDomain     Door = "domains"
	ByProvider   Door = "provider"
)

// Doors lists them, the default first.
func Doors() []Door { return []Door{Open, ByInvitation, ByDomain, ByProvider} }

// Admission is a site's rule for newcomers.
type Admission struct {
	Door        Door     `json:"registration" enum:"open,invitation,domains,provider" required:"false"`
	MailDomains []string `json:"mail_domains" required:"false" doc:"For registration by domains."`
}

// Admit says whether somebody may join who has no invitation. They may have been vouched for by a provider, and have a verified address.
func (a Admission) Admit(vouched bool, verified string) error {
	switch {
	case a.Door == ByInvitation:
		return ErrInvitationOnly
	case a.Door == ByProvider && !vouched:
		return ErrProviderOnly
	case a.Door != ByDomain:
		return nil
	case verified == "" && !vouched:
		return ErrVerifyFirst
	case !slices.Contains(a.MailDomains, verified[strings.LastIndex(verified, "@")+1:]):
		return ErrForeignDomain.With(strings.Join(a.MailDomains, ", "))
	}
	return nil
}

// SelfServed labels an invitation that a newcomer had mailed to themselves.
const SelfServed = "self-served"

// NoteField says whom an invitation's link is for.
var NoteField = domain.Field{Name: "note", Max: 60}

// Note is that of an invitation which is handed over. A mailed one has its address instead.
func (t Ticket) Note() string {
	if t.Email != "" {
		return ""
	}
	return t.Label
}

// Honour says whether an invitation lets its holder in. One that nobody gave them does so only while their address would.
func (a Admission) Honour(invitation Ticket) error {
	if invitation.Email == "" || invitation.Label != SelfServed {
		return nil
	}
	return a.Admit(false, invitation.Email)
}

// Check returns a as it is stored. Each of its domains may hold several, as they were typed.
func (a Admission) Check() (Admission, error) {
	clean := Admission{Door: a.Door, MailDomains: []string{}}
	for typed := range strings.FieldsFuncSeq(strings.Join(a.MailDomains, " "), func(r rune) bool { return strings.ContainsRune(",;，；、 \t\r\n", r) }) {
		email, err := ParseEmail("a@" + strings.TrimLeft(typed, "@＠"))
		if err != nil || !strings.Contains(email, ".") || strings.Contains(email, "*") {
			return a, ErrBadDomain.With(domain.Clip(typed, 60))
		}
		clean.MailDomains = append(clean.MailDomains, email[len("a@"):])
	}
	if a.Door == ByDomain && len(clean.MailDomains) == 0 {
		return a, domain.ErrRequired.In("mail_domains")
	}
	const most = 100
	return clean, errors.Join(domain.OneOf("registration", a.Door, Doors()), domain.InRange("mail_domains", len(clean.MailDomains), 0, most))
}

// Mailbox is the same for the spellings of an address that reach one reader.
func Mailbox(email string) string {
	local, host, _ := strings.Cut(email, "@")
	local, _, _ = strings.Cut(local, "+")
	if host == "gmail.com" || host == "googlemail.com" {
		return strings.ReplaceAll(local, ".", "") + "@gmail.com"
	}
	return local + "@" + host
}
