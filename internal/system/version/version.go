// Package version identifies this build of Kelso.
package version

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// Number is the release. The Makefile reads it from this line.
const Number = "0.3.0"

// Name is what the engine calls itself.
const Name = "Kelso " + Number

// Build names the commit, where the build recorded one, the compiler and the target.
func Build() string {
	target := fmt.Sprintf("%s %s/%s", runtime.Version(), runtime.GOOS, runtime.GOARCH)
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return target
	}
	var commit, changed string
	for _, setting := range info.Settings {
		switch {
		case setting.Key == "vcs.revision":
			commit = fmt.Sprintf("commit %.12s", setting.Value)
		case setting.Key == "vcs.modified" && setting.Value == "true":
			changed = " with changes"
		}
	}
	if commit == "" {
		return target
	}
	return commit + changed + ", " + target
}
