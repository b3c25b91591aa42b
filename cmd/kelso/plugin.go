package main

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/kelso-checkers/kelso/protocol"
)

func newPluginCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "plugin LIBRARY",
		Short:  "Serve the CheckerBoard plug-in, which runs this command itself",
		Hidden: true,
		Args:   cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			files := protocol.Plugin{Folder: filepath.Dir(args[0]), SettingsPath: pluginSettingsPath(args[0])}
			return serveEngine(cmd, files.Serve)
		},
	}
}

// pluginSettingsPath names the file after the library, so that two copies of it
// can play each other with different settings.
func pluginSettingsPath(library string) string {
	name := strings.TrimSuffix(filepath.Base(library), filepath.Ext(library)) + ".settings"
	folder, err := os.UserConfigDir()
	if err != nil {
		return filepath.Join(filepath.Dir(library), name)
	}
	return filepath.Join(folder, "kelso", name)
}
