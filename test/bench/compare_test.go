package bench_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/wenji-forum/wenji/test/harness"
	"github.com/wenji-forum/wenji/test/testenv"
)

var (
	baselineProgram = flag.String("baseline", "", "path of an earlier build of wenji, to compare with this one")
	rounds          = flag.Int("rounds", 3, "how many times to measure each load on each build")
)

// A siteInstaller gives a program its own copy of the seeded site in the data folder.
type siteInstaller func(b *testing.B, program, data string) *harness.Site

var siteDeployments = []struct {
	name    string
	install siteInstaller
}{
	{name: "embedded", install: installEmbedded},
	{name: "scaled", install: installScaled},
}

// BenchmarkCompare sends the workloads of BenchmarkSite to an earlier build and to this one, in turn, and prints the
// median rate of each. An earlier build cannot open a later one's data, so the -sites folder must have been filled by
// the earlier build's own BenchmarkSite.
func BenchmarkCompare(b *testing.B) {
	if *baselineProgram == "" || *sitesFolder == "" {
		b.Skip("it needs -baseline and -sites")
	}
	currentProgram := buildProgram(b)
	for _, questions := range siteSizes {
		data := filepath.Join(*sitesFolder, fmt.Sprint(questions))
		for _, deployment := range siteDeployments {
			b.Run(fmt.Sprint(deployment.name, "-", questions, "q"), func(b *testing.B) {
				fmt.Println()
				baseline := startMeasuredServer(b, deployment.install(b, *baselineProgram, data), *baselineProgram)
				current := startMeasuredServer(b, deployment.install(b, currentProgram, data), currentProgram)
				// A server rebuilds a search index that an earlier build has left.
				baseline.awaitIdle()
				current.awaitIdle()
				compareServers(b, baseline, current, questions)
			})
		}
	}
}

// installEmbedded copies the data folder. The program migrates it when it starts.
func installEmbedded(b *testing.B, _, data string) *harness.Site {
	s := harness.Install(b, harness.SQLite)
	s.NoError(os.CopyFS(s.Data, os.DirFS(data)))
	return s
}

// installScaled restores the site's backup into PostgreSQL, and fills the search engine's index.
func installScaled(b *testing.B, program, data string) *harness.Site {
	s := harness.InstallOn(b, testenv.Scaled(b), "WENJI_SEARCH_URL="+testenv.Search(b))
	runSetupProgram(s, program, "restore", filepath.Join(data, backupFileName))
	runSetupProgram(s, program, "reindex")
	return s
}

// compareServers alternates between the servers, so that a change in the machine's speed affects both.
func compareServers(b *testing.B, baseline, current serverProcess, questions int) {
	for _, row := range selectedRows(questions) {
		next := func(r *rand.Rand) rawRequest { return row.load.request(r, row.client) }
		var baselineRates, currentRates []float64
		for round := range *rounds {
			baselineRates = append(baselineRates, baseline.measureRound(b, *loadDuration, round, next).rate)
			currentRates = append(currentRates, current.measureRound(b, *loadDuration, round, next).rate)
		}

		before := median(baselineRates)
		after := median(currentRates)
		fmt.Printf("%-30s baseline %8.1f/s  current %8.1f/s  %+6.1f%%\n", row.name, before, after, 100*(after/before-1))
	}
}

func median(values []float64) float64 {
	return slices.Sorted(slices.Values(values))[len(values)/2]
}
