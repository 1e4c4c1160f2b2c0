"""Two Syncthings that share a folder, and know of nothing but each other on loopback."""

import os
import re
import shutil
import socket
import subprocess
from contextlib import ExitStack, contextmanager
from xml.sax.saxutils import quoteattr

import pytest

CONFIGURATION = """<configuration version="36">
  <folder id="papers" path={folder} fsWatcherEnabled="true" fsWatcherDelayS="1" rescanIntervalS="5">
    <minDiskFree unit="%">0</minDiskFree>
    <device id="{ids[0]}"/><device id="{ids[1]}"/>
  </folder>
  <device id="{ids[0]}"><address>tcp://127.0.0.1:{ports[0]}</address></device>
  <device id="{ids[1]}"><address>tcp://127.0.0.1:{ports[1]}</address></device>
  <gui enabled="false"/>
  <options>
    <listenAddress>tcp://127.0.0.1:{port}</listenAddress>
    <globalAnnounceEnabled>false</globalAnnounceEnabled>
    <localAnnounceEnabled>false</localAnnounceEnabled>
    <relaysEnabled>false</relaysEnabled>
    <natEnabled>false</natEnabled>
    <stunKeepaliveStartS>0</stunKeepaliveStartS>
    <autoUpgradeIntervalH>0</autoUpgradeIntervalH>
    <urAccepted>-1</urAccepted>
    <crashReportingEnabled>false</crashReportingEnabled>
    <startBrowser>false</startBrowser>
    <reconnectionIntervalS>5</reconnectionIntervalS>
    <minHomeDiskFree unit="%">0</minHomeDiskFree>
  </options>
</configuration>"""


def free_ports():
    with (
        socket.create_server(("127.0.0.1", 0)) as one,
        socket.create_server(("127.0.0.1", 0)) as two,
    ):
        return [each.getsockname()[1] for each in (one, two)]


def new_device(home):
    command = [
        "syncthing",
        "generate",
        "--home",
        home,
        "--no-default-folder",
        "--skip-port-probing",
    ]
    made = subprocess.run(command, check=True, capture_output=True, text=True)
    return re.search(r"Device ID: (\S+)", made.stdout + made.stderr)[1]


@contextmanager
def shared_folders(place):
    """Yields the two ends."""
    if not shutil.which("syncthing"):
        pytest.skip("needs syncthing")
    homes, folders = ([place / f"{kind}-{n}" for n in (1, 2)] for kind in ("syncthing", "shared"))
    ids, ports = list(map(new_device, homes)), free_ports()
    direct = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
    with ExitStack() as stack:
        for home, folder, port in zip(homes, folders, ports, strict=True):
            folder.mkdir()
            values = {"folder": quoteattr(str(folder)), "ids": ids, "ports": ports, "port": port}
            (home / "config.xml").write_text(CONFIGURATION.format(**values))
            log = stack.enter_context((home / "log").open("w"))
            command = ["syncthing", "serve", "--home", home, "--no-upgrade", "--no-restart"]
            options = {"env": direct, "stdout": log, "stderr": log}
            process = stack.enter_context(subprocess.Popen(command, **options))
            stack.callback(process.terminate)  # a kill would leave its second process running
        yield folders
