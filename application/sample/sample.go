// Package sample fills an empty site with a small made-up community, so that
// there is something to look at. It goes through the same use cases as members do.
package sample

import (
	"context"
	"crypto/rand"
	_ "embed"
	"errors"
	"maps"
	"slices"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"

	"github.com/wenji-forum/wenji/application/guarding"
	"github.com/wenji-forum/wenji/application/reactions"
	"github.com/wenji-forum/wenji/application/writing"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/domain/social"
	"github.com/wenji-forum/wenji/ports"
)

//go:embed community.yaml
var communityText []byte

type community struct {
	About   string
	Members []struct {
		Name  string
		Role  domain.Role
		Login bool
		// Follows names other members.
		Follows []string
	}
	Tags     map[string]string
	Topics   []post
	Synonyms string
	Drops    []drop
}

// Service holds the use case.
type Service struct {
	store    ports.Store
	hasher   identity.Hasher
	renderer content.Renderer
	site     ports.Site
	now      domain.Clock
}

// New returns the service.
func New(store ports.Store, hasher identity.Hasher, renderer content.Renderer, site ports.Site, now domain.Clock) *Service {
	return &Service{store: store, hasher: hasher, renderer: renderer, site: site, now: now}
}

// Login is a sample account's generated password.
type Login struct {
	Name, Password string
	Role           domain.Role
}

// Fill adds the whole community, or nothing. A site that has any post is left
// as it is, and gets no log-ins.
func (s *Service) Fill(ctx context.Context) (logins []Login, err error) {
	var c community
	if err := yaml.Unmarshal(communityText, &c); err != nil {
		return nil, err
	}
	// This runs before the site opens, so the long transaction holds nobody up.
	err = s.store.Update(ctx, func(tx ports.Tx) error {
		if posts, err := tx.Census.Posts(ctx, 0, 1); err != nil || len(posts) > 0 {
			return err
		}
		p := &play{cast: map[string]domain.Actor{}, opening: s.now()}
		clock := func() time.Time { return p.now }
		p.writing = writing.New(within{s.store, tx}, guarding.Unlimited(), s.renderer, s.site, clock)
		p.reactions = reactions.New(within{s.store, tx}, guarding.Unlimited(), s.site, clock)
		if logins, err = s.addMembers(ctx, tx, c, p.cast); err != nil {
			return err
		}
		if err := s.follow(ctx, tx, c, p.cast); err != nil {
			return err
		}
		if err := s.describeTags(ctx, tx, c.Tags); err != nil {
			return err
		}
		if err := errors.Join(s.addDrops(ctx, tx, c.Drops), tx.Corpus.SetSynonyms(ctx, c.Synonyms)); err != nil {
			return err
		}
		return p.perform(ctx, c.Topics)
	})
	return logins, err
}

func (s *Service) addMembers(ctx context.Context, tx ports.Tx, c community, cast map[string]domain.Actor) (logins []Login, err error) {
	about, err := content.Render(c.About, s.renderer)
	if err != nil {
		return nil, err
	}
	claimed, err := tx.Census.HasAdmin(ctx)
	if err != nil {
		return nil, err
	}
	for _, m := range c.Members {
		if claimed && m.Role != domain.Member { // a site that is somebody's gets no more staff
			m.Role, m.Login = domain.Member, false
		}
		user, err := identity.NewUser(m.Name, m.Role, s.now().AddDate(0, -1, 0))
		user.About, user.AboutHTML = about.Body, about.BodyHTML
		if err == nil && m.Login {
			password := strings.ToLower(rand.Text()[:16])
			logins = append(logins, Login{Name: m.Name, Password: password, Role: m.Role})
			user.PasswordHash, err = s.hasher.Hash(ctx, password)
		}
		if err == nil {
			err = tx.Users.Add(ctx, &user)
		}
		if err != nil {
			return nil, err
		}
		cast[m.Name] = domain.Actor{ID: user.ID, Role: user.Role}
	}
	return logins, nil
}

func (s *Service) follow(ctx context.Context, tx ports.Tx, c community, cast map[string]domain.Actor) error {
	for _, m := range c.Members {
		for _, name := range m.Follows {
			f := social.Follow{UserID: cast[m.Name].ID, Subject: social.Member, TargetID: cast[name].ID, CreatedAt: s.now().AddDate(0, 0, -9)}
			if err := tx.Follows.Add(ctx, &f); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Service) describeTags(ctx context.Context, tx ports.Tx, descriptions map[string]string) error {
	for _, name := range slices.Sorted(maps.Keys(descriptions)) {
		text, err := content.Render(descriptions[name], s.renderer)
		if err == nil {
			err = tx.Tags.Put(ctx, content.Tag{Name: name}.Described(text))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// within is a store whose every use joins one open transaction.
type within struct {
	ports.Store
	tx ports.Tx
}

func (w within) Update(_ context.Context, fn func(ports.Tx) error) error { return fn(w.tx) }
func (w within) Read() ports.Tx                                          { return w.tx }
