"""Usage: autoprimenet_test.py CULEHMER [AUTOPRIMENET]

The real AutoPrimeNet beside the real program, with a mock for its server. AutoPrimeNet announces any prime that
it sees, so every number here is composite, and the network has nowhere else to go.
"""

import hashlib
import importlib.util
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from isolation import isolate, require_programs, skip
from mock_primenet import REGISTERED_KEY, MockPrimeNet
from reference import fermat_res64, lucas_lehmer_res64

KEY = "A" * 32
CERT_KEY = "C" * 32
OUR_NAME = "Linux64,cuLehmer,v0.2.0"


def ll_work(exponent):
    return {"w": 101, "k": KEY, "n": exponent, "sf": 70, "p1": 1}


def prp_work(exponent):
    return {"w": 150, "k": KEY, "n": exponent, "A": 1, "b": 2, "c": -1}


class AutoPrimeNetTest(unittest.TestCase):
    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.server = MockPrimeNet(self.folder)
        self.addCleanup(self.server.server_close)
        self.addCleanup(self.server.shutdown)
        self.script = Path(sys.argv[2]).resolve()
        self.culehmer = [Path(sys.argv[1]).resolve(), "--engine", "gmp"]
        (self.folder / "prime.ini").write_text(f"[PrimeNet]\nsw_version = {OUR_NAME}\nForceGetCertWork = True\n")

    def run_client(self, *options):
        """One cycle. The very first only registers."""
        once = ["-u", "ANONYMOUS", "-t", "0", "--no-version-check"]
        environment = {"PATH": os.environ["PATH"], "HOME": str(self.folder), **self.server.environment()}
        command = [sys.executable, self.script, *once, *options]
        ending = subprocess.run(command, cwd=self.folder, env=environment, capture_output=True, text=True, check=False)
        self.assertEqual(ending.returncode, 0, ending.stderr)
        self.assertNotIn("Traceback", ending.stderr)

    def fetch(self, work, *options):
        self.run_client(*options)
        self.server.work.append(work)
        self.run_client()
        self.assertEqual(self.server.received("uc")[0]["a"], OUR_NAME)

    def run_to_first_report(self, *flags):
        with subprocess.Popen([*self.culehmer, *flags], cwd=self.folder, stdout=subprocess.PIPE, text=True) as program:
            self.assertTrue(any(line.startswith("Iteration") for line in program.stdout))
            program.terminate()
            program.communicate()
        self.assertEqual(program.returncode, 0)

    def reported_progress(self):
        self.server.requests.clear()
        self.run_client()
        (report,) = self.server.received("ap")
        self.assertEqual(report["k"], KEY)
        return report["stage"], float(report["p"])

    def run_one_of_each(self):
        """Leaves three results, of work that came by each of the three routes."""
        self.server.cert_work.append({"w": 200, "k": CERT_KEY, "n": 1277, "A": 1, "b": 2, "c": -1, "ns": 100})
        self.server.cert_start = (3).to_bytes(160, "little")
        self.fetch(prp_work(2207), "--prpll", "--cert-work")
        # It fetches no Lucas-Lehmer test that is small enough to finish here, but it registers one.
        (self.folder / "worktodo-0.add").write_text("Test=4441,70,1\n")
        self.run_client()
        flags = ["--worker", "0", "--proof-power", "3", "--shift", "1"]
        subprocess.run([*self.culehmer, *flags], cwd=self.folder, check=True, stdout=subprocess.DEVNULL)
        self.assertEqual((self.folder / "worktodo-0.txt").read_text(), "")
        self.assertEqual(len((self.folder / "results-0.txt").read_text().splitlines()), 3)
        return (self.folder / "proof/2207-3.proof").read_bytes()

    def test_reads_lucas_lehmer_progress_from_the_checkpoint(self):
        self.fetch(ll_work(15000017), "--cudalucas")
        self.run_to_first_report("-x", "30")
        stage, percent = self.reported_progress()
        self.assertEqual(stage, "LL")
        self.assertTrue(0.0002 <= percent < 0.01, percent)

    def test_reads_lucas_lehmer_progress_from_the_progress_file(self):
        self.fetch(ll_work(15000017), "--prpll", "-T", "101")
        self.run_to_first_report("--worker", "0", "-x", "30")
        self.assertEqual(self.reported_progress(), ("LL", 0.0002))

    def test_reads_prp_progress(self):
        self.fetch(prp_work(200003), "--prpll")
        self.run_to_first_report("--worker", "0", "-x", "2000")
        self.assertEqual(self.reported_progress(), ("PRP", 1.0))

    def test_sends_no_result_of_ours_but_uploads_the_proof(self):
        proof = self.run_one_of_each()
        self.run_client()
        self.assertEqual(self.server.received("ar"), [])
        self.assertIn(proof, self.server.uploads)
        self.assertEqual(list((self.folder / "proof").iterdir()), [])

    def test_keeps_the_proof_if_told_to(self):
        with (self.folder / "prime.ini").open("a") as settings:
            settings.write("ProofUploads = False\n")
        proof = self.run_one_of_each()
        self.run_client()
        self.assertEqual(self.server.uploads, b"")
        self.assertEqual((self.folder / "proof/2207-3.proof").read_bytes(), proof)

    def test_forwards_each_kind_of_result_once_our_name_is_on_its_list(self):
        source = self.script.read_text(encoding="utf-8")
        self.assertEqual(source.count("Prime95|Mlucas|"), 1)
        self.script = self.folder / "scratch_copy.py"
        self.script.write_text(source.replace("Prime95|Mlucas|", "Prime95|Mlucas|cuLehmer|"), encoding="utf-8")
        proof = self.run_one_of_each()
        self.run_client()

        cert, prp, ll = self.server.received("ar")
        shift = str(pow(2, 4441 - 2, 4441))
        self.expect_fields(ll, k=REGISTERED_KEY, n="4441", r="100", rd=lucas_lehmer_res64(4441), sc=shift)
        md5 = hashlib.md5(proof).hexdigest()
        self.expect_fields(prp, k=KEY, n="2207", r="150", rd=fermat_res64(2207), rt="1", base="3", pp="3", ph=md5)
        last = pow(3, 2**100, 2**1277 - 1).to_bytes(160, "little")
        self.expect_fields(cert, k=CERT_KEY, n="1277", r="200", s3=hashlib.sha3_256(last).digest()[::-1].hex())
        self.assertIn(proof, self.server.uploads)

    def expect_fields(self, request, **expected):
        expected["ec"] = "00000000"
        self.assertEqual({name: request.get(name) for name in expected}, expected)
        self.assertEqual(json.loads(request["m"])["program"]["name"], "cuLehmer")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        skip("give CMake -DCULEHMER_AUTOPRIMENET=/path/to/autoprimenet.py")
    if not importlib.util.find_spec("requests"):
        skip("AutoPrimeNet needs Python's requests")
    require_programs("openssl")
    isolate()
    unittest.main(argv=[sys.argv[0], "-v"])
