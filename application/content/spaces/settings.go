package spaces

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/wenji-forum/wenji/application/platform/edit"
	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
	"github.com/wenji-forum/wenji/domain/identity"
)

// SpaceSettings are a space as admins see and edit it, with its groups and moderators by name.
type SpaceSettings struct {
	Slug              string   `json:"slug"`
	Name              string   `json:"name"`
	Description       string   `json:"description"`
	Template          string   `json:"template" doc:"The Markdown that a new question in the space starts with."`
	Restricted        bool     `json:"restricted" doc:"Whether only admins and the readers may read it."`
	Readers           []string `json:"readers" doc:"Group names."`
	PostingRestricted bool     `json:"posting_restricted" doc:"Whether only the staff, its moderators and the posters may add topics and answers."`
	Posters           []string `json:"posters" doc:"Group names."`
	Moderators        []string `json:"moderators" doc:"Member names. They moderate the space while they may read it."`
}

// FormFields returns the settings that can be edited. Their version is the base argument of [Service.Edit].
func (s *SpaceSettings) FormFields() edit.FieldRefs {
	return edit.FieldRefs{
		"name":               edit.NewFieldRef(&s.Name),
		"description":        edit.NewFieldRef(&s.Description),
		"template":           edit.NewFieldRef(&s.Template),
		"restricted":         edit.NewFieldRef(&s.Restricted),
		"readers":            edit.NewFieldRef(&s.Readers),
		"posting_restricted": edit.NewFieldRef(&s.PostingRestricted),
		"posters":            edit.NewFieldRef(&s.Posters),
		"moderators":         edit.NewFieldRef(&s.Moderators),
	}
}

// apply returns a space with new settings, or an error for each that is invalid. Naming a group is enough to set a
// restriction, but only its flag lifts one.
func (s *Service) apply(ctx context.Context, space content.Space, settings SpaceSettings) (content.Space, error) {
	text := content.SpaceText{Name: settings.Name, Description: settings.Description, Template: settings.Template}
	text, textErr := text.Validate()
	readers, readersErr := s.findGroups(ctx, "readers", settings.Readers)
	posters, postersErr := s.findGroups(ctx, "posters", settings.Posters)
	moderators, moderatorsErr := s.findModerators(ctx, settings.Moderators)
	rules := domain.SpaceRules{
		Restricted:        settings.Restricted || readers.Len() > 0,
		Readers:           readers,
		PostingRestricted: settings.PostingRestricted || posters.Len() > 0,
		Posters:           posters,
		Moderators:        moderators,
	}
	if err := errors.Join(textErr, readersErr, postersErr, moderatorsErr); err != nil {
		return content.Space{}, err
	}

	space.SpaceText = text
	space.SpaceRules = rules
	return space, nil
}

func (s *Service) findGroups(ctx context.Context, field string, names []string) (domain.IDSet, error) {
	if err := checkNames(field, names); err != nil {
		return domain.IDSet{}, err
	}
	groups, err := s.store.Read.Groups.FindByNames(ctx, names)
	if err != nil {
		return domain.IDSet{}, fmt.Errorf("find groups: %w", err)
	}

	var ids []domain.ID
	for _, name := range names {
		group, exists := groups[name]
		if !exists {
			return domain.IDSet{}, content.ErrUnknownGroup.WithField(field).WithArgs(name)
		}
		ids = append(ids, group.ID)
	}
	return domain.NewIDSet(ids...), nil
}

func (s *Service) findModerators(ctx context.Context, names []string) (domain.IDSet, error) {
	if err := checkNames(content.ErrUnknownModerator.Field, names); err != nil {
		return domain.IDSet{}, err
	}
	members, err := s.store.Read.Users.FindByNames(ctx, names)
	if err != nil {
		return domain.IDSet{}, fmt.Errorf("find members: %w", err)
	}

	var ids []domain.ID
	for _, name := range names {
		member, exists := members[name]
		if !exists || member.Erased {
			return domain.IDSet{}, content.ErrUnknownModerator.WithArgs(name)
		}
		ids = append(ids, member.ID)
	}
	return domain.NewIDSet(ids...), nil
}

// checkNames returns an error if there are too many names, or if one cannot be looked up and quoted in an error.
func checkNames(field string, names []string) error {
	if err := domain.CheckRange(field, len(names), 0, content.MaxSpaceRuleEntries); err != nil {
		return err
	}
	nameField := domain.TextField{Name: field, Min: 1, Max: identity.NameField.Max}
	for _, name := range names {
		if _, err := nameField.ParseLine(name); err != nil {
			return err
		}
	}
	return nil
}

// describe returns the settings of some spaces. It leaves out the groups that have been deleted.
func (s *Service) describe(ctx context.Context, spaces ...content.Space) ([]SpaceSettings, error) {
	var groupIDs, memberIDs []domain.ID
	for _, space := range spaces {
		groupIDs = append(groupIDs, space.Readers.IDs()...)
		groupIDs = append(groupIDs, space.Posters.IDs()...)
		memberIDs = append(memberIDs, space.Moderators.IDs()...)
	}
	groups, err := s.store.Read.Groups.GetByIDs(ctx, groupIDs)
	if err != nil {
		return nil, fmt.Errorf("load groups: %w", err)
	}
	members, err := s.store.Read.Users.GetSummaries(ctx, memberIDs)
	if err != nil {
		return nil, fmt.Errorf("load moderators: %w", err)
	}

	groupName := func(id domain.ID) string { return groups[id].Name }
	described := make([]SpaceSettings, len(spaces))
	for i, space := range spaces {
		described[i] = SpaceSettings{
			Slug:              space.Slug,
			Name:              space.Name,
			Description:       space.Description,
			Template:          space.Template,
			Restricted:        space.Restricted,
			Readers:           sortedNames(space.Readers, groupName),
			PostingRestricted: space.PostingRestricted,
			Posters:           sortedNames(space.Posters, groupName),
			Moderators:        sortedNames(space.Moderators, func(id domain.ID) string { return members[id].Name }),
		}
	}
	return described, nil
}

// sortedNames leaves out the IDs that have no name. The result is never nil, so that it is [] in JSON.
func sortedNames(ids domain.IDSet, nameOf func(domain.ID) string) []string {
	names := []string{}
	for _, id := range ids.IDs() {
		if name := nameOf(id); name != "" {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}
