package ldap

import (
	"cmp"
	"context"
	"crypto/tls"
	"fmt"
	"net"

	goldap "github.com/go-ldap/ldap/v3"
)

// wrongPasswordCodes are the results with which servers refuse the bind of one account: its password is wrong or
// missing, or it is locked.
var wrongPasswordCodes = []uint16{
	goldap.LDAPResultInvalidCredentials,
	goldap.LDAPResultInappropriateAuthentication,
	goldap.LDAPResultConstraintViolation,
	goldap.LDAPResultUnwillingToPerform,
}

// connection is a connection that is bound as the service account.
type connection struct {
	config Config
	client *goldap.Conn
	cancel context.CancelFunc
}

// connect opens a connection that lasts until it is closed, the context ends, or the timeout has passed.
func connect(ctx context.Context, config Config) (*connection, error) {
	ctx, cancel := context.WithTimeout(ctx, config.Timeout)
	socket, err := dial(ctx, config)
	if err != nil {
		cancel()
		return nil, fmt.Errorf("connect: %w", err)
	}
	// The library takes no context. Closing the socket ends whatever it is waiting for.
	context.AfterFunc(ctx, func() { _ = socket.Close() })

	_, isTLS := socket.(*tls.Conn)
	c := &connection{config: config, client: goldap.NewConn(socket, isTLS), cancel: cancel}
	c.client.SetTimeout(config.Timeout)
	c.client.Start()
	if err := c.secureAndBind(); err != nil {
		c.close()
		return nil, err
	}
	return c, nil
}

func dial(ctx context.Context, config Config) (net.Conn, error) {
	host, port := config.URL.Hostname(), config.URL.Port()
	if config.URL.Scheme == "ldaps" {
		dialer := tls.Dialer{Config: config.tlsConfig()}
		return dialer.DialContext(ctx, "tcp", net.JoinHostPort(host, cmp.Or(port, goldap.DefaultLdapsPort)))
	}
	return new(net.Dialer).DialContext(ctx, "tcp", net.JoinHostPort(host, cmp.Or(port, goldap.DefaultLdapPort)))
}

func (c Config) tlsConfig() *tls.Config {
	return &tls.Config{ServerName: c.URL.Hostname(), RootCAs: c.Authorities, MinVersion: tls.VersionTLS12}
}

func (c *connection) secureAndBind() error {
	if c.config.StartTLS {
		if err := c.client.StartTLS(c.config.tlsConfig()); err != nil {
			return fmt.Errorf("start TLS: %w", err)
		}
	}
	return c.bindAsService()
}

func (c *connection) bindAsService() error {
	if err := c.client.Bind(c.config.BindDN, c.config.BindPassword); err != nil {
		return fmt.Errorf("bind as the service account: %w", err)
	}
	return nil
}

// checkPassword reports whether a person can bind with a password. If so, it binds as the service account again.
func (c *connection) checkPassword(person *goldap.Entry, password string) (bool, error) {
	err := c.client.Bind(person.DN, password)
	if goldap.IsErrorAnyOf(err, wrongPasswordCodes...) {
		return false, nil
	}
	if err != nil {
		return false, fmt.Errorf("bind as the user: %w", err)
	}
	if err := c.bindAsService(); err != nil {
		return false, err
	}
	return true, nil
}

func (c *connection) close() {
	_ = c.client.Close() // Nothing was written to the directory, so an error does not matter.
	c.cancel()
}
