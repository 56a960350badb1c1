"""Whatever once broke a reader is now understood or refused. This needs no fuzzer."""

from pathlib import Path

import pytest

from tests.fuzz.readers import READERS

FINDINGS = sorted(Path(__file__).parent.glob("findings/*/*.bin"))


@pytest.mark.parametrize("path", FINDINGS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_a_finding_breaks_its_reader_no_more(path):
    READERS[path.parent.name].read(path.read_bytes())


@pytest.mark.parametrize("name", READERS)
def test_every_reader_has_samples_that_it_reads(name):
    samples = READERS[name].samples()
    assert samples
    for sample in samples[:: 1 + len(samples) // 12]:
        READERS[name].read(sample)
