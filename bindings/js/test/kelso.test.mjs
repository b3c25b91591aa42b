// Tests of the installed package, in Node.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { cp, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import process from "node:process";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { EngineError, Kelso, RequestError } from "kelso";

const hour = 3_600_000;
const won = "W:W19,27,31:B5,12,17";
const data = new URL("data/", import.meta.resolve("kelso"));
const engine = await Kelso.start();

const failure = (kind, words) => (error) => error instanceof kind && words.test(error.message);

test("a whole game", async () => {
  const moves = [];
  let now;
  while ((now = await engine.move({ moves, level: moves.length % 2 ? 8 : 1, seed: 1, nodes: 5000 })).bestmove) {
    assert(now.legal.includes(now.bestmove));
    moves.push(now.bestmove);
  }
  assert.deepEqual([now.ending.winner, now.ending.reason, now.legal], ["white", "no-moves", []]);
});

test("a FEN may come first", async () => {
  assert.equal((await engine.analyze(won, { nodes: 100_000 })).result, "win");
});

test("a refusal has Kelso's words", async () => {
  for (const [request, words] of [
    [{ moves: ["11-15", "11-15"] }, /moves: item 2: illegal move/],
    [{ moves: Array(200_000).fill("11-15") }, /longer than the limit/],
    [{ level: NaN }, /level: must be a whole number from 1 to 8, not "NaN"/],
    [{ timeMs: 5 }, /unknown field "timeMs"/],
    [3, /fen: must be a string/],
  ]) {
    await assert.rejects(engine.move(request), failure(RequestError, words));
  }
});

test("a search holds up no other call, and can be cancelled", async () => {
  const [first, second] = [new AbortController(), new AbortController()];
  const running = engine.analyze({ time_ms: hour, signal: first.signal });
  const waiting = engine.analyze({ time_ms: hour, signal: second.signal });
  assert.equal((await engine.position()).legal.length, 7);
  second.abort();
  assert((await waiting).interrupted);
  assert((await engine.analyze({ time_ms: hour, signal: second.signal })).interrupted);
  first.abort();
  const found = await running;
  assert(found.interrupted && found.legal.includes(found.bestmove));
});

test("a cancel is heard behind thousands of searches", async () => {
  const [other, first] = [await Kelso.start(), new AbortController()];
  const running = other.analyze({ time_ms: hour, signal: first.signal });
  const waiting = Promise.allSettled(Array.from({ length: 5000 }, () => other.analyze({ time_ms: hour })));
  first.abort();
  assert((await running).interrupted);
  other.close();
  await waiting;
});

test("a proof can be cancelled", async () => {
  const found = await engine.analyze({ solve: true, time_ms: hour, signal: AbortSignal.timeout(100) });
  assert(found.interrupted);
});

test("closing rejects the calls that wait, and later ones", async () => {
  const other = await Kelso.start();
  const waiting = other.analyze({ time_ms: hour });
  await other.position();
  other.close();
  await assert.rejects(waiting, failure(EngineError, /closed/));
  await assert.rejects(other.position(), failure(EngineError, /closed/));
});

test("a script ends after its last answer, without closing", () => {
  const script = `import { Kelso } from "kelso"; console.log((await (await Kelso.start()).position()).turn)`;
  assert.equal(execFileSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8" }), "black\n");
});

test("a file that does not load fails the call, and the next call tries again", async (t) => {
  let online = false;
  const server = createServer(async (request, response) => {
    // As a site does that answers every unknown address with its home page.
    const missing = !online && request.url.includes("book");
    response.end(missing ? "<!doctype html>" : await readFile(new URL(`.${request.url}`, data)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const other = await Kelso.start({ data: `http://127.0.0.1:${server.address().port}` });
  t.after(() => (other.close(), server.close()));
  await assert.rejects(other.move(), failure(EngineError, /cannot load .*book\.0/));
  online = true;
  assert.deepEqual(await other.move({ seed: 1, nodes: 100 }), await engine.move({ seed: 1, nodes: 100 }));
});

test("a damaged file is refused by name", async (t) => {
  const copy = await mkdtemp("data-");
  t.after(() => rm(copy, { recursive: true }));
  await cp(data, copy, { recursive: true });
  await writeFile(`${copy}/program.gzip`, "x", { flag: "a" });
  await assert.rejects(Kelso.start({ data: pathToFileURL(copy) }), failure(EngineError, /program\.gzip: it is damaged/));
});
