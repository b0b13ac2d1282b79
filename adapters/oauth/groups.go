package oauth

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"go.uber.org/zap"
)

const defaultGroupsClaim = "groups"

// claimSet holds all claims of an ID token, or of a reply from the userinfo endpoint.
type claimSet map[string]any

// find returns a claim, or nil if there is none. If no claim has the whole name, its dots lead into nested objects, as
// in "realm_access.roles".
func (c claimSet) find(name string) any {
	if value, isPresent := c[name]; isPresent {
		return value
	}
	outer, inner, _ := strings.Cut(name, ".")
	nested, isObject := c[outer].(map[string]any)
	if !isObject {
		return nil
	}
	return claimSet(nested).find(inner)
}

// isLeftOut reports whether the provider says that it has left a claim out. Microsoft Entra ID does so with the groups
// of a user who has more than 200, which it calls group overage.
func (c claimSet) isLeftOut(name string) bool {
	distributed, _ := c["_claim_names"].(map[string]any)
	hasOverageFlag := name == defaultGroupsClaim && c["hasgroups"] != nil
	return distributed[name] != nil || hasOverageFlag
}

// readGroups returns the user's groups. If they cannot be read, that is an error only where the operator has named the
// claim, since other sites may not use groups at all. On those, it logs the cause and reports them as unknown.
func (o *OIDC) readGroups(
	ctx context.Context, fromIDToken userClaims, userInfo *userInfoReader,
) (groups []string, areUnknown bool, err error) {
	groups, err = findGroups(ctx, cmp.Or(o.issuer.GroupsClaim, defaultGroupsClaim), fromIDToken.All, userInfo)
	if err == nil {
		return groups, false, nil
	}
	if o.issuer.GroupsClaim != "" {
		return nil, false, fmt.Errorf("read groups: %w", err)
	}
	o.log.Warn("cannot read a user's groups",
		zap.String("provider", o.Name()), zap.String("subject", fromIDToken.Subject), zap.Error(err))
	return nil, true, nil
}

// findGroups looks for the claim in the ID token, and then at the userinfo endpoint.
func findGroups(ctx context.Context, claim string, fromIDToken claimSet, userInfo *userInfoReader) ([]string, error) {
	if value := fromIDToken.find(claim); value != nil {
		return parseGroups(value)
	}
	fromUserInfo, err := userInfo.read(ctx)
	if err != nil {
		return nil, err
	}
	if value := fromUserInfo.All.find(claim); value != nil {
		return parseGroups(value)
	}
	if fromIDToken.isLeftOut(claim) {
		return nil, fmt.Errorf("the provider has left out the claim %q, as the user has too many groups (overage); "+
			"have it send only the groups that are assigned to the application", claim)
	}
	return nil, nil
}

// parseGroups accepts one string, which is one group, or a list of strings.
func parseGroups(claim any) ([]string, error) {
	items, isList := claim.([]any)
	if !isList {
		items = []any{claim}
	}
	var groups []string
	for _, item := range items {
		group, isString := item.(string)
		if !isString {
			return nil, errors.New("the claim is neither a string nor a list of strings")
		}
		if group != "" {
			groups = append(groups, group)
		}
	}
	return groups, nil
}
