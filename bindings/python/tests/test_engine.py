"""Tests of the installed package. They use unittest, so a fresh virtual environment can run them."""

import concurrent.futures
import gc
import itertools
import os
import select
import signal
import subprocess
import sys
import threading
import unittest
from xml.etree import ElementTree

import kelso

HOUR = 3_600_000
WON = "W:W19,27,31:B5,12,17"
posix_only = unittest.skipIf(sys.platform == "win32", "it needs signals or fork")


class EngineCase(unittest.TestCase):
    def setUp(self):
        # With one job, a search that is left running hangs the next.
        self.engine = kelso.Engine(jobs=1, options={"EndgamePath": ""})
        self.process = self.engine._connection.process
        self.addCleanup(self.engine.close)

    def when_waiting(self, act):
        """Acts on another thread, once a call is waiting for its answer."""

        def watch():
            while not self.engine._connection._waiting:
                threading.Event().wait(0.005)
            self.engine.position()
            act()

        thread = threading.Thread(target=watch)
        thread.start()
        self.addCleanup(thread.join)


class Answers(EngineCase):
    def test_a_whole_game(self):
        moves = []
        while (now := self.engine.move(moves=moves, level=8 if len(moves) % 2 else 1, seed=1, nodes=5000)).bestmove:
            self.assertIn(now.bestmove, now.legal)
            moves.append(now.bestmove)
        self.assertEqual((now.ending.winner, now.ending.reason, now.legal), ("white", "no-moves", []))

    def test_a_position_draws_itself(self):
        position = self.engine.position(WON)
        self.engine.close()
        self.assertEqual(ElementTree.fromstring(position._repr_svg_()).findtext("{*}title"), WON)

    def test_an_analysis(self):
        found = self.engine.analyze(WON, nodes=100_000, multipv=2)
        self.assertEqual((found.result, found.chances, found.turn), ("win", kelso.Chances(1, 0, 0), "white"))
        self.assertEqual([line.pv[0] for line in found.lines], [found.bestmove, found.lines[1].move])

    def test_a_refusal_has_kelsos_words(self):
        for arguments, words in [
            ({"moves": ["11-15", "11-15"]}, "moves: item 2: illegal move 11-15"),
            ({"moves": "11-15"}, "moves: must be a list"),
            ({"moves": ["11-15"] * 200_000}, "longer than the limit"),
            ({"fen": "B:W\n\udc80é"}, "fen: invalid FEN"),
            ({"nodes": float("nan")}, "nodes: invalid JSON"),
            ({"level": 0}, "level: must be a whole number from 1 to 8"),
        ]:
            with self.subTest(words), self.assertRaisesRegex(kelso.RequestError, words):
                self.engine.move(**arguments)
        self.assertRaisesRegex(TypeError, "list of strings, not Position", self.engine.move, self.engine.position())
        self.assertEqual(len(self.engine.position().legal), 7)

    def test_many_come_in_order(self):
        items = [{"moves": [move], "nodes": 3000 // (1 + i)} for i, move in enumerate(self.engine.position().legal)]
        expected = [self.engine.analyze(**item) for item in items] + [self.engine.analyze(WON, nodes=50)]
        with kelso.Engine(jobs=4, options={"EndgamePath": ""}) as engine:
            self.assertEqual(list(engine.analyze_many([*items, WON + "\n"] * 30, nodes=50)), expected * 30)

    def test_many_raise_in_their_turn(self):
        found = self.engine.analyze_many([WON, "nonsense", WON], nodes=10)
        self.assertEqual(next(found).fen, WON)
        self.assertRaisesRegex(kelso.RequestError, "nonsense", next, found)
        self.assertRaises(TypeError, self.engine.analyze_many, WON)
        self.assertRaises(TypeError, list, self.engine.analyze_many([None]))

    def test_leaving_an_endless_stream_cancels_it(self):
        for _ in self.engine.analyze_many(itertools.chain([{"nodes": 1}], itertools.repeat({})), time_ms=HOUR):
            break
        self.assertIsNotNone(self.engine.move(level=1).bestmove)

    def test_a_few_quick_answers_queue_no_flood_of_long_searches(self):
        read = itertools.count()
        items = ({"fen": "W:W:B22", "nodes": 1} if i < 3 else {} for i in read)
        found = self.engine.analyze_many(items, time_ms=HOUR)
        self.addCleanup(found.close)
        self.assertEqual(len(list(itertools.islice(found, 3))), 3)
        self.assertLess(next(read), 50)

    def test_threads_get_their_own_answers(self):
        games = [[move] for move in self.engine.position().legal] * 50
        expected = [self.engine.position(moves=moves).fen for moves in games]
        with concurrent.futures.ThreadPoolExecutor(8) as pool:
            self.assertEqual(list(pool.map(lambda m: self.engine.analyze(moves=m, nodes=50).fen, games)), expected)


class Endings(EngineCase):
    def test_a_failed_start_says_why(self):
        self.assertRaisesRegex(kelso.EngineError, "Threads must be", kelso.Engine, options={"Threads": 0})
        self.assertRaisesRegex(kelso.EngineError, "cannot start", kelso.Engine, program="no such program")

    def test_a_dead_child_ends_every_call(self):
        self.when_waiting(self.process.kill)
        self.assertRaisesRegex(kelso.EngineError, "ended with code", self.engine.analyze, time_ms=HOUR)
        self.assertRaisesRegex(kelso.EngineError, "ended with code", self.engine.position)

    def test_closing_ends_a_waiting_call(self):
        self.when_waiting(self.engine.close)
        self.assertRaisesRegex(kelso.EngineError, "closed", list, self.engine.analyze_many([{}] * 500, time_ms=HOUR))

    def test_the_with_block_and_the_collector_end_the_program(self):
        with self.engine:
            self.assertIsNone(self.process.returncode)
        self.assertIsNotNone(self.process.returncode)
        process = kelso.Engine()._connection.process
        gc.collect()
        self.assertIsNotNone(process.returncode)

    @posix_only
    def test_ctrl_c_ends_the_search_and_not_the_engine(self):
        self.assertNotEqual(os.getpgid(self.process.pid), os.getpgrp())
        self.addCleanup(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler))
        self.when_waiting(lambda: os.kill(os.getpid(), signal.SIGINT))
        self.assertRaises(KeyboardInterrupt, self.engine.analyze, time_ms=HOUR)
        self.assertIsNotNone(self.engine.move(level=1).bestmove)

    @posix_only
    def test_a_forked_child_neither_hangs_nor_ends_the_engine(self):
        script = """if True:
            import kelso, os
            with kelso.Engine() as engine:
                if os.fork():
                    os.wait()
                print(len(engine.position().legal))"""
        ran = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
        self.assertEqual(ran.stdout, "7\n")
        self.assertIn("belongs to another process", ran.stderr)

    @posix_only
    def test_a_killed_script_leaves_no_search_running(self):
        # The program inherits one end of a pipe, which closes only when it is gone.
        script = f"""if True:
            import kelso, os, sys
            kelso._connection._DETACHED["pass_fds"] = [int(sys.argv[1])]
            engine = kelso.Engine()
            next(found := engine.analyze_many([{{"nodes": 1}}, {{}}], time_ms={HOUR}))
            os.kill(os.getpid(), 9)"""
        ours, theirs = os.pipe()
        self.addCleanup(os.close, ours)
        ran = subprocess.run([sys.executable, "-c", script, str(theirs)], pass_fds=[theirs], check=False)
        os.close(theirs)
        self.assertEqual(ran.returncode, -9)
        self.assertEqual(select.select([ours], [], [], 120)[0], [ours])
