"""Packs the built programs as one system's download."""

import argparse
import shutil
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
PROGRAMS = ["kansosen", "kansosen-usi"]
TEXTS = ["README.md", "README.ja.md", "LICENSE-MIT", "LICENSE-APACHE"]


def archive(built: Path, target: str, out: Path) -> str:
    name, is_windows = f"kansosen-{target}", "windows" in target
    files = [built / (it + (".exe" if is_windows else "")) for it in PROGRAMS]
    files += [ROOT / text for text in TEXTS]
    if "linux" in target:
        # A file manager there gives a bare program no terminal.
        files.append(ROOT / "release" / "Kansosen.desktop")
    with tempfile.TemporaryDirectory() as work:
        folder = Path(work, name)
        for source in ["docs", "examples"]:
            shutil.copytree(ROOT / source, folder / source)
        for file in files:
            shutil.copy(file, folder)
        kind = "zip" if is_windows else "gztar"
        return shutil.make_archive(str(out.resolve() / name), kind, work, name)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("built", type=Path, help="the folder that holds the programs")
    parser.add_argument("target", help="Rust's name for the system")
    parser.add_argument("out", type=Path, help="the folder to write to")
    print(archive(**vars(parser.parse_args())))
