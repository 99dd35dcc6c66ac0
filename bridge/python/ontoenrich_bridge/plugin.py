"""The plugin's jar: the one that a release wheel carries, or one built from the sources in any install."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable
from pathlib import Path

from ontoenrich.model.errors import OntoenrichError

JAR = "ontoenrich-protege.jar"
PACKAGE = Path(__file__).parent
SOURCES = "protege-plugin/src/main", "bridge/java/src/main"
POM = "protege-plugin/pom.xml"
LOG_LINES_SHOWN = 8
HOW_TO_GET = (
    "Debian or Ubuntu: `apt install maven default-jdk`. macOS: `brew install maven`. "
    "Anywhere: `conda install -c conda-forge maven openjdk`"
)


def jar(announce: Callable[[str], object]) -> bytes:
    if (PACKAGE / JAR).is_file():
        return (PACKAGE / JAR).read_bytes()
    maven = _maven()
    announce("Building the plugin with Maven. The first time, it downloads Protégé's libraries.")
    # A wheel has the sources inside the package; an editable install, in its clone.
    root = PACKAGE / "java" if (PACKAGE / "java").is_dir() else PACKAGE.parents[2]
    with tempfile.TemporaryDirectory() as name:  # The install may be read-only.
        folder = Path(name)
        for sources in SOURCES:
            shutil.copytree(root / sources, folder / sources)
        shutil.copyfile(root / POM, folder / POM)
        command = [maven, "-B", "-q", "-f", POM, "-Dmaven.test.skip", "package"]
        built = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
        if built.returncode:
            log = (built.stdout + built.stderr).strip().splitlines()[:LOG_LINES_SHOWN]
            advice = "Maven could not build the plugin. It needs a JDK of version 11 or later, and a network:"
            raise OntoenrichError("\n".join([advice, *log]))
        return (folder / POM).with_name("target").joinpath(JAR).read_bytes()


def _maven() -> str:
    maven, java_home = shutil.which("mvn"), os.environ.get("JAVA_HOME")
    compiler = shutil.which("javac", path=Path(java_home, "bin") if java_home else None)
    if maven and compiler:
        return maven
    jdk = f"a JDK (JAVA_HOME is {java_home}, which has no javac)" if java_home else "a JDK (11 or later)"
    missing = " and ".join(name for name, found in (("Maven", maven), (jdk, compiler)) if not found)
    raise OntoenrichError(f"the plugin is built on your machine, which lacks {missing}. {HOW_TO_GET}")
