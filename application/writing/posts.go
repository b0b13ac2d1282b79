// Package writing has the use cases that make and change posts, comments and
// the descriptions of tags and members. Markdown is rendered before a transaction starts.
package writing

import (
	"context"
	"errors"

	"github.com/wenji-forum/wenji/application/guarding"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/ranking"
	"github.com/wenji-forum/wenji/ports"
)

// Service holds the use cases.
type Service struct {
	guard    *guarding.Service
	store    ports.Store
	renderer content.Renderer
	site     ports.Site
	now      domain.Clock
}

// New returns the service.
func New(store ports.Store, guard *guarding.Service, renderer content.Renderer, site ports.Site, now domain.Clock) *Service {
	return &Service{guard: guard, store: store, renderer: renderer, site: site, now: now}
}

// Publish makes a question or an article. Sending the same draft with the same
// formKey again returns the first post; see [content.SubmitKey].
func (s *Service) Publish(ctx context.Context, by domain.Actor, kind content.Kind, draft content.Draft, formKey string) (domain.ID, error) {
	text, err := s.vet(ctx, by, kind, draft, nil)
	if err != nil {
		return 0, err
	}
	post := content.NewPost(kind, by.ID, text.Text, s.now())
	post.SubmitKey = content.SubmitKey(formKey, 0, append([]string{string(kind), text.Title, text.Body}, text.Tags...)...)
	err = s.store.Update(ctx, func(tx ports.Tx) error { return s.add(ctx, tx, &post, text.flag) })
	return post.ID, once(err)
}

// Answer answers a question.
func (s *Service) Answer(ctx context.Context, by domain.Actor, questionID domain.ID, body, formKey string) (domain.ID, error) {
	text, err := s.vet(ctx, by, content.Answer, content.Draft{Body: body}, nil)
	if err != nil {
		return 0, err
	}
	var answer content.Post
	err = s.store.Update(ctx, func(tx ports.Tx) error {
		question, err := content.Hold(ctx, tx.Posts, by, questionID)
		if err != nil {
			return err
		}
		if answer, err = question.Answer(by.ID, text.Text, s.now()); err != nil {
			return err
		}
		answer.SubmitKey = content.SubmitKey(formKey, questionID, text.Body)
		if err := s.add(ctx, tx, &answer, text.flag); err != nil {
			return err
		}
		return tx.Posts.Save(ctx, question.Post, question.Reflect(content.Post{}, answer))
	})
	return answer.ID, once(err)
}

func (s *Service) linkMentions(ctx context.Context, html string) (string, error) {
	return content.LinkMentions(html, func(candidates []string) (map[string]string, error) {
		members, err := s.store.Read().Users.Named(ctx, candidates)
		proper := map[string]string{}
		for typed, member := range members {
			proper[typed] = member.Name
		}
		return proper, err
	})
}

func (s *Service) add(ctx context.Context, tx ports.Tx, post *content.Post, flag content.Flag) error {
	if flag.Ground != "" {
		post.Status = post.Withheld(true)
	}
	if err := tx.Posts.Add(ctx, post); err != nil {
		return err
	} else if !post.Public() {
		return s.raise(ctx, tx, content.Subject{PostID: post.ID}, flag)
	}
	return s.announce(ctx, tx, *post)
}

// announce follows a post's first becoming public.
func (s *Service) announce(ctx context.Context, tx ports.Tx, post content.Post) error {
	if post.Kind == content.Answer {
		if err := tx.Books(s.site, s.now()).Warm(ctx, ports.Work(post), post.CreatedAt, ranking.AnswerHeat); err != nil {
			return err
		}
	}
	return tx.Outbox.Add(ctx, content.PostPublished{PostID: post.ID})
}

// once treats a repeated submission as the success that the first one was.
func once(err error) error {
	if errors.Is(err, content.ErrRepeated) {
		return nil
	}
	return err
}

// Preview renders Markdown as a post would show it.
func (s *Service) Preview(ctx context.Context, by domain.Actor, body string) (string, error) {
	if err := s.guard.Admit(ctx, by, guarding.Preview); err != nil {
		return "", err
	}
	optional := content.BodyField
	optional.Min = 0
	body, err := optional.Block(body)
	if err != nil {
		return "", err
	}
	html, err := s.renderer.Post(body)
	if err == nil {
		html, err = s.linkMentions(ctx, html)
	}
	return s.site.Rebase(html), err
}
