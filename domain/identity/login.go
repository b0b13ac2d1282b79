package identity

import "github.com/wenji-forum/wenji/domain"

// LoginIdentifier identifies one account by exactly one of its fields. The zero value identifies no account.
type LoginIdentifier struct {
	// NameKey is the [NameUniquenessKey] of a name.
	NameKey string
	Email   string
	Phone   string
}

// LoginIdentifierFromName identifies the member who has this name, in any case or width.
func LoginIdentifierFromName(name string) LoginIdentifier {
	if !domain.IsStorableText(name) {
		return LoginIdentifier{}
	}
	return LoginIdentifier{NameKey: NameUniquenessKey(name)}
}

// ParseLoginIdentifier reads the name, e-mail address or phone number that was typed into the log-in form. The three
// cannot be confused, because every name has a letter and no name has an "@".
func ParseLoginIdentifier(typed string) LoginIdentifier {
	if email, err := ParseEmail(typed); err == nil {
		return LoginIdentifier{Email: email}
	}
	if phone, err := ParsePhone(typed); err == nil {
		return LoginIdentifier{Phone: phone}
	}
	return LoginIdentifierFromName(typed)
}

// LoginIdentifierAtProvider identifies a person by the username that was typed for a [PasswordProvider]. It is for
// counting attempts, and matches no member. Directories ignore case and extra spaces, so it does too.
func LoginIdentifierAtProvider(provider, typed string) LoginIdentifier {
	return LoginIdentifier{NameKey: provider + ":" + DisplayNameKey(typed)}
}
