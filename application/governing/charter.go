package governing

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/ports"
)

// Refusals of charters.
var (
	ErrBadZone  = domain.NewError(domain.Invalid, "bad_zone").In("time_zone")
	ErrDoorShut = domain.NewError(domain.Invalid, "door_shut").In("registration")
)

// NameField is the site's name.
var NameField = domain.Field{Name: "name", Max: 60}

type text struct {
	domain.Field
	value *string
}

func texts(c *ports.Charter) []text {
	return []text{
		{domain.Field{Name: "announcement", Max: 1000}, &c.Announcement}, {domain.Field{Name: "footer", Max: 1000}, &c.Footer},
		{domain.Field{Name: "terms", Max: 50_000}, &c.Terms}, {domain.Field{Name: "privacy", Max: 50_000}, &c.Privacy},
	}
}

// Charter returns what admins have decided.
func (s *Service) Charter(ctx context.Context, by domain.Actor) (ports.Charter, error) {
	if err := by.RequireAdmin(); err != nil {
		return ports.Charter{}, err
	}
	return s.store.Read().Statutes.Charter(ctx)
}

// Amend stores what alter makes of the charter, apart from its logo. It holds on every node within two seconds.
func (s *Service) Amend(ctx context.Context, by domain.Actor, alter func(*ports.Charter) error) error {
	return s.amend(ctx, by, func(c *ports.Charter) error {
		logo := c.Logo
		err := alter(c)
		c.Logo = logo
		return err
	})
}

// SetLogo makes a picture the site's logo or, given none, goes back to Wenji's.
func (s *Service) SetLogo(ctx context.Context, by domain.Actor, file io.Reader) error {
	key, err := "", by.RequireAdmin()
	if err == nil && file != nil {
		key, err = s.uploads.AddPicture(ctx, by, file)
	}
	if err != nil {
		return err
	}
	return s.amend(ctx, by, func(c *ports.Charter) error { c.Logo = key; return nil })
}

func (s *Service) amend(ctx context.Context, by domain.Actor, alter func(*ports.Charter) error) error {
	return s.enact(ctx, by, ports.AmendedSite, func(db ports.Statutes) (string, error) {
		c, err := db.Charter(ctx)
		if err != nil {
			return "", err
		}
		before, was := fields(c), c
		if err := errors.Join(alter(&c), s.check(&c)); err != nil {
			return "", err
		}
		if c.Private && !was.Private && c.Door == identity.Open {
			c.Door = identity.ByInvitation // or any stranger could sign up and read
		}
		if c.Door != was.Door && len(s.providers) == 0 && (c.Door == identity.ByProvider || c.Door == identity.ByDomain && !s.site.Mails) {
			return "", ErrDoorShut
		}
		changed := fields(c)
		maps.DeleteFunc(changed, func(name string, value json.RawMessage) bool { return slices.Equal(value, before[name]) })
		var detail []string
		for _, name := range slices.Sorted(maps.Keys(changed)) {
			detail = append(detail, name+"="+domain.Clip(string(changed[name]), 120))
		}
		return strings.Join(detail, ", "), db.SetCharter(ctx, c)
	})
}

// fields lets the audit log say what has changed.
func fields(c ports.Charter) (all map[string]json.RawMessage) {
	encoded, _ := json.Marshal(c) // plain values cannot fail
	_ = json.Unmarshal(encoded, &all)
	return all
}

func (s *Service) check(c *ports.Charter) error {
	var nameErr, doorErr error
	c.Name, nameErr = NameField.Line(c.Name)
	c.Admission, doorErr = c.Check()
	err := errors.Join(nameErr, doorErr, domain.OneOf("language", c.Language, []string{"", "en", "zh-CN"}),
		domain.OneOf("session_binding", c.Binding, identity.Bindings()))
	c.TimeZone = strings.TrimSpace(c.TimeZone)
	if _, zoneErr := time.LoadLocation(c.TimeZone); zoneErr != nil || c.TimeZone == "Local" {
		err = errors.Join(err, ErrBadZone)
	}
	for _, text := range texts(c) {
		var textErr error
		if *text.value, textErr = text.Block(*text.value); textErr == nil {
			_, textErr = s.renderer.Post(*text.value)
		}
		err = errors.Join(err, textErr)
	}
	for _, threshold := range c.Privileges.All() {
		err = errors.Join(err, domain.InRange(threshold.Name, *threshold.Reputation, 0, 100_000_000))
	}
	return err
}
