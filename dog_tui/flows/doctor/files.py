"""Can games and settings be kept, and are the files that are there readable?"""

import os
import shutil
import tempfile
from pathlib import Path

from dog_tui.flows.doctor.findings import Finding, Section, Status, finding
from dog_tui.language.catalog import Catalog
from dog_tui.settings import paths
from dog_tui.settings.model import SettingsStore
from dog_tui.settings.themes import load_themes

_ENOUGH_SPACE = 10 * 1024 * 1024


def examine_files(catalog: Catalog, store: SettingsStore) -> Section:
    folders = {
        "settings": paths.config_folder(),
        "saves": paths.saves_folder(),
        "games": paths.games_folder(),
        "tokens": paths.tokens_folder(),
        "log": paths.log_file().parent,
    }
    findings = [_folder(catalog, use, folder) for use, folder in folders.items()]
    for problem in (*store.problems, *load_themes(store.theme_folder).problems):
        findings.append(finding(catalog, "bad-file", Status.PROBLEM, problem=problem))
    return Section(catalog("doctor.section.files"), findings)


def _folder(catalog: Catalog, use: str, folder: Path) -> Finding:
    """Creates no folder: one that is missing is judged by the one that it would go in."""
    values = {"use": catalog(f"doctor.use.{use}"), "folder": folder}
    existing = next((one for one in (folder, *folder.parents) if os.access(one, os.F_OK)), folder)
    try:
        if shutil.disk_usage(existing).free < _ENOUGH_SPACE:
            return finding(catalog, "disk-full", Status.PROBLEM, **values)
        with tempfile.TemporaryFile(dir=existing, buffering=0) as trial:
            trial.write(b"dog")
    except OSError as error:
        cause = error.strerror or error
        return finding(catalog, "unwritable", Status.PROBLEM, cause=cause, at=existing, **values)
    return finding(catalog, "folder", Status.FINE, **values)
