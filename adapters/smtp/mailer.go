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
	"slices"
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
	security := mail.WithTLSPolicy(mail.TLSMandatory)
	switch {
	case u.Scheme == "smtps":
		security = mail.WithSSL()
	case u.Hostname() == "localhost" || net.ParseIP(u.Hostname()).IsLoopback():
		security = mail.WithTLSPolicy(mail.NoTLS)
	case u.User == nil:
		security = mail.WithTLSPolicy(mail.TLSOpportunistic)
	}
	s := &Server{host: u.Hostname(), options: []mail.Option{security, mail.WithPort(int(port))}}
	if password, _ := u.User.Password(); u.User != nil {
		// Servers often offer cleverer ways that their stored passwords cannot serve.
		s.options = append(s.options, mail.WithOpportunisticSMTPAuth(mail.SMTPAuthPlain, mail.SMTPAuthLogin), mail.WithUsername(u.User.Username()), mail.WithPassword(password))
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
	home := m.from.Address[strings.LastIndex(m.from.Address, "@")+1:]
	message.SetMessageIDWithValue(letter.ID + "@" + home)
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
	// Strict servers refuse a greeting with a bare host name, such as a container's.
	client, err := mail.NewClient(m.server.host, append([]mail.Option{mail.WithTimeout(patience), mail.WithHELO(home)}, m.server.options...)...)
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

// noSuchRecipient leaves out the other statuses of 5.1, since a server may refuse the sender only when it hears the recipient.
var noSuchRecipient = []string{"5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10"}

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
	case refusal.Reason == mail.ErrSMTPRcptTo && slices.Contains(noSuchRecipient, refusal.EnhancedStatusCode()):
		return ports.ErrUndeliverable
	}
	return err
}
