package governing_test

import (
	"strings"
	"testing"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content/filter"
	"github.com/wenji-forum/wenji/ports"
	. "github.com/wenji-forum/wenji/test/apptest"
)

var root = domain.Operator()

func listed(a *App) (all []string) {
	for _, word := range Must(a.Governing.Words(a.Ctx, root, "", ports.First(10))).Items {
		all = append(all, word.Text+" "+string(word.Action))
	}
	return all
}

func TestWordFilesAsPeopleSaveThem(t *testing.T) {
	a := New(t)
	for _, file := range []string{
		"赌博\nspam", "\ufeff賭博\r\n\r\n SPAM \r\nspam\r\n", "赌博，spam", "赌博、spam", "# our list\n赌博\nspam", "Word\n赌博\nspam", "赌博\t395499\nspam\t12",
		"1,赌博\n2,spam", "1. 赌博\n2. spam", "赌博,Mask\nspam,", "Our banned list\n\nNote;Word;Action\nold;赌博;打码\nnew;spam;", "二〇二六年词库\n敏感词\n赌博\nspam",
	} {
		a.NoError(a.Governing.ClearWords(a.Ctx, root))
		a.NoError(a.Governing.AddWordFile(a.Ctx, root, strings.NewReader(file), "file", filter.Mask), file)
		a.Equal([]string{"spam mask", "赌博 mask"}, listed(a), file)
	}
	for file, code := range map[string]string{
		"a\nb,a note": "unclear_row", "word,action\nb,ban": "bad_choice", "a\n???": "bad_word",
		"a\n赌博 色情": "unclear_word", "a\nspam block": "unclear_word", "a\n赌博=1": "unclear_word", "a\n#政治": "unclear_word", "\n敏感词库\na": "unclear_word",
	} {
		refusal := domain.Refusals(a.Governing.AddWordFile(a.Ctx, root, strings.NewReader(file), "file", filter.Mask))[0]
		a.Equal([]any{code, 2}, []any{refusal.Code, refusal.Line}, file)
	}
	a.Len(listed(a), 2)
	for file, want := range map[string][]string{
		"敏感词,级别\n赌博,block\n累积分布,allow":        {"累积分布 allow", "赌博 block"},
		"free money\nterms\ncasino":           {"casino mask", "terms mask", "free money mask"},
		"赌博,拦截\nword,mask\ncode review,allow": {"code review allow", "word mask", "赌博 block"},
	} {
		a.NoError(a.Governing.ClearWords(a.Ctx, root))
		a.NoError(a.Governing.AddWordFile(a.Ctx, root, strings.NewReader(file), "file", filter.Mask))
		a.Equal(want, listed(a))
	}
	a.List(filter.Block, "赌博")
	a.Len(Must(a.Governing.Try(root, "赌<b></b>&#x535a;")).Found, 1)
	a.Equal("1: 赌博 (block)", Must(a.Moderating.Log(a.Ctx, root, ports.First(1))).Items[0].Detail)
}

func TestDecisionsReachOtherNodes(t *testing.T) {
	Each(t, func(a *App) {
		other := a.Node(a.Redis)
		a.List(filter.Block, "spam")
		a.List(filter.Mask, "SPAM", "eggs")
		a.Amend(func(c *ports.Charter) { c.Name, c.TimeZone = "Ours", "Europe/Berlin" })
		a.NoError(other.Governing.Refresh(a.Ctx))
		a.Equal("＊＊＊＊", Must(other.Governing.Try(root, "spam")).Text)
		a.Equal([]string{"Ours", "Europe/Berlin"}, []string{other.Site.Current().Name, other.Site.Current().Calendar.Zone.String()})

		a.ErrorIs(a.Governing.RemoveWord(a.Ctx, root, 0), domain.ErrNotFound)
		a.NoError(a.Governing.RemoveWord(a.Ctx, root, Must(a.Governing.Words(a.Ctx, root, "SP", ports.First(1))).Items[0].ID))
		a.NoError(other.Governing.Refresh(a.Ctx))
		a.Equal("spam ＊＊＊＊", Must(other.Governing.Try(root, "spam eggs")).Text)
		a.Equal(`name="Ours", time_zone="Europe/Berlin"`, Must(a.Moderating.Log(a.Ctx, root, ports.First(2))).Items[1].Detail)
	})
}
