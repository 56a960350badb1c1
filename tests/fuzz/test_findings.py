"""Whatever once broke a reader is now understood or refused. This needs no fuzzer."""

from pathlib import Path

import pytest

from tests.fuzz.readers import READERS


@pytest.mark.parametrize("name", READERS)
def test_a_reader_reads_its_samples_and_whatever_once_broke_it(name):
    samples = READERS[name].samples()
    assert samples
    for sample in samples[:: 1 + len(samples) // 12]:
        READERS[name].read(sample)
    for finding in Path(__file__).parent.glob(f"findings/{name}/*.bin"):
        READERS[name].read(finding.read_bytes())
