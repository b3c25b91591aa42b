// Package widgets holds the browser components that the play page and the
// annotated-game page share: a board, a move list and a graph of the score.
//
// They are plain ES modules. A server publishes them with [Files]; a page that
// must stand alone carries them with [Inline].
package widgets

import (
	"embed"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"html/template"
	"io/fs"
	"path"
	"regexp"
)

//go:embed assets
var files embed.FS

// Files returns the modules and their style sheet, under "assets/".
func Files() fs.FS { return files }

// relativeImport matches the end of an import statement, and captures the module's file name.
var relativeImport = regexp.MustCompile(`(?m)from "\.[./\w-]*/([\w-]+\.js)";\r?$`)

// Inline returns elements for a page's head that load the style sheet and run
// script, an ES module, with no further request. The script imports the
// components by their relative paths in the repository, so that the type
// checker can follow them. It is trusted: never build it from a user's text.
func Inline(script string) (template.HTML, error) {
	style, err := files.ReadFile("assets/widgets.css")
	if err != nil {
		return "", err
	}
	imports, err := importMap()
	if err != nil {
		return "", err
	}
	for _, match := range relativeImport.FindAllStringSubmatch(script, -1) {
		if _, err := fs.Stat(files, "assets/"+match[1]); err != nil {
			return "", fmt.Errorf("the page imports %s, which is not a shared component", match[1])
		}
	}
	return template.HTML(fmt.Sprintf(
		"<style>\n%s</style>\n<script type=\"importmap\">%s</script>\n<script type=\"module\" src=\"%s\"></script>",
		style, imports, moduleURL(script))), nil
}

// importMap returns an import map that finds each component by its file name.
func importMap() ([]byte, error) {
	names, err := fs.Glob(files, "assets/*.js")
	if err != nil {
		return nil, err
	}
	imports := map[string]string{}
	for _, name := range names {
		source, err := files.ReadFile(name)
		if err != nil {
			return nil, err
		}
		imports[path.Base(name)] = moduleURL(string(source))
	}
	return json.Marshal(map[string]any{"imports": imports})
}

// moduleURL packs a module into a data URL. Nothing is relative to such a URL,
// so its imports become the bare names of the import map.
func moduleURL(source string) string {
	source = relativeImport.ReplaceAllString(source, `from "$1";`)
	return "data:text/javascript;base64," + base64.StdEncoding.EncodeToString([]byte(source))
}
