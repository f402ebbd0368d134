"""Getting the two models behind search by meaning."""

import shutil
from pathlib import Path

from planact.install import hub
from planact.install.progress import Progress
from planact.install.records import locked
from planact.text.meaning import folder_of, missing


def install_search_models(models: Path, progress: Progress) -> None:
    """A model's folder takes its name only when it is whole, and an interrupted download continues."""
    from planact.text.meaning.converting import PUBLISHED, convert

    with locked(models, "setup", lambda: progress.say("Waiting for another set-up to finish.")):
        for model in missing(models):
            downloads = folder_of(model, models / "downloads")
            configuration, vocabulary, weights = hub.download(hub.locate_files(model, PUBLISHED), downloads, progress)
            convert(configuration, vocabulary, weights, downloads / "converted")
            (downloads / "converted").rename(folder_of(model, models))
            shutil.rmtree(downloads)
