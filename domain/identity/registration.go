package identity

import (
	"slices"
	"strings"

	"github.com/wenji-forum/wenji/domain"
)

// Errors about signing up.
var (
	// ErrInvitationOnly means that signing up needs an invitation.
	ErrInvitationOnly = domain.NewError(domain.Forbidden, "invitation_only")
	// ErrSignUpNeedsProvider means that signing up is possible only through a provider.
	ErrSignUpNeedsProvider = domain.NewError(domain.Forbidden, "provider_only")
	// ErrPublicProviderNotEnough means that an account at a public provider is not enough to join a private site.
	ErrPublicProviderNotEnough = domain.NewError(domain.Forbidden, "public_account")
	// ErrVerifyEmailFirst means that the applicant must first prove that they have an address at an allowed domain.
	ErrVerifyEmailFirst = domain.NewError(domain.Forbidden, "verify_first")
	// ErrDomainNotAllowed means that the applicant's address is not at an allowed domain.
	ErrDomainNotAllowed = domain.NewError(domain.Forbidden, "foreign_domain").WithField("email")
)

// RegistrationMode says who may sign up without an invitation.
type RegistrationMode string

// The registration modes.
const (
	// RegistrationOpen admits anybody.
	RegistrationOpen RegistrationMode = "open"
	// RegistrationByInvitation admits nobody who has no invitation.
	RegistrationByInvitation RegistrationMode = "invitation"
	// RegistrationByDomain admits those who have a verified address at an allowed domain.
	RegistrationByDomain RegistrationMode = "domains"
	// RegistrationByProvider admits those who log in through a provider.
	RegistrationByProvider RegistrationMode = "provider"
)

// RegistrationModes lists the modes, the default first.
func RegistrationModes() []RegistrationMode {
	return []RegistrationMode{RegistrationOpen, RegistrationByInvitation, RegistrationByDomain, RegistrationByProvider}
}

// RegistrationPolicy is a site's rule on who may sign up.
type RegistrationPolicy struct {
	Mode RegistrationMode
	// MailDomains are the allowed domains. They apply to [RegistrationByDomain] and, on a private site, to
	// [RegistrationByProvider].
	MailDomains []string
	// OrganizationOnly is [CompanySignIn.Required]. It applies on top of the mode, and even to invitations.
	OrganizationOnly bool
}

// SignUpApplicant is what is known for certain about somebody who wants to sign up.
type SignUpApplicant struct {
	// Invitation is their valid invitation, or the zero Token.
	Invitation Token
	// VerifiedEmail is empty unless a provider or a mailed link proves that the address is theirs.
	VerifiedEmail string
	// ViaProvider means that they have logged in through a provider.
	ViaProvider bool
	// InOrganization is the provider's [ExternalIdentity.InOrganization].
	InOrganization bool
}

// HasInvitation reports whether the applicant has an invitation.
func (a SignUpApplicant) HasInvitation() bool {
	return a.Invitation.ID != 0
}

// CheckSignUp returns an error if the site is read-only, or if the applicant may not join it.
func (p RegistrationPolicy) CheckSignUp(applicant SignUpApplicant, access domain.AccessPolicy) error {
	var signedOutVisitor domain.Actor
	if err := access.CheckWritable(signedOutVisitor); err != nil {
		return err
	}
	if p.OrganizationOnly && !applicant.InOrganization {
		return ErrCompanySignInRequired
	}
	if applicant.HasInvitation() {
		return p.checkInvitation(applicant.Invitation)
	}
	if err := p.checkMode(applicant); err != nil {
		return err
	}

	// Anybody can get an account at a public provider, so a private site asks for more.
	belongsToSite := applicant.InOrganization || p.allowsDomainOf(applicant.VerifiedEmail)
	if access.Private && p.Mode == RegistrationByProvider && !belongsToSite {
		return ErrPublicProviderNotEnough
	}
	return nil
}

// checkInvitation accepts any invitation from an admin. A self-requested one counts only while the policy would still
// admit its address.
func (p RegistrationPolicy) checkInvitation(invitation Token) error {
	if !invitation.IsSelfRequestedInvitation() {
		return nil
	}
	return p.checkMode(SignUpApplicant{VerifiedEmail: invitation.Email})
}

func (p RegistrationPolicy) checkMode(applicant SignUpApplicant) error {
	switch p.Mode {
	case RegistrationByInvitation:
		return ErrInvitationOnly
	case RegistrationByProvider:
		if !applicant.ViaProvider {
			return ErrSignUpNeedsProvider
		}
		return nil
	case RegistrationByDomain:
		return p.checkDomain(applicant)
	default:
		return nil
	}
}

func (p RegistrationPolicy) checkDomain(applicant SignUpApplicant) error {
	if applicant.VerifiedEmail == "" && !applicant.ViaProvider {
		return ErrVerifyEmailFirst
	}
	if !p.allowsDomainOf(applicant.VerifiedEmail) {
		return ErrDomainNotAllowed.WithArgs(strings.Join(p.MailDomains, ", "))
	}
	return nil
}

// allowsDomainOf reports whether an address is at an allowed domain. A subdomain of an allowed domain does not count.
func (p RegistrationPolicy) allowsDomainOf(email string) bool {
	mailDomain := email[strings.LastIndex(email, "@")+1:]
	return slices.Contains(p.MailDomains, mailDomain)
}
