package identity

import (
	"errors"
	"strings"

	"github.com/wenji-forum/wenji/domain"
)

// Errors about this module's settings.
var (
	// ErrInvalidMailDomain means that an entry in the list of allowed domains is not a domain.
	ErrInvalidMailDomain = domain.NewError(domain.Invalid, "bad_domain").WithField("mail_domains")
	// ErrRegistrationModeUnsupported means that a registration mode needs a provider or a mail server that the site
	// lacks.
	ErrRegistrationModeUnsupported = domain.NewError(domain.Invalid, "door_shut").WithField("registration")
)

const (
	maxMailDomains = 100
	// maxQuotedDomainLength is how many characters of an invalid domain its error repeats.
	maxQuotedDomainLength = 60
	// mailDomainSeparators may stand between domains, in their Western and Chinese forms.
	mailDomainSeparators = ",;，；、 \t\r\n"
)

// Settings are this module's part of the site's settings.
type Settings struct {
	Registration   RegistrationPolicy
	SessionBinding SessionBinding
	CompanySignIn  CompanySignIn
	Erasure        ErasurePolicy
}

// Validate returns the settings in the form in which they are stored, or an error for each invalid field.
func (s Settings) Validate() (Settings, error) {
	registration, registrationErr := s.Registration.Validate()
	bindingErr := domain.CheckOneOf("session_binding", s.SessionBinding, SessionBindings())
	signInErr := s.CompanySignIn.Validate()
	if err := errors.Join(registrationErr, bindingErr, signInErr); err != nil {
		return Settings{}, err
	}
	s.Registration = registration
	return s, nil
}

// Validate returns the policy in the form in which it is stored. Each element of MailDomains may hold several domains,
// as an admin has typed them.
func (p RegistrationPolicy) Validate() (RegistrationPolicy, error) {
	mailDomains, err := parseMailDomains(strings.Join(p.MailDomains, " "))
	if err != nil {
		return RegistrationPolicy{}, err
	}
	if p.Mode == RegistrationByDomain && len(mailDomains) == 0 {
		return RegistrationPolicy{}, domain.ErrRequired.WithField("mail_domains")
	}

	modeErr := domain.CheckOneOf("registration", p.Mode, RegistrationModes())
	countErr := domain.CheckRange("mail_domains", len(mailDomains), 0, maxMailDomains)
	if err := errors.Join(modeErr, countErr); err != nil {
		return RegistrationPolicy{}, err
	}
	p.MailDomains = mailDomains
	return p, nil
}

func parseMailDomains(text string) ([]string, error) {
	isSeparator := func(r rune) bool { return strings.ContainsRune(mailDomainSeparators, r) }

	mailDomains := []string{}
	for typed := range strings.FieldsFuncSeq(text, isSeparator) {
		mailDomain, ok := parseMailDomain(typed)
		if !ok {
			return nil, ErrInvalidMailDomain.WithArgs(domain.TruncateText(typed, maxQuotedDomainLength))
		}
		mailDomains = append(mailDomains, mailDomain)
	}
	return mailDomains, nil
}

// parseMailDomain checks and normalises a domain, by parsing an e-mail address at that domain. It accepts a leading
// "@", but no wildcard.
func parseMailDomain(typed string) (mailDomain string, ok bool) {
	const anyMailbox = "a@"
	email, err := ParseEmail(anyMailbox + strings.TrimLeft(typed, "@＠"))
	if err != nil {
		return "", false
	}
	if !strings.Contains(email, ".") || strings.Contains(email, "*") {
		return "", false
	}
	return strings.TrimPrefix(email, anyMailbox), true
}

// ForNewlyPrivateSite returns the policy for a site that is being made private. Open registration is closed, because
// anybody could otherwise sign up and read the site.
func (p RegistrationPolicy) ForNewlyPrivateSite() RegistrationPolicy {
	if p.Mode == RegistrationOpen {
		p.Mode = RegistrationByInvitation
	}
	return p
}

// SignUpCapabilities are the ways in which a site can verify an applicant.
type SignUpCapabilities struct {
	HasMailServer bool
	HasProvider   bool
}

// CheckModeSupported returns [ErrRegistrationModeUnsupported] if the mode would admit nobody on a site with these
// capabilities.
func (p RegistrationPolicy) CheckModeSupported(capabilities SignUpCapabilities) error {
	canVerifyEmail := capabilities.HasMailServer || capabilities.HasProvider
	if p.Mode == RegistrationByDomain && !canVerifyEmail {
		return ErrRegistrationModeUnsupported
	}
	if p.Mode == RegistrationByProvider && !capabilities.HasProvider {
		return ErrRegistrationModeUnsupported
	}
	return nil
}
