package ldap

import (
	"cmp"
	"encoding/hex"
	"fmt"
	"strconv"
	"strings"
	"time"

	goldap "github.com/go-ldap/ldap/v3"
)

const (
	commonNameAttribute = "cn"
	memberOfAttribute   = "memberOf"

	// Active Directory has these. Its id is binary, so a subject holds it in hexadecimal.
	binaryIDAttribute       = "objectGUID"
	accountControlAttribute = "userAccountControl"
	accountDisabledFlag     = 0x2
	accountExpiresAttribute = "accountExpires"

	// OpenLDAP's password policy has these.
	lockedTimeAttribute = "pwdAccountLockedTime"
	lockedPermanently   = "000001010000Z"

	// 389 Directory Server and FreeIPA have this.
	accountLockAttribute = "nsAccountLock"
)

// Attributes are the names of the attributes that describe a person.
type Attributes struct {
	// ID never changes, and is never given to another person.
	ID       string
	Username string
	// DisplayName may be missing from an entry, whose common name is then used.
	DisplayName string
	Email       string
}

// toRead lists what a search must ask for. A server leaves out the attributes that it does not know.
func (a Attributes) toRead() []string {
	return []string{
		a.ID, a.Username, a.DisplayName, a.Email, commonNameAttribute, memberOfAttribute,
		accountControlAttribute, accountExpiresAttribute, lockedTimeAttribute, accountLockAttribute,
	}
}

func (a Attributes) hasBinaryID() bool {
	return strings.EqualFold(a.ID, binaryIDAttribute)
}

func (a Attributes) idOf(entry *goldap.Entry) (string, error) {
	id := entry.GetEqualFoldRawAttributeValue(a.ID)
	if len(id) == 0 {
		return "", fmt.Errorf("the service account sees no %s in %s", a.ID, entry.DN)
	}
	if a.hasBinaryID() {
		return hex.EncodeToString(id), nil
	}
	return string(id), nil
}

// idFilter returns the filter that matches a result of idOf.
func (a Attributes) idFilter(id string) (string, error) {
	if !a.hasBinaryID() {
		return equalityFilter(a.ID, id), nil
	}
	binary, err := hex.DecodeString(id)
	if err != nil {
		return "", fmt.Errorf("decode %s: %w", a.ID, err)
	}
	return equalityFilter(a.ID, string(binary)), nil
}

func (a Attributes) displayNameOf(entry *goldap.Entry) string {
	value := entry.GetEqualFoldAttributeValue
	return cmp.Or(value(a.DisplayName), value(commonNameAttribute))
}

// isDisabled reports whether the directory's admins have ended an account. A lockout after wrong passwords does not
// count: anybody can cause one, and the directory itself refuses the log-in.
func isDisabled(entry *goldap.Entry, now time.Time) bool {
	return numberIn(entry, accountControlAttribute)&accountDisabledFlag != 0 ||
		hasExpired(numberIn(entry, accountExpiresAttribute), now) ||
		entry.GetEqualFoldAttributeValue(lockedTimeAttribute) == lockedPermanently ||
		strings.EqualFold(entry.GetEqualFoldAttributeValue(accountLockAttribute), "true")
}

// hasExpired reads a time of Active Directory, which counts steps of 100 ns since 1601. Zero means never.
func hasExpired(expiry int64, now time.Time) bool {
	const (
		stepsPerSecond        = 10_000_000
		secondsFrom1601To1970 = 11_644_473_600
	)
	return expiry > 0 && expiry/stepsPerSecond-secondsFrom1601To1970 <= now.Unix()
}

// numberIn returns an integer attribute, or 0 if the entry does not have it.
func numberIn(entry *goldap.Entry, attribute string) int64 {
	number, err := strconv.ParseInt(entry.GetEqualFoldAttributeValue(attribute), 10, 64)
	if err != nil {
		return 0
	}
	return number
}
