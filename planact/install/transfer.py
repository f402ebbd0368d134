"""A download that continues where it stopped. huggingface_hub's own starts a file afresh in each new process."""

from pathlib import Path

import httpx
from tenacity import retry, retry_if_exception_type, stop_after_attempt, wait_exponential

from planact.install.progress import Progress
from planact.settings.address import is_loopback

PATIENCE_SECONDS = 300.0


@retry(
    retry=retry_if_exception_type(httpx.TransportError),
    stop=stop_after_attempt(4),
    wait=wait_exponential(0.25, exp_base=4),
    reraise=True,
)
def fetch(url: str, headers: dict[str, str], path: Path, progress: Progress) -> None:
    if path.exists():
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f"{path.name}.partial")
    partial.touch()
    # One byte is asked for again, since a server refuses a range that starts at the end of a file.
    start = max(partial.stat().st_size - 1, 0)
    headers = {**headers, "Accept-Encoding": "identity", **({"Range": f"bytes={start}-"} if start else {})}
    with (
        httpx.Client(follow_redirects=True, timeout=PATIENCE_SECONDS, trust_env=not is_loopback(url)) as client,
        client.stream("GET", url, headers=headers) as response,
        partial.open("r+b") as file,
    ):
        response.raise_for_status()
        file.seek(start if response.status_code == httpx.codes.PARTIAL_CONTENT else 0)
        file.truncate()
        total = file.tell() + int(response.headers.get("Content-Length", 0))
        for chunk in response.iter_bytes():
            file.write(chunk)
            progress.advance(path.name, file.tell(), max(total, file.tell()))
    partial.replace(path)
