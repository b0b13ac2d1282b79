package redisstore

import (
	"context"
	"errors"
	"net/url"
	"regexp"
	"strings"

	"github.com/redis/go-redis/v9"
)

// ErrBadAddress never repeats the address, which may hold a password.
var ErrBadAddress = errors.New("want redis://[:PASSWORD@]HOST:PORT[/DB], redis+sentinel://HOST:PORT,…?master_name=NAME or redis+cluster://HOST:PORT,…")

var address = regexp.MustCompile(`^(rediss?)(?:\+(sentinel|cluster))?://([^/?#]*@)?([^/?#@]+)([^#]*)$`)

// Address says where Redis is: one server, or a list of Sentinels or of a Cluster's nodes.
type Address struct {
	dial func(greet func(context.Context, *redis.Conn) error) redis.UniversalClient
}

// Ping says why Redis does not answer, if it does not.
func (a *Address) Ping(ctx context.Context) error {
	silence()
	client := a.dial(nil)
	defer client.Close()
	ctx, cancel := context.WithTimeout(ctx, 3*patience)
	defer cancel()
	return client.Ping(ctx).Err()
}

// ParseAddress reads a URL. It takes the options of the go-redis library, and "rediss" for TLS.
func ParseAddress(text string) (*Address, error) {
	parts := address.FindStringSubmatch(text)
	if parts == nil {
		return nil, ErrBadAddress
	}
	hosts := strings.Split(parts[4], ",")
	u, err := url.Parse(parts[1] + "://" + parts[3] + hosts[0] + parts[5])
	if err != nil {
		return nil, ErrBadAddress
	}
	query := u.Query()
	query["addr"] = append(query["addr"], hosts[1:]...)
	u.RawQuery = query.Encode()

	// Without ContextTimeoutEnabled the library ignores deadlines.
	var a Address
	switch {
	case query.Has("master_name"):
		var o *redis.FailoverOptions
		o, err = redis.ParseFailoverURL(u.String())
		a.dial = func(greet func(context.Context, *redis.Conn) error) redis.UniversalClient {
			o.OnConnect, o.ContextTimeoutEnabled = greet, true
			return redis.NewFailoverClient(o)
		}
	case parts[2] == "sentinel":
		err = ErrBadAddress
	case parts[2] == "cluster" || len(query["addr"]) > 0:
		var o *redis.ClusterOptions
		o, err = redis.ParseClusterURL(u.String())
		a.dial = func(greet func(context.Context, *redis.Conn) error) redis.UniversalClient {
			o.OnConnect, o.ContextTimeoutEnabled = greet, true
			return redis.NewClusterClient(o)
		}
	default:
		var o *redis.Options
		o, err = redis.ParseURL(u.String())
		a.dial = func(greet func(context.Context, *redis.Conn) error) redis.UniversalClient {
			o.OnConnect, o.ContextTimeoutEnabled = greet, true
			return redis.NewClient(o)
		}
	}
	if err != nil {
		return nil, ErrBadAddress
	}
	return &a, nil
}
