package protocol

import (
	"fmt"

	"github.com/kelso-checkers/kelso/endgame"
	"github.com/kelso-checkers/kelso/internal/endgame/driver"
)

const tablesOption = "EndgamePath"

// engineAfterCrash can keep an engine off another program's tables, while the
// option that names them still reads back, and so stays saved.
type engineAfterCrash struct {
	Engine
	setAside string // the folder, if there is one
}

// avoidDriver is for an engine that replaces one which died. The driver is the
// likeliest cause, and would end this one too.
func (e *engineAfterCrash) avoidDriver() error {
	folder, err := e.Engine.Option(tablesOption)
	if err != nil || !driver.IsNeeded(folder) {
		return err
	}
	if err := e.Engine.SetOption(tablesOption, endgame.DefaultDir()); err != nil {
		return err
	}
	e.setAside = folder
	return fmt.Errorf("the engine stopped, perhaps in egdb64.dll, so it does without %s until CheckerBoard restarts", folder)
}

func (e *engineAfterCrash) SetOption(name, value string) error {
	err := e.Engine.SetOption(name, value)
	if name == tablesOption && err == nil {
		e.setAside = ""
	}
	return err
}

func (e *engineAfterCrash) Option(name string) (string, error) {
	if name == tablesOption && e.setAside != "" {
		return e.setAside, nil
	}
	return e.Engine.Option(name)
}

// describeTables answers the Check button of CheckerBoard's dialog. It changes no setting.
func (c *checkerBoard) describeTables(folder string) string {
	if driver.IsNeeded(folder) {
		return c.describeOthersTables(folder)
	}
	builtIn := endgame.Open(endgame.Config{})
	defer builtIn.Close()
	var trouble error
	tables := endgame.Open(endgame.Config{Dir: folder, Warn: func(err error) { trouble = err }})
	defer tables.Close()
	switch pieces := tables.MaxPieces(); {
	case trouble != nil:
		return trouble.Error()
	case pieces > builtIn.MaxPieces():
		return fmt.Sprintf("This folder holds Kelso's endgame tables of up to %d pieces.", pieces)
	default:
		return fmt.Sprintf("There are no endgame tables here. "+
			`Kelso has its own of up to %d pieces built in; "kelso endgame build" makes larger ones.`, pieces)
	}
}

// describeOthersTables only has the driver name them, since opening them may take a minute.
func (c *checkerBoard) describeOthersTables(folder string) string {
	library, _ := c.engine.Option("EndgameDriver")
	source, err := driver.Files{Dir: folder, Library: library}.Identify()
	if err != nil {
		return fmt.Sprintf("Kelso cannot use this folder: %v.", err)
	}
	return fmt.Sprintf("This folder holds endgame tables of up to %v. Kelso tests them when it first uses them.", source)
}
