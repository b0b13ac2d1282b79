package oauth

import (
	"cmp"
	"fmt"

	"github.com/wenji-forum/wenji/adapters/auth"
)

// userClaims are what an ID token or the userinfo endpoint says about a user.
type userClaims struct {
	// Subject is not decoded from the claims. It is always copied from the verified ID token.
	Subject  string `json:"-"`
	Username string `json:"preferred_username"`
	Name     string `json:"name"`
	Email    string `json:"email"`
	// EmailVerified is a boolean in the standard, but a string at some providers. It is nil if it is missing.
	EmailVerified any `json:"email_verified"`
	// DomainVerified is the claim that Microsoft Entra ID sends instead of EmailVerified.
	DomainVerified any `json:"xms_edov"`
	// All also has the claims whose names only the operator knows.
	All claimSet `json:"-"`
}

// decodeClaims reads the claims about a subject with decode, which unmarshals their JSON.
func decodeClaims(subject string, decode func(any) error) (userClaims, error) {
	claims := userClaims{Subject: subject}
	if err := decode(&claims); err != nil {
		return userClaims{}, err
	}
	if err := decode(&claims.All); err != nil {
		return userClaims{}, err
	}
	return claims, nil
}

// verificationClaim returns the claim that says whether the e-mail address is verified, or nil if there is none.
func (c userClaims) verificationClaim() any {
	if c.EmailVerified != nil {
		return c.EmailVerified
	}
	return c.DomainVerified
}

// hasEmailStatus reports whether the claims have an e-mail address, and say whether it is verified.
func (c userClaims) hasEmailStatus() bool {
	return c.Email != "" && c.verificationClaim() != nil
}

// verifiedEmail returns the e-mail address if the provider has verified it, and otherwise "".
func (c userClaims) verifiedEmail() string {
	claim := fmt.Sprint(c.verificationClaim())
	if claim != "true" && claim != "1" {
		return ""
	}
	return c.Email
}

// username returns the preferred username, or else the full name, or else the start of the e-mail address.
func (c userClaims) username() string {
	return auth.Username(cmp.Or(c.Username, c.Name, c.Email))
}

// completedWith returns the claims of an ID token, overridden by those of the userinfo endpoint.
// An e-mail address counts as verified only if the same source gives both the address and that claim.
func (c userClaims) completedWith(fromUserInfo userClaims) userClaims {
	c.Username = cmp.Or(fromUserInfo.Username, c.Username)
	c.Name = cmp.Or(fromUserInfo.Name, c.Name)
	if fromUserInfo.Email != "" {
		c.Email = fromUserInfo.Email
		c.EmailVerified = fromUserInfo.EmailVerified
		c.DomainVerified = fromUserInfo.DomainVerified
	}
	return c
}
