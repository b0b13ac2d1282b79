package bench_test

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/wenji-forum/wenji/application/platform/events"
	"github.com/wenji-forum/wenji/test/harness"
	"github.com/wenji-forum/wenji/test/seed"
	"github.com/wenji-forum/wenji/test/testenv"
)

var (
	apacheAnswer = flag.String("answer", "",
		"address and port on loopback of an Apache Answer with the larger site's content")
	apacheAnswerPID = flag.Int("answer-pid", 0, "the process ID of that Apache Answer")
)

const backupFileName = "site.backup"

const (
	// extraAnswers gives the last question of a seeded site 500 answers in all.
	extraAnswers = 497
	// seededMemberCount gives the first member 10,000 followers.
	seededMemberCount = 10_001
)

// siteSizes are the numbers of questions on the measured sites.
var siteSizes = []int{10_000, 100_000}

// BenchmarkSite prints the rate, latency and cost of each workload, on sites of two sizes in both deployments.
// It runs once, whatever the benchtime.
func BenchmarkSite(b *testing.B) {
	folder := cmp.Or(*sitesFolder, b.TempDir())
	program := buildProgram(b)
	for _, questions := range siteSizes {
		b.Run(fmt.Sprint("embedded-", questions, "q"), func(b *testing.B) {
			fmt.Println()
			data := buildMasterSite(b, folder, questions)
			measureSite(b, installEmbedded(b, program, data), program, questions)
		})
		b.Run(fmt.Sprint("scaled-", questions, "q"), func(b *testing.B) {
			fmt.Println()
			data := buildMasterSite(b, folder, questions)
			measureSite(b, installScaled(b, program, data), program, questions)
		})
	}
}

// buildMasterSite returns the data folder of a seeded site, which also has a backup of it. The site is only copied,
// and never served, so a later run reuses the folder.
func buildMasterSite(b *testing.B, folder string, questions int) string {
	return buildSeededSite(b, filepath.Join(folder, fmt.Sprint(questions)), masterSiteSize(questions))
}

func masterSiteSize(questions int) seed.Size {
	return seed.Size{Questions: questions, ExtraAnswers: extraAnswers, Members: seededMemberCount, Regulars: regulars}
}

// buildSeededSite is [buildMasterSite] for a site of any size, in a given data folder.
func buildSeededSite(b *testing.B, data string, size seed.Size) string {
	backup := filepath.Join(data, backupFileName)
	if _, err := os.Stat(backup); err == nil {
		return data
	}

	s := harness.Install(b, harness.SQLite)
	s.NoError(os.RemoveAll(data))
	store := openStore(b, data, testenv.Deployment{}, events.NewBus())
	s.NoError(seed.Fill(b.Context(), store, size, seedTime))
	s.NoError(store.Close())
	runSetupCommand(s, "reindex", "--data", data)
	runSetupCommand(s, "backup", "--data", data, backup)
	return data
}

// measureSite prints each workload's results, beside the rate of the ceiling server for responses of the same size.
func measureSite(b *testing.B, s *harness.Site, program string, questions int) {
	ceilingProcess := s.StartProcess(ceilingCommand)
	ceiling := serverProcess{host: ceilingProcess.Stdout.Await(`127\.0\.0\.1:\d+`), pid: ceilingProcess.Pid}
	server := startMeasuredServer(b, s, program)

	for _, row := range selectedRows(questions) {
		next := func(r *rand.Rand) rawRequest { return row.load.request(r, row.client) }
		ours := server.measure(b, *loadDuration, next)
		sameSize := rawRequest{line: fmt.Sprint("GET /", ours.bytes)}
		best := ceiling.measure(b, *loadDuration/2, func(*rand.Rand) rawRequest { return sameSize })
		fmt.Printf("%-30s %s  ceiling %6.0f/s %5.1f%%\n", row.name, ours, best.rate, 100*ours.rate/best.rate)
	}
}

// resultRow is one workload, as one kind of client sends it.
type resultRow struct {
	name   string
	load   workload
	client clientKind
}

// selectedRows returns the rows that the -only flag selects.
func selectedRows(questions int) []resultRow {
	var rows []resultRow
	for _, load := range workloads(questions) {
		for _, client := range clientKinds {
			name := load.name + ", " + client.name
			if load.isMeasuredFor(client) && isSelected(name) {
				rows = append(rows, resultRow{name: name, load: load, client: client})
			}
		}
	}
	return rows
}

// buildProgram builds the real program, and returns its path. With -pprof it returns the test binary instead.
func buildProgram(b *testing.B) string {
	if *pprofAddress != "" {
		return os.Args[0]
	}
	program := filepath.Join(b.TempDir(), "wenji")
	require.NoError(b, exec.CommandContext(b.Context(), "go", "build", "-o", program, "../..").Run())
	return program
}

// startMeasuredServer starts a program's server, and returns when it takes requests.
func startMeasuredServer(b *testing.B, s *harness.Site, program string) serverProcess {
	metricsAddress := freeAddress(b)
	s.Env = append(s.Env, pprofVariable+"="+*pprofAddress, "WENJI_METRICS_LISTEN="+metricsAddress)
	s.Quiet = true

	server := s.StartProgram(program, "serve")
	s.AwaitReady(server)

	settle := func() {
		for hasWaitingEvents(s, metricsAddress) {
			time.Sleep(100 * time.Millisecond)
		}
	}
	return serverProcess{host: strings.TrimPrefix(s.URL, "http://"), pid: server.Pid, settle: settle}
}

// BenchmarkAnswer measures Apache Answer, another Q&A program, on the workloads that a signed-out visitor can send.
// Its question IDs must be ours plus apacheAnswerIDOffset.
func BenchmarkAnswer(b *testing.B) {
	if !strings.HasPrefix(*apacheAnswer, "127.0.0.1:") {
		b.Skip("-answer names no server on loopback")
	}
	fmt.Println()
	server := serverProcess{host: *apacheAnswer, pid: *apacheAnswerPID}
	for _, load := range workloads(100_000) {
		if load.needsMember || !isSelected(load.name) {
			continue
		}
		want := "</html>"
		if load.name == "search" {
			want = `"list":[{`
		}
		result := server.measure(b, *loadDuration, func(r *rand.Rand) rawRequest {
			return rawRequest{line: "GET " + load.next(r).apacheAnswerPath, want: want}
		})
		fmt.Printf("%-30s %s\n", load.name, result)
	}
}
