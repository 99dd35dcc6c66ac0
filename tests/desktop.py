"""Real Protégé on a screen of its own, worked with a real mouse and keyboard."""

import functools
import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

from filelock import FileLock

DESKTOP = Path(__file__).parent / "protege" / "desktop"
JARS = DESKTOP / "target" / "dependency"
LAUNCHER = (
    "protege-launcher org.apache.felix.main maven-artifact guava slf4j-api logback-core logback-classic"
)
JACKSON = "jackson-core jackson-databind jackson-annotations"
OPENED = "java.desktop/sun.swing", "java.xml/com.sun.org.apache.xml.internal.serialize"
TOOLS = "mvn", "javac", "Xvfb", "openbox", "xdotool", "pgrep"
SCREEN = "1600x940x24"
VIEWS = "Neighbor set", "LARs", "Candidate placements"
STATUS, TERM, LINK, TARGET, NOTE = 0, 2, 3, 4, 7  # Columns of the main table.
PROGRAM = Path(os.environ.get("ONTOENRICH_TEST_VENV") or sys.prefix) / "bin" / "ontoenrich"


@functools.cache
def class_path():
    """Fetch Protégé and compile the observer, unless that is done."""
    jars = [JARS / f"{name}.jar" for name in f"{LAUNCHER} {JACKSON}".split()]
    path = os.pathsep.join(map(str, [*jars, JARS.parent]))
    source, compiled = DESKTOP / "Observer.java", JARS.parent / "Observer.class"
    with FileLock(JARS.parent / "lock"):
        if not compiled.exists() or compiled.stat().st_mtime < source.stat().st_mtime:
            subprocess.run(["mvn", "-B", "-q", "-f", DESKTOP], check=True)
            subprocess.run(
                ["javac", "-encoding", "UTF-8", "-cp", path, "-d", JARS.parent, source], check=True
            )
    return path


def install(program, home, *jar):
    subprocess.run([program, "protege", "install", *jar], env=os.environ | {"HOME": str(home)}, check=True)


def opened(ontology, home=None):
    """With the tab on show. By default, the folder above the ontology's is the home folder."""
    protege = Protege(ontology, home or ontology.parents[1], "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")
    try:
        protege.open_tab(ontology)
    except BaseException:
        protege.close()
        raise
    return protege


def decisions(ontology):
    path = Path(f"{ontology}.decisions.jsonl")
    lines = map(json.loads, path.read_text().splitlines()[1:] if path.exists() else [])
    return {line["suggestion"]["label"].lower(): line["status"] for line in lines}


class Protege(ExitStack):
    """Components go by their accessible names, as a screen reader would call them."""

    patience = 120

    def __init__(self, ontology, home, *java_options):
        super().__init__()
        self.ontology, self.log = ontology, home / "protege.log"
        (home / "hosts").write_text("127.0.0.1 localhost\n")  # No other name resolves, so it stays offline.
        classes = class_path()
        if not (home / "bundles").exists():
            (home / "bundles").symlink_to(JARS.resolve())
        screen = self._start(
            ["Xvfb", "-displayfd", "1", "-screen", "0", SCREEN, "-nolisten", "tcp", "-noreset"],
            stderr=subprocess.DEVNULL,
        )
        self.environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
        self._start(["openbox"], env=self.environment | {"HOME": str(home)}, stderr=subprocess.DEVNULL)
        ready = ["xdotool", "get_num_desktops"]
        self.wait(lambda: subprocess.run(ready, env=self.environment, capture_output=True).returncode == 0)
        properties = {
            "user.home": home,
            "java.io.tmpdir": home,
            "java.util.prefs.userRoot": home,
            "jdk.net.hosts.file": home / "hosts",
            "org.protege.launch.config": DESKTOP / "launch.xml",
            "logback.configurationFile": DESKTOP / "logback.xml",
            "awt.useSystemAAFontSettings": "on",
            "file.encoding": "UTF-8",
        }
        command = ["java", *(f"--add-opens={package}=ALL-UNNAMED" for package in OPENED), "-cp", classes]
        command += [*java_options, *(f"-D{name}={value}" for name, value in properties.items())]
        self.process = self._start(
            [*command, "Observer", *filter(None, [ontology])],
            stdin=subprocess.PIPE,
            stderr=self.enter_context(self.log.open("w")),
            env=self.environment,
            cwd=home,
        )

    def _start(self, command, **options):
        process = subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8", **options)
        self.callback(process.wait)
        self.callback(process.terminate)
        return process

    def open_tab(self, ontology):
        title = ontology.name if ontology else "untitled-ontology"
        self.wait(lambda: title in (self.ask("maximize", "Tools") or ""), "the ontology to load")
        self.menu("Tools", "Enrich")
        self.wait(lambda: self.ask("place", "Documents"), "the tab")

    def ask(self, *question):
        print(json.dumps([str(part) for part in question]), file=self.process.stdin, flush=True)
        return json.loads(self.process.stdout.readline())

    def wait(self, condition, what="a condition", seconds=None):
        deadline = time.monotonic() + (seconds or self.patience)
        while not (result := condition()):
            if time.monotonic() > deadline:
                problem = self.ask("text", "Problem")
                picture = self.log.with_name(f"timeout-{time.strftime('%H%M%S')}.png")
                subprocess.run(["import", "-window", "root", picture], env=self.environment)
                raise TimeoutError(f"Waited for {what}. Problem: {problem}\n{self.log.read_text()[-1500:]}")
            time.sleep(0.1)
        return result

    def xdotool(self, *arguments):
        subprocess.run(["xdotool", *map(str, arguments)], env=self.environment, check=True)

    def point_at(self, *question):
        """Move to where the answer says, once that has stopped moving."""
        seen = [None]

        def steady():
            seen.append(self.ask(*question))
            return seen[-1] == seen[-2] and seen[-1]

        point = self.wait(steady, question)
        self.xdotool("mousemove", point["x"] + 1, point["y"], "mousemove", point["x"], point["y"])

    def click_on(self, *question, hold=None, button=1):
        self.point_at(*question)
        self.xdotool(*(["keydown", hold, "click", 1, "keyup", hold] if hold else ["click", button]))

    def drag(self, source, target):
        self.point_at(*source)
        self.xdotool("mousedown", 1, *["mousemove_relative", 6, 0, "sleep", 0.1] * 3)
        self.point_at(*target)
        self.xdotool(*["sleep", 0.2, "mousemove_relative", 2, 0] * 3, "sleep", 0.2, "mouseup", 1)

    def nodes(self):
        """The whole tree, unfolded."""
        self.ask("expand", "Hierarchy")
        return self.ask("nodes", "Hierarchy")

    def node(self, name):
        """The question that finds a concept of the tree, or a /ghost/."""

        def names():
            return [line.strip().split(" +")[0] for line in self.nodes()]

        self.wait(lambda: name in names(), f"{name} in the tree")
        return "node", "Hierarchy", names().index(name)

    def click(self, name):
        self.click_on("place", name)

    def menu(self, *names):
        for name in names:
            self.click(name)

    def type(self, name, text):
        self.click(name)
        self.xdotool("key", "ctrl+a", "BackSpace", "type", "--delay", 2, text)
        self.wait(lambda: self.ask("text", name) == text, f"{text} in {name}")

    def press(self, *keys):
        self.xdotool("key", *keys)

    def rows(self, name):
        return self.ask("rows", name) or []

    def position(self, term, table="Suggestions", column=TERM):
        labels = [row[column].lower() for row in self.rows(table)]
        return labels.index(term) if term in labels else None

    def row(self, term):
        return next((row for row in self.rows("Suggestions") if row[TERM].lower() == term), [None])

    def expect(self, term, status):
        self.wait(lambda: self.row(term)[STATUS] == status, f"{term} to be {status}")

    def errors(self):
        signs = " ERROR ", "Traceback", "Exception in thread"
        return [line for line in self.log.read_text().splitlines() if any(sign in line for sign in signs)]

    def select_row(self, term, table="Suggestions", column=TERM, hold=None):
        self.wait(lambda: self.position(term, table, column) is not None, f"{term} in {table}")
        self.click_on("cell", table, self.position(term, table, column), STATUS, hold=hold)

    def select_concept(self, label):
        self.type("Find", label)
        self.press("Return")

    def choose(self, box, option):
        """By its first letter, which must be its own."""
        self.wait(lambda: self.ask("chosen", box), "the options")
        self.click(box)
        self.press(option[0].lower(), "Return")
        self.wait(lambda: self.ask("chosen", box) == option, option)

    def save_as(self, path):
        self.menu("File", "Save as...")
        self.click("OK")
        self.type("File Name:", str(path))
        self.press("Return")

    def quit(self):
        """As the user does, so that the preferences are written."""
        self.menu("File", "Exit")
        self.process.wait(self.patience)

    def choose_file(self, button, path):
        self.click(button)
        self.type("File Name:", str(path))
        self.press("Return")

    def screenshot(self, path):
        """Of the window that has the focus."""
        window = subprocess.check_output(["xdotool", "getactivewindow"], env=self.environment).strip()
        subprocess.run(
            ["import", "-window", window, "-strip", f"PNG8:{path}"], env=self.environment, check=True
        )
