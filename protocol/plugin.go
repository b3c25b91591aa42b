package protocol

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"
	"time"

	"github.com/kelso-checkers/kelso/engine"
	"github.com/kelso-checkers/kelso/internal/system/excerpt"
	"github.com/kelso-checkers/kelso/internal/wire"
	"github.com/kelso-checkers/kelso/internal/wire/checkerboard"
)

// The first character of each reply to the plug-in. plugin/plugin.c has the same list.
const (
	replyHandled   = "+"
	replyRefused   = "-"
	replySearching = "."
	replyMoved     = "="
)

const (
	// helpPage lies beside the library, where CheckerBoard looks for it.
	helpPage = "kelso.html"
	// pollInterval is the longest that the library holds its lock, or overlooks playnow.
	pollInterval = 10 * time.Millisecond
	// overrun is how long after its time is up a search is taken to hang.
	overrun = 5 * time.Second
)

// Plugin says where the CheckerBoard plug-in's files are.
type Plugin struct {
	// Folder holds the library. A book file's bare name is looked for there first.
	Folder string
	// SettingsPath names the file in which what "set" changes is kept.
	SettingsPath string
}

// Serve is the function [Serve] for the CheckerBoard plug-in of the same release.
func (files Plugin) Serve(ctx context.Context, e Engine, input io.Reader, output io.Writer) error {
	wary := &engineAfterCrash{Engine: engineInFolder{e, files.Folder}}
	s := newSession(wary, output)
	p := &plugin{session: s, checkerBoard: newCheckerBoard(wary), wary: wary, settingsPath: files.SettingsPath}
	if err := p.restoreSettings(); err != nil {
		p.warn(err)
	}
	return s.serve(ctx, input, p)
}

// plugin is the dialect of the C library. Each line gets one line back, soon,
// and nothing is said unasked. So the library needs no thread and no parser: it
// forwards its two calls, and polls for a search's progress.
type plugin struct {
	*session
	checkerBoard *checkerBoard
	wary         *engineAfterCrash
	settingsPath string
	foreignFile  error // why the file there is neither read nor replaced, if it is not

	historyGiven bool        // "set gamehist" came since the last getmove
	turn         *pluginTurn // the getmove that is being answered, if any

	warningMu sync.Mutex
	warning   string // waits for the next move's status line
}

func (p *plugin) commands() map[string]command {
	return map[string]command{
		"enginecommand": {run: p.engineCommand, duringSearch: true},
		"getmove":       {run: p.getMove},
		"poll":          {run: p.poll, duringSearch: true},
		"restarted":     {run: plain(p.noteRestart)},
	}
}

// noteRestart is the library's first request when the engine before this one died or hung.
func (p *plugin) noteRestart() {
	if err := p.wary.avoidDriver(); err != nil {
		p.warn(err)
	}
	p.say(replyHandled)
}

func (p *plugin) unknown(text string) (string, error) {
	name, _ := wire.CutWord(text)
	return "", fmt.Errorf("unknown request %q: the plug-in and the program must be of one release", excerpt.Of(name))
}

func (p *plugin) fail(err error) { p.say(replyRefused + err.Error()) }

func (p *plugin) warn(err error) {
	p.warningMu.Lock()
	defer p.warningMu.Unlock()
	p.warning = "warning: " + err.Error() + "   "
}

func (p *plugin) takeWarning() (warning string) {
	p.warningMu.Lock()
	defer p.warningMu.Unlock()
	warning, p.warning = p.warning, ""
	return warning
}

// engineCommand never waits for a search: a setting counts from the next one.
func (p *plugin) engineCommand(text string) error {
	name, arguments := wire.CutWord(text)
	questions := p.checkerBoard.questions()
	questions["help"], questions["set"] = always(helpPage), p.set
	ask, known := questions[name]
	if !known {
		return fmt.Errorf("unknown command %q", excerpt.Of(name))
	}
	reply, err := ask(arguments)
	if err == nil {
		p.say(replyHandled + reply)
	}
	return err
}

func (p *plugin) set(arguments string) (string, error) {
	switch name, value := wire.CutWord(arguments); name {
	case "gamehist":
		reply, err := p.setGameHistory(value)
		p.historyGiven = err == nil
		return reply, err
	case "check_wld_dir":
		return p.checkerBoard.describeTables(value), nil
	}
	reply, err := p.checkerBoard.set(arguments)
	if err != nil {
		return "", err
	}
	if err := p.saveSettings(); err != nil {
		p.warn(err)
		reply += ", but not saved: " + err.Error()
	}
	return reply, nil
}

func (p *plugin) getMove(arguments string) error {
	p.turn = nil
	call, err := parseGetMove(arguments)
	if err != nil {
		return err
	}
	if !p.historyGiven || p.game.Position() != call.Position {
		p.game = inferGame(p.game, call)
	}
	p.historyGiven = false

	start, analysis := time.Now(), call.IsInfinite()
	// Stepping through a game breaks the history too, but analysis gains by what it has learned.
	if call.HistoryBroken && !analysis {
		p.engine.NewGame()
	}
	limits := limitsOf(call, time.Since(start), p.moveOverhead())
	p.turn = &pluginTurn{position: call.Position, overdue: start.Add(mostTime(limits) + overrun)}
	p.search(limits, engine.Request{Analysis: analysis, Solve: p.checkerBoard.solve}, p.turn)
	// A limit is no reason to outlive a GUI that has gone.
	p.task.limited = false
	return p.poll("0")
}

func (p *plugin) moveOverhead() time.Duration {
	text, _ := p.engine.Option("Move Overhead")
	overhead, _ := time.ParseDuration(text + "ms")
	return overhead
}

// poll gives the move if it comes within pollInterval, and else the status line.
func (p *plugin) poll(playNow string) error {
	if p.turn == nil {
		return errors.New("the engine stopped during its search, and has been started again")
	}
	// A search that hangs does not stop. Then no reply goes out, and the library ends this process.
	if playNow != "0" || time.Now().After(p.turn.overdue) {
		p.task.stop()
	}
	select {
	case <-p.task.done:
		return p.giveMove()
	case <-time.After(pollInterval):
		p.say(replySearching + p.turn.statusLine())
		return nil
	}
}

func (p *plugin) giveMove() error {
	turn := p.turn
	p.turn = nil
	if turn.err != nil {
		return turn.err
	}
	// The next board will show whether the GUI played the move. A game too long
	// to take it is then begun afresh.
	if !p.historyGiven {
		_ = p.game.Play(turn.result.Best())
	}
	numbers := checkerboard.Answer(turn.position, turn.result.Best(), turn.result.Claim)
	p.say(replyMoved + strings.Trim(fmt.Sprint(numbers), "[]") + " " + p.takeWarning() + turn.statusLine())
	return nil
}
