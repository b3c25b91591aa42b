"""Builds the kelso program into the wheel. GOOS and GOARCH choose the platform."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.config import BuilderConfig
from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# The program is static, so any C library will do. Go itself needs macOS 12.
PLATFORM_TAGS = {
    ("linux", "amd64"): "manylinux2014_x86_64.musllinux_1_1_x86_64",
    ("linux", "arm64"): "manylinux2014_aarch64.musllinux_1_1_aarch64",
    ("darwin", "amd64"): "macosx_12_0_x86_64",
    ("darwin", "arm64"): "macosx_12_0_arm64",
    ("windows", "amd64"): "win_amd64",
    ("windows", "arm64"): "win_arm64",
}


class ProgramHook(BuildHookInterface[BuilderConfig]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if not shutil.which("go"):
            raise RuntimeError("building Kelso from its source needs Go on the PATH: install Go, or use a wheel")
        repository = Path(self.root).parent.parent
        system, processor = subprocess.check_output(["go", "env", "GOOS", "GOARCH"], text=True).split()
        name = "kelso.exe" if system == "windows" else "kelso"

        self.scratch = tempfile.TemporaryDirectory()
        program = os.path.join(self.scratch.name, name)
        command = ["go", "build", "-trimpath", "-ldflags=-s", "-o", program, "./cmd/kelso"]
        subprocess.run(command, cwd=repository, env={**os.environ, "CGO_ENABLED": "0"}, check=True)

        build_data["force_include"][program] = f"kelso/bin/{name}"
        build_data["force_include"][str(repository / "LICENSE")] = "kelso/LICENSE"
        build_data["pure_python"] = False
        if tag := PLATFORM_TAGS.get((system, processor)):
            build_data["tag"] = f"py3-none-{tag}"
        else:
            build_data["infer_tag"] = True

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self.scratch.cleanup()
