import gc

import pytest


@pytest.fixture(autouse=True, scope="module")
def frozen_heap() -> None:
    """Spare the collector all that is loaded so far, as `riskbot serve` does.

    Every chart ends with a full collection, which would otherwise visit every test and library.
    """
    gc.collect()
    gc.freeze()
    gc.set_threshold(10_000)
