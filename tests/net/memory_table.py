"""Until its last importer uses the new name."""

from tests.net.memory_host import MemoryHost as Parlour  # noqa: F401
