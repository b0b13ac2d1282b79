// Package smtp sends mail through an SMTP server.
package smtp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	netmail "net/mail"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/wneessen/go-mail"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/ports"
)

// ErrBadServer never repeats the address, which may hold a password.
var ErrBadServer = errors.New("want smtp://USER:PASSWORD@HOST:587 or smtps://USER:PASSWORD@HOST:465, with any symbols in the password percent-encoded")

// Server is an SMTP server, and how to talk to it.
type Server struct {
	host    string
	options []mail.Option
}

// ParseServer reads a URL. A password leaves the machine only under TLS.
func ParseServer(address string) (*Server, error) {
	u, err := url.Parse(address)
	if err != nil || u.Hostname() == "" || strings.Trim(u.Path, "/")+u.RawQuery+u.Fragment != "" {
		return nil, ErrBadServer
	}
	usual, known := map[string]string{"smtp": "587", "smtps": "465"}[u.Scheme]
	port, err := strconv.ParseUint(cmp.Or(u.Port(), usual), 10, 16)
	if !known || err != nil || port == 0 {
		return nil, ErrBadServer
	}
	security, auth := mail.WithTLSPolicy(mail.TLSMandatory), mail.SMTPAuthAutoDiscover
	switch {
	case u.Scheme == "smtps":
		security = mail.WithSSL()
	case u.Hostname() == "localhost" || net.ParseIP(u.Hostname()).IsLoopback():
		security, auth = mail.WithTLSPolicy(mail.NoTLS), mail.SMTPAuthPlain
	case u.User == nil:
		security = mail.WithTLSPolicy(mail.TLSOpportunistic)
	}
	s := &Server{host: u.Hostname(), options: []mail.Option{security, mail.WithPort(int(port))}}
	if password, _ := u.User.Password(); u.User != nil {
		s.options = append(s.options, mail.WithSMTPAuth(auth), mail.WithUsername(u.User.Username()), mail.WithPassword(password))
	}
	return s, nil
}

// Mailer implements [ports.Mailer].
type Mailer struct {
	server *Server
	from   netmail.Address
}

// New returns a mailer.
func New(server *Server, from netmail.Address) *Mailer { return &Mailer{server, from} }

// Send implements [ports.Mailer]. It gives up on a server that is silent until ctx's deadline.
func (m *Mailer) Send(ctx context.Context, letter ports.Mail) error {
	message := mail.NewMsg(mail.WithNoDefaultUserAgent())
	if message.To(letter.To) != nil {
		return ports.ErrUndeliverable
	}
	message.FromMailAddress(&m.from)
	message.Subject(letter.Subject)
	message.SetBodyString(mail.TypeTextPlain, letter.Text)
	message.SetMessageIDWithValue(letter.ID + m.from.Address[strings.LastIndex(m.from.Address, "@"):])
	message.SetGenHeader("Auto-Submitted", "auto-generated")
	if letter.Unsubscribe != "" {
		message.SetGenHeaderPreformatted(mail.HeaderListUnsubscribe, "<"+letter.Unsubscribe+">")
		message.SetGenHeader(mail.HeaderListUnsubscribePost, "List-Unsubscribe=One-Click")
	}

	deadline, ok := ctx.Deadline()
	if !ok {
		deadline = time.Now().Add(time.Minute)
	}
	patience := max(time.Until(deadline), time.Millisecond)
	client, err := mail.NewClient(m.server.host, append([]mail.Option{mail.WithTimeout(patience)}, m.server.options...)...)
	if err == nil {
		err = client.DialAndSendWithContext(ctx, message)
	}
	if message.IsDelivered() {
		return nil
	}
	return blame(err, !time.Now().Before(deadline))
}

// Ping logs in to the server, sends nothing, and returns its host.
func (s *Server) Ping(ctx context.Context) (string, error) {
	client, err := mail.NewClient(s.host, append([]mail.Option{mail.WithTimeout(5 * time.Second)}, s.options...)...)
	if err == nil {
		err = client.DialWithContext(ctx)
	}
	if err != nil {
		return "", err
	}
	return s.host, client.Close()
}

// blame tells a fault of one mail from a fault of the server, for which all mail waits.
func blame(err error, late bool) error {
	refusal, ok := errors.AsType[*mail.SendError](err)
	switch {
	case ok && refusal.Reason == mail.ErrSMTPDataClose && refusal.ErrorCode() == 0:
		if late { // the server has the whole mail and is only slow, so another try would double it
			return nil
		}
	case !ok || refusal.ErrorCode() == 0 || refusal.Reason == mail.ErrSMTPMailFrom:
		return fmt.Errorf("mail server %w: %w", domain.ErrBusy, err)
	case refusal.Reason == mail.ErrSMTPRcptTo && strings.HasPrefix(refusal.EnhancedStatusCode(), "5.1."):
		return ports.ErrUndeliverable
	}
	return err
}
