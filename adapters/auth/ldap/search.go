package ldap

import (
	"fmt"
	"strings"

	goldap "github.com/go-ldap/ldap/v3"
)

const (
	// maxPeople is enough to tell one match from several.
	maxPeople = 2
	// groupsPerPage is within the default size limits of OpenLDAP and Active Directory.
	groupsPerPage = 500
	// noAttributes asks for the DNs of entries alone.
	noAttributes = "1.1"
)

// ExpandGroupFilter replaces {dn} and {username} in a filter with a person's escaped DN and username.
func ExpandGroupFilter(filter, dn, username string) string {
	return strings.NewReplacer("{dn}", goldap.EscapeFilter(dn), "{username}", goldap.EscapeFilter(username)).
		Replace(filter)
}

func equalityFilter(attribute, value string) string {
	return "(" + attribute + "=" + goldap.EscapeFilter(value) + ")"
}

// findPeople returns up to [maxPeople] entries that match both the user filter and a further one.
func (c *connection) findPeople(filter string) ([]*goldap.Entry, error) {
	result, err := c.client.Search(&goldap.SearchRequest{
		BaseDN:     c.config.BaseDN.String(),
		Scope:      goldap.ScopeWholeSubtree,
		SizeLimit:  maxPeople,
		Filter:     "(&" + c.config.UserFilter + filter + ")",
		Attributes: c.config.Attributes.toRead(),
	})
	hasMore := goldap.IsErrorWithCode(err, goldap.LDAPResultSizeLimitExceeded) && len(result.Entries) == maxPeople
	if hasMore {
		return result.Entries, nil
	}
	if err != nil {
		return nil, fmt.Errorf("search for people: %w", err)
	}
	return result.Entries, nil
}

// checkPeopleAreVisible returns an error unless the service account can find somebody who could log in.
func (c *connection) checkPeopleAreVisible() error {
	attributes := c.config.Attributes
	people, err := c.findPeople("(" + attributes.ID + "=*)(" + attributes.Username + "=*)")
	if err != nil {
		return err
	}
	if len(people) == 0 {
		return fmt.Errorf("the service account sees no entry below %s that matches %s and has both %s and %s",
			c.config.BaseDN, c.config.UserFilter, attributes.ID, attributes.Username)
	}
	return nil
}

// groupsOf returns the DNs of a person's groups.
func (c *connection) groupsOf(person *goldap.Entry) ([]string, error) {
	if c.config.GroupBaseDN == nil {
		return person.GetEqualFoldAttributeValues(memberOfAttribute), nil
	}
	return c.searchGroups(person.DN, person.GetEqualFoldAttributeValue(c.config.Attributes.Username))
}

func (c *connection) searchGroups(dn, username string) ([]string, error) {
	result, err := c.client.SearchWithPaging(&goldap.SearchRequest{
		BaseDN:     c.config.GroupBaseDN.String(),
		Scope:      goldap.ScopeWholeSubtree,
		Filter:     ExpandGroupFilter(c.config.GroupFilter, dn, username),
		Attributes: []string{noAttributes},
	}, groupsPerPage)
	if err != nil {
		return nil, fmt.Errorf("search for groups: %w", err)
	}
	var groups []string
	for _, group := range result.Entries {
		groups = append(groups, group.DN)
	}
	return groups, nil
}
