"""The layers are checked by import-linter. This covers the modules within a layer too."""

from graphlib import CycleError, TopologicalSorter

import grimp
import pytest


def test_no_modules_import_each_other_in_a_circle():
    """grimp counts imports inside functions and under `TYPE_CHECKING` as well."""
    graph = grimp.build_graph("skatnet", "harness", "tools", "benchmarks", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert "skatnet.bots.judgement" in imports["skatnet.bots.coach"]  # inside a function
    try:
        TopologicalSorter(imports).prepare()
    except CycleError as error:
        pytest.fail(" imports ".join(reversed(error.args[1])))
