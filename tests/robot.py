"""The real ROBOT, and with it the OWL API, as an independent check. Maven fetches it on first use."""

import shutil
import subprocess
from pathlib import Path

from filelock import FileLock

VERSION = "1.9.8"
FOLDER = Path(__file__).parents[1] / ".ci" / "work" / f"robot-{VERSION}"
POM = f"""<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>ontoenrich</groupId>
  <artifactId>robot</artifactId>
  <version>1</version>
  <dependencies>
    <dependency>
      <groupId>org.obolibrary.robot</groupId>
      <artifactId>robot-command</artifactId>
      <version>{VERSION}</version>
    </dependency>
  </dependencies>
</project>
"""


def run(*command):
    done = subprocess.run([str(part) for part in command], capture_output=True, encoding="utf-8", check=False)
    if done.returncode:
        raise RuntimeError(f"{command[0]} failed:\n{done.stdout}{done.stderr}")
    return done.stdout


def class_path():
    FOLDER.mkdir(parents=True, exist_ok=True)
    listing = FOLDER / "class-path"
    with FileLock(FOLDER / "lock"):
        if not listing.exists():
            (FOLDER / "pom.xml").write_text(POM)
            goal = "org.apache.maven.plugins:maven-dependency-plugin:3.6.1:build-classpath"
            maven = shutil.which("mvn") or "mvn"
            run(maven, "-q", "-B", "-f", FOLDER / "pom.xml", goal, f"-Dmdep.outputFile={listing}")
    return listing.read_text()


def java(*arguments):
    """Run a main class or a Java source file with ROBOT's libraries, and return what it prints."""
    quick_start = "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"
    return run("java", *quick_start, "-Dfile.encoding=UTF-8", "-cp", class_path(), *arguments)


def robot(*arguments):
    return java("org.obolibrary.robot.CommandLineInterface", *arguments)
