package bench_test

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"github.com/wenji-forum/wenji/test/seed"
	"github.com/wenji-forum/wenji/web/reqctx"
)

const (
	spacesSiteQuestions = 30_000
	spacesOnSite        = 500
	spacesPerMember     = 50
)

// BenchmarkSpaces prints what lists and searches cost members who read 50 of 500 restricted spaces, beside their cost
// on the same site without spaces. It runs once, whatever the benchtime.
func BenchmarkSpaces(b *testing.B) {
	fmt.Println()
	folder := cmp.Or(*sitesFolder, b.TempDir())
	program := buildProgram(b)
	plainData := buildMasterSite(b, folder, spacesSiteQuestions)
	size := masterSiteSize(spacesSiteQuestions)
	size.Spaces = spacesOnSite
	size.SpacesPerRegular = spacesPerMember
	restrictedData := buildSeededSite(b, filepath.Join(folder, "spaces"), size)

	for _, deployment := range siteDeployments {
		b.Run(deployment.name, func(b *testing.B) {
			fmt.Println()
			plain := startMeasuredServer(b, deployment.install(b, program, plainData), program)
			restricted := startMeasuredServer(b, deployment.install(b, program, restrictedData), program)
			for _, load := range listWorkloads(spacesSiteQuestions) {
				for _, readers := range readerKinds {
					compareCosts(b, load, readers, plain, restricted)
				}
			}
		})
	}
}

// listWorkloads returns the lists and searches that have results for a member, whichever spaces they read.
func listWorkloads(questions int) []workload {
	const oldestSkipped = 2000 // A member may read none of the very oldest questions.
	anySearch := func(random *rand.Rand) workloadTarget {
		return workloadTarget{path: searchPage(random).path, want: "</html>"}
	}
	return []workload{
		{name: "list", next: fixedTarget(workloadTarget{path: "/", want: listRow})},
		{name: "list by API", next: fixedTarget(workloadTarget{path: "/api/v1/questions", want: `"items":[{`})},
		{name: "most votes", next: fixedTarget(workloadTarget{path: "/?sort=score", want: listRow})},
		{name: "deep list", next: deepListPage(questions - oldestSkipped)},
		{name: "hot tags", next: numberedPage("/tags/t", 0, 10)},
		{name: "tag list", next: fixedTarget(workloadTarget{path: "/tags", want: "/tags/t0"})},
		{name: "feed", next: fixedTarget(workloadTarget{path: "/feed", want: "/users/m"})},
		{name: "search", next: anySearch},
	}
}

// readers are the members who send a workload.
type readers struct {
	name string
	// count is how many there are. No two of them read the same spaces.
	count int
	// bypassesCaches makes each page cost what it does after a write.
	bypassesCaches bool
}

var readerKinds = []readers{
	{name: "uncached", count: regulars, bypassesCaches: true},
	{name: "10 audiences", count: 10},
	{name: "1,000 audiences", count: regulars},
}

func (r readers) request(random *rand.Rand, load workload) rawRequest {
	request := load.request(random, clientKind{})
	cookies := "wenji_session=" + seed.SessionToken(random.IntN(r.count))
	if r.bypassesCaches {
		cookies += "; " + reqctx.RecentWriteCookie + "=1"
	}
	request.headers += "Cookie: " + cookies + "\r\n"
	return request
}

// compareCosts alternates between the servers, and prints the median rate of each.
func compareCosts(b *testing.B, load workload, readers readers, plain, restricted serverProcess) {
	name := load.name + ", " + readers.name
	if !isSelected(name) {
		return
	}
	next := func(random *rand.Rand) rawRequest { return readers.request(random, load) }
	var plainRates, restrictedRates []float64
	for round := range *rounds {
		plainRates = append(plainRates, plain.measureRound(b, *loadDuration, round, next).rate)
		restrictedRates = append(restrictedRates, restricted.measureRound(b, *loadDuration, round, next).rate)
	}
	without := median(plainRates)
	with := median(restrictedRates)
	fmt.Printf("%-30s no spaces %7.0f/s  with spaces %7.0f/s  cost %.2f×\n", name, without, with, without/with)
}
