"""No module imports itself by way of others, even if only for a type."""

import graphlib

import grimp

PACKAGES = ("nomicsite", "games", "scrabble", "apto", "mornington")


def circle_in(graph):
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    try:
        graphlib.TopologicalSorter(imports).prepare()
    except graphlib.CycleError as error:
        return error.args[1]
    return None


def test_the_project_has_no_circle_of_imports():
    graph = grimp.build_graph(*PACKAGES, cache_dir=None)
    assert circle_in(graph) is None


def test_a_circle_is_found_even_if_it_is_closed_only_for_a_type(tmp_path, monkeypatch):
    package = tmp_path / "circular"
    package.mkdir()
    (package / "__init__.py").write_text("")
    (package / "hen.py").write_text("from circular import egg\n")
    (package / "egg.py").write_text(
        "from typing import TYPE_CHECKING\nif TYPE_CHECKING:\n    from circular import hen\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    assert set(circle_in(grimp.build_graph("circular", cache_dir=None))) == {"circular.hen", "circular.egg"}
