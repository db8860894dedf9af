"""Makes a folder of programs that run from any place, for the wheel to carry.

usage: bundle.py ENVIRONMENT PATCHELF FOLDER PROGRAM...

FOLDER gets the PROGRAMs, the environment's PostgreSQL, and the libraries that they load from there,
with their licences.
"""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

POSTGRES_PROGRAMS = ["initdb", "postgres", "pg_dump", "pg_restore", "psql"]
# initdb loads the second.
POSTGRES_MODULES = ["plpgsql.so", "dict_snowball.so"]
PLACEHOLDER_BYTES = 255
SYSTEM_PATHS = {
    b"/ssl/cacert.pem": b"/etc/ssl/certs/ca-certificates.crt",
    b"/ssl": b"/etc/ssl",
    b"/etc": b"/etc",
    b"": b"/usr",
}


def with_system_paths(content: bytes, environment: Path) -> bytes:
    """Points the paths that lead into the environment at the system's own files.

    conda has written its folder over a longer placeholder, and filled up with NULs. Slashes give
    each path its first length back, without which PostgreSQL does not find its files beside itself.
    """
    folder = bytes(environment)

    def rewrite(found: re.Match[bytes]) -> bytes:
        text, count = found[1], found[1].count(folder)
        spare = PLACEHOLDER_BYTES - len(folder)
        if len(found[2]) <= count * spare:  # It was compiled with this very folder.
            spare = 0
        for inside, outside in SYSTEM_PATHS.items():
            text = text.replace(folder + inside, outside.rjust(len(folder + inside) + spare, b"/"))
        return text.ljust(len(found[0]), b"\0")[: len(found[0]) - 1] + b"\0"

    return re.sub(b"(" + re.escape(folder) + b"[^\0]*)(\0+)", rewrite, content)


class Bundle:
    def __init__(self, environment: Path, patchelf: str, folder: Path) -> None:
        self.environment, self.patchelf, self.folder = environment, patchelf, folder
        self.sources: set[Path] = set()

    def add_binary(self, source: Path, place: str) -> None:
        """With all that it needs. A library gets the name that it is asked for by, and no links."""
        target = self.folder / place / source.name
        if target.exists():
            return
        self.sources.add(source)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(with_system_paths(source.read_bytes(), self.environment))
        target.chmod(0o755)
        # RPATH, unlike RUNPATH, comes before the LD_LIBRARY_PATH that a cluster's modules may set.
        relink = [self.patchelf, "--force-rpath", "--set-rpath", "$ORIGIN/../lib"]
        subprocess.run([*relink, target], check=True)
        needs = subprocess.check_output([self.patchelf, "--print-needed", target], text=True)
        for name in needs.split():
            if (library := self.environment / "lib" / name).exists():
                self.add_binary(library, "lib")

    def add_postgres(self) -> None:
        for name in POSTGRES_PROGRAMS:
            self.add_binary(self.environment / "bin" / name, "bin")
        for name in POSTGRES_MODULES:
            self.add_binary(self.environment / "lib" / name, "lib")
        for record in self.environment.glob("conda-meta/*.json"):
            if (package := json.loads(record.read_bytes()))["name"] not in ("postgresql", "libpq"):
                continue
            for file in package["files"]:
                is_unused = "/extension/" in file and "plpgsql" not in file
                if file.startswith("share/") and not is_unused and "/man/" not in file:
                    (self.folder / file).parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(self.environment / file, self.folder / file)

    def add_licences(self) -> None:
        lines = []
        for record in sorted(self.environment.glob("conda-meta/*.json")):
            package = json.loads(record.read_bytes())
            if self.sources.isdisjoint(self.environment / file for file in package["files"]):
                continue
            lines.append(f"{package['name']} {package['version']}: {package.get('license')}\n")
            texts = Path(package["link"]["source"], "info/licenses")
            if texts.exists():
                shutil.copytree(texts, self.folder / "licenses" / package["name"])
        (self.folder / "THIRD_PARTY.txt").write_text("".join(lines), encoding="utf-8")


def main() -> None:
    environment, patchelf, folder, *programs = sys.argv[1:]
    bundle = Bundle(Path(environment), patchelf, Path(folder))
    for program in programs:
        bundle.add_binary(Path(program), "bin")
    bundle.add_postgres()
    bundle.add_licences()


if __name__ == "__main__":
    main()
