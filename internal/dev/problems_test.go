package main

import (
	"bytes"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

func execute(t *testing.T, command *cobra.Command, input string, args ...string) (output string, err error) {
	t.Helper()
	var out bytes.Buffer
	command.Flags().String("tables", "", "")
	command.SetArgs(args)
	command.SetIn(strings.NewReader(input))
	command.SetOut(&out)
	command.SetErr(&out)
	command.SilenceUsage = true
	err = command.ExecuteContext(t.Context())
	return out.String(), err
}

func TestComposedProblemsCanBeTunedOn(t *testing.T) {
	problems, err := execute(t, newComposeCommand(), "", "--count", "3", "--nodes", "10000")
	if err != nil || strings.Count(problems, "\n") != 3 {
		t.Fatalf("got %q and error %v", problems, err)
	}
	tuned, err := execute(t, newTuneSolverCommand(), problems, "wide", "-", "--pairs", "2", "--nodes", "500")
	if err != nil || !strings.Contains(tuned, "Defender:tuning.Constants{") {
		t.Errorf("got %q and error %v", tuned, err)
	}
}

func TestBadProblemsAreRefusedBeforeTuning(t *testing.T) {
	for _, test := range []struct{ solver, input, want string }{
		{"deep", "B:W19,22:B3,6,10 win\nB:W19,22:B3,6 loss\n", ":2: the label must say either win, proof or draw"},
		{"deep", "B:W19,22:B3,6 win or draw\n", ":1: the label must say either win, proof or draw"},
		{"deep", "B:W19,33:B3,6 win\n", "33"},
		{"deep", "", "no "},
		{"narrow", "", `not "narrow"`},
	} {
		output, err := execute(t, newTuneSolverCommand(), test.input, test.solver, "-", "--pairs", "1", "--nodes", "1")
		if err == nil || !strings.Contains(output, test.want) || strings.Contains(output, "Attacker") {
			t.Errorf("%q gave %q and error %v, want %q", test.input, output, err, test.want)
		}
	}
}
