"""Getting the two models behind search by meaning."""

import shutil
from pathlib import Path

from planact.errors import PlanactError, one_line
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
            try:
                convert(configuration, vocabulary, weights, downloads / "converted")
                (downloads / "converted").rename(folder_of(model, models))
            except Exception as error:  # Three libraries read these files, and each has errors of its own.
                raise PlanactError(f"Could not convert {model}: {one_line(error)}. Try again.") from error
            finally:
                shutil.rmtree(downloads)
