"""The map file and the key."""

from collections.abc import Iterator

from ...maps.mapfile import map_to_text
from ...writers.markdown import key_markdown
from ..outputs import Written
from .job import Job


def write_json(job: Job) -> Iterator[Written]:
    yield job.write("json", ".json", map_to_text(job.map))


def write_md(job: Job) -> Iterator[Written]:
    yield job.write("md", ".md", key_markdown(job.map))
