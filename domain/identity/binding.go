package identity

import (
	"context"
	"net/netip"
	"slices"
	"time"

	"github.com/wenji-forum/wenji/domain"
)

// ErrNewNetwork refuses a good session from where its member has never signed in.
var ErrNewNetwork = domain.NewError(domain.Unauthenticated, "new_network")

// MaxHaunts is how many addresses are remembered for an account.
const MaxHaunts = 50

// Binding is how near a session must stay to where its member has signed in.
type Binding string

// The bindings.
const (
	ToNetwork Binding = "network" // an IPv4 /16 or an IPv6 /32
	ToAddress Binding = "address"
	Unbound   Binding = "off"
)

// Bindings lists them, the default first.
func Bindings() []Binding { return []Binding{ToNetwork, ToAddress, Unbound} }

// Honours reports whether a session may be used from an address.
func (b Binding) Honours(address string, haunts []string) bool {
	if b == Unbound || slices.Contains(haunts, address) {
		return true
	}
	here := network(address)
	return b != ToAddress && here.IsValid() && slices.ContainsFunc(haunts, func(haunt string) bool { return network(haunt) == here })
}

func network(address string) netip.Prefix {
	ip, _ := netip.ParseAddr(address) // what is no address is in no network
	if ip = ip.Unmap(); ip.Is4() {
		return netip.PrefixFrom(ip, 16).Masked()
	}
	return netip.PrefixFrom(ip, 32).Masked()
}

// Haunts stores the addresses that members have signed in from.
type Haunts interface {
	// Add keeps only the latest [MaxHaunts] of a member's.
	Add(ctx context.Context, member domain.ID, address string, now time.Time) error
	Of(ctx context.Context, member domain.ID) ([]string, error)
	Clear(ctx context.Context, member domain.ID) error
}
