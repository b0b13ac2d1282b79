package porttest

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content"
)

// Index checks a [content.Index].
func Index(t *testing.T, open func(*testing.T) content.Index) {
	find := func(t *testing.T, index content.Index, query string) []domain.ID {
		return each(must(index.Search(t.Context(), query, 10)), func(h content.Hit) domain.ID { return h.ID })
	}

	t.Run("queries", func(t *testing.T) {
		index := open(t)
		for i, title := range []string{
			"如何配置数据库连接池", "Pointers in C", "Templates in C++", "Delegates in C#", "Hosting .NET", "Designing an API", "A fishing net", "Pooled connections",
		} {
			require.NoError(t, index.Put(t.Context(), content.Document{ID: domain.ID(i + 1), Version: 1, Title: title}))
		}
		for query, want := range map[string][]domain.ID{
			"数据库": {1}, "连接": {1}, "池": {1}, "數據庫": {1}, "怎么配置连接池": {1},
			"C++": {3}, "c#": {4}, ".NET": {5}, "ＡＰＩ": {6}, "connection pooling": {8},
			"仓库": {}, `"`: {}, "%": {}, "": {}, "zebra AND (": {}, `title:zebra* NEAR("`: {},
		} {
			assert.Equal(t, want, find(t, index, query), query)
		}
	})

	t.Run("a title outranks a body", func(t *testing.T) {
		index := open(t)
		require.NoError(t, index.Put(t.Context(),
			content.Document{ID: 1, TopicID: 1, Title: "连接超时", Body: "别的内容"},
			content.Document{ID: 2, TopicID: 9, Title: "别的内容", Body: "连接超时"},
			content.Document{ID: 3, Title: "one"}, content.Document{ID: 4, Title: "two"}, content.Document{ID: 5, Title: "three"}))
		require.Equal(t, []content.Hit{{ID: 1, TopicID: 1}, {ID: 2, TopicID: 9}}, must(index.Search(t.Context(), "超时", 10)))
		require.Len(t, must(index.Search(t.Context(), "超时", 1)), 1)
	})

	t.Run("an old version never comes back", func(t *testing.T) {
		index := open(t)
		old, edited := content.Document{ID: 1, Version: 1, Body: "old"}, content.Document{ID: 1, Version: 2, Body: "new"}
		require.NoError(t, index.Put(t.Context(), old, edited, old))
		require.Empty(t, find(t, index, "old"))
		require.Len(t, find(t, index, "new"), 1)
		require.NoError(t, index.Put(t.Context(), content.Document{ID: 1, Version: 3}, edited))
		require.Empty(t, find(t, index, "old new"))
	})

	t.Run("another owner starts afresh", func(t *testing.T) {
		index, ctx := open(t), t.Context()
		require.Zero(t, must(index.Claim(ctx, "a")))
		require.NoError(t, index.Put(ctx, content.Document{ID: 1, Version: 5, Body: "word"}))
		require.Zero(t, must(index.Claim(ctx, "a")))
		require.NoError(t, index.MarkFilled(ctx, 3))
		require.Equal(t, int64(3), must(index.Claim(ctx, "a")))
		require.Len(t, find(t, index, "word"), 1)

		require.Zero(t, must(index.Claim(ctx, "b")))
		require.Empty(t, find(t, index, "word"))
		require.NoError(t, index.Put(ctx, content.Document{ID: 1, Version: 1, Body: "word"}))
		require.Len(t, find(t, index, "word"), 1)
	})
}
