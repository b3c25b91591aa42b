//go:build integration

package main

import "testing"

func TestThePythonInTheGuidesRuns(t *testing.T) { runGuides(t, "sh", "python") }
