"""Usage: autoprimenet_test.py CULEHMER [AUTOPRIMENET]

The real AutoPrimeNet beside the real program, with mocks for its server and its mail. AutoPrimeNet announces any prime
that it does not know, so the network has nowhere else to go.
"""

import hashlib
import importlib.util
import io
import json
import os
import re
import subprocess
import sys
import tempfile
import time
import unittest
import zipfile
from pathlib import Path

from isolation import isolate, require_programs, skip, wait_until
from mock_mail import MockMail
from mock_primenet import REGISTERED_KEY, MockPrimeNet
from reference import fermat_res64, lucas_lehmer_res64

KEY = "A" * 32
CERT_KEY = "C" * 32
OUR_NAME = "Linux64,cuLehmer,v0.2.0"


def with_rule_of_2_0_2(source):
    """Earlier versions send only the results of programs on a list. Later ones have no such list to replace."""
    return source.replace("if RESULT_PATTERN.search(line) and", 'if line.startswith("{") and')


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
        self.script = self.folder / "autoprimenet.py"
        self.script.write_text(with_rule_of_2_0_2(Path(sys.argv[2]).read_text(encoding="utf-8")), encoding="utf-8")
        self.culehmer = [Path(sys.argv[1]).resolve(), "--engine", "gmp"]
        (self.folder / "prime.ini").write_text(f"[PrimeNet]\nsw_version = {OUR_NAME}\nForceGetCertWork = True\n")

    def client(self, *options):
        environment = {"PATH": os.environ["PATH"], "HOME": str(self.folder), **self.server.environment()}
        command = [sys.executable, self.script, "-u", "ANONYMOUS", "--no-version-check", *options]
        return {"args": command, "cwd": self.folder, "env": environment}

    def start(self, **arguments):
        process = subprocess.Popen(**arguments, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def start_mail(self):
        """Returns the server, and the options that make AutoPrimeNet use it."""
        mail = MockMail()
        self.addCleanup(mail.server_close)
        self.addCleanup(mail.shutdown)
        return mail, ["--from", "me@example.invalid", "--smtp", f"127.0.0.1:{mail.server_address[1]}"]

    def run_client(self, *options):
        """One cycle. The very first only registers."""
        ending = subprocess.run(**self.client("-t", "0", *options), capture_output=True, text=True, check=False)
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

    def status(self):
        return json.loads(subprocess.check_output([*self.culehmer, "--status", "--json"], cwd=self.folder))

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

    def test_goes_from_fetching_work_to_the_result_and_then_the_proof_with_no_hand_step(self):
        # It would give the result a minute's start.
        source, waits = re.subn(r"time\.sleep\(60\)", "time.sleep(3)", self.script.read_text(encoding="utf-8"))
        self.assertGreater(waits, 0)
        self.script.write_text(source, encoding="utf-8")
        self.server.work.append(prp_work(9697))
        self.start(**self.client("--prpll", "-T", "150"))
        self.start(args=[*self.culehmer, "--worker", "0", "--wait"], cwd=self.folder)
        wait_until(lambda: self.server.uploads and not any((self.folder / "proof").iterdir()), "the proof")

        (result,) = self.server.received("ar")
        (upload,) = [fields for fields in self.server.requests if "FileMD5" in fields]
        self.expect_fields(result, k=KEY, n="9697", r="150", rd=fermat_res64(9697), ph=upload["FileMD5"])
        self.assertLess(self.server.requests.index(result), self.server.requests.index(upload))
        self.assertNotIn("To hand in", (self.folder / "culehmer.log").read_text())
        self.assertEqual(self.status()["results"], [])

    def test_sends_the_results_of_factoring_and_keeps_the_key_for_the_test(self):
        self.fetch({**prp_work(216091), "sf": 45, "saved": 1}, "--prpll")
        queue = self.folder / "worktodo-0.txt"
        alone = f"Pminus1={'B' * 32},1,2,1097,-1,50000,50000\nPminus1={'D' * 32},1,2,1277,-1,50000,60000\n"
        queue.write_text(alone + queue.read_text())
        command = [*self.culehmer, "--worker", "0", "-x", "100", "--proof-power", "0"]
        with subprocess.Popen(command, cwd=self.folder, stdout=subprocess.PIPE, text=True) as program:
            self.assertTrue(any(line.startswith("Iteration 100 / 216091") for line in program.stdout))
            program.terminate()
            program.communicate()
        self.run_client()

        sent = {ar["n"]: [ar.get(name) for name in ("k", "r", "d", "f")] for ar in self.server.received("ar")}
        self.assertEqual(sent["1097"], ["B" * 32, "2", "1", "980719,4666639"])
        self.assertEqual(sent["1277"], ["D" * 32, "5", "1", None])
        self.assertEqual(sent["216091"], [KEY, "5", "0", None])
        self.assertEqual(queue.read_text(), f"PRP={KEY},1,2,216091,-1,45,0\n")

    def test_sends_primes_and_mails_the_log_and_the_checkpoint(self):
        # So that it takes these two for new ones.
        source, known = re.subn(r"\t\t(2203|2281),\n", "", self.script.read_text(encoding="utf-8"))
        self.assertEqual(known, 2)
        self.script.write_text(source, encoding="utf-8")
        with (self.folder / "prime.ini").open("a") as settings:
            settings.write("SilentVictory = True\n")
        mail, options = self.start_mail()
        self.fetch(prp_work(2203), "--prpll", *options)
        (self.folder / "worktodo-0.add").write_text("Test=2281,70,1\n")
        subprocess.run([*self.culehmer, "--worker", "0"], cwd=self.folder, check=True, stdout=subprocess.DEVNULL)
        self.assertEqual([result["autoprimenet"] for result in self.status()["results"]], [True, True])
        self.run_client()

        self.assertEqual(
            [(sent["n"], sent["r"]) for sent in self.server.received("ar")], [("2203", "151"), ("2281", "101")]
        )
        self.assertTrue(self.server.uploads)
        for message, checkpoint in zip(mail.about("Prime"), ("M2203.prp", "c2281"), strict=True):
            (attachment,) = message.iter_attachments()
            files = zipfile.ZipFile(io.BytesIO(attachment.get_content()))
            log, save = files.namelist()[:2]
            self.assertIn(b"M2281 IS PRIME", files.read(log))
            self.assertEqual(files.read(save), (self.folder / checkpoint).read_bytes())

    def test_raises_its_alarm_for_a_killed_worker(self):
        mail, options = self.start_mail()
        self.fetch(prp_work(756839), "--prpll", *options)
        log = self.folder / "gpuowl-0.log"
        worker = self.start(args=[*self.culehmer, "--worker", "0", "-x", "1000000"], cwd=self.folder)
        wait_until(log.exists, "the log")
        self.run_client()
        self.assertEqual(mail.about("stalled"), [])

        worker.kill()
        worker.wait()
        wait_until(lambda: time.time() > log.stat().st_mtime + 1, "the next second")  # its clock has no fractions
        self.run_client()
        self.run_client()
        (alarm,) = mail.about("stalled")
        self.assertIn("Starting M756839", alarm.get_content())

    def test_keeps_the_proof_if_told_to(self):
        with (self.folder / "prime.ini").open("a") as settings:
            settings.write("ProofUploads = False\n")
        proof = self.run_one_of_each()
        self.run_client()
        self.assertEqual(self.server.uploads, b"")
        self.assertEqual((self.folder / "proof/2207-3.proof").read_bytes(), proof)

    def test_uploads_the_proof_of_a_result_that_was_handed_in_by_hand(self):
        (self.folder / "prime.ini").unlink()
        subprocess.run([*self.culehmer, "2207", "--prp"], cwd=self.folder, check=True, stdout=subprocess.DEVNULL)
        (proof,) = [file.read_bytes() for file in (self.folder / "proof").iterdir()]
        self.run_client("--prpll", "--upload-proofs")
        self.assertIn(proof, self.server.uploads)
        self.assertEqual(self.server.received("ar"), [])

    def test_forwards_each_kind_of_result(self):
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
        self.assertEqual(list((self.folder / "proof").iterdir()), [])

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
