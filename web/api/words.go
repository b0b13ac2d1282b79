package api

import (
	"context"

	"github.com/danielgtaylor/huma/v2"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content/filter"
	"github.com/wenji-forum/wenji/ports"
)

// NewWords are words to list, all with one action.
type NewWords struct {
	Words  []string      `json:"words"`
	Action filter.Action `json:"action" enum:"mask,review,block,allow"`
}

// Sample is a text to try the list on.
type Sample struct {
	Text string `json:"text"`
}

func (a routes) words() {
	list(a, a.op("list-words", "GET /admin/words", "List the filter's words that start with q"),
		func(ctx context.Context, by domain.Actor, in *Query, page ports.Page) (ports.List[filter.Word], error) {
			return a.Governing.Words(ctx, by, in.Text, page)
		})
	do(a, a.op("add-words", "POST /admin/words", "Add words to the filter, or change their action"),
		func(ctx context.Context, by domain.Actor, in *struct{ Body NewWords }) error {
			return a.Governing.AddWords(ctx, by, in.Body.Words, in.Body.Action)
		})
	do(a, withFile(a.op("upload-words", "POST /admin/words/file", "Add the words of a text or CSV file")),
		func(ctx context.Context, by domain.Actor, in *struct {
			Action  filter.Action `query:"action" enum:"mask,review,block,allow" default:"review" doc:"For rows that name none."`
			RawBody huma.MultipartFormFiles[struct {
				File huma.FormFile `form:"file" required:"true" doc:"At most 8 MB."`
			}]
		}) error {
			file := in.RawBody.Data().File
			defer file.Close()
			return a.Governing.AddWordFile(ctx, by, file, "file", in.Action)
		})
	do(a, a.op("remove-word", "DELETE /admin/words/{id}", "Take a word out"),
		func(ctx context.Context, by domain.Actor, in *ByID) error {
			return a.Governing.RemoveWord(ctx, by, in.ID)
		})
	do(a, a.op("clear-words", "DELETE /admin/words", "Take every word out"),
		func(ctx context.Context, by domain.Actor, _ *struct{}) error { return a.Governing.ClearWords(ctx, by) })
	give(a, a.op("try-words", "POST /admin/words/try", "See what the filter makes of a text"),
		func(_ context.Context, by domain.Actor, in *struct{ Body Sample }) (filter.Verdict, error) {
			return a.Governing.Try(by, in.Body.Text)
		})
}
