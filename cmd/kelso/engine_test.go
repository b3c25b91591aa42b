package main

import (
	"bufio"
	"io"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"
)

// engineProcess is the real command, spoken to over pipes.
type engineProcess struct {
	t       testing.TB
	command *exec.Cmd
	input   io.WriteCloser
	output  *bufio.Scanner
}

func startEngineProcess(t testing.TB) *engineProcess {
	t.Helper()
	command := exec.CommandContext(t.Context(), "kelso")
	command.Env = append(os.Environ(), homeAt(t.TempDir())...)
	input, _ := command.StdinPipe()
	output, _ := command.StdoutPipe()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = command.Wait() })
	return &engineProcess{t, command, input, bufio.NewScanner(output)}
}

// ask sends text, and returns the answers up to the first that begins with last.
func (p *engineProcess) ask(text, last string) string {
	p.t.Helper()
	if _, err := io.WriteString(p.input, text); err != nil {
		p.t.Fatal(err)
	}
	var answers strings.Builder
	for p.output.Scan() {
		answers.WriteString(p.output.Text() + "\n")
		if strings.HasPrefix(p.output.Text(), last) {
			return answers.String()
		}
	}
	p.t.Fatalf("the engine ended before %q:\n%s", last, answers.String())
	return ""
}

func TestEngineAnswersWhileItSearches(t *testing.T) {
	p := startEngineProcess(t)
	before := p.ask("setoption name Threads value 2\ngo depth 100\n", "info depth 3")
	during := p.ask("isready\nget searchthreads\n", "2")
	if !strings.Contains(during, "readyok\n") || strings.Contains(during, "bestmove") {
		t.Errorf("during the search:\n%s", during)
	}
	// A search that is stopped just after an iteration has nothing new to show.
	all := before + during + p.ask("stop\nisready\n", "readyok")
	if !regexp.MustCompile(`score cp .*\n(readyok\n|2\n)*bestmove \d.*\nreadyok\n$`).MatchString(all) {
		t.Errorf("up to the stop:\n%s", all)
	}
}

func TestEngineHoldsAPonderedMove(t *testing.T) {
	p := startEngineProcess(t)
	p.ask("position fen B:W14,22:B9\ngo ponder depth 1 btime 1000\n", "info depth 1")
	if got := p.ask("isready\n", "readyok"); strings.Contains(got, "bestmove") {
		t.Errorf("before the hit:\n%s", got)
	}
	p.ask("ponderhit\n", "bestmove 9x18x25")
}

func TestEngineRepeatsAfterNewGame(t *testing.T) {
	p := startEngineProcess(t)
	search := func() string {
		answers := p.ask("ucinewgame\nposition startpos moves 10-15\ngo nodes 20000\n", "bestmove")
		return regexp.MustCompile(`(nps|time) \d+`).ReplaceAllString(answers, "")
	}
	if first, second := search(), search(); first != second {
		t.Errorf("first:\n%s\nsecond:\n%s", first, second)
	}
}

func TestEngineReadsAwkwardLines(t *testing.T) {
	p := startEngineProcess(t)
	if got := p.ask("\uFEFFposition fen B:W14,22:B9\r\nmoves\r\n", "9x"); got != "9x18x25\n" {
		t.Errorf("with CRLF and a byte-order mark: %q", got)
	}
	want := "info string error: the line is longer than the limit of 4 MiB\nreadyok\n"
	if got := p.ask(strings.Repeat("x", 5<<20)+"\nisready\n", "readyok"); got != want {
		t.Errorf("after a long line: %q", got)
	}
}

func TestEngineEndsOnInterrupt(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send Ctrl-C to one process")
	}
	for script, answer := range map[string]string{"isready\n": "readyok", "go depth 100\nd\n": "info depth 2", "go perft 30\nisready\n": "readyok"} {
		p := startEngineProcess(t)
		p.ask(script, answer)
		if err := p.command.Process.Signal(os.Interrupt); err != nil {
			t.Fatal(err)
		}
		if _ = p.command.Wait(); p.command.ProcessState.ExitCode() != 130 {
			t.Errorf("after %q: %v", script, p.command.ProcessState)
		}
	}
}

// measureDelays reports the median and the longest of the delays that once returns.
func measureDelays(b *testing.B, once func() time.Duration) {
	var delays []time.Duration
	for b.Loop() {
		delays = append(delays, once())
	}
	slices.Sort(delays)
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(delays[len(delays)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(delays[len(delays)-1].Seconds()*1000, "longest-ms")
}

func BenchmarkEngineStart(b *testing.B) {
	for command, answer := range map[string]string{"uci": "uciok", "isready": "readyok"} {
		b.Run(answer, func(b *testing.B) {
			measureDelays(b, func() time.Duration {
				start := time.Now()
				p := startEngineProcess(b)
				defer func() { _, _ = p.input.Close(), p.command.Wait() }()
				p.ask(command+"\n", answer)
				return time.Since(start)
			})
		})
	}
}

func BenchmarkEngineStop(b *testing.B) {
	p := startEngineProcess(b)
	p.ask("setoption name Threads value 2\nisready\n", "readyok")
	measureDelays(b, func() time.Duration {
		p.ask("go infinite\n", "info")
		time.Sleep(30 * time.Millisecond)
		start := time.Now()
		p.ask("stop\n", "bestmove")
		return time.Since(start)
	})
}
