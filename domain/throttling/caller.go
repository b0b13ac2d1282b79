package throttling

import (
	"crypto/sha256"
	"encoding/hex"
	"net/netip"
	"strings"
)

// Caller is who wants to do something.
type Caller struct {
	// Member is any text that names an account, or empty for a stranger.
	Member string
	// Address is an IP address without a port.
	Address string
}

// Network returns an IPv4 address as it is, and an IPv6 address as its /64,
// since one client can use any address in that.
func Network(address string) string {
	if !strings.Contains(address, ":") {
		return address
	}
	ip, err := netip.ParseAddr(address)
	switch {
	case err != nil:
		return address
	case ip.Is4In6():
		return ip.Unmap().String()
	}
	return netip.PrefixFrom(ip, 64).Masked().String()
}

// key returns what c is counted under, and whether that is a member. The two
// sorts are counted apart, so no member's name can pose as an address.
func (c Caller) key(by Scope) (key string, member bool) {
	const longest = 64
	switch {
	case by == ByEveryone:
		return "", false
	case by == ByAddress || c.Member == "":
		key = Network(c.Address)
	default:
		key, member = c.Member, true
	}
	if len(key) >= longest {
		sum := sha256.Sum256([]byte(key))
		key = hex.EncodeToString(sum[:])
	}
	return key, member
}
