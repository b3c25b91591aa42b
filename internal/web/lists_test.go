package web_test

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/kelso-checkers/kelso/internal/pdn"
	"github.com/kelso-checkers/kelso/internal/web"
	"github.com/kelso-checkers/kelso/internal/web/club"
	"github.com/kelso-checkers/kelso/internal/web/store"
)

// person is a browser, as far as its cookie goes.
type person struct {
	site
	cookie []string
}

func (s site) newPerson() person {
	cookie := s.send(s.Context(), "GET /", "").Cookies()[0]
	return person{s, []string{"Cookie", cookie.Name + "=" + cookie.Value}}
}

func (p person) ask(status int, part, route, body string) string {
	p.Helper()
	return p.want(status, part, route, body, p.cookie...)
}

// make returns the address of a new game or study.
func (p person) make(route, body string) string {
	p.Helper()
	var made struct{ ID string }
	p.must(json.Unmarshal([]byte(p.ask(201, "", "POST "+route, body)), &made))
	return strings.TrimSuffix(route, "?draft") + "/" + made.ID
}

func (p person) act(game, action, move string) club.View {
	p.Helper()
	body := fmt.Sprintf(`{"version": %d, "move": %q}`, p.view(200, "GET "+game, "", p.cookie...).Version, move)
	return p.view(200, "POST "+game+"/"+action, body, p.cookie...)
}

func (p person) meet(other person) string {
	p.Helper()
	game := p.make("/api/games", `{"opponent": "friend"}`)
	other.ask(200, `"seat":"white"`, "POST "+game+"/join", `{}`)
	return game
}

func (p person) list(route string) (addresses []string) {
	p.Helper()
	var listed []struct{ ID string }
	p.must(json.Unmarshal([]byte(p.ask(200, "[", "GET "+route, "")), &listed))
	for _, thing := range listed {
		addresses = append(addresses, strings.Split(route, "?")[0]+"/"+thing.ID)
	}
	return addresses
}

// has wants a list to hold these addresses, in any order.
func (p person) has(route string, addresses ...string) {
	p.Helper()
	if got := p.list(route); !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(addresses))) {
		p.Errorf("%s lists %v, want %v", route, got, addresses)
	}
}

func (p person) link() string {
	return strings.Replace(p.ask(200, "key", "POST /api/mine/link", ""), `,"sees_all":true`, "", 1)
}

func TestTheCookieIsForTheServerAlone(t *testing.T) {
	s := newSite(t, func(c *web.Config) { c.PublicURL, _ = web.ParsePublicURL("https://club.test") })
	for host, secure := range map[string]bool{"club.test": true, "localhost": false} {
		cookie := s.send(t.Context(), "GET /", "", "Host", host, "Cookie", "kelso=guessable").Cookies()[0]
		if !cookie.HttpOnly || cookie.Secure != secure || cookie.SameSite != http.SameSiteLaxMode || cookie.MaxAge < 365*24*3600 || len(cookie.Value) < 26 {
			t.Errorf("%s sets %v", host, cookie)
		}
	}
	if cookie := s.send(t.Context(), "GET /", "", "X-Forwarded-For", "192.0.2.1").Cookies()[0]; !cookie.Secure {
		t.Errorf("a proxy with a Host of its own is given %v", cookie)
	}
	ann := s.newPerson()
	ann.make("/api/games", `{"opponent": "friend"}`)
	ann.make("/api/studies", `{}`)
	key := strings.Split(ann.link(), `"`)[3]
	s.Stop()
	stored, err := os.ReadFile(filepath.Join(s.Folder(), store.FileName))
	s.must(err)
	for _, secret := range []string{key, strings.TrimPrefix(ann.cookie[1], "kelso=")} {
		if strings.Contains(string(stored)+s.log.String(), secret) {
			t.Error("a secret is in the store or the log")
		}
	}
}

func TestLinksGoToTheAddressThatOthersUse(t *testing.T) {
	public, plain := newSite(t, func(c *web.Config) { c.PublicURL, _ = web.ParsePublicURL("https://club.test") }), newSite(t)
	for _, host := range []string{"localhost", "board.test:9", "club.test"} {
		public.want(200, `"url":"https://club.test/"`, "GET /api/site", "", "Host", host)
	}
	plain.want(200, `"url":"http://board.test:9/"`, "GET /api/site", "", "Host", "board.test:9")
	plain.want(200, `{"bots"`, "GET /api/site", "")
}

func TestEachListHoldsItsOwnersAlone(t *testing.T) {
	s := newSite(t)
	ann, bo, cy := s.newPerson(), s.newPerson(), s.newPerson()
	bot, shared := ann.make("/api/games", `{}`), ann.meet(bo)
	study, draft := ann.make("/api/studies", `{"pdn": "W:W19,K27:B5,12"}`), ann.make("/api/studies?draft", `{}`)
	cy.ask(200, "", "GET "+shared, "")
	s.Stop()
	s.Start()
	ann.has("/api/games", bot, shared)
	bo.has("/api/games", shared)
	cy.has("/api/games")
	cy.has("/api/studies")
	ann.has("/api/studies", study)
	ann.ask(200, `"title":"White to play: Black 5 12, White 19 K27"`, "GET /api/studies", "")

	const edit = `{"version": 1, "action": "play", "text": "11-15"}`
	cy.ask(403, "only its maker", "POST "+draft+"/edit", edit)
	cy.ask(401, "only the players", "POST "+shared+"/resign", `{"version": 2}`)
	ann.ask(200, "", "POST "+draft+"/edit", edit)
	ann.has("/api/studies", draft, study)

	bo.ask(200, `"seat":"white"`, "POST "+shared+"/join", `{}`) // as if the first answer had been lost
	ann.act(shared, "resign", "")
	ann.act(shared, "rematch", "")
	rematch := "/api/games/" + bo.act(shared, "rematch", "").Rematch
	ann.ask(200, `"seat":"white"`, "GET "+rematch, "")
	bo.has("/api/games", shared, rematch)
}

func TestGamesThatWaitForYouComeFirst(t *testing.T) {
	s := newSite(t)
	ann, bo := s.newPerson(), s.newPerson()
	myMove, offered, over, theirMove := ann.meet(bo), ann.meet(bo), ann.meet(bo), ann.meet(bo)
	ann.act(offered, "move", "11-15")
	bo.act(offered, "draw", "")
	bo.act(over, "resign", "")
	bo.act(over, "rematch", "")
	ann.act(theirMove, "move", "11-15")
	for range 60 {
		ann.make("/api/games", `{}`)
	}
	ann.has("/api/games?limit=3", myMove, offered, over)
	ann.has("/api/games?limit=4", myMove, offered, over, theirMove)
	ann.ask(200, `"offer":{"kind":"rematch","by":"white"},"seat":"black","due":true`, "GET /api/games?limit=3", "")
	ann.ask(400, "zero or more", "GET /api/games?limit=-1", "")
}

func TestAPrivateLinkJoinsTwoLists(t *testing.T) {
	s := newSite(t)
	desk, phone, bo := s.newPerson(), s.newPerson(), s.newPerson()
	onDesk, onPhone, onBoth := desk.meet(bo), phone.meet(bo), desk.meet(phone)
	study := phone.make("/api/studies", `{}`)
	phone.ask(404, "check that it is whole", "POST /api/mine/follow", strings.Replace(desk.link(), `":"`, `":"A`, 1))
	phone.has("/api/games", onPhone, onBoth)

	phone.ask(200, "", "POST /api/mine/follow", desk.link())
	later := phone.make("/api/games", `{}`)
	desk.has("/api/games", onDesk, onPhone, onBoth, later)
	phone.act(onDesk, "move", "11-15")
	desk.act(onPhone, "move", "11-15")
	desk.act(onBoth, "move", "11-15")
	phone.act(onBoth, "move", "23-19")
	desk.ask(200, `"yours":true`, "GET "+study, "")

	desk.act(onPhone, "resign", "")
	desk.act(onPhone, "rematch", "")
	desk.ask(200, `"seat":"white"`, "GET /api/games/"+bo.act(onPhone, "rematch", "").Rematch, "")
}

func TestAJoinLeavesNoDeviceBehind(t *testing.T) {
	s := newSite(t)
	desk, phone, tablet, laptop, bo := s.newPerson(), s.newPerson(), s.newPerson(), s.newPerson(), s.newPerson()
	over, oldLink := phone.meet(bo), phone.link()
	phone.act(over, "resign", "")
	phone.act(over, "rematch", "")
	tablet.ask(200, "", "POST /api/mine/follow", oldLink)
	games := []string{over}
	for range 5 {
		games = append(games, desk.make("/api/games", `{}`))
	}
	phone.ask(200, "", "POST /api/mine/follow", desk.link())
	laptop.ask(200, "", "POST /api/mine/follow", oldLink)
	games = append(games, tablet.make("/api/games", `{}`), "/api/games/"+bo.act(over, "rematch", "").Rematch)
	for _, device := range []person{desk, phone, tablet, laptop} {
		device.has("/api/games", games...)
	}
}

func TestJoinsDoNotMultiplyAList(t *testing.T) {
	s := newSite(t)
	ann, game := s.newPerson(), ""
	for range 5 {
		game = ann.make("/api/games", `{}`)
	}
	places := func() (keys []string) {
		s.Stop()
		defer s.Start()
		data, err := store.Open(s.Folder(), slog.New(slog.DiscardHandler))
		s.must(err)
		defer data.Close()
		keys, err = data.Keys("lists", "")
		s.must(err)
		return slices.DeleteFunc(keys, func(key string) bool { return path.Base(key) != path.Base(game) })
	}
	before := places()
	for range 3 {
		ann.ask(200, "", "POST /api/mine/follow", s.newPerson().link())
	}
	if after := places(); len(before) != 1 || !slices.Equal(before, after) {
		t.Errorf("a game was listed at %v, and is now at %v", before, after)
	}
}

func TestALongListIsSavedWhole(t *testing.T) {
	ann := newSite(t).newPerson()
	for range 5 {
		ann.make("/api/studies", `{"pdn": "11-15 {`+strings.Repeat("word ", 4000)+`} *"}`)
	}
	if words := strings.Count(ann.ask(200, "", "GET /api/mine/pdn", ""), "word"); words != 5*4000 {
		t.Errorf("the file has %d words", words)
	}
}

func TestOnlyTheStarterIsShownEverything(t *testing.T) {
	starter := web.NewStarter()
	s := newSite(t, func(c *web.Config) { c.Starter = starter })
	host, second, visitor := s.newPerson(), s.newPerson(), s.newPerson() // all from loopback
	own, theirs := host.make("/api/games", `{}`), visitor.make("/api/games", `{"opponent": "friend"}`)
	study := visitor.make("/api/studies", `{"pdn": "11-15 *"}`)
	visitor.make("/api/studies?draft", `{}`)

	host.ask(200, "<title>", "GET "+starter.SingleLink("/"), "")
	visitor.ask(403, "out of date", "GET "+starter.SingleLink("/"), "")
	visitor.ask(403, "out of date", "GET "+web.NewStarter().Link("/"), "")
	second.ask(200, "<title>", "GET "+starter.Link("/"), "")
	host.ask(422, "started Kelso", "POST /api/mine/follow", visitor.link())
	visitor.has("/api/games", theirs)
	for _, p := range []person{host, second} {
		p.has("/api/games", own, theirs)
		p.has("/api/studies", study)
	}

	host.ask(401, "only the players", "POST "+theirs+"/abort", `{"version": 1}`)
	host.ask(200, "", "DELETE "+theirs, "")
	host.ask(200, "", "DELETE "+study, "")
	second.has("/api/games", own)
	second.has("/api/studies")
	visitor.has("/api/games", theirs)
	visitor.has("/api/studies", study)

	newSite(t).newPerson().ask(403, "out of date", "GET /start/none", "")
}

func TestPeopleRemoveOnlyWhatIsTheirs(t *testing.T) {
	s := newSite(t)
	ann, bo := s.newPerson(), s.newPerson()
	own := []string{ann.make("/api/games", `{}`), ann.make("/api/games", `{"opponent": "friend"}`), ann.make("/api/studies", `{}`)}
	for _, thing := range own {
		bo.ask(403, "", "DELETE "+thing, "")
		// To know an address is no right to delete what is there.
		bo.ask(200, "", "POST /api/mine/import", fmt.Sprintf(`{"held": [{"kind": %q, "id": %q}]}`, path.Base(path.Dir(thing)), path.Base(thing)))
		bo.send(t.Context(), "DELETE "+thing, "", bo.cookie...)
		ann.ask(200, "", "DELETE "+thing, "")
		ann.ask(404, "", "GET "+thing, "")
	}

	shared := ann.meet(bo)
	ann.ask(422, "still on", "DELETE "+shared, "")
	ann.act(shared, "resign", "")
	ann.ask(200, "", "DELETE "+shared, "")
	s.Stop()
	s.Start()
	ann.has("/api/games")
	ann.has("/api/studies")
	bo.has("/api/games", shared)
	bo.ask(422, "has removed", "POST "+shared+"/rematch", `{"version": 4}`)
	bo.ask(200, "", "DELETE "+shared, "")
	bo.ask(404, "", "GET "+shared, "")
}

// The sample was written by the release 0.2.0, with the IDs and tokens below. Never write it again.
const (
	oldSlow, oldSlowBlack, oldSlowWhite = "ubmyuh6t7cvv2xx3y5253ls22u", "6ZAPBKYLM2LHOBRZEIU2FJKVJO", "VCZPTRSERKBTYJ4PGTR2CTK4FQ"
	oldTimed, oldTimedBlack             = "hwrxaghm22lmji4636om3akgg4", "SWNQOIEYOCZ5KKVB6C65EIR7ZK"
	oldOver, oldOverBlack, oldRematch   = "m7mq3ihxcy3edfudezr2fdgtjs", "UK7TZCMT7NOCLAGJ3WVRCLEDIX", "5uy2gv3aw5ika3v7nr5jsuzkxd"
	oldBot, oldLoaded                   = "yfiy4ik4w5unsmkugx4esbpgdc", "l47q2o5wpvoq3d3537ulrcgumk"
	oldStudy, oldStudyToken             = "7cdcn5ai7cgyvglzdakre3grb6", "WHP5KVIVGQRVYEBXYX2WSVFF6I"
)

func (s site) restartWithReleasedStore() {
	s.Stop()
	packed, err := os.Open("testdata/0.2.0.db.gz")
	s.must(err)
	defer packed.Close()
	unpacked, err := gzip.NewReader(packed)
	s.must(err)
	contents, err := io.ReadAll(unpacked)
	s.must(err)
	s.must(os.WriteFile(filepath.Join(s.Folder(), store.FileName), contents, 0o600))
	s.Start()
}

func TestAReleasedStoreOpensWholeWithItsTokens(t *testing.T) {
	s := newSite(t)
	s.restartWithReleasedStore()
	const games = "/api/games/"
	if view := s.view(200, "GET "+games+oldSlow, "", bearer(oldSlowBlack)...); view.CanClaim || view.ClaimInMS < 6*24*3_600_000 {
		t.Errorf("the wait for a move did not begin anew: %+v", view)
	}
	s.want(200, `"reason":"agreement"`, "POST "+games+oldSlow+"/draw", `{"version": 6}`, bearer(oldSlowWhite)...)
	s.want(200, `"move":"4-8"`, "POST "+games+oldTimed+"/move", `{"version": 6, "move": "4-8"}`, bearer(oldTimedBlack)...)
	s.want(200, `"seat":"white"`, "GET "+games+oldRematch, "", bearer(oldOverBlack)...)
	s.want(200, "", "POST /api/studies/"+oldStudy+"/edit", `{"version": 2, "action": "mark", "at": "1", "text": "!"}`, bearer(oldStudyToken)...)

	ann := s.newPerson()
	ann.ask(200, "[]", "POST /api/mine/import", `{"held": [{"kind": "games", "id": "`+oldSlow+`", "token": "`+oldTimedBlack+`"},
		{"kind": "studies", "id": "`+oldStudy+`"}, {"kind": "games", "id": "unknown"}]}`)
	ann.ask(200, oldRematch, "POST /api/mine/import", fmt.Sprintf(`{"held": [
		{"kind": "games", "id": %q, "token": %q}, {"kind": "games", "id": %q, "token": %q}, {"kind": "games", "id": %q, "token": %q},
		{"kind": "games", "id": %q}, {"kind": "games", "id": %q}, {"kind": "studies", "id": %q, "token": %q}]}`,
		oldSlow, oldSlowBlack, oldTimed, oldTimedBlack, oldOver, oldOverBlack, oldBot, oldLoaded, oldStudy, oldStudyToken))
	ann.ask(200, `"seat":"white"`, "GET "+games+oldRematch, "")
	ann.ask(200, `"yours":true`, "GET /api/studies/"+oldStudy, "")

	saved := ann.ask(200, "", "GET /api/mine/pdn", "")
	var records int
	for _, fault := range pdn.NewReader(strings.NewReader(saved), "").All() {
		if records++; fault != nil {
			t.Error(fault)
		}
	}
	if records != 7 {
		t.Errorf("%d records in\n%s", records, saved)
	}
	for _, part := range []string{
		`[White "José"] [Result "1/2-1/2"]`, "1. 11-15 23-19 2. 8-11 *",
		`[TimeControl "600+3"]`, "1. 11-15 {[%clk 0:10:01]} 23-19 {[%clk 0:10:01]} 2. 8-11 {[%clk 0:10:03]}",
		`[Termination "Black resigned."] [GameType "21"] 1. 9-14 22-18`, `[Black "José"] [White "Ann"]`,
		`[White "Halley"] [Result "0-1"]`,
		`[Event "Club night"] [Black "René"]`, "{first} 1. 11-15 {the usual} (1. 9-14 {also good} 1... 22-18)", "23-19!",
		`[Event "Lesson"]`, "1. 11-15! {The best start.} (1. 9-14)",
	} {
		if !strings.Contains(strings.Join(strings.Fields(saved), " "), part) {
			t.Errorf("no %s in\n%s", part, saved)
		}
	}
}

func TestAnUnreadableRecordHidesNoOther(t *testing.T) {
	s := newSite(t)
	ann := s.newPerson()
	good, bad := ann.make("/api/games", `{"name": "Ann"}`), ann.make("/api/games", `{}`)
	s.Stop()
	data, err := store.Open(s.Folder(), slog.New(slog.DiscardHandler))
	s.must(err)
	s.must(data.Put(store.Record{Bucket: club.Bucket, Key: path.Base(bad), Data: []byte(`{"pdn": "11-19 *"}`)}))
	s.must(data.Close())
	s.Start()
	ann.has("/api/games", good, bad)
	ann.ask(200, `[Black "Ann"]`, "GET /api/mine/pdn", "")
	ann.ask(200, path.Base(bad)+" is left out", "GET /api/mine/pdn", "")
	ann.ask(200, "", "DELETE "+bad, "")
	ann.has("/api/games", good)
}
