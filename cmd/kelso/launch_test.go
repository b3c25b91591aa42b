package main

import (
	"errors"
	"strings"
	"testing"

	"github.com/spf13/cobra"
)

// launchOutcome is what a launch did, with commands that do nothing but fail if told to.
type launchOutcome struct {
	command string
	code    int
	waited  bool
}

func tryLaunch(l launch, failure error) (outcome launchOutcome, said string) {
	root := newRootCommand()
	for _, command := range append(root.Commands(), root) {
		command.RunE = func(cmd *cobra.Command, _ []string) error {
			outcome.command = cmd.Name()
			return failure
		}
	}
	keyboard, window := strings.NewReader("\r\n"), new(strings.Builder)
	root.SetIn(keyboard)
	root.SetErr(window)
	outcome.code = l.run(root)
	outcome.waited = keyboard.Len() == 0
	return outcome, window.String()
}

func TestOnlyADoubleClickOpensTheBoard(t *testing.T) {
	none, failure := []string{}, errors.New("the disk is full")
	for name, test := range map[string]struct {
		launch  launch
		failure error
		want    launchOutcome
	}{
		"a double click":            {launch{none, true, true}, nil, launchOutcome{"play", 0, false}},
		"a shell or a GUI's window": {launch{none, false, true}, nil, launchOutcome{"kelso", 0, false}},
		"a GUI's pipes":             {launch{none, false, false}, nil, launchOutcome{"kelso", 0, false}},
		"pipes from the desktop":    {launch{none, true, false}, failure, launchOutcome{"kelso", 1, false}},
		"a shortcut":                {launch{[]string{"hub"}, true, true}, nil, launchOutcome{"hub", 0, false}},
		"a shortcut that fails":     {launch{[]string{"hub"}, true, true}, failure, launchOutcome{"hub", 1, true}},
		"a file dropped on it":      {launch{[]string{"games.pdn"}, true, true}, nil, launchOutcome{"", 2, true}},
		"a failure in a shell":      {launch{[]string{"play"}, false, true}, failure, launchOutcome{"play", 1, false}},
	} {
		if got, _ := tryLaunch(test.launch, test.failure); got != test.want {
			t.Errorf("%s: got %+v, want %+v", name, got, test.want)
		}
	}
}

func TestAFailedDoubleClickCanBeRead(t *testing.T) {
	got, said := tryLaunch(launch{[]string{}, true, true}, errors.New("the disk is full"))
	if !got.waited || said != "kelso: the disk is full\nPress Enter to close this window.\n" {
		t.Errorf("got %+v, and the window says %q", got, said)
	}
}
