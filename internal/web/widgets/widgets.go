// Package widgets holds the browser components that Kelso's pages share: a
// board, a tree of moves, a move list and a graph of the score.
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
	"regexp"
)

//go:embed assets
var files embed.FS

// Files returns the modules and their style sheets, under "assets/".
func Files() fs.FS { return files }

// relativeImport matches the end of an import statement, and captures the module's file name.
var relativeImport = regexp.MustCompile(`(?m)from "\.[./\w-]*/([\w-]+\.js)";\r?$`)

// Inline returns elements for a page's head that load the style sheets and run
// script, an ES module, with no further request. The script imports the
// components by their relative paths in the repository, so that the type
// checker can follow them. It is trusted: never build it from a user's text.
func Inline(script string) (template.HTML, error) {
	var style []byte
	for _, name := range []string{"widgets.css", "viewer.css"} {
		sheet, err := files.ReadFile("assets/" + name)
		if err != nil {
			return "", err
		}
		style = append(style, sheet...)
	}
	imports := map[string]string{}
	if err := addImports(imports, script); err != nil {
		return "", err
	}
	importMap, err := json.Marshal(map[string]any{"imports": imports})
	return template.HTML(fmt.Sprintf(
		"<style>\n%s</style>\n<script type=\"importmap\">%s</script>\n<script type=\"module\" src=\"%s\"></script>",
		style, importMap, moduleURL(script))), err
}

// addImports adds the components that a module needs, directly or not, by their file names.
func addImports(imports map[string]string, module string) error {
	for _, match := range relativeImport.FindAllStringSubmatch(module, -1) {
		name := match[1]
		if imports[name] != "" {
			continue
		}
		source, err := files.ReadFile("assets/" + name)
		if err != nil {
			return fmt.Errorf("the page imports %s, which is not a shared component", name)
		}
		imports[name] = moduleURL(string(source))
		if err := addImports(imports, string(source)); err != nil {
			return err
		}
	}
	return nil
}

// moduleURL packs a module into a data URL. Nothing is relative to such a URL,
// so its imports become the bare names of the import map.
func moduleURL(source string) string {
	source = relativeImport.ReplaceAllString(source, `from "$1";`)
	return "data:text/javascript;base64," + base64.StdEncoding.EncodeToString([]byte(source))
}
