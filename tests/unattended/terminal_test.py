"""Usage: terminal_test.py CULEHMER

The display, Ctrl-Z and the key that pauses, as a user meets them: under a shell, on a pseudo-terminal.
"""

import codecs
import fcntl
import os
import re
import select
import signal
import struct
import subprocess
import sys
import tempfile
import termios
import time
import unittest
from pathlib import Path

from isolation import require_programs

SIX_TESTS = (216091, 756839, 859433, 1257787, 1398269, 2976221)
PIECE = re.compile(r"\x1b\[([0-9;]*)([A-Za-z])|([^\x1b])")


class Screen:
    """As much of a terminal as the display may use. It keeps the lines that have scrolled away."""

    def __init__(self):
        self.lines = [""]
        self.row = self.column = 0
        self.columns = 80
        self.unread = ""
        self.has_had_colour = False

    def take(self, text):
        self.unread += text
        while piece := PIECE.match(self.unread):
            self.unread = self.unread[piece.end() :]
            number, command, letter = piece.groups()
            self.write(letter) if letter else self.obey(number, command)

    def obey(self, number, command):
        if command == "A":
            self.row -= int(number)
        elif command == "J":
            self.lines[self.row :] = [self.lines[self.row][: self.column]]
        elif number + command == "2K":
            self.lines[self.row] = ""
        else:
            assert command == "m", command
            self.has_had_colour = True

    def write(self, letter):
        if letter == "\r":
            self.column = 0
        elif letter == "\n":
            self.row += 1
            self.lines += [""] * (self.row + 1 - len(self.lines))
        else:
            if self.column >= self.columns:
                self.take_new_line()
            line = self.lines[self.row].ljust(self.column)
            self.lines[self.row] = line[: self.column] + letter + line[self.column + 1 :]
            self.column += 1

    def take_new_line(self):
        self.write("\r")
        self.write("\n")

    def having(self, pattern):
        return [line for line in self.lines if re.search(pattern, line)]


class TerminalTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.screen = Screen()
        self.decoder = codecs.getincrementaldecoder("utf-8")()
        self.terminal, theirs = os.openpty()
        self.addCleanup(os.close, self.terminal)
        self.resize(80)
        environment = {"PATH": os.environ["PATH"], "TERM": "xterm", "LANG": "C.UTF-8", "PS1": "$ ", "HISTFILE": ""}
        environment["CULEHMER"] = str(Path(sys.argv[1]).resolve())
        shell = ["setsid", "--ctty", "bash", "--norc", "--noediting", "-i"]
        self.shell = subprocess.Popen(
            shell, stdin=theirs, stdout=theirs, stderr=theirs, cwd=self.folder, env=environment
        )
        os.close(theirs)
        self.addCleanup(self.hang_up)
        self.wait_for(r"^\$ $")

    def hang_up(self):
        """The shell passes that on to its jobs, which save and stop."""
        self.shell.send_signal(signal.SIGHUP)
        self.shell.wait()
        self.wait_until(lambda: not list(self.folder.glob("*.claim")))

    def resize(self, columns):
        self.screen.columns = columns
        fcntl.ioctl(self.terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))

    def type(self, keys):
        os.write(self.terminal, keys.encode())

    def start(self, arguments, exponents=(), before=""):
        (self.folder / "worktodo.txt").write_text("".join(f"Test={exponent}\n" for exponent in exponents))
        self.type(f'{before} "$CULEHMER" --engine gmp {arguments}\n')

    def wait_until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            self.assertLess(time.monotonic(), deadline, "\n".join(self.screen.lines))
            if select.select([self.terminal], [], [], 0.05)[0] and self.shell.poll() is None:
                self.screen.take(self.decoder.decode(os.read(self.terminal, 65536)))

    def wait_for(self, pattern, times=1):
        self.wait_until(lambda: len(self.screen.having(pattern)) == times)

    def test_one_bar_moves_in_place_below_plain_words_and_leaves_nothing_behind(self):
        self.start("-x 10", (127, 11, 216091))
        self.wait_for(r"^  [0-9.]+ ms/iter +round-off 0.000 +0 faults +ends ")
        (first,) = self.screen.having(r"^M216091 LL  [█░]+ +[0-9.]+%$")
        self.wait_until(lambda: first not in self.screen.lines)
        self.wait_for("░")
        self.assertTrue(self.screen.having(r"^M11 is not prime\. "))
        self.assertTrue(self.screen.has_had_colour)

        self.type("\x03")
        self.wait_for(r"^\$ $")
        self.assertEqual(self.screen.having("░|Iteration|ms/iter"), [])
        self.assertEqual(self.screen.lines[-2], "*** M127 is prime ***")
        self.assertIn("Iteration 10 / 216091", (self.folder / "culehmer.log").read_text())

    def test_six_bars_follow_the_window_with_no_colour(self):
        self.start("--workers 6", SIX_TESTS, "NO_COLOR=1")
        self.wait_for("^  .* ms/iter", 6)
        self.resize(200)
        self.wait_for("░.* ms/iter", 6)
        self.assertEqual(len(self.screen.having("ms/iter")), 6)
        self.assertFalse(self.screen.has_had_colour)

    def test_the_workers_of_several_cards_share_one_display(self):
        self.start("--devices 0,1", SIX_TESTS[:2])
        self.wait_for("^  .* ms/iter", 2)
        self.assertEqual(len(self.screen.having(r"^\[card .\] Starting")), 2)
        self.type("\x1a")
        self.wait_for(r"^\$ $")
        self.assertEqual(len(list(self.folder.glob("c[0-9]*"))), 2)
        self.type("fg\n")
        self.wait_for("Continuing", 2)
        self.wait_for("░", 2)

    def test_ctrl_z_saves_first_and_a_job_in_the_background_gets_lines(self):
        self.start("756839 -x 10")
        self.wait_for("ms/iter")
        self.type("\x1a")
        self.wait_for(r"^\$ $")
        self.assertTrue((self.folder / "c756839").exists())
        self.assertEqual(self.screen.having("░"), [])
        self.type("bg\n")
        self.wait_until(lambda: self.screen.having("^Iteration"))

    def test_the_space_bar_pauses_and_resumes_and_other_keys_last(self):
        self.start("756839 -k")
        self.wait_for("ms/iter")
        self.type("T ")
        self.wait_for("^Paused, with the card free")
        self.assertTrue((self.folder / "culehmer.paused").exists())
        self.type(" ")
        self.wait_for("^Continuing")
        self.type("T")
        self.wait_for("checkpoint interval: 20 minutes")

    def test_a_layout_of_the_users_own_is_kept(self):
        (self.folder / "culehmer.ini").write_text("OutputHInterval=-1\nOutputString=now at%i\n")
        self.start("1277 -x 1000")
        self.wait_for(r"^M\( 1277 \)C")
        self.assertTrue(self.screen.having("^now at +1000$"))


if __name__ == "__main__":
    require_programs("bash", "setsid")
    unittest.main(argv=[sys.argv[0], "-v"])
