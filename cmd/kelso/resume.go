package main

import (
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/kelso-checkers/kelso/internal/analysis/batch"
)

// addResumeFlag makes a job resumable. Every flag of the command must stay the
// same, so a new one is covered without being listed; only those that cannot
// change a record are left out.
func addResumeFlag(cmd *cobra.Command, job *batch.Job) {
	cmd.Flags().BoolVar(&job.Resume, "resume", false, "go on with the --out file from where an earlier run stopped")
	cmd.PreRun = func(cmd *cobra.Command, args []string) {
		job.Settings = map[string]string{batch.CommandSetting: cmd.Name()}
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if name := flag.Name; name != "resume" && name != "out" && name != "jobs" && name != "help" {
				job.Settings["--"+name] = flag.Value.String()
			}
		})
		if cmd.Flags().Changed("moves") { // they may run on into the arguments
			job.Settings["--moves"] += " " + strings.Join(args, " ")
		}
		options, _ := cmd.Flags().GetStringArray("option")
		for _, option := range options {
			_, file, _ := strings.Cut(option, "=")
			job.AlsoReads = append(job.AlsoReads, file)
		}
	}
}
