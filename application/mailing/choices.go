package mailing

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/identity"
	"github.com/wenji-forum/wenji/domain/social"
	"github.com/wenji-forum/wenji/ports"
)

// Choices returns whether the caller is mailed each kind.
func (s *Service) Choices(ctx context.Context, by domain.Actor) (social.MailChoices, error) {
	if err := by.RequireAccount(); err != nil {
		return nil, err
	}
	stored, err := s.store.Read().Preferences.Of(ctx, by.ID)
	all := social.MailChoices{}
	for _, kind := range social.Kinds() {
		all[kind] = stored.Wants(kind)
	}
	return all, err
}

// Choose turns kinds on or off for the caller, and leaves the others as they are.
func (s *Service) Choose(ctx context.Context, by domain.Actor, choices social.MailChoices) error {
	if err := by.RequireAccount(); err != nil {
		return err
	}
	for kind := range choices {
		if !slices.Contains(social.Kinds(), kind) {
			return domain.ErrBadChoice.In("kind").With(social.Kinds())
		}
	}
	return s.store.Update(ctx, func(tx ports.Tx) error { return tx.Preferences.Choose(ctx, by.ID, choices) })
}

// sign makes the token of an unsubscribe link. It is good for nothing else, and so never expires.
func sign(keys ports.Keys, member domain.ID, kind social.Kind) string {
	claim := fmt.Sprintf("%d.%s", member, kind)
	mac := hmac.New(sha256.New, []byte(keys.Secret))
	fmt.Fprint(mac, "unsubscribe ", claim)
	return fmt.Sprintf("%s.%x", claim, mac.Sum(nil)[:16])
}

// CheckUnsubscribe returns whose link a token is from, and the kind of mail that carried it.
func (s *Service) CheckUnsubscribe(ctx context.Context, token string) (domain.ID, social.Kind, error) {
	parts := append(strings.SplitN(token, ".", 3), "")
	member, _ := strconv.ParseInt(parts[0], 10, 64) // a bad one fails the signature
	keys, err := s.store.Read().Census.Keys(ctx)
	if err == nil && !hmac.Equal([]byte(token), []byte(sign(keys, domain.ID(member), social.Kind(parts[1])))) {
		return 0, "", identity.ErrDeadLink
	}
	return domain.ID(member), social.Kind(parts[1]), err
}

// Unsubscribe stops the kind of mail that carried a token, or every kind. It needs no log-in.
func (s *Service) Unsubscribe(ctx context.Context, token string, everything bool) error {
	member, carried, err := s.CheckUnsubscribe(ctx, token)
	if err != nil {
		return err
	}
	off := social.MailChoices{}
	for _, kind := range social.Kinds() {
		if everything || kind == carried {
			off[kind] = false
		}
	}
	return s.Choose(ctx, domain.Actor{ID: member}, off)
}
