"""Runs a game that has the inspector, and talks to it on 127.0.0.1 as its page does."""
import collections
import http.client
import json
import os
import pathlib
import subprocess
import time
import urllib.parse

BUILD = pathlib.Path(os.environ.get("HASA_BUILD", "build"))
WOLF_ID = '<img src=x onerror="window.broken = 1">'
Report = collections.namedtuple("Report", "frames hash traced errors")


class Refused(Exception):
    pass


def wait_until(test, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := test()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.02)
    return result


class Pasture:
    def __init__(self, test, tufts=3, history_bytes=0):
        self.process = subprocess.Popen(
            [BUILD / "tests/runtime/inspector/pasture", str(tufts), str(history_bytes)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        test.addCleanup(lambda: test.assertEqual(self.end(), 0))
        self.address = self.process.stdout.readline().split()[-1]
        parts = urllib.parse.urlsplit(self.address)
        self.port, self.root = parts.port, parts.path

    def end(self):
        with self.process:
            self.process.stdin.close()
        return self.process.returncode

    def report(self, line=""):
        print(line, file=self.process.stdin, flush=True)
        return Report(*map(int, self.process.stdout.readline().split()))

    def http(self, method, path, body=None, headers=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)
        try:
            connection.request(method, path, body, headers or {})
            response = connection.getresponse()
            return response.status, dict(response.getheaders()), response.read().decode(errors="replace")
        finally:
            connection.close()

    def request(self, method, route, body, query):
        status, _, text = self.http(method, f"{self.root}{route}?{urllib.parse.urlencode(query)}", body)
        if status != 200:
            raise Refused(f"{status} {text}")
        return json.loads(text)

    def ask(self, route, **query):
        return self.request("GET", route, None, query)

    def tell(self, route, body="", **query):
        return self.request("POST", route, body.encode(), query)

    def step(self, frames=1):
        wanted = self.ask("status")["frame"] + frames
        for _ in range(frames):
            self.tell("step")
        wait_until(lambda: self.ask("status")["frame"] == wanted)

    def first(self, type_name):
        return self.ask("entities", type=type_name)["entities"][0]["entity"]["handle"]

    def values(self, entity, **query):
        reply = self.ask("entity", entity=entity, **query)
        rows = reply["common"] + [row for part in reply["parts"] for row in part["values"]]
        return {row["path"] + (f" {row['key']}" if "key" in row else ""): row["text"] for row in rows}
