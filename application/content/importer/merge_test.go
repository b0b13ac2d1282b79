package importer_test

import (
	"testing"

	"github.com/wenji-forum/wenji/domain"
	"github.com/wenji-forum/wenji/domain/content/archive"
	. "github.com/wenji-forum/wenji/test/apptest"
	"github.com/wenji-forum/wenji/test/testenv"
)

func TestALaterImportGivesAMergedMembersNewPostsToTheTarget(t *testing.T) {
	EachDeployment(t, func(a *App) {
		importSample(a)
		a.Member("ann", domain.RoleMember)
		source := a.Thread(visitor, answeredQuestion).Author
		a.NoError(a.UserData.Merge(a.Ctx, a.Admin(), source.Name, "ann"))

		files := testenv.SampleDumpFiles(a.T)
		addRows(files, "Posts.xml", `<row Id="29" PostTypeId="2" ParentId="20" OwnerUserId="1"
			Body="Later" CreationDate="2020-06-01T00:00:00.000" />`)
		report := importFiles(a, files)

		a.Zero(report.Imported[archive.KindMembers])
		author := a.Thread(visitor, duplicateQuestion).Answers[0].Author
		a.Equal("ann", author.Name)
		a.Equal(source.Reputation, author.Reputation)
		a.RequireConsistent()
	})
}
