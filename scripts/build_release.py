"""Build the release wheel into dist/, with the Protégé plugin inside. Needs Maven, a JDK and `build`."""

import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
JAR = "ontoenrich-protege.jar"


def main() -> None:
    maven = shutil.which("mvn") or sys.exit("Maven is not on the PATH, and the plugin is built with it.")
    # Classes of sources that have since been removed would end up in the jar.
    shutil.rmtree(ROOT / "protege-plugin" / "target", ignore_errors=True)
    run(maven, "-B", "-q", "-f", "protege-plugin", "verify")
    carried = ROOT / "bridge" / "python" / "ontoenrich_bridge" / JAR
    shutil.copyfile(ROOT / "protege-plugin" / "target" / JAR, carried)
    try:
        run(sys.executable, "-m", "build", "--wheel")
    finally:
        carried.unlink()  # Left here, it would go stale and still be installed.


def run(*command: str) -> None:
    if code := subprocess.run(command, cwd=ROOT, check=False).returncode:
        sys.exit(code)


if __name__ == "__main__":
    main()
